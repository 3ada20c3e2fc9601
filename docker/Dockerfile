# From the repository's root: docker build --file docker/Dockerfile --tag skillhold .

# Needs Rust 1.95, a C compiler, make and CA certificates.
ARG BUILD_IMAGE=docker.io/library/rust:1.95-bookworm
# Needs libgcc, and a glibc as new as the builder's. Nothing is run in it, so it needs no shell.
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
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/ca-certificates.crt
COPY --from=build /build/target/release/skillhold /usr/local/bin/skillhold
COPY LICENSE-APACHE LICENSE-MIT /usr/share/doc/skillhold/
# With no DATABASE_URL, the last makes `serve` fail. It would otherwise download PostgreSQL, and
# keep the data in a container that is thrown away.
ENV SKILLHOLD_LISTEN=0.0.0.0:7420 \
    SKILLHOLD_LOG_FORMAT=json \
    SKILLHOLD_NO_EMBEDDED=true
USER 65532:65532
EXPOSE 7420
HEALTHCHECK --interval=15s --timeout=10s --start-period=60s --retries=3 \
    CMD ["/usr/local/bin/skillhold", "health"]
ENTRYPOINT ["/usr/local/bin/skillhold"]
CMD ["serve"]
