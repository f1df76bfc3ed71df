# All that buzz-backend-kubernetes needs, in the one namespace in which agents run:
#   kubectl create namespace superagent-workers
#   kubectl apply --namespace superagent-workers --filename provider-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: buzz-provider
rules:
  # Without watch it polls instead.
  - apiGroups: [""]
    resources: [pods]
    verbs: [list, watch, create, delete]
  - apiGroups: [""]
    resources: [secrets]
    verbs: [list, create, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: buzz-provider
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: buzz-provider }
subjects:
  # The router of router.yaml. For a laptop, add your own user here.
  - { kind: ServiceAccount, name: router, namespace: superagent }
---
# Name it as service_account in provider_config. It has no rights, and its token is never mounted.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: worker
automountServiceAccountToken: false
imagePullSecrets:
  - name: registry
