//! What a worker is given: its skills in a scratch folder, its profile, and its way to the server.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use reqwest::Method;

use super::job::Job;
use crate::base::{Name, text};
use crate::cli::commands::pull;
use crate::client::address_of;
use crate::wire::{Catalog, Manifest, Profile};

pub struct Handover {
    pub scratch: PathBuf,
    /// The catalog's skills, as `pull` writes them.
    pub skills: PathBuf,
    pub catalog: Catalog,
    /// Those that only a user may invoke. They are not in the catalog.
    pub user_only: Vec<Name>,
    pub profile: Profile,
    pub allow_host_skills: bool,
    pub id: String,
    pub token: String,
    /// With no `/` at its end.
    pub server: String,
}

impl Handover {
    /// Fails unless every skill is there, and matches its digest.
    pub async fn download(job: &Job, scratch: &Path, allow_host_skills: bool) -> Result<Self> {
        let get = |route| job.call(Method::GET, &[route]);
        let manifest: Manifest = get("manifest").read().await?;
        let catalog: Catalog = get("catalog").read().await?;
        let user_only =
            manifest.skills.iter().chain(&manifest.on_demand).filter(|skill| {
                skill.invocation.user_invocable && !skill.invocation.model_invocable
            });
        let user_only = user_only.map(|skill| skill.name.clone()).collect();
        let (wanted, revoked) = pull::expectation(manifest, &catalog)?;
        ensure!(
            revoked.is_empty(),
            "these skills are revoked: {}; take them out of the agent",
            text::quote_all(&revoked)
        );
        // Harnesses resolve links before they compare paths.
        let scratch = scratch.canonicalize()?;
        let skills = scratch.join("skills");
        pull::download(get("plugin.zip"), &wanted, &skills).await?;
        Ok(Self {
            scratch,
            skills,
            catalog,
            user_only,
            profile: get("profile").read().await?,
            allow_host_skills,
            id: job.id.clone(),
            token: job.token.clone(),
            server: address_of(job.worker.base()),
        })
    }

    /// What any command gets.
    pub fn variables(&self) -> [(OsString, OsString); 4] {
        [
            ("SKILLHOLD_DELEGATION".into(), (&self.id).into()),
            ("SKILLHOLD_SKILLS".into(), (&self.skills).into()),
            ("SKILLHOLD_URL".into(), (&self.server).into()),
            ("SKILLHOLD_TOKEN".into(), (&self.token).into()),
        ]
    }

    /// The harness lists the installed skills itself, so the MCP server need not.
    pub fn mcp_url(&self) -> String {
        format!("{}/mcp?catalog=false", self.server)
    }

    pub fn logs_url(&self) -> String {
        format!("{}/v1/delegations/{}/otlp/v1/logs", self.server, self.id)
    }

    pub fn authorization(&self) -> String {
        format!("Bearer {}", self.token)
    }

    /// Writes a file in the scratch folder, and returns its path.
    pub fn write(&self, path: &str, content: &str) -> Result<PathBuf> {
        let file = self.scratch.join(path);
        fs::create_dir_all(file.parent().unwrap_or(&self.scratch))
            .and_then(|()| fs::write(&file, content))
            .with_context(|| format!("cannot write {}", file.display()))?;
        Ok(file)
    }
}
