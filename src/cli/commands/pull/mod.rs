//! `skillhold pull`: a delegation's catalog as a folder, whole or not at all.

mod folder;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use folder::{PulledFolder, revisions_in};
use reqwest::Method;
use serde_json::json;

use crate::base::{Digest, text};
use crate::cli::Session;
use crate::cli::output::{self, count};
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

/// Each skill's revision, by its folder's name.
type Revisions = BTreeMap<String, Digest>;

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
            let found = folder.revisions().with_context(|| format!("cannot read {place}"))?;
            folder.check_ownership().with_context(|| format!("{place} is not as it was pulled"))?;
            compare(&wanted, &found)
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
    let (mut file, mut response) = (tempfile::tempfile_in(staging.path())?, archive.send().await?);
    while let Some(chunk) = response
        .chunk()
        .await
        .map_err(reqwest::Error::without_url)
        .context("the download broke off; try again")?
    {
        file.write_all(&chunk).with_context(|| format!("cannot write beside or in {place}"))?;
    }
    unpack(file, staging.path()).context("cannot unpack the download")?;
    compare(wanted, &revisions_in(staging.path())?)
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

fn compare(wanted: &Revisions, found: &Revisions) -> Result<()> {
    let lacking = wanted.iter().filter_map(|(name, revision)| match found.get(name) {
        None => Some(format!("{name} is missing")),
        Some(other) => (other != revision).then(|| format!("{name} differs")),
    });
    let extra = found
        .keys()
        .filter(|name| !wanted.contains_key(*name))
        .map(|name| format!("{name} does not belong"));
    let faults: Vec<_> = lacking.chain(extra).collect();
    ensure!(faults.is_empty(), "{}", faults.join(", "));
    Ok(())
}

fn unpack(archive: File, folder: &Path) -> Result<()> {
    let mut archive = zip::ZipArchive::new(io::BufReader::new(archive))?;
    for position in 0..archive.len() {
        let mut member = archive.by_index(position)?;
        let name = member.name()?.into_owned();
        let Some(path) = name.strip_prefix("skills/") else { continue };
        if path.split('/').any(|segment| matches!(segment, "" | "." | "..")) {
            bail!("it holds the path {}", text::quote(path));
        }
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        let mode =
            if member.unix_mode().is_some_and(|mode| mode & 0o100 != 0) { 0o777 } else { 0o666 };
        io::copy(
            &mut member,
            &mut File::options().write(true).create_new(true).mode(mode).open(path)?,
        )?;
    }
    Ok(())
}
