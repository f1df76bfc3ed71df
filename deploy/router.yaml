# The router, in a namespace apart from its workers, whose Secrets its provider can list. See docs/kubernetes.md.
apiVersion: v1
kind: ServiceAccount
metadata: { name: router, namespace: superagent }
imagePullSecrets:
  - name: registry
---
# The Secret `settings` overrides these. With a GitHub App, it sets the token's file to nothing.
apiVersion: v1
kind: ConfigMap
metadata: { name: defaults, namespace: superagent }
data:
  PI_SUPERAGENT_GITHUB_TOKEN_FILE: /github/token
---
apiVersion: v1
kind: Service
metadata: { name: router, namespace: superagent }
spec:
  selector: { app: superagent }
  # Workers must reach the relay also while GitHub is down.
  publishNotReadyAddresses: true
  ports:
    - { name: relay, port: 7447 }
    - { name: metrics, port: 9464 }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: router, namespace: superagent }
spec:
  replicas: 1
  serviceName: router
  selector:
    matchLabels: { app: superagent }
  template:
    metadata:
      labels: { app: superagent }
    spec:
      serviceAccountName: router
      securityContext:
        {
          runAsNonRoot: true,
          runAsUser: 10001,
          runAsGroup: 10001,
          fsGroup: 10001,
          fsGroupChangePolicy: OnRootMismatch,
          seccompProfile: { type: RuntimeDefault },
        }
      containers:
        - name: router
          image: ROUTER_IMAGE
          envFrom:
            - configMapRef: { name: defaults }
            # PI_SUPERAGENT_GITHUB_REPO, PI_SUPERAGENT_PROVIDER_CONFIG, and the model's API key.
            - secretRef: { name: settings }
          env:
            - { name: PI_SUPERAGENT_STATE, value: /data/state }
            - { name: PI_SUPERAGENT_WORKERS, value: "provider:kubernetes" }
            - { name: PI_SUPERAGENT_RELAY_LISTEN, value: ":7447" }
            - { name: PI_SUPERAGENT_RELAY_URL, value: "ws://router.superagent.svc:7447" }
            - { name: PI_SUPERAGENT_METRICS_LISTEN, value: ":9464" }
            # bubblewrap cannot start in a restricted Pod. Only the judge runs here, and pi's has no tools.
            - { name: PI_SUPERAGENT_SANDBOX, value: "off" }
          ports:
            - { name: relay, containerPort: 7447 }
            - { name: metrics, containerPort: 9464 }
          livenessProbe:
            {
              httpGet: { path: /livez, port: metrics },
              initialDelaySeconds: 10,
              timeoutSeconds: 10,
              failureThreshold: 6,
            }
          readinessProbe: { httpGet: { path: /healthz, port: metrics }, timeoutSeconds: 5 }
          resources:
            requests: { cpu: 200m, memory: 512Mi }
            limits: { memory: 2Gi }
          securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: [ALL] } }
          volumeMounts:
            - { name: data, mountPath: /data }
            - { name: github, mountPath: /github, readOnly: true }
      volumes:
        # Each of its keys is a file: token and clone-token, or app-key.
        - { name: github, secret: { secretName: github } }
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 10Gi }
