//! `skillhold delegation list`.

use std::num::NonZeroUsize;

use anyhow::{Context, Result};
use chrono::{DateTime, Utc};
use reqwest::Method;

use crate::cli::describe::result_of;
use crate::cli::output::{or_blank, shorten, time};
use crate::cli::{Session, input};
use crate::domain::delegation::Status;
use crate::wire::{Delegation, DelegationFilter};

#[derive(clap::Args)]
pub struct List {
    /// Only this run's
    #[arg(long, short)]
    run: Option<String>,
    /// Only this agent's
    #[arg(long, short)]
    agent: Option<String>,
    /// Only those with this status
    #[arg(long)]
    status: Option<Status>,
    /// Only those for this person or service
    #[arg(long, value_name = "WHO")]
    on_behalf_of: Option<String>,
    /// Only this delegation's own children
    #[arg(long, value_name = "DELEGATION")]
    parent: Option<String>,
    /// Only those that your token made
    #[arg(long)]
    mine: bool,
    /// Only live ones with no lease, whose tokens have all expired
    #[arg(long)]
    abandoned: bool,
    /// Only those that stand for synced folders
    #[arg(long)]
    sync: bool,
    /// Only those made from this day or time on, or since so long ago, as in `7d`
    #[arg(long, value_name = "WHEN", value_parser = input::moment)]
    since: Option<DateTime<Utc>>,
    /// Only those made before then
    #[arg(long, value_name = "WHEN", value_parser = input::moment)]
    until: Option<DateTime<Utc>>,
    /// Include the workspaces below this one
    #[arg(long)]
    descendants: bool,
    /// The most to show
    #[arg(long, short = 'n', default_value = "30")]
    limit: NonZeroUsize,
}

impl List {
    pub async fn run(self, session: &Session) -> Result<()> {
        let parent_id = match &self.parent {
            Some(id) => Some(
                session.delegation_id(id).await?.parse().context("--parent takes a delegation")?,
            ),
            None => None,
        };
        let filter = DelegationFilter {
            run: self.run,
            agent: self.agent,
            status: self.status,
            on_behalf_of: self.on_behalf_of,
            parent_id,
            mine: self.mine,
            abandoned: self.abandoned,
            sync: self.sync,
            created_after: self.since,
            created_before: self.until,
            descendants: self.descendants,
            newest_first: true,
            ..DelegationFilter::default()
        };
        let call = session.client.in_workspace(Method::GET, &["delegations"]).query(&filter);
        session.show_list(
            &call.read_list(Some(self.limit.get())).await?,
            "No delegation matches. Make one with `skillhold delegate AGENT`.",
            ["ID", "RUN", "LABEL", "AGENT", "STATUS", "SKILLS", "CREATED", "OUTCOME", "FOR"],
            row,
        )
    }
}

fn row(delegation: &Delegation) -> [String; 9] {
    let Delegation { id, run, label, agent, status, skill_count, created_at, .. } = delegation;
    [
        id.to_string(),
        shorten(run, 40),
        label.clone(),
        agent.clone(),
        status.to_string(),
        skill_count.to_string(),
        time(*created_at),
        result_of(delegation).to_owned(),
        shorten(&or_blank(delegation.on_behalf_of.as_ref()), 40),
    ]
}
