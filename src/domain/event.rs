//! What people may want to hear of: the events of `GET …/events`, and of webhooks.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use uuid::Uuid;

use super::experiment::{Estimate, Verdict};
use super::review::Concern;
use crate::base::text::{self, quote};

/// Every `type` that can be asked for.
pub const EVENT_TYPES: [&str; 8] = [
    "version.pending",
    "version.activated",
    "version.rejected",
    "skill.revoked",
    "source.failed",
    "experiment.decided",
    "delegation.expired",
    "delegation.leaked",
];
const ZERO_WIDTH_SPACE: char = '\u{200b}';

/// An event's `type` and its `data`. Both are released: a field may be added, and none changed.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", content = "data", rename_all_fields = "camelCase")]
pub enum EventData {
    #[serde(rename = "version.pending")]
    VersionPending {
        pack: String,
        version: String,
        /// For a source's, its URL and its commit.
        origin: Option<String>,
        concerns: Vec<Concern>,
    },
    #[serde(rename = "version.activated")]
    VersionActivated { pack: String, version: String, previous_version: Option<String> },
    #[serde(rename = "version.rejected")]
    VersionRejected { pack: String, version: String, note: Option<String> },
    /// It has a name or a revision.
    #[serde(rename = "skill.revoked")]
    SkillRevoked { name: Option<String>, revision: Option<String>, reason: String },
    #[serde(rename = "source.failed")]
    SourceFailed { pack: String, failure: String },
    #[serde(rename = "experiment.decided")]
    ExperimentDecided { experiment: String, verdict: Verdict, runs: u64, effect: Estimate },
    #[serde(rename = "delegation.expired")]
    DelegationExpired { delegation: Uuid, run: String, agent: String },
    #[serde(rename = "delegation.leaked")]
    DelegationLeaked { delegation: Uuid, run: String, agent: String, skills: Vec<String> },
    /// Sent to one webhook on request, and not listed.
    #[serde(rename = "webhook.test")]
    WebhookTest { webhook: String },
}

impl EventData {
    /// Its `type` and its `data`.
    pub fn parts(&self) -> (String, Value) {
        let mut whole = json!(self);
        (whole["type"].as_str().unwrap_or_default().to_owned(), whole["data"].take())
    }

    /// `None` for an event of a newer release.
    pub fn from_parts(kind: &str, data: &Value) -> Option<Self> {
        Self::deserialize(json!({ "type": kind, "data": data })).ok()
    }

    /// What happened, for people. It holds users' text.
    pub fn sentence(&self) -> String {
        let sentence = match self {
            Self::VersionPending { pack, version, concerns, .. } => {
                let concerns = Concern::sentence(concerns);
                format!("Version `{version}` of `{pack}` awaits review. {concerns}")
            }
            Self::VersionActivated { pack, version, .. } => {
                format!("Version `{version}` of `{pack}` is now active.")
            }
            Self::VersionRejected { pack, version, note } => {
                let note = note.as_deref().unwrap_or_default();
                format!("Version `{version}` of `{pack}` was rejected. {note}")
            }
            Self::SkillRevoked { name: Some(name), reason, .. } => {
                format!("The skill `{name}` was revoked. {reason}")
            }
            Self::SkillRevoked { revision, reason, .. } => {
                let revision = revision.as_deref().unwrap_or_default();
                format!("The revision `{revision:.12}` was revoked. {reason}")
            }
            Self::SourceFailed { pack, failure } => {
                format!("The source of `{pack}` is failing. {failure}")
            }
            Self::ExperimentDecided { experiment, verdict, runs, .. } => {
                let verdict = if *verdict == Verdict::Better { "better" } else { "worse" };
                format!("The candidate of `{experiment}` is {verdict}, after {runs} runs.")
            }
            Self::DelegationExpired { run, agent, .. } => {
                format!("The lease of a {} worker in {} ran out.", quote(agent), quote(run))
            }
            Self::DelegationLeaked { run, agent, skills, .. } => {
                let (agent, run, skills) = (quote(agent), quote(run), text::quote_all(skills));
                format!("A {agent} worker in {run} loaded {skills}, which it was not granted.")
            }
            Self::WebhookTest { webhook } => format!("This is a test of the webhook `{webhook}`."),
        };
        text::one_line(&sentence)
    }

    /// The path of the console's page about it.
    pub fn page(&self, workspace: &str) -> String {
        let page = match self {
            Self::VersionPending { pack, version, .. }
            | Self::VersionActivated { pack, version, .. }
            | Self::VersionRejected { pack, version, .. } => {
                format!("packs/{pack}/versions/{version}")
            }
            Self::SkillRevoked { .. } => "revocations".to_owned(),
            Self::SourceFailed { pack, .. } => format!("packs/{pack}"),
            Self::ExperimentDecided { experiment, .. } => format!("experiments/{experiment}"),
            Self::DelegationExpired { delegation, .. }
            | Self::DelegationLeaked { delegation, .. } => {
                return format!("/console/delegations/{delegation}");
            }
            Self::WebhookTest { webhook } => format!("webhooks/{webhook}"),
        };
        format!("/console/workspaces/{workspace}/{page}")
    }
}

/// Text that can neither mention anyone nor make a link, in Slack or in the chat servers that copy
/// its webhooks. Slack needs only the escapes, and they find mentions and links in plain text.
pub fn inert_in_chat(words: &str) -> String {
    text::escape_markup(words)
        .replace('@', &format!("@{ZERO_WIDTH_SPACE}"))
        .replace("://", &format!(":{ZERO_WIDTH_SPACE}//"))
        .replace("www.", &format!("www{ZERO_WIDTH_SPACE}."))
        .replace("](", &format!("]{ZERO_WIDTH_SPACE}("))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::base::seeded(256))]

        #[test]
        fn no_text_can_mention_or_link(
            words in r"(<|>|!channel|@|here|\||https|www\.|:|/|\[|\]|\(|\)|&|lt;| ){0,12}",
        ) {
            let inert = inert_in_chat(&words);
            for active in ["<", ">", "@here", "://", "](", "www."] {
                prop_assert!(!inert.contains(active), "{inert}");
            }
            let shown = inert.replace(ZERO_WIDTH_SPACE, "");
            let shown = shown.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
            prop_assert_eq!(shown, words);
        }
    }
}
