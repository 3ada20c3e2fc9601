//! `skillhold usage`.

use anyhow::Result;
use chrono::{DateTime, Utc};
use reqwest::Method;

use crate::cli::{Session, input, output};
use crate::domain::activity::{CORRELATION, Grouping, Usage};
use crate::domain::experiment::Arm;
use crate::wire::{UsageFilter, UsageFormat};

#[derive(clap::Args)]
pub struct ShowUsage {
    /// What to count by
    #[arg(long, value_delimiter = ',', default_value = "skill", value_parser = Grouping::KEYS)]
    by: Vec<String>,
    /// Count this skill alone
    #[arg(long)]
    skill: Option<String>,
    /// Count this agent's delegations alone
    #[arg(long, short)]
    agent: Option<String>,
    /// Count the delegations that this experiment covered alone
    #[arg(long, value_name = "ID")]
    experiment: Option<String>,
    /// Of those, the ones in this arm
    #[arg(long, requires = "experiment")]
    arm: Option<Arm>,
    /// Only delegations made from this day or time on, or since so long ago, as in `7d`
    #[arg(long, value_name = "WHEN", value_parser = input::moment)]
    since: Option<DateTime<Utc>>,
    /// Only delegations made before then
    #[arg(long, value_name = "WHEN", value_parser = input::moment)]
    until: Option<DateTime<Utc>>,
    /// Only what costs catalog space and is never loaded, the costliest first
    #[arg(long)]
    never_loaded: bool,
    /// Add leaks and outcomes, even to a CSV or where no row has an outcome
    #[arg(long)]
    outcomes: bool,
    /// Include the workspaces below this one
    #[arg(long)]
    descendants: bool,
    /// Print CSV, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

impl ShowUsage {
    pub async fn run(self, session: &Session) -> Result<()> {
        let Self {
            by, skill, agent, since, until, never_loaded, outcomes, descendants, csv, ..
        } = self;
        let grouping = Grouping::parse(&by.join(",")).unwrap_or_default();
        let filter = UsageFilter {
            group_by: Some(by.join(",")),
            skill,
            agent,
            experiment: self.experiment,
            arm: self.arm,
            since: since.map(|at| at.to_rfc3339()),
            until: until.map(|at| at.to_rfc3339()),
            never_loaded,
            outcomes,
            descendants,
            format: csv.then_some(UsageFormat::Csv),
        };
        let call = session.client.in_workspace(Method::GET, &["usage"]).query(&filter);
        if csv {
            if grouping.shows_outcomes(outcomes) {
                output::note(CORRELATION);
            }
            return output::content(&call.send().await?.bytes().await?);
        }
        let rows: Vec<Usage> = call.read_list(None).await?;
        if rows.is_empty() && !descendants {
            session.note_narrow_search();
        }
        session.show(&serde_json::json!({ "items": rows }), |_| {
            if rows.is_empty() {
                return "Nothing matches.".to_owned();
            }
            let outcomes =
                grouping.shows_outcomes(outcomes || rows.iter().any(Usage::has_outcomes));
            let footnote = output::or_blank(outcomes.then(|| format!("\n{CORRELATION}")));
            output::columns(&for_people(grouping, &rows, outcomes, descendants)) + &footnote
        })
    }
}

/// The table of the CSV, with shorter digests and each pair of outcomes in one column.
fn for_people(by: Grouping, rows: &[Usage], outcomes: bool, workspaces: bool) -> Vec<Vec<String>> {
    let mut table = by.table(rows, outcomes);
    let revisions = table[0].iter().position(|head| head == "revision");
    for (cells, row) in table[1..].iter_mut().zip(rows) {
        if let Some((column, revision)) = revisions.zip(row.revision) {
            cells[column] = revision.short();
        }
    }
    if outcomes {
        let heads = ["succeeded if loaded", "if not"].map(str::to_owned);
        let shares = rows.iter().map(|row| {
            let both = [row.outcomes.loaded, row.outcomes.not_loaded];
            both.map(|counts| format!("{}/{}", counts.succeeded, counts.total()))
        });
        for (cells, pair) in table.iter_mut().zip(std::iter::once(heads).chain(shares)) {
            cells.splice(cells.len() - 4.., pair);
        }
    }
    for head in &mut table[0] {
        let words = head.replace("lastLoadedAt", "last load");
        *head = words.replace("catalogChars", "catalog chars").to_uppercase();
    }
    if !workspaces {
        table.iter_mut().for_each(|cells| drop(cells.remove(0)));
    }
    table
}
