# The metrics port asks for no token, so it is left out. Scrape the pods.
apiVersion: v1
kind: Service
metadata:
  name: skillhold
  labels:
    app.kubernetes.io/name: skillhold
spec:
  selector:
    app.kubernetes.io/name: skillhold
  ports:
    - name: http
      port: 7420
      targetPort: http
