# One durable Redis. For failover, use Sentinel or Cluster instead and change CARDTABLE_STORE.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: cardtable-redis
spec:
  serviceName: cardtable-redis
  selector:
    matchLabels: {app: cardtable-redis}
  template:
    metadata:
      labels: {app: cardtable-redis}
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        fsGroup: 999
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: redis
          image: redis:8-alpine
          args: [redis-server, /etc/redis/redis.conf, --requirepass, $(REDISCLI_AUTH), --maxmemory, 1gb]
          env:
            - name: REDISCLI_AUTH
              valueFrom:
                secretKeyRef: {name: cardtable, key: REDIS_PASSWORD}
          ports:
            - {name: redis, containerPort: 6379}
          readinessProbe:
            exec: {command: [sh, -c, "redis-cli ping | grep -q PONG"]}
            periodSeconds: 2
          resources:
            requests: {cpu: 250m, memory: 2Gi}
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: config, mountPath: /etc/redis}
      volumes:
        - name: config
          configMap: {name: cardtable-redis}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: cardtable-redis
spec:
  clusterIP: None
  ports:
    - {name: redis, port: 6379}
  selector: {app: cardtable-redis}
