//! A delegation's statuses, and the check of what its real worker sees.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Catalog, Frozen};
use crate::base::{Diagnostic, DiagnosticCode, text};
use crate::domain::library::Revocations;

/// The reasons for the ends that nobody asked for. Programs compare them.
pub const LEASE_EXPIRED: &str = "lease_expired";
pub const PARENT_ENDED: &str = "parent_ended";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Starting,
    Active,
    Completed,
    Failed,
    Cancelled,
}

impl Status {
    pub const ALL: [Self; 5] =
        [Self::Starting, Self::Active, Self::Completed, Self::Failed, Self::Cancelled];

    pub fn parse(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|known| known.as_str() == text)
    }

    pub fn is_live(self) -> bool {
        matches!(self, Self::Starting | Self::Active)
    }

    /// The statuses that may follow this one, besides itself.
    pub fn successors(self) -> &'static [Self] {
        match self {
            Self::Starting => &[Self::Active, Self::Completed, Self::Failed, Self::Cancelled],
            Self::Active => &[Self::Completed, Self::Failed, Self::Cancelled],
            Self::Completed | Self::Failed => &[Self::Starting, Self::Cancelled],
            Self::Cancelled => &[],
        }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Starting => "starting",
            Self::Active => "active",
            Self::Completed => "completed",
            Self::Failed => "failed",
            Self::Cancelled => "cancelled",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// A status that someone asks for.
#[derive(Debug)]
pub struct Transition {
    pub to: Status,
    /// The worker was seen not to be as it was frozen, which fails it whatever was asked.
    pub is_faulty: bool,
    pub reason: Option<String>,
    pub actor: String,
    pub by_worker: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum TransitionError {
    #[error("The delegation is `{from}`, and cannot become `{to}`. {}", advice(*from))]
    NotASuccessor { from: Status, to: Status },
    #[error("A child cannot be resumed while its parent has ended. Resume the parent first.")]
    ParentEnded,
}

impl Transition {
    /// The status that a delegation has afterwards. One that has ended, and is not being resumed,
    /// keeps the status that it ended with, whatever its worker was seen to be.
    pub fn result(&self, from: Status, has_live_parent: bool) -> Result<Status, TransitionError> {
        let to = self.to;
        if to != from && !from.successors().contains(&to) {
            Err(TransitionError::NotASuccessor { from, to })
        } else if !from.is_live() && to.is_live() && !has_live_parent {
            Err(TransitionError::ParentEnded)
        } else if !self.is_faulty {
            Ok(to)
        } else {
            Ok(if from.is_live() || to.is_live() { Status::Failed } else { from })
        }
    }
}

fn advice(from: Status) -> String {
    match from.successors() {
        [] => "That is final; make a new delegation.".to_owned(),
        next => format!("It may become {}.", text::quote_all(next)),
    }
}

/// What the real worker sees. A list that is left out is not checked.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Observed {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tools: Option<Vec<String>>,
    /// The names in the worker's catalog.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skills: Option<Vec<String>>,
}

impl Observed {
    /// Every way in which the worker differs from what was frozen for it.
    pub fn faults(&self, frozen: &Frozen, revocations: &Revocations) -> Vec<Diagnostic> {
        let mut faults = Vec::new();
        if let Some(seen) = &self.tools {
            let tools = &frozen.provenance.tools;
            let missing = tools.required.iter().filter(|tool| !seen.contains(tool));
            let missing = missing.map(|tool| {
                format!(
                    "The worker lacks the required tool {}. Give it that tool.",
                    text::quote(tool)
                )
            });
            let denied = tools.denied.iter().filter(|tool| seen.contains(tool));
            let denied = denied.map(|tool| {
                format!("The worker has the denied tool {}. Take it away.", text::quote(tool))
            });
            faults.extend(
                missing.chain(denied).map(|message| {
                    Diagnostic::new(DiagnosticCode::WorkerToolSurfaceInvalid, message)
                }),
            );
        }
        if let Some(seen) = &self.skills {
            let catalog = Catalog::of(&frozen.snapshot, revocations);
            let listed: BTreeSet<&str> =
                catalog.entries.iter().map(|entry| entry.name.as_str()).collect();
            let seen: BTreeSet<&str> = seen.iter().map(String::as_str).collect();
            faults.extend(seen.symmetric_difference(&listed).map(|name| {
                let message = match listed.contains(name) {
                    true => format!(
                        "The worker does not see `{name}`, which is in its catalog. Mount the \
                         delegation's skills."
                    ),
                    false => format!(
                        "The worker sees {}, which is not in its catalog. Hide the host's own \
                         skills.",
                        text::quote(name)
                    ),
                };
                Diagnostic::new(DiagnosticCode::WorkerSkillCatalogInvalid, message)
                    .skill(&text::clean(name, 256))
            }));
        }
        faults
    }
}
