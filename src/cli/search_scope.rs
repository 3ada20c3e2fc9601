//! What `search` and `recommend` share.

use anyhow::Result;
use reqwest::Method;

use crate::base::Diagnostic;
use crate::cli::{Session, output};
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
    /// Parts of the score to switch on, or with `-` off, as in `links,-meaning`
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub signals: Option<String>,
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

/// Says why the server went by keywords alone, if it did.
pub fn note_fallback(causes: &[Diagnostic]) {
    causes.iter().for_each(|cause| output::note(&cause.message));
}
