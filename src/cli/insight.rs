//! `skillhold explain`, `skillhold drift` and `skillhold usage`.

use anyhow::Result;
use reqwest::Method;

use super::Session;
use super::delegations::Which;
use super::output::{self, diagnostics, fields, joined};
use crate::activity::{Grouping, Usage};
use crate::delegation::{Drift, Explanation};
use crate::wire::{SkillQuestion, UsageFilter, UsageFormat};

#[derive(clap::Args)]
pub struct Explain {
    #[command(flatten)]
    which: Which,
    /// The skill
    skill: String,
}

#[derive(clap::Args)]
pub struct ShowUsage {
    /// What to count by
    #[arg(long, value_delimiter = ',', default_value = "skill", value_parser = ["skill", "pack", "agent", "stage", "day"])]
    by: Vec<String>,
    /// Only delegations made from this day or time on
    #[arg(long, value_name = "WHEN")]
    since: Option<String>,
    /// Only delegations made before this day or time
    #[arg(long, value_name = "WHEN")]
    until: Option<String>,
    /// Only what costs catalog space and is never loaded, the costliest first
    #[arg(long)]
    never_loaded: bool,
    /// Include the workspaces below this one
    #[arg(long)]
    descendants: bool,
    /// Print CSV, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

impl Explain {
    pub async fn run(self, session: &Session) -> Result<()> {
        let call = self
            .which
            .get(session, &["explain"])
            .await?
            .query(&SkillQuestion { skill: self.skill.clone() });
        session.show(&call.read().await?, |Explanation { verdict, detail, grants }| {
            let ways: String =
                grants.iter().map(|by| format!("  {} (in {})\n", by.way(), by.workspace)).collect();
            format!("{}: {verdict}. {detail}\n{ways}", self.skill)
        })
    }
}

pub async fn drift(which: Which, session: &Session) -> Result<()> {
    session.show(&which.get(session, &["drift"]).await?.read().await?, |drift: &Drift| {
        let names = fields([
            ("Added", joined(&drift.added)),
            ("Changed", joined(&drift.changed)),
            ("Removed", joined(&drift.removed)),
        ]);
        let names =
            if names.is_empty() { "It would get the same skills now.\n".to_owned() } else { names };
        let failure = if drift.diagnostics.is_empty() {
            ""
        } else {
            "A preflight for its agent would fail now:\n"
        };
        format!("{names}{failure}{}", diagnostics(&drift.diagnostics))
    })
}

impl ShowUsage {
    pub async fn run(self, session: &Session) -> Result<()> {
        let Self { by, since, until, never_loaded, descendants, csv } = self;
        let grouping = Grouping::parse(&by.join(",")).unwrap_or_default();
        let filter = UsageFilter {
            group_by: Some(by.join(",")),
            since,
            until,
            never_loaded,
            descendants,
            format: csv.then_some(UsageFormat::Csv),
        };
        let call = session.client.in_workspace(Method::GET, &["usage"]).query(&filter);
        if csv {
            return output::content(&call.send().await?.bytes().await?);
        }
        let rows: Vec<Usage> = call.read_list(None).await?;
        session.show(&serde_json::json!({ "items": rows }), |_| {
            let mut table = grouping.table(&rows);
            table[0].iter_mut().for_each(|head| {
                *head = head
                    .replace("lastLoadedAt", "last load")
                    .replace("catalogChars", "catalog chars")
                    .to_uppercase()
            });
            if !descendants {
                table.iter_mut().for_each(|cells| drop(cells.remove(0)));
            }
            if rows.is_empty() { "Nothing matches.".to_owned() } else { output::columns(&table) }
        })
    }
}
