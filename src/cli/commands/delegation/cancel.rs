//! `skillhold delegation cancel`.

use anyhow::Result;
use chrono::{DateTime, Utc};
use reqwest::Method;

use super::set_status;
use crate::cli::output::count;
use crate::cli::{Session, input};
use crate::domain::delegation::Status;
use crate::wire::{CancelRequest, Cancellation};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("filter").multiple(true).conflicts_with("id"))]
pub struct Cancel {
    /// One delegation: its id or the start of that, `mine` or `latest`
    #[arg(
        value_name = "DELEGATION",
        required_unless_present_any = ["filter", "descendants", "dry_run"]
    )]
    id: Option<String>,
    /// The live ones of this run
    #[arg(long, short, group = "filter")]
    run: Option<String>,
    /// The live ones of this agent
    #[arg(long, short, group = "filter")]
    agent: Option<String>,
    /// The live ones that are for this person or service
    #[arg(long, value_name = "WHO", group = "filter")]
    on_behalf_of: Option<String>,
    /// The live ones made before this day or time, or so long ago, as in `7d`
    #[arg(long, value_name = "WHEN", value_parser = input::moment, group = "filter")]
    before: Option<DateTime<Utc>>,
    /// The live ones with no lease, whose tokens have all expired
    #[arg(long, group = "filter")]
    abandoned: bool,
    /// Include the workspaces below this one
    #[arg(long, conflicts_with = "id", requires = "filter")]
    descendants: bool,
    /// Why, for the history
    #[arg(long)]
    reason: Option<String>,
    /// Only count those that the filters would cancel
    #[arg(long, conflicts_with = "id", requires = "filter")]
    dry_run: bool,
}

impl Cancel {
    pub async fn run(self, session: &Session) -> Result<()> {
        if let Some(id) = self.id {
            return set_status(session, &id.into(), Status::Cancelled, self.reason).await;
        }
        let Self { run, agent, on_behalf_of, abandoned, descendants, reason, dry_run, .. } = self;
        let request = CancelRequest {
            run,
            agent,
            on_behalf_of,
            created_before: self.before,
            abandoned,
            descendants,
            reason,
            dry_run,
        };
        let call = session.client.in_workspace(Method::POST, &["delegations", "cancel"]);
        let reply: Cancellation = call.json(&request).read().await?;
        if reply.cancelled == 0 && !descendants {
            session.note_narrow_search();
        }
        let verb = if dry_run { "Would cancel" } else { "Cancelled" };
        session.show(&reply, |_| format!("{verb} {}.", count(reply.cancelled, "delegation")))
    }
}
