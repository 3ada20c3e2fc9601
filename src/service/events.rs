//! What a write did, as a value. The audit list and the stamps follow from these alone.

use serde::Serialize;
use serde_json::json;
use uuid::Uuid;

use crate::base::{Diagnostic, Digest, Name, text};
use crate::domain::experiment::{Design, ExperimentState, StopReason};
use crate::domain::grant::{Agent, Bundle, Capabilities, Grant};
use crate::domain::library::{Edits, NamedDefinition};
use crate::domain::pack::PackVersion;
use crate::store::audit::AuditRecord;
use crate::store::definitions::{GLOBAL, STAGE, SYNONYMS};
use crate::store::workspaces::Renewal;
use crate::wire::{Delegation, Token, Version};

/// The first storage format that knows `withRequired`, and experiments.
const SECOND_FORMAT: i32 = 2;

/// One thing that was done. A `before` of `None` means that there was nothing.
pub enum ChangeEvent<'a> {
    TokenCreated(&'a Token),
    TokenDeleted(&'a Token),
    WorkspaceCreated { name: &'a str, parent: &'a Name },
    WorkspaceMoved { name: &'a str, from: &'a Name, to: &'a Name },
    WorkspaceDeleted { name: &'a str, parent: Option<&'a Name> },
    PackCreated { name: &'a str, settings: PackSettings<'a> },
    PackUpdated { name: &'a str, before: PackSettings<'a>, after: PackSettings<'a> },
    PackDeleted { name: &'a str, settings: PackSettings<'a> },
    WatcherReported { pack: &'a str, before: WatcherHealth<'a>, after: WatcherHealth<'a> },
    VersionUploaded { pack: &'a str, version: &'a PackVersion, origin: Option<&'a str> },
    VersionDeleted { pack: &'a str, version: &'a Version },
    CustomSkillPut { name: &'a str, before: Option<Digest>, after: Digest },
    CustomSkillDeleted { name: &'a str, revision: Digest },
    DefinitionPut { name: &'a str, before: Option<DefinitionBody<'a>>, after: DefinitionBody<'a> },
    DefinitionDeleted { name: &'a str, before: DefinitionBody<'a> },
    RevocationPut { target: &'a str, before: Option<&'a str>, reason: &'a str },
    RevocationLifted { target: &'a str, reason: &'a str },
    DelegationImported { id: Uuid, snapshot: Digest },
    DelegationDeleted(&'a Delegation),
    ExperimentStarted { name: &'a str, design: &'a Design, share: f64 },
    ExperimentShareChanged { name: &'a str, before: f64, after: f64 },
    ExperimentEnded { name: &'a str, state: ExperimentState, reason: StopReason },
    ExperimentDeleted { name: &'a str, design: &'a Design },
}

/// The part of a pack that curators set.
#[derive(PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PackSettings<'a> {
    pub active_version: Option<&'a str>,
    pub enabled: bool,
    pub rank: i32,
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
}

impl<'a> DefinitionBody<'a> {
    fn grants(self) -> &'a [Grant] {
        match self {
            Self::Bundle(bundle) => &bundle.skills,
            Self::Agent(agent) => &agent.skills,
            Self::Stage(shared) | Self::Global(shared) => &shared.skills,
            Self::Synonyms(_) => &[],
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
                DefinitionBody::Synonyms(_) => {}
            },
            Self::WatcherReported { .. } | Self::ExperimentEnded { .. } => {}
            _ => edits.anything = true,
        }
    }

    /// The oldest storage format in which the write means what it says, if that is not the first.
    pub fn min_reader(&self) -> Option<i32> {
        let is_new = |grant: &Grant| grant.with_required;
        match self {
            Self::DefinitionPut { after, .. } => after.grants().iter().any(is_new),
            Self::VersionUploaded { version, .. } => version.definitions.grants().any(is_new),
            Self::ExperimentStarted { .. } => true,
            _ => false,
        }
        .then_some(SECOND_FORMAT)
    }

    pub fn audit_record(&self) -> AuditRecord {
        let (before, after) = self.states();
        AuditRecord { action: self.action(), target: self.target(), before, after }
    }

    fn action(&self) -> String {
        let action = match self {
            Self::TokenCreated(_) => "token.create",
            Self::TokenDeleted(_) => "token.delete",
            Self::WorkspaceCreated { .. } => "workspace.create",
            Self::WorkspaceMoved { .. } => "workspace.move",
            Self::WorkspaceDeleted { .. } => "workspace.delete",
            Self::PackCreated { .. } => "pack.create",
            Self::PackUpdated { .. } => "pack.update",
            Self::PackDeleted { .. } => "pack.delete",
            Self::WatcherReported { .. } => "pack.watcher",
            Self::VersionUploaded { .. } => "version.upload",
            Self::VersionDeleted { .. } => "version.delete",
            Self::CustomSkillPut { .. } => "skill.put",
            Self::CustomSkillDeleted { .. } => "skill.delete",
            Self::DefinitionPut { after, .. } => return format!("{}.put", after.kind()),
            Self::DefinitionDeleted { before, .. } => return format!("{}.delete", before.kind()),
            Self::RevocationPut { .. } => "revocation.put",
            Self::RevocationLifted { .. } => "revocation.delete",
            Self::DelegationImported { .. } => "delegation.import",
            Self::DelegationDeleted(_) => "delegation.delete",
            Self::ExperimentStarted { .. } => "experiment.start",
            Self::ExperimentShareChanged { .. } => "experiment.update",
            Self::ExperimentEnded { state: ExperimentState::Promoted, .. } => "experiment.promote",
            Self::ExperimentEnded { .. } => "experiment.stop",
            Self::ExperimentDeleted { .. } => "experiment.delete",
        };
        action.to_owned()
    }

    fn target(&self) -> String {
        match self {
            Self::TokenCreated(Token { id, .. })
            | Self::TokenDeleted(Token { id, .. })
            | Self::DelegationImported { id, .. }
            | Self::DelegationDeleted(Delegation { id, .. }) => id.to_string(),
            Self::VersionUploaded { pack, version, .. } => format!("{pack}@{}", version.version),
            Self::VersionDeleted { pack, version } => format!("{pack}@{}", version.version),
            Self::WorkspaceCreated { name, .. }
            | Self::WorkspaceMoved { name, .. }
            | Self::WorkspaceDeleted { name, .. }
            | Self::PackCreated { name, .. }
            | Self::PackUpdated { name, .. }
            | Self::PackDeleted { name, .. }
            | Self::WatcherReported { pack: name, .. }
            | Self::CustomSkillPut { name, .. }
            | Self::CustomSkillDeleted { name, .. }
            | Self::DefinitionPut { name, .. }
            | Self::DefinitionDeleted { name, .. }
            | Self::ExperimentStarted { name, .. }
            | Self::ExperimentShareChanged { name, .. }
            | Self::ExperimentEnded { name, .. }
            | Self::ExperimentDeleted { name, .. }
            | Self::RevocationPut { target: name, .. }
            | Self::RevocationLifted { target: name, .. } => (*name).to_owned(),
        }
    }

    /// The target before and after, in JSON.
    fn states(&self) -> (String, String) {
        match self {
            Self::TokenCreated(token) => created(token),
            Self::TokenDeleted(token) => deleted(token),
            Self::WorkspaceCreated { parent, .. } => created(json!({ "parent": parent })),
            Self::WorkspaceMoved { from, to, .. } => {
                changed(json!({ "parent": from }), json!({ "parent": to }))
            }
            Self::WorkspaceDeleted { parent, .. } => deleted(json!({ "parent": parent })),
            Self::PackCreated { settings, .. } => created(settings),
            Self::PackUpdated { before, after, .. } => changed(before, after),
            Self::PackDeleted { settings, .. } => deleted(settings),
            Self::WatcherReported { before, after, .. } => {
                changed(before.unless_well(), after.unless_well())
            }
            Self::VersionUploaded { version, origin, .. } => {
                created(json!({ "digest": version.digest, "origin": origin }))
            }
            Self::VersionDeleted { version, .. } => deleted(version),
            Self::CustomSkillPut { before, after, .. } => changed(before, after),
            Self::CustomSkillDeleted { revision, .. } => deleted(revision),
            Self::DefinitionPut { before, after, .. } => changed(before, after),
            Self::DefinitionDeleted { before, .. } => deleted(before),
            Self::RevocationPut { before, reason, .. } => changed(before, reason),
            Self::RevocationLifted { reason, .. } => deleted(reason),
            Self::ExperimentStarted { design, share, .. } => {
                created(json!({ "design": design, "share": share }))
            }
            Self::ExperimentShareChanged { before, after, .. } => {
                changed(json!({ "share": before }), json!({ "share": after }))
            }
            Self::ExperimentEnded { state, reason, .. } => changed(
                json!({ "state": ExperimentState::Running }),
                json!({ "state": state, "reason": reason.as_str() }),
            ),
            Self::ExperimentDeleted { design, .. } => deleted(json!({ "design": design })),
            Self::DelegationImported { snapshot, .. } => created(json!({ "snapshot": snapshot })),
            Self::DelegationDeleted(Delegation { run, label, agent, snapshot, .. }) => {
                deleted(json!({ "run": run, "label": label, "agent": agent, "snapshot": snapshot }))
            }
        }
    }
}

impl WatcherHealth<'_> {
    fn unless_well(&self) -> Option<&Self> {
        (*self != Self::default()).then_some(self)
    }
}

fn changed(before: impl Serialize, after: impl Serialize) -> (String, String) {
    (text::json(&before), text::json(&after))
}

fn created(after: impl Serialize) -> (String, String) {
    changed((), after)
}

fn deleted(before: impl Serialize) -> (String, String) {
    changed(before, ())
}
