//! Usage over many delegations, and its form for spreadsheets.

use chrono::{DateTime, NaiveDate, SecondsFormat, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::base::{Name, text};

/// One group. The keys that it is not grouped by are null, and the counts are of delegations.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Usage {
    pub workspace: Name,
    pub skill: Option<String>,
    /// Null, too, for a skill that was never granted.
    pub pack: Option<String>,
    pub agent: Option<String>,
    pub stage: Option<String>,
    /// The day in UTC on which the delegations were made.
    pub day: Option<NaiveDate>,
    pub granted: i64,
    /// With a successful load, of either origin.
    pub loaded: i64,
    /// Not loaded, but exported by a worker that reported nothing, so its use is unknown.
    pub unobserved: i64,
    /// Granted, and neither loaded nor unobserved.
    pub unused: i64,
    /// With a load that failed.
    pub failures: i64,
    pub last_loaded_at: Option<DateTime<Utc>>,
    /// The characters of catalog that the skills cost on each turn, summed over the delegations.
    pub catalog_chars: i64,
}

impl Usage {
    /// Whether the skill costs catalog space for nothing. The filter `neverLoaded` is the same rule
    /// in SQL, and `tests/api/usage.rs` holds the two together.
    pub fn is_never_loaded(&self) -> bool {
        self.loaded == 0 && self.unused > 0 && self.catalog_chars > 0
    }

    /// `loaded` also counts workers that got the skill from elsewhere, such as their host.
    pub fn loaded_within_grant(&self) -> i64 {
        self.granted - self.unused - self.unobserved
    }

    pub fn loaded_outside_grant(&self) -> i64 {
        self.loaded - self.loaded_within_grant()
    }

    /// Adds up the rows that several workspaces have for one skill, under the first's name.
    pub fn by_skill(mut rows: Vec<Self>) -> Vec<Self> {
        rows.sort_by(|a, b| a.skill.cmp(&b.skill));
        rows.dedup_by(|row, sum| {
            let is_same = row.skill == sum.skill;
            if is_same {
                sum.granted += row.granted;
                sum.loaded += row.loaded;
                sum.unobserved += row.unobserved;
                sum.unused += row.unused;
                sum.failures += row.failures;
                sum.catalog_chars += row.catalog_chars;
                sum.last_loaded_at = sum.last_loaded_at.max(row.last_loaded_at);
            }
            is_same
        });
        rows
    }
}

/// Which keys rows are grouped by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grouping {
    pub skill: bool,
    pub pack: bool,
    pub agent: bool,
    pub stage: bool,
    pub day: bool,
}

impl Grouping {
    /// From a list such as `skill,agent`. The error is the key that is not known.
    pub fn parse(list: &str) -> Result<Self, &str> {
        list.split(',').map(str::trim).try_fold(Self::default(), |grouping, key| match key {
            "skill" => Ok(Self { skill: true, ..grouping }),
            "pack" => Ok(Self { pack: true, ..grouping }),
            "agent" => Ok(Self { agent: true, ..grouping }),
            "stage" => Ok(Self { stage: true, ..grouping }),
            "day" => Ok(Self { day: true, ..grouping }),
            unknown => Err(unknown),
        })
    }

    /// A header, and each row's cells. Keys that are not grouped by have no column.
    pub fn table(self, rows: &[Usage]) -> Vec<Vec<String>> {
        type Column = (bool, &'static str, fn(&Usage) -> Option<String>);
        let columns: [Column; 13] = [
            (true, "workspace", |row| Some(row.workspace.to_string())),
            (self.skill, "skill", |row| row.skill.clone()),
            (self.pack, "pack", |row| row.pack.clone()),
            (self.agent, "agent", |row| row.agent.clone()),
            (self.stage, "stage", |row| row.stage.clone()),
            (self.day, "day", |row| row.day.map(|day| day.to_string())),
            (true, "granted", |row| Some(row.granted.to_string())),
            (true, "loaded", |row| Some(row.loaded.to_string())),
            (true, "unobserved", |row| Some(row.unobserved.to_string())),
            (true, "unused", |row| Some(row.unused.to_string())),
            (true, "failures", |row| Some(row.failures.to_string())),
            (true, "lastLoadedAt", |row| {
                row.last_loaded_at.map(|at| at.to_rfc3339_opts(SecondsFormat::Secs, true))
            }),
            (true, "catalogChars", |row| Some(row.catalog_chars.to_string())),
        ];
        let shown = || columns.iter().filter(|(is_shown, ..)| *is_shown);
        let body = rows
            .iter()
            .map(|row| shown().map(|(.., cell)| cell(row).unwrap_or_default()).collect());
        std::iter::once(shown().map(|(_, head, _)| (*head).to_owned()).collect())
            .chain(body)
            .collect()
    }

    /// Skill names come from workers too. Some spreadsheets split at semicolons, so what follows
    /// one is guarded as well.
    pub fn csv(self, rows: &[Usage]) -> csv::Result<Vec<u8>> {
        let mut writer =
            csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
        for cells in self.table(rows) {
            writer.write_record(cells.iter().map(|cell| {
                cell.split(';').map(text::spreadsheet_cell).collect::<Vec<_>>().join(";")
            }))?;
        }
        writer.into_inner().map_err(|error| error.into_error().into())
    }
}
