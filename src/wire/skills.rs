//! The library's skills, and their revisions.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::{IntoParams, ToSchema};

use crate::base::{Diagnostic, Digest, Name};
use crate::domain::skill::{FileInfo, Invocation, Requirements, Risk};

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Skill {
    pub name: Name,
    pub description: String,
    pub when_to_use: Option<String>,
    pub revision: Digest,
    pub pack: Name,
    /// The workspace that holds the pack.
    pub workspace: Name,
    /// The path of its `SKILL.md` in the pack.
    pub path: String,
    pub invocation: Invocation,
    /// False if a harness that parses the file itself would drop or rename the skill.
    pub portable: bool,
    /// How many skills of this name the active packs hold, this one included.
    pub copies: usize,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct SkillDetail {
    #[serde(flatten)]
    pub skill: Skill,
    /// The body after the frontmatter.
    pub content: String,
    #[schema(value_type = Object)]
    pub frontmatter: Map<String, Value>,
    pub files: Vec<FileInfo>,
    /// The skills, MCP servers and tools that it needs.
    #[serde(default)]
    #[schema(required = true)]
    pub requires: Requirements,
    pub risks: Vec<Risk>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Default, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct SkillFilter {
    /// List this pack's skills, whether or not they win their names.
    pub pack: Option<String>,
}

#[derive(Debug, Default, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct SkillChoice {
    /// Take the skill from this pack, whichever would win the name.
    pub pack: Option<String>,
    /// Take the copy at this path.
    pub path: Option<String>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct RevisionFiles {
    pub revision: Digest,
    pub files: Vec<FileInfo>,
}
