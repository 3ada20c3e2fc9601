//! Wires the floors together: a database, the service on it, and the doors in front.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{ConnectOptions, Connection, PgPool};
use tokio::net::TcpListener;

use crate::base::{ByteSize, Limits};
use crate::http;
use crate::service::{Service, Settings};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// How long requests in flight get to finish, once we are told to stop.
const GRACE: Duration = Duration::from_secs(20);

pub struct Config {
    pub database: PgConnectOptions,
    pub admin_token: Option<String>,
    /// The default is the listening address.
    pub public_url: Option<String>,
    pub seed_starter: bool,
    /// For the pool. The three batching queues have one more each.
    pub max_connections: u32,
    pub cache_size: ByteSize,
    pub index_size: ByteSize,
    /// How long an ended delegation's timeline is kept.
    pub activity_retention: Duration,
    pub client_timeout: Duration,
    pub limits: Limits,
}

pub struct Server {
    listener: TcpListener,
    service: Arc<Service>,
    pool: PgPool,
    activity_retention: Duration,
    client_timeout: Duration,
}

impl Server {
    /// Migrates and seeds the database. Requests wait on `listener` until `run`.
    pub async fn start(listener: TcpListener, config: Config) -> Result<Self> {
        let options = config.database.application_name("skillhold").disable_statement_logging();
        // A pool would retry until its timeout, and then not say why it failed.
        let probe = async {
            tokio::time::timeout(CONNECT_TIMEOUT, options.connect())
                .await?
                .map_err(anyhow::Error::from)
        };
        probe
            .await
            .context(
                "cannot connect to the database; check DATABASE_URL, and that the server is up",
            )?
            .close()
            .await?;
        let pool = PgPoolOptions::new()
            .max_connections(config.max_connections)
            .acquire_timeout(CONNECT_TIMEOUT)
            .connect_lazy_with(options);

        let settings = Settings {
            admin_token: config.admin_token,
            public_url: config.public_url.unwrap_or(url_of(listener.local_addr()?)),
            seed_starter: config.seed_starter,
            cache_size: config.cache_size,
            index_size: config.index_size,
            limits: config.limits,
        };
        let service = Arc::new(Service::open(pool.clone(), settings).await?);
        Ok(Self {
            listener,
            service,
            pool,
            activity_retention: config.activity_retention,
            client_timeout: config.client_timeout,
        })
    }

    pub(crate) fn service(&self) -> Arc<Service> {
        self.service.clone()
    }

    /// Serves until `stop` completes, and then lets requests in flight finish.
    pub async fn run(self, stop: impl Future<Output = ()>) -> Result<()> {
        let service = self.service.clone();
        tokio::spawn(async move { service.expire_timelines(self.activity_retention).await });
        let service = self.service.clone();
        tokio::spawn(async move { service.keep_index_current().await });
        let (stopping, stopped) = tokio::sync::oneshot::channel::<()>();
        let serving = http::serve(
            self.listener,
            http::router(self.service.clone()),
            self.client_timeout,
            async { drop(stopped.await) },
        );
        let deadline = async {
            stop.await;
            self.service.begin_shutdown();
            drop(stopping);
            tokio::time::sleep(GRACE).await;
        };
        tokio::select! {
            () = serving => {}
            () = deadline => tracing::warn!("stopping with requests still in flight"),
        }
        let _ = tokio::time::timeout(Duration::from_secs(2), self.pool.close()).await;
        Ok(())
    }
}

/// How this machine reaches a listening address.
pub fn url_of(mut address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            std::net::Ipv4Addr::LOCALHOST.into()
        } else {
            std::net::Ipv6Addr::LOCALHOST.into()
        });
    }
    format!("http://{address}")
}
