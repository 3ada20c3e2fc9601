//! `skillhold export`.

use anyhow::Result;
use reqwest::Method;

use crate::base::yaml;
use crate::cli::{Session, output};
use crate::wire::Config;

#[derive(clap::Args)]
pub struct Export {
    /// Name the workspace in the file, so that `apply` refuses it in any other
    #[arg(long)]
    with_workspace: bool,
}

impl Export {
    pub async fn run(self, session: &Session) -> Result<()> {
        let client = &session.client;
        let mut config: Config = client.in_workspace(Method::GET, &["config"]).read().await?;
        config.workspace = self.with_workspace.then(|| client.workspace.clone());
        if session.json {
            output::json(&config)
        } else {
            output::content(yaml::write(&config)?.as_bytes())
        }
    }
}
