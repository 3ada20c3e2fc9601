//! Packs, their versions and the import report.

use std::collections::BTreeMap;
use std::sync::Arc;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Check, Review, StoredSource};
use crate::base::{Diagnostic, Digest, Name};
use crate::domain::grant::{Agent, Bundle};
use crate::domain::library::Effect;
use crate::domain::pack::{Changes, ImportOptions, PackSource, SkillReport};
use crate::domain::review::NewRisk;
use crate::domain::skill::FileInfo;

#[derive(Clone, Debug, Default, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(rename_all = "camelCase")]
pub struct UploadOptions {
    /// The version's label. The default is the one in `pack.yaml`, else 12 digits of the digest.
    pub version: Option<String>,
    /// Make it the active version. The default is true, except in a publisher's real upload.
    pub activate: Option<bool>,
    /// Set the pack's rank. The lower wins a name; a new pack has 300.
    pub rank: Option<i32>,
    /// Refuse the whole upload if any skill is rejected.
    #[serde(default)]
    pub strict: bool,
    /// For watchers: a skill that was good and is now rejected keeps its last good revision, an
    /// empty archive is allowed, and the version is named by its digest. The latest 20 are kept.
    #[serde(default)]
    pub keep_last_good: bool,
    /// Where it came from, such as a git URL and a commit.
    pub origin: Option<String>,
}

/// The version that an upload can be a difference from.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct PackBase {
    /// The active version, or else the newest.
    pub version: String,
    /// Stands for `files`.
    pub digest: Digest,
    /// By their paths in the archive. Those of revoked skills are left out.
    #[schema(value_type = Vec<FileInfo>)]
    pub files: Arc<[FileInfo]>,
}

#[derive(Clone, Debug, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(rename_all = "camelCase")]
pub struct BaseChoice {
    /// The base's `version`.
    pub base: String,
    /// The base's `digest`.
    pub base_digest: Digest,
}

impl From<&PackBase> for BaseChoice {
    fn from(base: &PackBase) -> Self {
        Self { base: base.version.clone(), base_digest: base.digest }
    }
}

/// What an upload held, and what it changes.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ImportReport {
    pub pack: Name,
    pub version: String,
    pub digest: Digest,
    /// Whether this version is now the active one.
    pub active: bool,
    pub dry_run: bool,
    /// Every `SKILL.md` that was found.
    pub skills: Vec<SkillReport>,
    pub diagnostics: Vec<Diagnostic>,
    /// Against the version that was active.
    pub changes: Changes,
    #[serde(flatten)]
    pub effect: Effect,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Pack {
    pub name: Name,
    /// The workspace that holds it: this one or an ancestor.
    pub workspace: Name,
    pub description: Option<String>,
    pub active_version: Option<String>,
    /// The version that was active before. Activate it to roll back.
    pub previous_version: Option<String>,
    pub enabled: bool,
    /// The lower wins a name.
    pub rank: i32,
    /// Names in the active version.
    pub skill_count: i32,
    /// Why its watcher's last scan failed.
    pub watcher_failure: Option<String>,
    pub created_at: DateTime<Utc>,
    /// Absent if there is none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub required_checks: Vec<Name>,
    /// Absent if it follows no repository.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<StoredSource>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct WatcherReport {
    pub ok: bool,
    /// Why the scan failed. Every reader sees it.
    pub detail: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PackPatch {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub active_version: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub enabled: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rank: Option<i32>,
    /// The checks that a version must pass before it is first served. `[]` requires none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub required_checks: Option<Vec<Name>>,
    /// The repository to follow. Null follows none.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "even_if_null")]
    #[schema(value_type = Option<PackSource>)]
    pub source: Option<Option<PackSource>>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PatchedPack {
    #[serde(flatten)]
    pub pack: Pack,
    pub changes: Changes,
    #[serde(flatten)]
    pub effect: Effect,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Version {
    pub version: String,
    pub digest: Digest,
    pub active: bool,
    pub description: Option<String>,
    pub origin: Option<String>,
    pub skill_count: i32,
    pub created_at: DateTime<Utc>,
    pub created_by: String,
    /// When it last became active. Null if it never has.
    pub activated_at: Option<DateTime<Utc>>,
    /// The import options that it was read with. Absent if there were none.
    #[serde(default, skip_serializing_if = "ImportOptions::is_default")]
    pub options: ImportOptions,
    pub review: Review,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct VersionDetail {
    #[serde(flatten)]
    pub summary: Version,
    /// As in the import report.
    pub skills: Vec<SkillReport>,
    pub bundles: BTreeMap<Name, Arc<Bundle>>,
    pub agents: BTreeMap<Name, Arc<Agent>>,
    pub aliases: BTreeMap<String, Name>,
    pub diagnostics: Vec<Diagnostic>,
    /// Against the version that is active now.
    pub changes: Changes,
    /// Against the version that is active now. At most 100 for each skill.
    pub new_risks: Vec<NewRisk>,
    pub checks: Vec<Check>,
    /// The required checks that have neither passed nor been waived.
    pub missing_checks: Vec<Name>,
    /// Its skills that are withheld in this workspace now, each name once and in order.
    pub revoked_skill_names: Vec<Name>,
}

/// Tells a field that is null from one that is absent.
fn even_if_null<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    field: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(field).map(Some)
}
