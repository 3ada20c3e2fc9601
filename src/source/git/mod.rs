//! Fetches one commit of a repository.

mod command;
mod url;

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use command::TimedOut;
pub use command::{GitSettings, TooLarge, listed_paths, ls_files};
use flate2::Compression;
use flate2::write::GzEncoder;
use tempfile::TempDir;
use url::{BrowserUrl, last_part, without_credentials};
pub use url::{repository_name, whole_url_for};

use super::omissions::append_omission;
use crate::base::Digest;
use crate::domain::pack::{ImportOptions, MOST_OMISSIONS, Omission, reference_fault};

/// Git attributes that keep `git archive` from leaving files out or rewriting them as the
/// repository asks.
const VERBATIM: &str =
    "* -export-ignore -export-subst -text -eol -ident -filter -working-tree-encoding\n";
/// Holds on to the last commit, so that the next fetch asks only for what is new.
const FETCHED: &str = "refs/fetched";
/// Git takes no fewer digits for the start of a commit.
const SHORTEST_COMMIT: usize = 4;
const HISTORY_DEPTHS: [&str; 3] = ["--depth=8", "--depth=256", "--depth=8192"];

pub struct Repository {
    url: String,
    reference: Option<String>,
    /// The folder that a browser's address shows.
    folder: Option<String>,
    /// The ways to read `url` as a browser's address, until the remote has settled that.
    readings: Vec<BrowserUrl>,
    settings: GitSettings,
    /// A bare repository of our own.
    scratch: Option<TempDir>,
    /// What the remote last said of the ref, and the commit that was fetched for that.
    last_poll: Option<(Digest, String)>,
}

impl Repository {
    /// Whether a command's argument names a repository, and not a folder or a file to be read as it
    /// is.
    pub fn is_url(source: &str) -> bool {
        let path = Path::new(source);
        if path.exists() {
            return path.join("HEAD").is_file()
                && path.join("objects").is_dir()
                && path.join("refs").is_dir();
        }
        source.contains("://")
            || source
                .split_once(':')
                .is_some_and(|(host, _)| host.contains(['@', '.']) && !host.contains('/'))
    }

    /// It contacts nothing yet.
    pub fn new(url: &str, reference: Option<&str>, settings: GitSettings) -> Result<Self> {
        reference.into_iter().try_for_each(check_reference)?;
        let url = Path::new(url)
            .canonicalize()
            .map_or_else(|_| url.to_owned(), |path| path.display().to_string());
        Ok(Self {
            readings: BrowserUrl::readings(&url),
            url,
            reference: reference.map(str::to_owned),
            folder: None,
            settings,
            scratch: None,
            last_poll: None,
        })
    }

    /// The commit that the ref names now.
    pub async fn fetch(&mut self) -> Result<String> {
        let fetch = async {
            self.read_browser_url().await?;
            match self.fetch_as_is().await {
                Err(error) if is_other_hash(&error) => {
                    let is_sha1 =
                        self.git(&["rev-parse", "--show-object-format"]).await? == b"sha1\n";
                    self.init(&["--object-format", if is_sha1 { "sha256" } else { "sha1" }])
                        .await?;
                    self.fetch_as_is().await
                }
                outcome => outcome,
            }
        };
        fetch.await.with_context(|| self.cannot_fetch())
    }

    /// Drops each reading of a browser's address whose repository may not be asked.
    pub fn only_at(&mut self, is_allowed: impl Fn(&str) -> bool) {
        self.readings.retain(|reading| is_allowed(&reading.repository));
    }

    /// A digest of what the remote says of the ref, which stays the same until that moves.
    pub async fn advertised(&mut self) -> Result<Digest> {
        let ask = async {
            self.read_browser_url().await?;
            let (url, reference) = (self.url.clone(), self.reference().to_owned());
            // `main~1` moves when `main` does.
            let (name, _) = name_and_steps(&reference);
            let refs = self.git(&["ls-remote", "--", &url, name]).await?;
            // Otherwise whoever may push the one could take the other's place.
            let listed = String::from_utf8_lossy(&refs);
            let has = |kind: &&str| listed.contains(&format!("\trefs/{kind}{name}\n"));
            let meanings = ["", "heads/", "tags/"].into_iter().filter(has).count();
            // Each line begins with a whole commit, which is as long as the repository's hash.
            let whole = listed.find('\t').unwrap_or(0);
            let is_short_commit = (SHORTEST_COMMIT..whole).contains(&name.len()) && is_hex(name);
            match meanings {
                _ if self.settings.confined_to.is_none() || name == "HEAD" => {}
                2.. => bail!(
                    "both a branch and a tag have that name; give it whole, as `refs/heads/{name}`"
                ),
                1 if is_short_commit => bail!(
                    "a branch or a tag is named like the start of a commit; give the whole commit, \
                     or the whole name, as `refs/heads/{name}`"
                ),
                _ => {}
            }
            Ok(refs)
        };
        ask.await.map(Digest::of).with_context(|| self.cannot_fetch())
    }

    /// Like `fetch`, at the cost of one `ls-remote` while the ref has not moved.
    pub async fn poll(&mut self) -> Result<String> {
        let answer = self.advertised().await?;
        if let Some((_, commit)) = self.last_poll.as_ref().filter(|(last, _)| *last == answer) {
            return Ok(commit.clone());
        }
        let commit = self.fetch().await?;
        self.last_poll = Some((answer, commit.clone()));
        Ok(commit)
    }

    /// Whether the commit that was just fetched is `earlier`, or can be shown to descend from it.
    /// History is fetched only as far back as it takes.
    pub async fn descends_from(&mut self, commit: &str, earlier: &str) -> Result<bool> {
        let (url, mut depths) = (self.url.clone(), HISTORY_DEPTHS.into_iter());
        let wanted = format!("+{}:{FETCHED}", self.reference());
        while self.git(&["merge-base", "--is-ancestor", earlier, commit]).await.is_err() {
            let is_cut = self.git(&["rev-parse", "--is-shallow-repository"]).await? == b"true\n";
            let Some(depth) = depths.next().filter(|_| is_cut) else { return Ok(false) };
            let whole = ["fetch", "--quiet", "--no-tags", depth, "--", &url, &wanted];
            match self.git(&whole).await {
                Err(error) if error.is::<TooLarge>() => return Ok(false),
                fetched => fetched.with_context(|| self.cannot_fetch())?,
            };
        }
        Ok(true)
    }

    /// A commit's files, as a tar.gz.
    pub async fn archive(&mut self, commit: &str) -> Result<File> {
        self.pack(commit).await.with_context(|| format!("cannot read the commit {commit:.12}"))
    }

    async fn pack(&mut self, commit: &str) -> Result<File> {
        // `git archive` leaves an empty folder for a submodule, which says nothing.
        let listing = self.git(&["ls-tree", "-r", "-d", "-z", commit]).await?;
        let mut omissions = tar::Builder::new(Vec::new());
        let submodules = listed_paths(&listing).filter(|(_, is_submodule)| *is_submodule);
        for (path, _) in submodules.take(MOST_OMISSIONS) {
            append_omission(&mut omissions, path, Omission::Submodule)?;
        }
        let files = tempfile::NamedTempFile::new_in(self.scratch().await?)?;
        let output = format!("--output={}", files.path().display());
        self.git(&["-c", "tar.umask=022", "archive", "--format=tar.gz", "-1", &output, commit])
            .await?;
        if omissions.get_ref().is_empty() {
            return Ok(files.reopen()?);
        }
        // Gzip members follow one another, and the tar's end marker comes with the second.
        let mut gzip = GzEncoder::new(tempfile::tempfile()?, Compression::fast());
        gzip.write_all(omissions.get_ref())?;
        let mut whole = gzip.finish()?;
        io::copy(&mut files.reopen()?, &mut whole)?;
        whole.rewind()?;
        Ok(whole)
    }

    /// The options, with `subdir` starting at the folder that a browser's address shows.
    pub fn narrow(&self, options: &ImportOptions) -> ImportOptions {
        let parts: Vec<_> = self.folder.iter().chain(&options.subdir).map(String::as_str).collect();
        ImportOptions { subdir: (!parts.is_empty()).then(|| parts.join("/")), ..options.clone() }
    }

    pub fn origin(&self, commit: &str) -> String {
        format!("{}#{commit}", self.public_url())
    }

    /// The URL, less any credentials.
    pub fn public_url(&self) -> String {
        without_credentials(self.readings.first().map_or(&self.url, |first| &first.repository))
    }

    pub fn is_local(&self) -> bool {
        self.url.starts_with("file://") || self.url.starts_with('/')
    }

    pub fn name(&self) -> String {
        last_part(&self.public_url())
    }

    fn reference(&self) -> &str {
        self.reference.as_deref().unwrap_or("HEAD")
    }

    fn cannot_fetch(&self) -> String {
        format!("cannot fetch `{}` from {}", self.reference(), self.public_url())
    }

    /// Asks the remote which reading holds. A repository may really have `/tree/` in its URL.
    async fn read_browser_url(&mut self) -> Result<()> {
        let mut first_error = None;
        for position in 0..self.readings.len() {
            let repository = self.readings[position].repository.clone();
            match self.git(&["ls-remote", "--heads", "--tags", "--", &repository]).await {
                Ok(refs) => {
                    let refs = String::from_utf8_lossy(&refs);
                    let whole = refs.lines().filter_map(|line| line.split('\t').nth(1));
                    let names = whole.clone().filter_map(|name| name.splitn(3, '/').nth(2));
                    let names = names.chain(whole);
                    let (reference, folder) =
                        self.readings[position].split(|name| names.clone().any(|it| it == name));
                    check_reference(&reference)?;
                    self.reference.get_or_insert(reference);
                    (self.url, self.folder, self.readings) = (repository, folder, Vec::new());
                    return Ok(());
                }
                Err(error) if error.is::<TimedOut>() => return Err(error),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        let Some(error) = first_error else { return Ok(()) };
        let url = self.url.clone();
        self.git(&["ls-remote", "--", &url, "HEAD"]).await.map_err(|_| error)?;
        self.readings.clear();
        Ok(())
    }

    async fn fetch_as_is(&mut self) -> Result<String> {
        let (url, reference) = (self.url.clone(), self.reference().to_owned());
        let shallow = ["fetch", "--quiet", "--no-tags", "--depth=1", "--", &url];
        let wanted = format!("+{reference}:{FETCHED}");
        let error = match self.git(&[&shallow[..], &[&wanted]].concat()).await {
            Ok(_) => return self.commit(FETCHED).await,
            Err(error) if was_stopped(&error) => return Err(error),
            Err(error) => error,
        };
        // An abbreviated commit cannot be asked for, and some servers send no shallow history.
        let (name, steps) = name_and_steps(&reference);
        let is_revision = is_hex(name) || !steps.is_empty();
        if !is_revision && !error.to_string().contains("shallow") {
            return Err(error);
        }
        let head = format!("+HEAD:{FETCHED}");
        let all = ["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*", &head];
        match self.git(&[&["fetch", "--quiet", "--prune", "--", &url], &all[..]].concat()).await {
            Ok(_) => {
                // Here `HEAD` would be the scratch repository's own.
                let name = if name == "HEAD" { FETCHED } else { name };
                self.commit(&format!("{name}{steps}")).await.map_err(|_| error)
            }
            Err(second) if was_stopped(&second) || is_other_hash(&second) => Err(second),
            Err(_) => Err(error),
        }
    }

    async fn commit(&mut self, name: &str) -> Result<String> {
        let id =
            self.git(&["rev-parse", "--verify", "--quiet", &format!("{name}^{{commit}}")]).await?;
        Ok(String::from_utf8_lossy(&id).trim().to_owned())
    }

    async fn init(&mut self, options: &[&str]) -> Result<&Path> {
        let scratch = tempfile::tempdir()?;
        self.settings
            .run(scratch.path(), &[&["init", "--quiet", "--bare"], options].concat())
            .await?;
        fs::create_dir_all(scratch.path().join("info"))?;
        fs::write(scratch.path().join("info/attributes"), VERBATIM)?;
        self.last_poll = None;
        Ok(self.scratch.insert(scratch).path())
    }

    async fn scratch(&mut self) -> Result<PathBuf> {
        Ok(match &self.scratch {
            Some(scratch) if scratch.path().join("HEAD").exists() => scratch.path().to_owned(),
            _ => self.init(&[]).await?.to_owned(),
        })
    }

    async fn git(&mut self, arguments: &[&str]) -> Result<Vec<u8>> {
        let scratch = self.scratch().await?;
        let outcome = self.settings.run(&scratch, arguments).await;
        // A fetch that was stopped leaves its locks behind.
        if arguments[0] == "fetch" && outcome.as_ref().is_err_and(was_stopped) {
            self.scratch = None;
        }
        outcome
    }
}

/// Splits `main~1` into `main` and `~1`. To git, `@` is short for `HEAD`.
fn name_and_steps(reference: &str) -> (&str, &str) {
    let (name, steps) = reference.split_at(reference.find(['~', '^']).unwrap_or(reference.len()));
    (if name == "@" { "HEAD" } else { name }, steps)
}

fn is_hex(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// A repository can only fetch from one that names its objects by the same hash.
fn is_other_hash(error: &anyhow::Error) -> bool {
    error.to_string().contains("mismatched algorithms")
}

fn was_stopped(error: &anyhow::Error) -> bool {
    error.is::<TimedOut>() || error.is::<TooLarge>()
}

fn check_reference(reference: &str) -> Result<()> {
    reference_fault(reference).map_or(Ok(()), |fault| bail!(fault))
}
