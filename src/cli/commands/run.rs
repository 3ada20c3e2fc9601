//! `skillhold run`.

use std::num::NonZeroUsize;

use anyhow::{Result, ensure};
use chrono::{DateTime, Utc};
use reqwest::Method;

use crate::base::text;
use crate::cli::describe::{result_of, scores_of};
use crate::cli::output::{columns, or_blank, shorten, time};
use crate::cli::{Session, input};
use crate::domain::delegation::in_tree_order;
use crate::wire::{Delegation, DelegationFilter, Run, RunFilter};

#[derive(clap::Subcommand)]
pub enum RunCommand {
    /// List runs, newest first
    #[command(alias = "ls")]
    List {
        /// Only those begun from this day or time on, or since so long ago, as in `7d`
        #[arg(long, value_name = "WHEN", value_parser = input::moment)]
        since: Option<DateTime<Utc>>,
        /// Include the workspaces below this one
        #[arg(long)]
        descendants: bool,
        /// The most to show
        #[arg(long, short = 'n', default_value = "30")]
        limit: NonZeroUsize,
    },
    /// Show a run's delegations as a tree, with their outcomes
    Show {
        /// The run's name
        run: String,
    },
}

impl RunCommand {
    pub async fn run(self, session: &Session) -> Result<()> {
        let client = &session.client;
        match self {
            Self::List { since, descendants, limit } => {
                let filter = RunFilter { created_after: since, descendants };
                let call = client.in_workspace(Method::GET, &["runs"]).query(&filter);
                session.show_list(
                    &call.read_list(Some(limit.get())).await?,
                    "No run matches. Begin one with `skillhold delegate AGENT`.",
                    ["RUN", "WORKSPACE", "CREATED", "WORKERS", "LIVE", "SUCCEEDED", "FAILED"],
                    row,
                )
            }
            Self::Show { run } => {
                let name = text::quote(&run);
                let filter = DelegationFilter { run: Some(run), ..DelegationFilter::default() };
                let call = client.in_workspace(Method::GET, &["delegations"]).query(&filter);
                let all: Vec<Delegation> = call.read_list(None).await?;
                ensure!(!all.is_empty(), "there is no run {name} here; see `skillhold run list`");
                session.show(&serde_json::json!({ "items": all }), |_| tree(&all))
            }
        }
    }
}

fn row(run: &Run) -> [String; 7] {
    let Run { name, workspace, created_at, delegations, live, succeeded, failed } = run;
    let [all, live, succeeded, failed] = [delegations, live, succeeded, failed].map(i64::to_string);
    [name.clone(), workspace.to_string(), time(*created_at), all, live, succeeded, failed]
}

fn tree(all: &[Delegation]) -> String {
    let heads = ["WORKER", "ID", "STATUS", "OUTCOME", "SCORES", "FOR"].map(str::to_owned);
    let rows = in_tree_order(all, |one| (one.id, one.parent_id)).into_iter().map(|(depth, one)| {
        [
            format!("{}{} {}", "  ".repeat(depth), one.label, one.agent),
            one.id.to_string(),
            one.status.to_string(),
            result_of(one).to_owned(),
            shorten(&scores_of(one), 60),
            shorten(&or_blank(one.on_behalf_of.as_ref()), 40),
        ]
    });
    columns(&Vec::from_iter(std::iter::once(heads).chain(rows)))
}
