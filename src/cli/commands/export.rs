//! `skillhold export`.

use anyhow::Result;
use reqwest::Method;

use crate::base::yaml;
use crate::cli::Session;
use crate::wire::Config;

pub async fn run(session: &Session) -> Result<()> {
    let config: Config = session.client.in_workspace(Method::GET, &["config"]).read().await?;
    if session.json {
        crate::cli::output::json(&config)
    } else {
        crate::cli::output::content(yaml::write(&config)?.as_bytes())
    }
}
