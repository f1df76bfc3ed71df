# Removes superagent's finished and never-started Pods, and their Secrets, once their keep time has passed.
# Put the worker's image in place of WORKER_IMAGE, and then:
#   kubectl apply --namespace superagent-workers --filename prune.yaml
apiVersion: v1
kind: ServiceAccount
metadata: { name: prune }
imagePullSecrets:
  - name: registry
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: { name: prune }
rules:
  - apiGroups: [""]
    resources: [pods, secrets]
    verbs: [list, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: prune }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: prune }
subjects:
  - { kind: ServiceAccount, name: prune }
---
apiVersion: batch/v1
kind: CronJob
metadata: { name: prune }
spec:
  schedule: "*/15 * * * *"
  concurrencyPolicy: Forbid
  successfulJobsHistoryLimit: 0
  failedJobsHistoryLimit: 1
  jobTemplate:
    spec:
      backoffLimit: 1
      activeDeadlineSeconds: 600
      template:
        spec:
          serviceAccountName: prune
          restartPolicy: Never
          # On OpenShift, leave runAsUser out.
          securityContext: { runAsNonRoot: true, runAsUser: 10001, seccompProfile: { type: RuntimeDefault } }
          containers:
            - name: prune
              image: WORKER_IMAGE
              command: [buzz-backend-kubernetes, prune]
              resources:
                requests: { cpu: 10m, memory: 128Mi }
                limits: { cpu: "1", memory: 512Mi }
              securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: [ALL] } }
