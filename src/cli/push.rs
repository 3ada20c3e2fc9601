//! `skillhold push`.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use futures_util::StreamExt;
use indicatif::{ProgressBar, ProgressStyle};
use reqwest::Method;
use tokio_util::io::ReaderStream;

use super::{Session, report};
use crate::base::Name;
use crate::client::Call;
use crate::source::{Folder, Repository, Selection};
use crate::wire::{ImportReport, UploadOptions};

#[derive(clap::Args)]
pub struct Push {
    /// A folder of skills, a zip, tar or tar.gz of one, or a git URL
    #[arg(value_name = "DIR|ARCHIVE|URL")]
    source: PathBuf,
    /// The pack [default: the source's own name]
    #[arg(long, short)]
    pack: Option<Name>,
    /// The version's label [default: the one in pack.yaml, else 12 digits of the digest]
    #[arg(long)]
    version: Option<String>,
    /// The git branch, tag or commit [default: the repository's own default]
    #[arg(long = "ref", value_name = "REF")]
    reference: Option<String>,
    /// The pack's rank. The lower wins a name
    #[arg(long, allow_negative_numbers = true)]
    rank: Option<i32>,
    /// Store the version for review, and leave the active one as it is
    #[arg(long)]
    no_activate: bool,
    /// Show the report, and store nothing
    #[arg(long)]
    dry_run: bool,
    /// Go ahead even if agents would break
    #[arg(long)]
    force: bool,
    /// Fail, and store nothing, if any skill is rejected
    #[arg(long)]
    strict: bool,
    /// List every skill, warning and risk
    #[arg(long, short)]
    verbose: bool,
}

impl Push {
    pub async fn run(self, session: &Session) -> Result<()> {
        let (archive, pack, origin) = match repository(
            &self.source.to_string_lossy(),
            self.reference.as_deref(),
            self.pack.clone(),
        )? {
            Some((repository, pack)) => {
                let commit = repository.fetch()?;
                (repository.archive(&commit)?, pack, Some(repository.origin(&commit)))
            }
            None if self.source.is_file()
                && self.source.extension().is_some_and(|ending| ending == "md") =>
            {
                bail!(
                    "that is one file; push its folder, or store it alone with `skillhold skill put`"
                )
            }
            None => (
                open_archive(&self.source)?,
                self.pack.map_or_else(|| name_of(&self.source, "--pack"), Ok)?,
                None,
            ),
        };
        let options = UploadOptions {
            version: self.version,
            activate: self.no_activate.then_some(false),
            rank: self.rank,
            dry_run: self.dry_run,
            force: self.force,
            strict: self.strict,
            origin,
            ..UploadOptions::default()
        };
        let call = session
            .client
            .in_workspace(Method::POST, &["packs", &pack, "versions"])
            .query(&options);
        let reply: ImportReport = upload(call, archive).await?;
        session.show(&reply, |reply| report::import(reply, self.verbose))
    }
}

/// The repository that a source names, if it names one, and its pack. With `--ref`, any source does.
pub fn repository(
    source: &str,
    reference: Option<&str>,
    pack: Option<Name>,
) -> Result<Option<(Repository, Name)>> {
    if reference.is_none() && !Repository::is_url(source) {
        return Ok(None);
    }
    let repository = Repository::open(source, reference)?;
    let pack =
        pack.map_or_else(|| repository.name().parse().context("choose a name with --pack"), Ok)?;
    Ok(Some((repository, pack)))
}

/// A file as it is, or a folder as a tar.gz in a temporary file.
pub fn open_archive(source: &Path) -> Result<File> {
    if !source.is_dir() {
        return File::open(source).with_context(|| format!("cannot read {}", source.display()));
    }
    Folder::list(source, Selection::default())?.archive()
}

/// The name of a folder or a file, less an archive's ending. It is never made to fit.
pub fn name_of(source: &Path, flag: &str) -> Result<Name> {
    let path = std::path::absolute(source)?;
    let path = if path.file_name().is_some() { path } else { path.canonicalize()? };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let stem = [".tar.gz", ".tgz", ".tar", ".zip", ".skill", ".md"]
        .iter()
        .find_map(|ending| name.strip_suffix(ending));
    stem.unwrap_or(&name).parse().with_context(|| format!("choose a name with {flag}"))
}

/// Sends a file, with a progress bar if stderr is a terminal.
pub async fn upload<T: serde::de::DeserializeOwned>(call: Call, file: File) -> Result<T> {
    let metadata = file.metadata()?;
    let style = ProgressStyle::with_template("{spinner} {msg} [{bar:30}] {bytes}/{total_bytes}")?
        .progress_chars("=> ");
    let bar = ProgressBar::new(metadata.len()).with_style(style).with_message("Uploading");
    bar.enable_steady_tick(Duration::from_millis(100));
    let progress = bar.clone();
    let chunks = ReaderStream::with_capacity(tokio::fs::File::from_std(file), 256 << 10).inspect(
        move |chunk| {
            progress.inc(chunk.as_ref().map_or(0, |chunk| chunk.len() as u64));
            if Some(progress.position()) == progress.length() {
                progress.set_message("Importing");
            }
        },
    );
    let length = metadata.is_file().then(|| metadata.len().to_string());
    let reply = call
        .header("content-length", length.as_deref())
        .body(reqwest::Body::wrap_stream(chunks))
        .read()
        .await;
    bar.finish_and_clear();
    reply
}
