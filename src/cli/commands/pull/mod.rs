//! `skillhold pull`: a delegation's catalog as a folder, whole or not at all.

mod folder;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use folder::{PulledFolder, differences};
use reqwest::Method;
use serde_json::json;

use crate::base::text;
use crate::cli::Session;
use crate::cli::output::{self, count};
use crate::cli::skill_folders::{Revisions, download_into};
use crate::client::Call;
use crate::domain::delegation::Snapshot;
use crate::wire::{Catalog, Manifest};

#[derive(clap::Args)]
pub struct Pull {
    /// The delegation's id, or `latest`. With a worker token, that is its own
    #[arg(value_name = "DELEGATION")]
    id: String,
    /// Where to put a folder for each skill. It must be absent, empty, or from an earlier pull
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Write nothing, and fail unless the folder equals what may be served now
    #[arg(long)]
    check: bool,
    /// Fail if a skill has been revoked. The default is to leave it out and say so
    #[arg(long)]
    strict: bool,
}

impl Pull {
    pub async fn run(self, session: &Session) -> Result<()> {
        let id = session.delegation_id(&self.id).await?;
        let get = |route| session.client.in_delegation(Method::GET, &id, &[route]);
        let (wanted, revoked) =
            expectation(get("manifest").read().await?, &get("catalog").read().await?)?;
        if !revoked.is_empty() {
            let names = text::quote_all(&revoked);
            ensure!(
                !self.strict,
                "these skills are revoked: {names}; delegate again, or pull without --strict"
            );
            output::note(&format!("warning: left out, since they are revoked: {names}"));
        }

        let place = self.folder.display();
        if self.check {
            let folder = open(&self.folder)?;
            let found =
                folder.differences(&wanted).with_context(|| format!("cannot read {place}"))?;
            folder.check_ownership().with_context(|| format!("{place} is not as it was pulled"))?;
            require_none(&found)
                .with_context(|| format!("{place} is not what may be served now; pull it again"))?;
        } else {
            download(get("plugin.zip"), &wanted, &self.folder).await?;
        }
        let reply = json!({ "delegation": id, "skills": wanted, "revoked": revoked });
        session.show(&reply, |_| {
            format!("{place} holds {}, and each matches its digest.", count(wanted.len(), "skill"))
        })
    }
}

/// Replaces the folder at `path` with the skills in a `plugin.zip`, if they are those `wanted`.
pub async fn download(archive: Call, wanted: &Revisions, path: &Path) -> Result<()> {
    let (folder, place) = (open(path)?, path.display());
    let staging = folder.stage().with_context(|| format!("cannot pull into {place}"))?;
    download_into(archive, staging.path()).await?;
    require_none(&differences(staging.path(), wanted)?)
        .context("the download does not match the manifest, so nothing was changed; try again")?;
    folder.replace_with(staging).with_context(|| format!("cannot pull into {place}"))
}

fn open(path: &Path) -> Result<PulledFolder> {
    PulledFolder::open(path).with_context(|| format!("cannot use {}", path.display()))
}

/// The catalog's skills, and the names that it would have but for a revocation.
pub fn expectation(manifest: Manifest, catalog: &Catalog) -> Result<(Revisions, Vec<String>)> {
    let snapshot = Snapshot::new(manifest.skills, manifest.on_demand);
    ensure!(
        snapshot.digest == manifest.snapshot,
        "the manifest does not match its own digest; check --url"
    );

    let (served, revoked): (Vec<_>, Vec<_>) = snapshot.listed().partition(|skill| {
        catalog.entries.binary_search_by_key(&&skill.name, |entry| &entry.name).is_ok()
    });
    Ok((
        served.iter().map(|skill| (skill.name.to_string(), skill.revision)).collect(),
        revoked.iter().map(|skill| skill.name.to_string()).collect(),
    ))
}

fn require_none(faults: &[String]) -> Result<()> {
    ensure!(faults.is_empty(), "{}", faults.join(", "));
    Ok(())
}
