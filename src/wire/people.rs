//! Who is calling, how to log in, and a person's synced folder.

use std::collections::BTreeMap;
use std::ops::Not;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::base::{Digest, Name};

/// Whoever holds the request's token.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Caller {
    /// What activity and the audit list call it.
    pub actor: String,
    /// A token's role, or `worker`.
    pub role: String,
    /// The top of what the token covers. For a worker, its delegation's workspace.
    pub workspace: Name,
    /// Null if the token does not expire.
    pub expires_at: Option<DateTime<Utc>>,
}

/// What a command line needs for OAuth's device flow.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct LoginSettings {
    /// The OpenID Connect issuer.
    pub issuer: String,
    /// A public client of that issuer.
    pub client_id: String,
    /// The `aud` that access tokens must have.
    pub audience: String,
    /// What to ask for besides the usual scopes. Absent if there is none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scopes: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct SyncRequest {
    pub agent: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stage: Option<String>,
    /// Tells the caller's folders apart. Any text of up to 256 characters; only a hash is kept.
    pub folder: String,
    /// The revisions that earlier syncs have put there, by name, to learn which are revoked. If the
    /// agent fails, each of those is a cause `skill_revoked` of the refusal.
    #[serde(default)]
    #[schema(value_type = BTreeMap<String, Digest>)]
    pub held: BTreeMap<Name, Digest>,
    /// Make and end no delegation.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub dry_run: bool,
}

/// What a synced folder is to hold.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SyncedSkills {
    /// Download from it, and report loads to it. Null only in a dry run that would make a new one.
    pub delegation: Option<Uuid>,
    /// Each skill's revision, by its name.
    #[schema(value_type = BTreeMap<String, Digest>)]
    pub skills: BTreeMap<Name, Digest>,
    /// Granted, but revoked.
    pub revoked: Vec<Name>,
    /// Those of `held` that are revoked. `skills` may have another revision of the name.
    pub withdrawn: Vec<Name>,
    /// Skills that are granted on demand, and so are not for a folder.
    pub on_demand_count: usize,
}
