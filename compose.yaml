# Two daemons on one PostgreSQL. Put the three secrets in .env, and a config with
# `store: { url_env: DATABASE_URL }` in config.yaml.
services:
  agent:
    build: .
    restart: unless-stopped
    deploy:
      replicas: 2
    depends_on:
      postgres:
        condition: service_healthy
    environment:
      DATABASE_URL: postgres://agent@postgres/agent
      PGPASSWORD: ${POSTGRES_PASSWORD:?}
      GITHUB_TOKEN: ${GITHUB_TOKEN:?}
      ANTHROPIC_API_KEY: ${ANTHROPIC_API_KEY:-}
    volumes:
      - ./config.yaml:/etc/pr-review-agent/config.yaml:ro
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 15s

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: agent
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, agent]
      interval: 5s

volumes:
  postgres:
