//! How each write stands in the audit list.

use serde::Serialize;
use serde_json::json;

use super::{ChangeEvent, WatcherHealth};
use crate::base::text;
use crate::domain::experiment::ExperimentState;
use crate::store::audit::AuditRecord;
use crate::wire::{Delegation, Token};

impl ChangeEvent<'_> {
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
            Self::VersionReviewed { .. } => "version.review",
            Self::CheckPut { .. } => "check.put",
            Self::SourceSet { after: Some(_), .. } => "source.put",
            Self::SourceSet { after: None, .. } => "source.delete",
            Self::SourceReported { .. } => "source.sync",
            Self::WebhookPut { .. } => "webhook.put",
            Self::WebhookDeleted(_) => "webhook.delete",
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
            Self::VersionReviewed { pack, version, .. } => format!("{pack}@{version}"),
            Self::CheckPut { pack, version, name, .. } => format!("{pack}@{version}/{name}"),
            Self::WebhookPut { after: webhook, .. } | Self::WebhookDeleted(webhook) => {
                webhook.id.to_string()
            }
            Self::WorkspaceCreated { name, .. }
            | Self::SourceSet { pack: name, .. }
            | Self::SourceReported { pack: name, .. }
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
            Self::VersionReviewed { before, after, .. } => changed(before, after),
            Self::CheckPut { before, after, .. } => changed(before, after),
            Self::SourceSet { before, after, .. } => changed(before, after),
            Self::SourceReported { before, after, .. } => {
                changed(json!({ "failure": before }), json!({ "failure": after }))
            }
            Self::WebhookPut { before, after } => changed(before, after),
            Self::WebhookDeleted(webhook) => deleted(webhook),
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
