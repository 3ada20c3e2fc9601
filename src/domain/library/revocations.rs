//! The skills that a workspace and its ancestors withhold.

use std::collections::HashMap;

use crate::base::{Diagnostic, DiagnosticCode, Digest, Name, text};

/// Each revocation's reason, by what it withholds.
#[derive(Debug, Default)]
pub struct Revocations {
    /// With every revision that holds a revoked one as a nested skill.
    pub revisions: HashMap<Digest, String>,
    pub names: HashMap<Name, String>,
}

impl Revocations {
    pub fn is_empty(&self) -> bool {
        self.revisions.is_empty() && self.names.is_empty()
    }

    pub fn withholds(&self, name: &str, revision: &Digest) -> bool {
        self.reason(name, revision).is_some()
    }

    /// The error for a skill that is withheld.
    pub fn check(&self, name: &str, revision: &Digest) -> Result<(), Box<Diagnostic>> {
        let Some(reason) = self.reason(name, revision) else { return Ok(()) };
        let message = format!(
            "The skill `{name}` is revoked, for the reason {}. Do without it, or ask a curator to \
             replace it.",
            text::quote(reason)
        );
        Err(Diagnostic::new(DiagnosticCode::SkillRevoked, message).skill(name).into())
    }

    fn reason(&self, name: &str, revision: &Digest) -> Option<&String> {
        self.names.get(name).or_else(|| self.revisions.get(revision))
    }
}
