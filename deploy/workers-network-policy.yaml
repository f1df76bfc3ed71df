# Keeps workers from the cluster's own addresses and from link-local ones, where clouds serve credentials.
# Apply it in the workers' namespace. It needs a network plugin that enforces policies. See docs/kubernetes.md.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: superagent-workers }
spec:
  podSelector: {}
  # With no ingress rule, nothing may connect to a worker.
  policyTypes: [Ingress, Egress]
  egress:
    # DNS, at any address: a node's own cache listens on a link-local one.
    - ports:
        - { protocol: UDP, port: 53 }
        - { protocol: TCP, port: 53 }
    # The relay, as router.yaml runs it.
    - to:
        - namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: superagent } }
          podSelector: { matchLabels: { app: superagent } }
      ports:
        - { protocol: TCP, port: 7447 }
    # Public addresses. Add your cluster's ranges, and its API server's address, if they are not private ones.
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16, 100.64.0.0/10, 169.254.0.0/16, 168.63.129.16/32]
        # Global unicast only, which leaves out IPv6's private and link-local ranges.
        - ipBlock: { cidr: "2000::/3" }
