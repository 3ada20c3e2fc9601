//! Bundles, agents and shared capabilities as they are read back, and the effective preview.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::base::{Diagnostic, Digest, Name};
use crate::domain::grant::{Grant, McpServer, Tools};
use crate::domain::library::{EffectiveMcpServer, EffectiveSkill};

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct StoredBundle {
    pub id: Name,
    /// The workspace that defines it: this one or an ancestor.
    pub workspace: Name,
    /// The pack that defines it, if one does.
    pub pack: Option<Name>,
    pub description: Option<String>,
    pub skills: Vec<Grant>,
    /// In the reply to a `PUT`: what does not resolve now.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diagnostics: Option<Vec<Diagnostic>>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct StoredAgent {
    pub id: Name,
    /// The workspace that defines it: this one or an ancestor.
    pub workspace: Name,
    /// The pack that defines it, if one does.
    pub pack: Option<Name>,
    pub description: Option<String>,
    pub extends: Option<Name>,
    pub system_prompt: Option<String>,
    pub skills: Vec<Grant>,
    pub skills_remove: Vec<String>,
    pub mcp_servers: Vec<McpServer>,
    pub tools: Tools,
    /// In the reply to a `PUT`: what does not resolve now.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diagnostics: Option<Vec<Diagnostic>>,
}

/// A workspace's own shared capabilities, and those that its ancestors add.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct StoredCapabilities {
    /// Null for the global ones.
    pub stage: Option<Name>,
    pub skills: Vec<Grant>,
    pub mcp_servers: Vec<McpServer>,
    /// Nearest first.
    pub inherited: Vec<InheritedCapabilities>,
    /// In the reply to a `PUT`: what does not resolve now.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diagnostics: Option<Vec<Diagnostic>>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct InheritedCapabilities {
    pub workspace: Name,
    pub skills: Vec<Grant>,
    pub mcp_servers: Vec<McpServer>,
}

#[derive(Debug, Default, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct StageChoice {
    /// Add this stage's capabilities.
    pub stage: Option<String>,
}

/// What a worker would get now.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Effective {
    pub skills: Arc<[EffectiveSkill]>,
    pub mcp_servers: Vec<EffectiveMcpServer>,
    pub tools: Tools,
    /// The characters that the catalog's lines cost on every turn.
    pub catalog_chars: usize,
    /// An error among these would fail a preflight.
    pub diagnostics: Arc<[Diagnostic]>,
}

/// What a worker gets, once frozen.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct FrozenCapabilities {
    pub agent: String,
    pub stage: Option<String>,
    pub snapshot: Digest,
    pub system_prompt: Option<String>,
    pub skills: Arc<[EffectiveSkill]>,
    pub mcp_servers: Vec<EffectiveMcpServer>,
    pub tools: Tools,
    /// The characters that the catalog's lines cost on every turn.
    pub catalog_chars: usize,
    pub warnings: Arc<[Diagnostic]>,
    /// Its arm in each experiment that covers it.
    #[serde(default)]
    #[schema(required)]
    pub experiments: Vec<super::ExperimentArm>,
}
