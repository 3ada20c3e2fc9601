apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: skillhold
  labels:
    app.kubernetes.io/name: skillhold
spec:
  maxUnavailable: 1
  # No pod is ready while the database is away, which must not block the draining of a node.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: skillhold
