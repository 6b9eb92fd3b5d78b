# Put in your own host name, and keep its certificate in the secret cardtable-tls.
# Tell your ingress controller not to buffer responses, and to allow reads of over 60 s.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: cardtable
spec:
  tls:
    - {hosts: [cards.example], secretName: cardtable-tls}
  rules:
    - host: cards.example
      http:
        # Only these paths are public. /metrics and the probes are not.
        paths:
          - {path: /v1, pathType: Prefix, backend: &gateway {service: {name: cardtable-gateway, port: {name: http}}}}
          - {path: /assets, pathType: Prefix, backend: *gateway}
          - {path: /docs, pathType: Prefix, backend: *gateway}
          - {path: /openapi.json, pathType: Exact, backend: *gateway}
          - {path: /, pathType: Exact, backend: *gateway}
