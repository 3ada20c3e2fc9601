//! What a write did, as a value. The audit list, the stamps and most events follow from these.

mod audit;

use std::collections::BTreeMap;

use serde::Serialize;
use uuid::Uuid;

use crate::base::{Diagnostic, Digest, Name};
use crate::domain::event::EventData;
use crate::domain::experiment::{Design, ExperimentState, StopReason};
use crate::domain::grant::{Agent, Bundle, Capabilities, Grant};
use crate::domain::library::{Edits, NamedDefinition};
use crate::domain::pack::{PackSource, PackVersion};
use crate::domain::review::ReviewState;
use crate::domain::role::Role;
use crate::store::definitions::{GLOBAL, GLOSSARY, STAGE, SYNONYMS};
use crate::store::installation::SECOND_FORMAT;
use crate::store::workspaces::Renewal;
use crate::wire::{Delegation, Token, Version, Webhook};

/// One thing that was done. A `before` of `None` means that there was nothing.
pub enum ChangeEvent<'a> {
    TokenCreated(&'a Token),
    TokenDeleted(&'a Token),
    WorkspaceCreated {
        name: &'a str,
        parent: &'a Name,
    },
    WorkspaceMoved {
        name: &'a str,
        from: &'a Name,
        to: &'a Name,
    },
    WorkspaceDeleted {
        name: &'a str,
        parent: Option<&'a Name>,
    },
    PackCreated {
        name: &'a str,
        settings: PackSettings<'a>,
    },
    PackUpdated {
        name: &'a str,
        before: PackSettings<'a>,
        after: PackSettings<'a>,
    },
    PackDeleted {
        name: &'a str,
        settings: PackSettings<'a>,
    },
    WatcherReported {
        pack: &'a str,
        before: WatcherHealth<'a>,
        after: WatcherHealth<'a>,
    },
    VersionUploaded {
        pack: &'a str,
        version: &'a PackVersion,
        origin: Option<&'a str>,
        /// Whether it is stored as a patch on another.
        is_patch: bool,
    },
    VersionDeleted {
        pack: &'a str,
        version: &'a Version,
    },
    VersionReviewed {
        pack: &'a str,
        version: &'a str,
        before: ReviewNote<'a>,
        after: ReviewNote<'a>,
    },
    CheckPut {
        pack: &'a str,
        version: &'a str,
        name: &'a str,
        before: Option<CheckSummary<'a>>,
        after: CheckSummary<'a>,
    },
    SourceSet {
        pack: &'a str,
        before: Option<&'a PackSource>,
        after: Option<&'a PackSource>,
    },
    SourceReported {
        pack: &'a str,
        before: Option<&'a str>,
        after: Option<&'a str>,
    },
    WebhookPut {
        before: Option<&'a Webhook>,
        after: &'a Webhook,
    },
    WebhookDeleted(&'a Webhook),
    CustomSkillPut {
        name: &'a str,
        before: Option<Digest>,
        after: Digest,
    },
    CustomSkillDeleted {
        name: &'a str,
        revision: Digest,
    },
    DefinitionPut {
        name: &'a str,
        before: Option<DefinitionBody<'a>>,
        after: DefinitionBody<'a>,
    },
    DefinitionDeleted {
        name: &'a str,
        before: DefinitionBody<'a>,
    },
    RevocationPut {
        target: &'a str,
        is_name: bool,
        before: Option<&'a str>,
        reason: &'a str,
    },
    RevocationLifted {
        target: &'a str,
        reason: &'a str,
    },
    DelegationImported {
        id: Uuid,
        snapshot: Digest,
    },
    DelegationDeleted(&'a Delegation),
    ExperimentStarted {
        name: &'a str,
        design: &'a Design,
        share: f64,
    },
    ExperimentShareChanged {
        name: &'a str,
        before: f64,
        after: f64,
    },
    ExperimentEnded {
        name: &'a str,
        state: ExperimentState,
        reason: StopReason,
    },
    ExperimentDeleted {
        name: &'a str,
        design: &'a Design,
    },
}

/// The part of a pack that curators set.
#[derive(PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PackSettings<'a> {
    pub active_version: Option<&'a str>,
    pub enabled: bool,
    pub rank: i32,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub required_checks: &'a [Name],
}

#[derive(Clone, Copy, Serialize)]
pub struct ReviewNote<'a> {
    pub state: ReviewState,
    pub note: Option<&'a str>,
}

/// A check, without its findings.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CheckSummary<'a> {
    pub state: &'a str,
    pub summary: Option<&'a str>,
    pub url: Option<&'a str>,
    pub finding_count: usize,
}

/// What a pack's watcher cannot read. The default is that all is well.
#[derive(Default, PartialEq, Serialize)]
pub struct WatcherHealth<'a> {
    pub failure: Option<&'a str>,
    pub troubles: &'a [Diagnostic],
}

/// Anything that a workspace defines for itself.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(untagged)]
pub enum DefinitionBody<'a> {
    Bundle(&'a Bundle),
    Agent(&'a Agent),
    Stage(&'a Capabilities),
    Global(&'a Capabilities),
    Synonyms(&'a [Vec<String>]),
    Glossary(&'a BTreeMap<String, String>),
}

impl<'a> DefinitionBody<'a> {
    fn grants(self) -> &'a [Grant] {
        match self {
            Self::Bundle(bundle) => &bundle.skills,
            Self::Agent(agent) => &agent.skills,
            Self::Stage(shared) | Self::Global(shared) => &shared.skills,
            Self::Synonyms(_) | Self::Glossary(_) => &[],
        }
    }

    /// What it is stored under, and what the audit list calls it.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Bundle(_) => Bundle::WORD,
            Self::Agent(_) => Agent::WORD,
            Self::Stage(_) => STAGE,
            Self::Global(_) => GLOBAL,
            Self::Synonyms(_) => SYNONYMS,
            Self::Glossary(_) => GLOSSARY,
        }
    }
}

impl ChangeEvent<'_> {
    /// Whether the write put back what was there. Such a write is not audited, and keeps the
    /// stamps.
    pub fn changes_nothing(&self) -> bool {
        match self {
            Self::PackUpdated { before, after, .. } => before == after,
            Self::WatcherReported { before, after, .. } => before == after,
            Self::SourceSet { before, after, .. } => before == after,
            // A failure's words may differ at each poll.
            Self::SourceReported { before, after, .. } => before.is_some() == after.is_some(),
            Self::CustomSkillPut { before, after, .. } => *before == Some(*after),
            Self::DefinitionPut { before, after, .. } => *before == Some(*after),
            Self::RevocationPut { before, reason, .. } => *before == Some(reason),
            Self::ExperimentShareChanged { before, after, .. } => before == after,
            _ => false,
        }
    }

    /// Whether replicas must read the workspace's library again. A new event is taken to need that.
    /// An imported delegation does, since a revision in it may hold one that is revoked.
    pub fn renewal(&self) -> Option<Renewal> {
        match self {
            Self::TokenCreated(_)
            | Self::TokenDeleted(_)
            | Self::VersionReviewed { .. }
            | Self::CheckPut { .. }
            | Self::WebhookPut { .. }
            | Self::WebhookDeleted(_)
            | Self::DelegationDeleted(_)
            | Self::ExperimentDeleted { .. } => None,
            Self::RevocationPut { .. } | Self::RevocationLifted { .. } => {
                Some(Renewal::Revocations)
            }
            _ => Some(Renewal::Whole),
        }
    }

    /// Notes which agents may get something else after the write. A new event is taken to concern
    /// them all.
    pub fn add_to(&self, edits: &mut Edits) {
        match self {
            Self::DefinitionPut { name, after: body, .. }
            | Self::DefinitionDeleted { name, before: body } => match body {
                DefinitionBody::Agent(_) => edits.agents.extend([(*name).to_owned()]),
                DefinitionBody::Bundle(_) => edits.bundles.extend([(*name).to_owned()]),
                DefinitionBody::Stage(_) => edits.stages.extend([(*name).to_owned()]),
                DefinitionBody::Global(_) => edits.anything = true,
                DefinitionBody::Synonyms(_) | DefinitionBody::Glossary(_) => {}
            },
            Self::WatcherReported { .. }
            | Self::VersionReviewed { .. }
            | Self::SourceSet { .. }
            | Self::SourceReported { .. }
            | Self::ExperimentEnded { .. } => {}
            _ => edits.anything = true,
        }
    }

    /// The oldest storage format in which the write means what it says, if that is not the first.
    pub fn min_reader(&self) -> Option<i32> {
        let is_new = |grant: &Grant| grant.with_required;
        match self {
            Self::DefinitionPut { after, .. } => after.grants().iter().any(is_new),
            Self::VersionUploaded { version, is_patch, .. } => {
                *is_patch || version.definitions.grants().any(is_new)
            }
            Self::TokenCreated(token) => token.role == Role::Member,
            Self::PackUpdated { after, .. } => !after.required_checks.is_empty(),
            Self::VersionReviewed { after, .. } => after.state == ReviewState::Rejected,
            Self::ExperimentStarted { .. } | Self::SourceSet { .. } | Self::WebhookPut { .. } => {
                true
            }
            _ => false,
        }
        .then_some(SECOND_FORMAT)
    }

    /// What people hear of it, if anything.
    pub fn announcement(&self) -> Option<EventData> {
        let owned = |text: &str| text.to_owned();
        Some(match *self {
            Self::PackUpdated { name, ref before, ref after } => EventData::VersionActivated {
                pack: owned(name),
                version: after
                    .active_version
                    .filter(|new| before.active_version != Some(new))?
                    .into(),
                previous_version: before.active_version.map(owned),
            },
            Self::PackCreated { name, ref settings } => EventData::VersionActivated {
                pack: owned(name),
                version: settings.active_version?.into(),
                previous_version: None,
            },
            Self::VersionReviewed { pack, version, before, after }
                if after.state == ReviewState::Rejected && before.state != after.state =>
            {
                let (pack, version, note) = (owned(pack), owned(version), after.note.map(owned));
                EventData::VersionRejected { pack, version, note }
            }
            Self::RevocationPut { target, is_name, before: None, reason } => {
                EventData::SkillRevoked {
                    name: is_name.then(|| owned(target)),
                    revision: (!is_name).then(|| owned(target)),
                    reason: owned(reason),
                }
            }
            Self::SourceReported { pack, after, .. } => {
                EventData::SourceFailed { pack: owned(pack), failure: after?.into() }
            }
            _ => return None,
        })
    }
}
