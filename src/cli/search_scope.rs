//! What `search` and `recommend` share.

use anyhow::Result;
use reqwest::Method;

use crate::cli::Session;
use crate::client::Call;

pub const DESCRIPTION_WIDTH: usize = 70;

#[derive(clap::Args)]
pub struct SearchScope {
    /// Look among this delegation's skills, and not in the library; `latest` is the newest
    #[arg(long, short, value_name = "ID")]
    pub delegation: Option<String>,
    /// How many to show, 40 at most
    #[arg(long, short = 'n', value_name = "N")]
    pub limit: Option<usize>,
}

impl SearchScope {
    pub async fn call(&self, session: &Session, method: Method, route: &str) -> Result<Call> {
        Ok(match &self.delegation {
            Some(id) => {
                session.client.in_delegation(method, &session.delegation_id(id).await?, &[route])
            }
            None => session.client.in_workspace(method, &[route]),
        })
    }
}
