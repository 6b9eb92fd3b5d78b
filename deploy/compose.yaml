# In this folder, where every later command finds the password too:
#   (umask 077; echo "REDIS_PASSWORD=$(openssl rand -hex 16)" > .env)
#   docker compose up --build --detach
name: cardtable

x-node: &node
  image: cardtable
  pull_policy: never
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  stop_grace_period: 15s
  ulimits:
    nofile: 65536

x-service: &service
  <<: *node
  command: [service]
  environment:
    CARDTABLE_STORE: redis://:${REDIS_PASSWORD:?Put it in deploy/.env}@redis:6379
    CARDTABLE_METRICS_PORT: "9090"
    # Only the gateways and the balancer can reach a service node.
    CARDTABLE_TRUSTED_PROXY: "*"
  depends_on:
    redis: {condition: service_healthy}

x-gateway: &gateway
  <<: *node
  command: [gateway]
  environment:
    CARDTABLE_SERVICE: service-1:50051,service-2:50051
    # Only the balancer can reach a gateway.
    CARDTABLE_TRUSTED_PROXY: "*"
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8080/readyz')"]
    interval: 10s

services:
  balancer:
    image: haproxy:3.2-alpine
    restart: unless-stopped
    # Plain text, so on loopback: put TLS in front. LISTEN_ON names another address.
    ports: ["${LISTEN_ON:-127.0.0.1}:8080:8080", "${LISTEN_ON:-127.0.0.1}:50051:50051"]
    volumes: ["./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]
    environment:
      REST_BIND: ":8080"
      GRPC_BIND: ":50051"
      GATEWAY_1: gateway-1:8080
      GATEWAY_2: gateway-2:8080
      SERVICE_1: service-1:50051
      SERVICE_2: service-2:50051
    ulimits:
      nofile: 65536
  gateway-1: *gateway
  gateway-2: *gateway
  service-1:
    <<: *service
    # For all four nodes: Compose builds before it makes any container.
    build: {context: .., dockerfile: deploy/Dockerfile}
  service-2: *service
  redis:
    image: redis:8-alpine
    restart: unless-stopped
    command: [redis-server, /etc/redis.conf, --requirepass, "${REDIS_PASSWORD}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    volumes: ["./redis.conf:/etc/redis.conf:ro", "redis:/data"]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 2s
      retries: 60

volumes:
  redis:
