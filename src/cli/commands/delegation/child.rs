//! `skillhold delegation child`.

use anyhow::Result;
use reqwest::Method;

use crate::cli::describe::describe_dispatch;
use crate::cli::which::Which;
use crate::cli::{Session, input};
use crate::wire::{ChildAssignment, ChildrenRequest};

#[derive(clap::Args)]
pub struct Child {
    #[command(flatten)]
    parent: Which,
    /// Give it only these of the parent's skills [default: all]
    #[arg(long, value_delimiter = ',', num_args = 0..=1, value_name = "SKILL")]
    skills: Option<Vec<String>>,
    /// Give it this agent's skills and settings. A worker token may not
    #[arg(long, short, conflicts_with = "skills")]
    agent: Option<String>,
    /// What it is to do
    #[arg(long)]
    objective: Option<String>,
    /// Its session's id [default: a new UUID]
    #[arg(long, value_name = "ID")]
    session_id: Option<String>,
    /// How long its token lasts, as in `2h` [default: a day]
    #[arg(long, value_name = "TIME", value_parser = input::seconds)]
    token_ttl: Option<u32>,
    /// Makes it safe to run this command again
    #[arg(long, value_name = "KEY")]
    idempotency_key: Option<String>,
}

impl Child {
    pub async fn run(self, session: &Session) -> Result<()> {
        let Self { parent, skills, agent, objective, session_id, token_ttl, idempotency_key } =
            self;
        let child = ChildAssignment { skills, agent, objective, session_id, metadata: None };
        let request = ChildrenRequest { token_ttl_seconds: token_ttl, assignments: vec![child] };
        let call = parent.call(session, Method::POST, &["children"]).await?;
        let call = call.header("idempotency-key", idempotency_key.as_deref()).json(&request);
        session.show(&call.read().await?, describe_dispatch)
    }
}
