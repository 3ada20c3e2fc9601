# From the repository's root: docker build --file docker/Dockerfile --tag skillhold .

# Needs Rust 1.95, a C compiler, make and CA certificates.
ARG BUILD_IMAGE=docker.io/library/rust:1.95-bookworm
# Needs apt, libgcc, and a glibc as new as the builder's.
ARG RUNTIME_IMAGE=docker.io/library/debian:bookworm-slim

FROM ${BUILD_IMAGE} AS build
WORKDIR /build
COPY Cargo.toml Cargo.lock build.rs ./
COPY .sqlx .sqlx
COPY migrations migrations
COPY starter starter
COPY src src
RUN cargo build --release --locked

FROM ${RUNTIME_IMAGE}
LABEL org.opencontainers.image.title="Skillhold" \
      org.opencontainers.image.licenses="MIT OR Apache-2.0"
# Git fetches the packs' sources. ssh refuses to run as a user that /etc/passwd lacks.
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        ca-certificates git openssh-client tini \
    && apt-get clean && rm -rf /var/lib/apt/lists/* \
    && groupadd --gid 65532 skillhold \
    && useradd --uid 65532 --gid 65532 --no-log-init --no-create-home --home-dir /nonexistent \
        --shell /usr/sbin/nologin skillhold
COPY --from=build /build/target/release/skillhold /usr/local/bin/skillhold
COPY LICENSE-APACHE LICENSE-MIT /usr/share/doc/skillhold/
# With no DATABASE_URL, the last makes `serve` fail. It would otherwise download PostgreSQL, and
# keep the data in a container that is thrown away.
ENV SKILLHOLD_LISTEN=0.0.0.0:7420 \
    SKILLHOLD_LOG_FORMAT=json \
    SKILLHOLD_NO_EMBEDDED=true
# Where to mount git's settings and credentials. It need not exist.
ENV GIT_CONFIG_GLOBAL=/etc/skillhold/git/config
USER 65532:65532
EXPOSE 7420
HEALTHCHECK --interval=15s --timeout=10s --start-period=60s --retries=3 \
    CMD ["/usr/local/bin/skillhold", "health"]
# A git that is killed leaves its children to process 1, and the server would never reap them.
# With -s, tini gets them even where something else is process 1.
ENTRYPOINT ["/usr/bin/tini", "-s", "--", "/usr/local/bin/skillhold"]
CMD ["serve"]
