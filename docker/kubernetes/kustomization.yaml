# Needs a PostgreSQL, and a Secret named `skillhold`. See docs/deployment.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - deployment.yaml
  - service.yaml
  - disruption-budget.yaml

images:
  - name: skillhold
    newName: registry.example.com/skillhold
    newTag: 0.2.0

# Its name has a hash of its content, so a change of settings rolls the pods.
configMapGenerator:
  - name: skillhold
    literals:
      - SKILLHOLD_PUBLIC_URL=https://skillhold.example.com
      # Longer than the 60 seconds for which many proxies keep an idle connection.
      - SKILLHOLD_CLIENT_TIMEOUT=75s
      # The repositories that packs may follow, and where webhooks may go. Join several by `;`.
      # - SKILLHOLD_ALLOW_SOURCE=https://git.example.com/team/
      # - SKILLHOLD_ALLOW_WEBHOOK=https://hooks.example.com/
