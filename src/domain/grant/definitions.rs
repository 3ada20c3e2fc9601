//! Bundles, agents and shared capabilities.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Grant;
use crate::base::{Diagnostic, DiagnosticCode, Name};

/// The longest name of a granted skill, a tool or an MCP server, in characters.
const LONGEST_ID: usize = 256;

/// Something stored under a name that holds grants.
pub trait Definition:
    Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
    fn grants(&self) -> &[Grant];

    /// What is wrong with it on its own, whatever the library holds. `path` names the field.
    fn faults(&self) -> Vec<Diagnostic>;
}

/// A named list of grants. Bundles nest.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Bundle {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    pub skills: Vec<Grant>,
}

/// A worker's profile. Its skills are its parent's, less `skillsRemove`, plus its own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Agent {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// The parent. The agent's own id means the next definition outward.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub extends: Option<Name>,
    /// Replaces the parent's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub system_prompt: Option<String>,
    #[serde(default)]
    pub skills: Vec<Grant>,
    /// Inherited skills to drop. Shared skills stay.
    #[serde(default)]
    pub skills_remove: Vec<String>,
    #[serde(default)]
    pub mcp_servers: Vec<McpServer>,
    #[serde(default)]
    pub tools: Tools,
}

/// What every worker gets, or every worker of one stage.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Capabilities {
    #[serde(default)]
    pub skills: Vec<Grant>,
    #[serde(default)]
    pub mcp_servers: Vec<McpServer>,
}

/// An MCP server that the worker's host must, or may, offer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct McpServer {
    pub id: String,
    #[serde(default = "yes")]
    #[schema(default = true)]
    pub required: bool,
}

/// Tools that the real worker must have, and must not have.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Tools {
    #[serde(default)]
    pub required: Vec<String>,
    #[serde(default)]
    pub denied: Vec<String>,
}

impl Definition for Bundle {
    fn grants(&self) -> &[Grant] {
        &self.skills
    }

    fn faults(&self) -> Vec<Diagnostic> {
        grant_faults("skills", &self.skills).collect()
    }
}

impl Definition for Agent {
    fn grants(&self) -> &[Grant] {
        &self.skills
    }

    fn faults(&self) -> Vec<Diagnostic> {
        grant_faults("skills", &self.skills)
            .chain(id_faults("skillsRemove", &self.skills_remove))
            .chain(id_faults("mcpServers", self.mcp_servers.iter().map(|server| &server.id)))
            .chain(id_faults("tools.required", &self.tools.required))
            .chain(id_faults("tools.denied", &self.tools.denied))
            .collect()
    }
}

impl Definition for Capabilities {
    fn grants(&self) -> &[Grant] {
        &self.skills
    }

    fn faults(&self) -> Vec<Diagnostic> {
        let servers = self.mcp_servers.iter().map(|server| &server.id);
        grant_faults("skills", &self.skills).chain(id_faults("mcpServers", servers)).collect()
    }
}

/// `field` is where the grants are in their request.
pub fn grant_faults(field: &str, grants: &[Grant]) -> impl Iterator<Item = Diagnostic> {
    grants.iter().enumerate().filter_map(move |(position, grant)| {
        let fault = grant
            .fault()
            .or_else(|| grant.id.iter().chain(&grant.except).find_map(|id| id_fault(id)))?;
        Some(
            Diagnostic::new(DiagnosticCode::GrantInvalid, fault)
                .path(&format!("{field}[{position}]")),
        )
    })
}

fn id_faults<'a>(
    field: &'a str,
    ids: impl IntoIterator<Item = &'a String>,
) -> impl Iterator<Item = Diagnostic> {
    ids.into_iter().enumerate().filter_map(move |(position, id)| {
        Some(
            Diagnostic::new(DiagnosticCode::FieldInvalid, id_fault(id)?)
                .path(&format!("{field}[{position}]")),
        )
    })
}

fn id_fault(id: &str) -> Option<String> {
    let is_valid = (1..=LONGEST_ID).contains(&id.chars().count()) && !id.contains(char::is_control);
    (!is_valid).then(|| {
        format!("Give a name of 1 to {LONGEST_ID} characters, none of them a control character.")
    })
}

fn yes() -> bool {
    true
}
