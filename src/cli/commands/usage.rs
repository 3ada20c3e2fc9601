//! `skillhold usage`.

use anyhow::Result;
use reqwest::Method;

use crate::cli::Session;
use crate::cli::output::{self};
use crate::domain::activity::{Grouping, Usage};
use crate::wire::{UsageFilter, UsageFormat};

#[derive(clap::Args)]
pub struct ShowUsage {
    /// What to count by
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "skill",
        value_parser = ["skill", "pack", "agent", "stage", "day"]
    )]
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
