//! Divides a worker's skills into those that its harness installs and those that MCP serves.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use anyhow::{Context, Result};

use crate::base::{Limits, Name};
use crate::cli::commands::exec::handover::Handover;
use crate::domain::delegation::CatalogEntry;
use crate::domain::skill::{Document, SKILL_MD};

/// Past this many, the instructions list skills by name alone, so that they fit in an argument.
const MOST_DESCRIBED: usize = 50;

pub struct Offer {
    /// The skills that the harness will find by itself, under their own names.
    pub installed: Vec<Name>,
    pub needs_mcp: bool,
    /// The system prompt, the hint, and the way to the skills that are not installed. May be empty.
    pub instructions: String,
}

impl Offer {
    /// A harness silently drops or renames a skill that is not portable, so MCP serves those.
    /// `would_list` may rule out more, by a skill's position in the catalog and its folder.
    pub fn new(handover: &Handover, would_list: impl Fn(usize, &Path) -> bool) -> Self {
        let (mut installed, mut served) = (Vec::new(), Vec::new());
        for (position, entry) in handover.catalog.entries.iter().enumerate() {
            let folder = handover.skills.join(entry.name.as_str());
            // A `skill.md` is not found under this name, by us or by the harness.
            let text = fs::read(folder.join(SKILL_MD)).unwrap_or_default();
            if Document::parse(&text, &Limits::default()).is_portable_as(&entry.name)
                && would_list(position, &folder)
            {
                installed.push(entry.name.clone());
            } else {
                served.push(entry);
            }
        }
        let (profile, on_demand) = (&handover.profile, handover.catalog.on_demand_count);
        let paragraphs = [
            profile.system_prompt.clone(),
            (!served.is_empty()).then(|| listing(&served, &handover.skills)),
            (on_demand > 0).then(|| {
                format!(
                    "Skills that are not listed: {on_demand}. To find one, use the tool \
                     `skill_search` of the MCP server `skillhold`, and load it with that server's \
                     tool `skill`."
                )
            }),
            profile.hint.clone(),
        ];
        Self {
            installed,
            needs_mcp: !served.is_empty() || on_demand > 0,
            instructions: Vec::from_iter(paragraphs.into_iter().flatten()).join("\n\n"),
        }
    }

    /// Makes `folder`, with a link to each installed skill.
    pub fn install(&self, handover: &Handover, folder: &Path) -> Result<()> {
        let link = |name: &Name| symlink(handover.skills.join(&**name), folder.join(&**name));
        fs::create_dir_all(folder)
            .and_then(|()| self.installed.iter().try_for_each(link))
            .with_context(|| format!("cannot write {}", folder.display()))
    }
}

fn listing(entries: &[&CatalogEntry], folder: &Path) -> String {
    let mut text = format!(
        "You also have the skills below. When a task fits one, load it with the tool `skill` of \
         the MCP server `skillhold`, and follow it. Their other files are in {}/<name>.\n",
        folder.display()
    );
    let (described, named) = entries.split_at(entries.len().min(MOST_DESCRIBED));
    text.extend(described.iter().map(|entry| entry.line()));
    text.extend(named.iter().map(|entry| format!("- `{}`\n", entry.name)));
    text
}
