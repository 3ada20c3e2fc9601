//! What a worker reads, and the filter on its record.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::base::{CachedJson, Code, Digest, Name};
use crate::domain::activity::{EventKind, Origin};
use crate::domain::delegation::{CatalogEntry, Invoker, ManifestSkill};

/// A delegation's frozen skills. Its bytes never change.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Manifest {
    pub schema_version: u32,
    pub id: Uuid,
    pub run: String,
    /// The delegation's label.
    pub delegation_id: String,
    pub agent_id: String,
    /// The SHA-256 of the RFC 8785 form of `{"onDemand": […], "skills": […]}`.
    pub snapshot: Digest,
    pub skills: Vec<ManifestSkill>,
    pub on_demand: Vec<ManifestSkill>,
}

#[derive(Debug, Default, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct CatalogOptions {
    /// Add `rendered`, the text to show the model.
    #[serde(default)]
    pub render: bool,
    /// The digest of the catalog that the model has seen. Adds `changed`, and makes `rendered` a
    /// replacement.
    pub since: Option<Digest>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Catalog {
    /// Changes with a name or a description, and not with a body.
    pub digest: Digest,
    #[schema(value_type = Vec<CatalogEntry>)]
    pub entries: CachedJson<Vec<CatalogEntry>>,
    /// Skills that can be found and loaded, but are not listed.
    pub on_demand_count: usize,
    /// In the live catalog: false while a watched folder is not wholly reflected.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub complete: Option<bool>,
    /// With `since`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changed: Option<bool>,
    /// With `render`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rendered: Option<String>,
}

#[derive(Debug, Default, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct LoadOptions {
    /// Add `rendered`, the text to show the model.
    #[serde(default)]
    pub render: bool,
    /// On whose behalf the skill is loaded. The default is `model`.
    #[param(inline)]
    pub invoker: Option<Invoker>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct LoadedSkill {
    pub name: Name,
    pub revision: Digest,
    /// The body after the frontmatter.
    #[schema(value_type = String)]
    pub content: CachedJson<String>,
    /// The first eight paths besides `SKILL.md`.
    pub files: Vec<String>,
    /// How many files there are besides `SKILL.md`.
    pub file_count: usize,
    /// With `render`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rendered: Option<String>,
    /// In a batch: whether `content` was cut to its first 120,000 characters.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub truncated: Option<bool>,
    /// In a batch: the whole body's length, in characters.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub length: Option<usize>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct LoadRequest {
    /// A name that is repeated is loaded once.
    #[schema(min_items = 1, max_items = 8)]
    pub names: Vec<String>,
}

#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct LoadedSkills {
    pub skills: Vec<LoadedSkill>,
    pub failed: Vec<FailedLoad>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct FailedLoad {
    pub name: String,
    /// What a load of it alone would be refused with.
    #[schema(value_type = String)]
    pub code: Code,
    pub message: String,
}

#[derive(Debug, Default, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ArchiveOptions {
    /// The default is `bundles`: `manifest.json`, and a folder `<name>.skill/` for each skill.
    /// `plugin` has the catalog's skills as `skills/<name>/`, with a plugin's manifests. `skills`
    /// has no manifests, and also the skills that only a user may invoke.
    #[param(inline)]
    pub layout: Option<Layout>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    #[default]
    Bundles,
    Plugin,
    Skills,
}

#[derive(Debug, Default, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct EventFilter {
    #[param(inline)]
    pub origin: Option<Origin>,
    #[param(inline)]
    pub kind: Option<EventKind>,
}
