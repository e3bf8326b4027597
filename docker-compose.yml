# export REDIS_PASSWORD=$(openssl rand -hex 16)
# docker compose up -d --scale worker=2 worker
# docker compose run --rm pipeline generate --variant 16x16 --count 10000

x-pipeline: &pipeline
  build: .
  image: pipeline:local
  init: true
  user: pipeline
  environment:
    PIPELINE_BROKER: redis://:${REDIS_PASSWORD:?set it to letters and digits}@redis:6379/0

services:
  # No port is published. Nothing is saved either: the coordinator resends what Redis forgets.
  redis:
    image: redis:7-alpine
    user: redis
    restart: unless-stopped
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it to letters and digits}
    command: ["sh", "-c", 'exec redis-server --save "" --requirepass "$$REDISCLI_AUTH"']
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 5s
      timeout: 3s
      retries: 5

  worker:
    <<: *pipeline
    command: ["worker"]
    restart: unless-stopped
    depends_on:
      redis:
        condition: service_healthy
    healthcheck:
      test: ["CMD-SHELL", 'pipeline status | grep -q "^  $$(hostname):.* at a time"']
      interval: 30s
      timeout: 15s
      retries: 3
      start_period: 15s

  pipeline:
    <<: *pipeline
    profiles: ["run"]
    command: ["generate", "--variant", "16x16", "--count", "10000"]
    depends_on:
      redis:
        condition: service_healthy
    volumes:
      - banks:/home/pipeline/banks

volumes:
  banks:
