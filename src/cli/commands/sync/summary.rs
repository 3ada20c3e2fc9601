//! What a sync did, or would do, and how that is told.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Serialize;
use uuid::Uuid;

use super::step::Step;
use crate::base::Name;
use crate::cli::output::{FEW, count, first};

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub folder: String,
    pub delegation: Option<Uuid>,
    pub added: Vec<Name>,
    pub updated: Vec<Name>,
    pub removed: Vec<Name>,
    pub unchanged: Vec<Name>,
    /// Left as the user has changed them.
    pub edited: Vec<Name>,
    /// Not written, since the user has a skill of that name.
    pub personal: Vec<Name>,
    /// Taken out or left out.
    pub revoked: Vec<Name>,
    /// The user's own, which have the name of a revoked skill.
    pub named_as_revoked: Vec<Name>,
    /// Where a copy is kept of each skill with the user's work that was replaced or removed.
    pub set_aside: BTreeMap<Name, String>,
    pub on_demand_count: usize,
}

impl Summary {
    pub fn add(&mut self, name: &Name, step: Step) {
        let names = match step {
            Step::Add => &mut self.added,
            Step::Update => &mut self.updated,
            Step::Remove => &mut self.removed,
            Step::Keep => &mut self.unchanged,
            Step::LeaveEdited => &mut self.edited,
            Step::LeavePersonal => &mut self.personal,
            Step::Forget => return,
        };
        names.push(name.clone());
    }

    pub fn add_copy(&mut self, name: &Name, copy: PathBuf) {
        self.set_aside.insert(name.clone(), copy.display().to_string());
    }

    pub fn has_changes(&self) -> bool {
        [&self.added, &self.updated, &self.removed].iter().any(|names| !names.is_empty())
    }

    pub fn describe(&self) -> String {
        let held = self.added.len() + self.updated.len() + self.unchanged.len();
        let mut lines = listed([
            ("Added", &self.added),
            ("Updated", &self.updated),
            ("Removed", &self.removed),
        ]);
        lines.push(format!("{} has {} from the team.", self.folder, count(held, "skill")));
        if self.on_demand_count > 0 {
            let left_out = self.on_demand_count;
            lines.push(format!("Granted on demand, and so not written: {left_out}."));
        }
        lines.join("\n")
    }

    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = listed([
            ("revoked", &self.revoked),
            ("still here as your own; delete them if they are copies", &self.named_as_revoked),
            ("left as you have edited them (--force takes the team's)", &self.edited),
            ("not synced, since yours have these names (--force takes the team's)", &self.personal),
        ]);
        let copies = self.set_aside.iter();
        warnings.extend(copies.map(|(name, copy)| format!("your copy of {name} is now in {copy}")));
        warnings
    }

    /// How a folder differs from what it should be, given the steps that it would take.
    pub fn faults(&self) -> Vec<String> {
        let (revoked, ungranted) =
            self.removed.iter().cloned().partition(|name| self.revoked.contains(name));
        listed([
            ("missing", &self.added),
            ("outdated", &self.updated),
            ("revoked", &revoked),
            ("no longer granted", &ungranted),
            ("edited", &self.edited),
            ("hidden by your own", &self.personal),
        ])
    }
}

fn listed<const N: usize>(groups: [(&str, &Vec<Name>); N]) -> Vec<String> {
    let groups = groups.into_iter().filter(|(_, names)| !names.is_empty());
    groups.map(|(label, names)| format!("{label}: {}", first(names.iter(), FEW))).collect()
}
