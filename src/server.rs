//! Wires the layers together: a database, the service on it, and the interfaces in front.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use tokio::net::TcpListener;

use crate::base::{Limits, Tuning};
pub use crate::embeddings::EmbeddingSettings;
pub use crate::service::Outbound;
use crate::service::{Issuer, IssuerSettings, PgConnectOptions, Service, Settings};
use crate::{console, http};

/// How long requests in flight get to finish, once we are told to stop.
const GRACE: Duration = Duration::from_secs(20);

pub struct Config {
    pub database: PgConnectOptions,
    pub admin_token: Option<String>,
    /// The default is the listening address.
    pub public_url: Option<String>,
    pub seed_starter: bool,
    pub issuer: IssuerSettings,
    pub tuning: Tuning,
    pub limits: Limits,
}

pub struct Server {
    listener: TcpListener,
    metrics_listener: Option<TcpListener>,
    service: Arc<Service>,
}

impl Server {
    /// Migrates and seeds the database. Requests wait on `listener` until `run`.
    pub async fn start(listener: TcpListener, config: Config) -> Result<Self> {
        Self::start_calling(listener, config, Outbound::default()).await
    }

    /// The same, for a server that may call others.
    pub async fn start_calling(
        listener: TcpListener,
        config: Config,
        outbound: Outbound,
    ) -> Result<Self> {
        let settings = Settings {
            admin_token: config.admin_token,
            public_url: config.public_url.unwrap_or(url_of(listener.local_addr()?)),
            seed_starter: config.seed_starter,
            issuer: Issuer::new(config.issuer)?,
            outbound,
            tuning: config.tuning,
            limits: config.limits,
        };
        Ok(Self {
            listener,
            metrics_listener: None,
            service: Service::open(config.database, settings).await?.into(),
        })
    }

    /// Also serves `/metrics` there, with no token.
    pub(crate) fn with_metrics_on(self, metrics_listener: Option<TcpListener>) -> Self {
        Self { metrics_listener, ..self }
    }

    pub(crate) fn service(&self) -> Arc<Service> {
        self.service.clone()
    }

    /// Serves until `stop` completes, and then lets requests in flight finish.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        let Self { listener, metrics_listener, service } = self;
        let timeout = service.tuning.client_timeout;
        tokio::spawn(service.clone().run_background_jobs());
        if let Some(listener) = metrics_listener {
            tokio::spawn(http::serve(
                listener,
                http::metrics_router(service.clone()),
                timeout,
                service.stopped(),
            ));
        }
        let deadline = async {
            stop.await;
            service.begin_shutdown();
            tokio::time::sleep(GRACE).await;
        };
        let router = http::router(service.clone(), console::routes());
        tokio::select! {
            () = http::serve(listener, router, timeout, service.stopped()) => {}
            () = deadline => tracing::warn!("stopping with requests still in flight"),
        }
        service.close().await;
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
