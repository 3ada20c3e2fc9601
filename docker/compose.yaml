# One Skillhold and its PostgreSQL. See docs/deployment.md.
name: skillhold

services:
  skillhold:
    image: skillhold
    pull_policy: build
    build:
      context: ..
      dockerfile: docker/Dockerfile
    environment:
      DATABASE_URL: postgres://skillhold@postgres/skillhold
      # Apart from the URL, so that it needs no escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?make one with openssl rand -hex 32}
      SKILLHOLD_ADMIN_TOKEN: ${SKILLHOLD_ADMIN_TOKEN:?make one with openssl rand -hex 32}
      SKILLHOLD_PUBLIC_URL: ${SKILLHOLD_PUBLIC_URL:-http://127.0.0.1:7420}
      # The repositories that packs may follow, and where webhooks may go. Join several by `;`.
      # SKILLHOLD_ALLOW_SOURCE: https://git.example.com/team/
      # SKILLHOLD_ALLOW_WEBHOOK: https://hooks.example.com/
    # Git's settings and credentials, for private repositories.
    # volumes:
    #   - /etc/skillhold/git:/etc/skillhold/git:ro
    ports:
      - 127.0.0.1:7420:7420
    depends_on:
      postgres:
        condition: service_healthy
    read_only: true
    # Large uploads are unpacked here, and repositories fetched. It takes memory only meanwhile.
    tmpfs:
      - /tmp:mode=1777,size=10g
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # Requests in flight get 20 seconds.
    stop_grace_period: 30s
    restart: unless-stopped

  postgres:
    image: docker.io/library/postgres:17-bookworm
    environment:
      POSTGRES_USER: skillhold
      POSTGRES_DB: skillhold
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?make one with openssl rand -hex 32}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --data-checksums
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that runs during the first set-up has only a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=skillhold]
      interval: 5s
      timeout: 5s
      retries: 12
    shm_size: 256m
    stop_grace_period: 60s
    restart: unless-stopped

volumes:
  postgres:
