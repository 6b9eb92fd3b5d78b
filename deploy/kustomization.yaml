# kubectl create secret generic cardtable --from-literal=REDIS_PASSWORD=$(openssl rand -hex 16)
# kubectl apply -k deploy
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - kubernetes/redis.yaml
  - kubernetes/service.yaml
  - kubernetes/gateway.yaml
  - kubernetes/ingress.yaml
  - kubernetes/network.yaml
configMapGenerator:
  - name: cardtable-redis
    files: [redis.conf]
images:
  # Set newName to where you pushed the image.
  - name: cardtable
    newTag: 0.2.0
