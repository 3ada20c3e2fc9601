//! How usage is grouped, and its rows as a table.

use chrono::SecondsFormat;

use super::Usage;

/// Which keys rows are grouped by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grouping {
    pub skill: bool,
    pub revision: bool,
    pub pack: bool,
    pub version: bool,
    pub agent: bool,
    pub stage: bool,
    pub person: bool,
    pub day: bool,
}

/// Whether it is shown, its head, and its cell in a row.
type Column = (bool, &'static str, fn(&Usage) -> Option<String>);

impl Grouping {
    pub const KEYS: [&str; 8] =
        ["skill", "revision", "pack", "version", "agent", "stage", "person", "day"];

    /// From a list such as `skill,agent`. A revision brings its skill, and a version its pack. The
    /// error is the key that is not known.
    pub fn parse(list: &str) -> Result<Self, &str> {
        list.split(',').map(str::trim).try_fold(Self::default(), |grouping, key| match key {
            "skill" => Ok(Self { skill: true, ..grouping }),
            "revision" => Ok(Self { skill: true, revision: true, ..grouping }),
            "pack" => Ok(Self { pack: true, ..grouping }),
            "version" => Ok(Self { pack: true, version: true, ..grouping }),
            "agent" => Ok(Self { agent: true, ..grouping }),
            "stage" => Ok(Self { stage: true, ..grouping }),
            "person" => Ok(Self { person: true, ..grouping }),
            "day" => Ok(Self { day: true, ..grouping }),
            unknown => Err(unknown),
        })
    }

    /// Programs read the table as CSV, so one that release 0.1.0 could give gains the columns for
    /// leaks and outcomes only if they are asked for.
    pub fn shows_outcomes(self, are_asked_for: bool) -> bool {
        are_asked_for || self.revision || self.version || self.person
    }

    /// A header, and each row's cells. Keys that are not grouped by have no column.
    pub fn table(self, rows: &[Usage], with_outcomes: bool) -> Vec<Vec<String>> {
        let all = self.shows_outcomes(with_outcomes);
        let columns: [Column; _] = [
            (true, "workspace", |row| cell(&row.workspace)),
            (self.skill, "skill", |row| row.skill.clone()),
            (self.revision, "revision", |row| row.revision.and_then(cell)),
            (self.pack, "pack", |row| row.pack.clone()),
            (self.version, "version", |row| row.version.clone()),
            (self.agent, "agent", |row| row.agent.clone()),
            (self.stage, "stage", |row| row.stage.clone()),
            (self.person, "person", |row| row.person.clone()),
            (self.day, "day", |row| row.day.and_then(cell)),
            (true, "granted", |row| cell(row.granted)),
            (true, "loaded", |row| cell(row.loaded)),
            (true, "unobserved", |row| cell(row.unobserved)),
            (true, "unused", |row| cell(row.unused)),
            (true, "failures", |row| cell(row.failures)),
            (true, "lastLoadedAt", |row| {
                row.last_loaded_at.map(|at| at.to_rfc3339_opts(SecondsFormat::Secs, true))
            }),
            (true, "catalogChars", |row| cell(row.catalog_chars)),
            (all, "leaked", |row| cell(row.leaked)),
            (all, "loadedSucceeded", |row| cell(row.outcomes.loaded.succeeded)),
            (all, "loadedFailed", |row| cell(row.outcomes.loaded.failed)),
            (all, "notLoadedSucceeded", |row| cell(row.outcomes.not_loaded.succeeded)),
            (all, "notLoadedFailed", |row| cell(row.outcomes.not_loaded.failed)),
        ];
        let shown = || columns.iter().filter(|(is_shown, ..)| *is_shown);
        let body = rows
            .iter()
            .map(|row| shown().map(|(.., cell)| cell(row).unwrap_or_default()).collect());
        std::iter::once(shown().map(|(_, head, _)| (*head).to_owned()).collect())
            .chain(body)
            .collect()
    }
}

fn cell(value: impl ToString) -> Option<String> {
    Some(value.to_string())
}
