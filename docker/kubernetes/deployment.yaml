apiVersion: apps/v1
kind: Deployment
metadata:
  name: skillhold
  labels:
    app.kubernetes.io/name: skillhold
spec:
  # Each takes up to 20 database connections, and a rollout adds one more replica.
  replicas: 3
  strategy:
    type: RollingUpdate
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
  selector:
    matchLabels:
      app.kubernetes.io/name: skillhold
  template:
    metadata:
      labels:
        app.kubernetes.io/name: skillhold
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "7421"
    spec:
      automountServiceAccountToken: false
      # The Service would otherwise put variables of its own among the SKILLHOLD_ ones.
      enableServiceLinks: false
      # 5 seconds of preStop, 20 for requests in flight and 2 to close the pool, with some to spare.
      terminationGracePeriodSeconds: 35
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: skillhold
      containers:
        - name: skillhold
          image: skillhold
          args: [serve, --metrics-listen, "0.0.0.0:7421"]
          envFrom:
            - configMapRef:
                name: skillhold
          env:
            - name: DATABASE_URL
              valueFrom:
                secretKeyRef:
                  name: skillhold
                  key: database-url
            - name: SKILLHOLD_ADMIN_TOKEN
              valueFrom:
                secretKeyRef:
                  name: skillhold
                  key: admin-token
          ports:
            - name: http
              containerPort: 7420
            - name: metrics
              containerPort: 7421
          # Nothing is answered until the migrations are done. This allows them ten minutes.
          startupProbe:
            httpGet:
              path: /healthz
              port: http
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 300
          # Not /readyz: a restart does nothing for a database that is away.
          livenessProbe:
            httpGet:
              path: /healthz
              port: http
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 3
          readinessProbe:
            httpGet:
              path: /readyz
              port: http
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 2
          lifecycle:
            # SIGTERM closes the port at once, so the pod must leave the Service first.
            preStop:
              sleep:
                seconds: 5
          # Memory: 256 MiB of cache, 512 MiB of index, and four uploads, archives and logs at once.
          resources:
            requests:
              cpu: 250m
              memory: 1Gi
              ephemeral-storage: 1Gi
            limits:
              cpu: "2"
              memory: 2Gi
              # What /tmp may take, and the log.
              ephemeral-storage: 11Gi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: tmp
              mountPath: /tmp
            - name: database-ca
              mountPath: /etc/skillhold/database
              readOnly: true
            - name: git
              mountPath: /etc/skillhold/git
              readOnly: true
      volumes:
        # Uploads as sent and unpacked, and downloads, with their quotas full. Sources need more:
        # see docs/deployment.md.
        - name: tmp
          emptyDir:
            sizeLimit: 10Gi
        - name: database-ca
          secret:
            secretName: skillhold-database-ca
            optional: true
        # Git's settings and credentials. The server reads them through fsGroup.
        - name: git
          secret:
            secretName: skillhold-git
            optional: true
            defaultMode: 0440
