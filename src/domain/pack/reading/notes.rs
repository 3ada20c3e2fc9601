//! What was found about skills before they were judged.

use std::collections::BTreeMap;

use crate::base::Diagnostic;

/// By the path of each skill's own file. An error among them rejects the skill.
#[derive(Default)]
pub struct Notes(BTreeMap<String, Vec<Diagnostic>>);

impl Notes {
    pub fn add(&mut self, skill_md: &str, note: Diagnostic) {
        self.0.entry(skill_md.to_owned()).or_default().push(note);
    }

    pub fn of(&self, skill_md: &str) -> &[Diagnostic] {
        self.0.get(skill_md).map_or(&[], Vec::as_slice)
    }

    pub fn take(&mut self, skill_md: &str) -> Vec<Diagnostic> {
        self.0.remove(skill_md).unwrap_or_default()
    }
}
