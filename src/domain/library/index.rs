//! The library as a table, for grep and for spreadsheets.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Library;
use crate::base::{Digest, Name, text};

const COLUMNS: [&str; 7] = ["repo", "relpath", "name", "description", "files", "KB", "whenToUse"];

/// What `index.tsv` holds.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct IndexMeta {
    /// Of the TSV's bytes.
    pub sha256: Digest,
    /// Without the header.
    pub rows: usize,
    /// The rows of each pack.
    pub packs: BTreeMap<String, usize>,
    pub columns: Vec<String>,
}

impl Library {
    /// A row for every unrevoked skill on offer, copies too: by name, with each name's winner
    /// first.
    pub fn index(&self) -> (String, IndexMeta) {
        let mut tsv = COLUMNS.join("\t") + "\n";
        let mut packs = BTreeMap::<String, usize>::new();
        let skills = self.names().iter().flat_map(|name: &Name| self.copies(name));
        for skill in skills
            .filter(|skill| !self.revocations.withholds(&skill.entry.name, &skill.entry.revision))
        {
            let entry = skill.entry;
            let (files, kilobytes) =
                (entry.file_count.to_string(), entry.size.div_ceil(1024).to_string());
            let (description, when_to_use) = (
                text::one_line(&entry.description),
                text::one_line(entry.when_to_use.as_deref().unwrap_or_default()),
            );
            let cells: [&str; 7] = [
                &skill.pack.name,
                entry.folder(),
                &entry.name,
                &description,
                &files,
                &kilobytes,
                &when_to_use,
            ];
            tsv += &(cells.map(cell).join("\t") + "\n");
            *packs.entry(skill.pack.name.to_string()).or_default() += 1;
        }
        let meta = IndexMeta {
            sha256: Digest::of(&tsv),
            rows: packs.values().sum(),
            packs,
            columns: COLUMNS.map(str::to_owned).into(),
        };
        (tsv, meta)
    }
}

/// A cell that holds a quotation mark is quoted as in CSV.
fn cell(text: &str) -> String {
    let cell = text::without_formula(text);
    if cell.contains('"') { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell }
}
