# Service nodes believe their peers about a caller's address, so only the gateways and your backend may call them.
# Label your backend's pods cardtable-backend: "true". The gateways stay open to the ingress, wherever it runs.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: cardtable-service
spec:
  podSelector:
    matchLabels: {app: cardtable-service}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: grpc}]
      from:
        - podSelector:
            matchLabels: {app: cardtable-gateway}
        - podSelector:
            matchLabels: {cardtable-backend: "true"}
    # For Prometheus, in any namespace.
    - ports: [{port: metrics}]
      from:
        - namespaceSelector: {}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: cardtable-redis
spec:
  podSelector:
    matchLabels: {app: cardtable-redis}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: redis}]
      from:
        - podSelector:
            matchLabels: {app: cardtable-service}
