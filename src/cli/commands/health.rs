//! `skillhold health`.

use anyhow::{Context, Result};
use reqwest::Method;

use crate::cli::connection::{Connection, server_url};
use crate::cli::output;
use crate::client::Client;
use crate::wire::Health;

const HEALTH_TIMEOUT: std::time::Duration = std::time::Duration::from_secs(8);

/// Checks the server. The default address comes from `SKILLHOLD_LISTEN`, so that a container needs
/// no other setting.
pub async fn run(connection: &Connection) -> Result<()> {
    let listening = std::env::var("SKILLHOLD_LISTEN")
        .ok()
        .and_then(|address| address.parse().ok())
        .map(crate::server::url_of);
    let url = match listening.filter(|_| connection.given_url().is_none()) {
        Some(listening) => server_url(&listening)?,
        None => connection.url()?,
    };
    let client = Client::new(url, "")?;
    let health =
        tokio::time::timeout(HEALTH_TIMEOUT, client.at(Method::GET, &["readyz"]).read::<Health>())
            .await
            .context("the server does not answer")??;
    output::show(connection.json, &health, |health| {
        format!("Skillhold {} is ready.", health.version)
    })
}
