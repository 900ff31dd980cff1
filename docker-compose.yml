# Two nodes behind nginx, on one PostgreSQL and one Redis: `docker compose up`, then http://localhost:3000/docs
# Only the proxy is published, and only on loopback. Before you set BIND=0.0.0.0, set both passwords in .env
# (letters and digits, as they go into URLs).
# For Sentinel or Redis Cluster, see deploy/sentinel.env and deploy/cluster.env.
name: rottesmell

include:
  - deploy/redis-groups.yml

# Docker's default keeps every line for ever.
x-logging: &logging
  driver: json-file
  options: { max-size: 20m, max-file: '5' }

x-node: &node
  build: .
  environment:
    DATABASE_URL: postgresql://rottesmell:${POSTGRES_PASSWORD:-rottesmell}@postgres:5432/rottesmell
    REDIS_URL: redis://:${REDIS_PASSWORD:-rottesmell}@${REDIS_SERVERS:-redis:6379}
    REDIS_SENTINEL_PASSWORD: ${REDIS_PASSWORD:-rottesmell}
    TRUST_PROXY: '1'
    # Set it to nothing in .env if players reach nginx through a relay that trusted-proxies.conf does not cover.
    PROXY_RTT_HEADER: ${PROXY_RTT_HEADER-x-tcp-rtt}
    # Passed on from .env, if they are set there.
    PUBLIC_URL:
    RETAIN_MATCHES:
    NODE_OPTIONS:
    V8_FLAGS:
    REDIS_CLUSTER:
    REDIS_SENTINEL:
    REDIS_REPLICAS:
  networks: [default, redis]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
    sentinel-1: { condition: service_started, required: false }
    cluster-create: { condition: service_completed_successfully, required: false }
  init: true
  read_only: true
  restart: unless-stopped
  logging: *logging

services:
  proxy:
    image: nginx:1.28-alpine
    ports:
      - ${BIND:-127.0.0.1}:${PORT:-3000}:8080
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/nginx.conf:ro
      - ./deploy/trusted-proxies.conf:/etc/nginx/trusted-proxies.conf:ro
    # nginx looks the nodes up when it starts, so it restarts when they are replaced.
    depends_on:
      node-1: { condition: service_healthy, restart: true }
      node-2: { condition: service_healthy, restart: true }
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, 'http://127.0.0.1:8080/health/playable']
      interval: 10s
    restart: unless-stopped
    logging: *logging

  node-1: *node
  node-2: *node

  postgres:
    image: postgres:15-bookworm
    environment:
      POSTGRES_USER: rottesmell
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-rottesmell}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: while the image sets itself up, a passing server answers on the Unix socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, rottesmell]
      interval: 2s
      retries: 30
    restart: unless-stopped
    logging: *logging

  redis:
    image: redis:7.2-bookworm
    command: >-
      redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
      --requirepass ${REDIS_PASSWORD:-rottesmell}
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:-rottesmell}
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD-SHELL, 'redis-cli ping | grep -q PONG']
      interval: 2s
      retries: 30
    restart: unless-stopped
    logging: *logging

volumes:
  postgres:
  redis:
