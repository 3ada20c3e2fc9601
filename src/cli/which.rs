//! The argument that names a delegation.

use anyhow::Result;
use reqwest::Method;

use crate::cli::Session;
use crate::client::Call;

#[derive(clap::Args)]
pub struct Which {
    /// Its id or the start of that; `mine`, your token's newest; or `latest`, the workspace's
    #[arg(value_name = "DELEGATION")]
    id: String,
}

impl Which {
    pub async fn call(&self, session: &Session, method: Method, path: &[&str]) -> Result<Call> {
        Ok(session.client.in_delegation(method, &session.delegation_id(&self.id).await?, path))
    }

    pub async fn get(&self, session: &Session, path: &[&str]) -> Result<Call> {
        self.call(session, Method::GET, path).await
    }
}

impl From<String> for Which {
    fn from(id: String) -> Self {
        Self { id }
    }
}
