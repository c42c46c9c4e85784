# docs/operations.md says how to start it. Settings and secrets go in .env, beside this file.
name: three58

x-confined: &confined
  restart: unless-stopped
  read_only: true
  tmpfs: ["/tmp:mode=1777"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 65536

x-three58: &three58
  <<: *confined
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  env_file: .env
  environment:
    REDIS_URL: redis://:${REDIS_PASSWORD:?set it in deploy/.env}@redis:6379
    THREE58_API_KEYS: ${THREE58_API_KEYS:?set it in deploy/.env}
    THREE58_TRUSTED_PROXIES: &subnet 172.30.58.0/24
  depends_on:
    redis:
      condition: service_healthy

services:
  nginx:
    <<: *confined
    image: nginxinc/nginx-unprivileged:1.28-alpine
    ports: ["${THREE58_PUBLISH:-127.0.0.1:8358}:8080"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    depends_on:
      api:
        condition: service_healthy
        restart: true # nginx looks up the API's address only when it starts

  api:
    <<: *three58
    stop_grace_period: 20s
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen("http://127.0.0.1:8358/readyz", timeout=4)
      interval: 10s
      timeout: 5s
      start_period: 30s

  worker:
    <<: *three58
    command: [three58, worker]

  redis:
    <<: *confined
    image: redis:8-alpine
    user: redis
    command: [redis-server, /etc/redis.conf, --requirepass, "${REDIS_PASSWORD}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    volumes: ["./redis.conf:/etc/redis.conf:ro", "games:/data"]
    stop_grace_period: 60s
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      start_period: 5m # loading the games

networks:
  default:
    ipam:
      config:
        - subnet: *subnet

volumes:
  games:
