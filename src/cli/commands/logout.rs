//! `skillhold logout`.

use anyhow::Result;
use serde_json::json;

use crate::cli::connection::Connection;
use crate::cli::contexts::{Contexts, Login};
use crate::cli::output::{self, note};
use crate::client::address_of;

/// The context stays, so that later commands ask for a login, and do not go to another server.
pub async fn run(connection: &Connection) -> Result<()> {
    let mut file = Contexts::lock().await?;
    let (url, name) = connection.choose(&mut file.saved)?;
    let login = name.and_then(|name| file.saved.contexts.get_mut(&name)?.login.take());
    let state = if login.is_some() { "Logged out of" } else { "You were not logged in to" };
    file.save()?;
    drop(file);
    revoke(login).await;
    output::show(connection.json, &json!({}), |_| format!("{state} {}.", address_of(&url)))
}

/// Ends a login at its issuer too, if it has one.
pub async fn revoke(login: Option<Login>) {
    let Some(renewal) = login.and_then(|login| login.renewal) else { return };
    let revoke = async { renewal.client().await?.revoke(&renewal.refresh_token).await };
    if let Err(error) = revoke.await {
        let issuer = &renewal.issuer;
        note(&format!(
            "warning: the login is gone from here, but {issuer} was not told: {error:#}"
        ));
    }
}
