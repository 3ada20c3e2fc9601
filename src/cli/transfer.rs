//! Files on their way to the server, and from it.

use std::fs::File;
use std::io::IsTerminal;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use futures_util::StreamExt;
use indicatif::{ProgressBar, ProgressStyle};
use tokio::io::AsyncWriteExt;
use tokio_util::io::ReaderStream;

use super::{Session, output};
use crate::base::Name;
use crate::client::Call;
use crate::source::{Folder, GitSettings, Packing, Repository, Selection, whole_url_for};

#[derive(clap::Args)]
pub struct GitFlags {
    /// How long one git command may take before it is stopped
    #[arg(
        long,
        env = "SKILLHOLD_GIT_TIMEOUT",
        value_name = "TIME",
        default_value = "2m",
        value_parser = super::input::seconds
    )]
    git_timeout: u32,
}

impl GitFlags {
    /// The repository that a source names, if it names one. With `--ref`, any source does.
    pub fn repository(
        &self,
        source: &str,
        reference: Option<&str>,
        may_prompt: bool,
    ) -> Result<Option<Repository>> {
        if reference.is_none() && !Repository::is_url(source) {
            return Ok(None);
        }
        if !Repository::is_url(source) {
            refuse_shorthand(Path::new(source))?;
        }
        let settings = GitSettings { timeout: self.timeout(), may_prompt, confined_to: None };
        Repository::new(source, reference, settings).map(Some)
    }

    pub fn timeout(&self) -> Duration {
        Duration::from_secs(self.git_timeout.into())
    }
}

pub fn name_of_repository(repository: &Repository) -> Result<Name> {
    repository.name().parse().context("choose a name with --pack")
}

/// A file as it is, or a folder as a tar.gz in a temporary file.
pub fn open_archive(source: &Path) -> Result<File> {
    if !source.is_dir() {
        refuse_shorthand(source)?;
        return File::open(source).with_context(|| format!("cannot read {}", source.display()));
    }
    Folder::list(source, Selection::default())?.archive(Packing::Gzip)
}

/// `owner/repo` is never taken for a URL, since a mistyped path would then import a stranger's
/// skills.
fn refuse_shorthand(source: &Path) -> Result<()> {
    match whole_url_for(&source.to_string_lossy()) {
        Some(url) => bail!(
            "cannot read {}: there is no such file or folder; for a repository, push its whole \
             URL, as in {url}",
            source.display()
        ),
        None => Ok(()),
    }
}

/// The name of a folder or a file, without an archive's extension. An invalid name is refused,
/// never adjusted.
pub fn name_of(source: &Path, flag: &str) -> Result<Name> {
    let path = std::path::absolute(source)?;
    let path = if path.file_name().is_some() { path } else { path.canonicalize()? };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let stem = [".tgz", ".zip", ".skill", ".md", ".txz", ".tbz2", ".7z", ".rar"]
        .iter()
        .find_map(|ending| name.strip_suffix(ending))
        .or_else(|| name.rsplit_once(".tar").map(|(stem, _)| stem));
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

/// Writes a reply to a file, which appears only once it is whole.
pub async fn save(session: &Session, call: Call, path: &Path) -> Result<()> {
    if path.as_os_str() == "-" {
        ensure!(!std::io::stdout().is_terminal(), "a zip is not text; name a file, or redirect it");
        return output::write(&call.send().await?.bytes().await?);
    }
    let cannot_write = || format!("cannot write {}", path.display());
    let folder = std::path::absolute(path)?.with_file_name("");
    let mode = std::os::unix::fs::PermissionsExt::from_mode(0o666);
    let (file, staging) = tempfile::Builder::new()
        .permissions(mode)
        .tempfile_in(folder)
        .with_context(cannot_write)?
        .into_parts();
    let mut file = tokio::fs::File::from_std(file);
    let mut response = call.send().await?;
    while let Some(chunk) = response.chunk().await? {
        file.write_all(&chunk).await.with_context(cannot_write)?;
    }
    file.flush().await.with_context(cannot_write)?;
    staging.persist(path).with_context(cannot_write)?;
    session.done(&format!("Saved {}.", path.display()))
}
