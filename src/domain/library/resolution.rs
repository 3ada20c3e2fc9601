//! What a set of grants comes to.

use super::{EffectiveMcpServer, EffectiveSkill, GrantedBy, LeftOut, Located};
use crate::base::{Diagnostic, DiagnosticCode, Limits};
use crate::domain::grant::Tools;
use crate::domain::pack::Entry;

#[derive(Debug, Default)]
pub struct Resolution<'a> {
    /// Sorted by name.
    pub skills: Vec<Granted<'a>>,
    pub mcp_servers: Vec<EffectiveMcpServer>,
    pub tools: Tools,
    pub system_prompt: Option<&'a str>,
    pub left_out: Vec<LeftOut>,
    pub synonyms: Vec<Vec<String>>,
    /// Errors first. With any error, no worker may be made from this.
    pub diagnostics: Vec<Diagnostic>,
    /// Warnings of grants that give less than their authors would think.
    pub shortfalls: Vec<Diagnostic>,
}

#[derive(Debug)]
pub struct Granted<'a> {
    pub skill: Located<'a>,
    pub on_demand: bool,
    pub granted_by: Vec<GrantedBy>,
}

impl Resolution<'_> {
    pub fn check_size(&mut self, limits: &Limits) {
        let (count, limit) = (self.skills.len(), limits.max_snapshot_skills);
        if count > limit {
            let message = format!(
                "The worker would get {count} skills, over the limit of {limit} \
                 (--max-snapshot-skills). Grant fewer."
            );
            self.diagnostics.insert(0, Diagnostic::new(DiagnosticCode::SnapshotTooLarge, message));
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.skills.iter().map(|granted| granted.skill.entry)
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error())
    }
}

impl Granted<'_> {
    pub fn effective(&self) -> EffectiveSkill {
        let Located { pack, version, entry } = self.skill;
        EffectiveSkill {
            name: entry.name.clone(),
            revision: entry.revision,
            pack: pack.name.clone(),
            pack_version: version.to_owned(),
            path: entry.path.clone(),
            on_demand: self.on_demand,
            granted_by: self.granted_by.clone(),
        }
    }
}
