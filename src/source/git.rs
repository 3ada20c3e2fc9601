//! Fetches one commit with the user's own `git`, so that their credentials and settings apply.

use std::fs::{self, File};
use std::os::unix::fs::DirBuilderExt;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use crate::base::text;

/// Git attributes that keep `git archive` from leaving files out or rewriting them as the
/// repository asks.
const VERBATIM: &str =
    "* -export-ignore -export-subst -text -eol -ident -filter -working-tree-encoding\n";

/// Variables to clear, since a git hook that runs us has them set for its own repository.
const REPOSITORY_VARIABLES: [&str; 5] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR"];

pub struct Repository {
    url: String,
    reference: String,
    /// A bare repository of our own.
    scratch: TempDir,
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

    pub fn open(url: &str, reference: Option<&str>) -> Result<Self> {
        let reference = reference.unwrap_or("HEAD");
        if reference.is_empty()
            || reference.starts_with(['-', '+'])
            || reference.contains([':', '*'])
        {
            bail!("{} is not a branch, a tag or a commit", text::quote(reference));
        }
        let url = Path::new(url)
            .canonicalize()
            .map_or_else(|_| url.to_owned(), |path| path.display().to_string());
        let repository =
            Self { url, reference: reference.to_owned(), scratch: tempfile::tempdir()? };
        repository.init(&[])?;
        Ok(repository)
    }

    fn init(&self, options: &[&str]) -> Result<()> {
        let path = self.scratch.path();

        self.git(&[&["init", "--quiet", "--bare"], options].concat())?;
        fs::create_dir_all(path.join("info"))?;
        Ok(fs::write(path.join("info/attributes"), VERBATIM)?)
    }

    /// The commit that the reference names now.
    pub fn fetch(&self) -> Result<String> {
        match self.fetch_as_is() {
            // A repository can only fetch from one that names its objects by the same hash.
            Err(error) if format!("{error:#}").contains("mismatched algorithms") => {
                let is_sha1 = self.git(&["rev-parse", "--show-object-format"])? == "sha1";
                fs::remove_dir_all(&self.scratch)?;
                fs::DirBuilder::new().mode(0o700).create(&self.scratch)?;
                self.init(&["--object-format", if is_sha1 { "sha256" } else { "sha1" }])?;
                self.fetch_as_is()
            }
            outcome => outcome,
        }
    }

    fn fetch_as_is(&self) -> Result<String> {
        let commit = |name: &str| {
            self.git(&["rev-parse", "--verify", "--quiet", &format!("{name}^{{commit}}")])
        };
        let error = match self.git(&[
            "fetch",
            "--quiet",
            "--no-tags",
            "--depth=1",
            "--",
            &self.url,
            &self.reference,
        ]) {
            Ok(_) => return commit("FETCH_HEAD"),
            Err(error) => error,
        };
        // An abbreviated commit cannot be asked for, and some servers send no shallow history.
        let everything = self.git(&[
            "fetch",
            "--quiet",
            "--",
            &self.url,
            "+refs/heads/*:refs/heads/*",
            "+refs/tags/*:refs/tags/*",
            "+HEAD:refs/fetched",
        ]);
        let name = if self.reference == "HEAD" { "refs/fetched" } else { &self.reference };
        everything.and_then(|_| commit(name)).map_err(|_| {
            error.context(format!("cannot fetch `{}` from {}", self.reference, self.public_url()))
        })
    }

    /// A commit's files, as a tar.gz.
    pub fn archive(&self, commit: &str) -> Result<File> {
        let path = self.scratch.path().join("archive.tar.gz");
        self.git(&[
            "-c",
            "tar.umask=022",
            "archive",
            "--format=tar.gz",
            "-1",
            &format!("--output={}", path.display()),
            commit,
        ])?;
        Ok(File::open(path)?)
    }

    pub fn origin(&self, commit: &str) -> String {
        format!("{}#{commit}", self.public_url())
    }

    /// The URL, less any credentials.
    pub fn public_url(&self) -> String {
        without_credentials(&self.url)
    }

    pub fn is_local(&self) -> bool {
        self.url.starts_with("file://") || self.url.starts_with('/')
    }

    /// The last part of the URL, less `.git`.
    pub fn name(&self) -> String {
        let url = self.public_url();
        let url = url.trim_end_matches('/').trim_end_matches(".git").trim_end_matches('/');
        url.rsplit(['/', ':']).next().unwrap_or_default().to_owned()
    }

    fn git(&self, arguments: &[&str]) -> Result<String> {
        let mut git = Command::new("git");
        for variable in REPOSITORY_VARIABLES {
            git.env_remove(variable);
        }
        git.arg("--git-dir").arg(self.scratch.path()).args(arguments).stdin(Stdio::null());
        let output = git.output().context("cannot run `git`; install it, or push a folder")?;
        if !output.status.success() {
            let complaint = String::from_utf8_lossy(&output.stderr);
            let words = complaint.lines().next().unwrap_or("git failed").split(' ');
            bail!("{}", words.map(without_credentials).collect::<Vec<_>>().join(" "));
        }
        Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }
}

/// A token may stand as the user, as the password or in the query, so all three go.
fn without_credentials(url: &str) -> String {
    let Some((scheme, rest)) = url.split_once("://") else { return url.to_owned() };
    let rest = if scheme.ends_with("file") && rest.starts_with('/') {
        rest
    } else {
        rest.rsplit('@').next().unwrap_or(rest)
    };
    format!("{scheme}://{}", rest.split('?').next().unwrap_or(rest))
}

#[cfg(test)]
mod tests {
    #[test]
    fn credentials_are_dropped() {
        for url in [
            "https://token@example.com/a.git",
            "https://me:p@s/s@example.com/a.git",
            "https://example.com/a.git?private_token=x",
        ] {
            assert_eq!(super::without_credentials(url), "https://example.com/a.git");
        }
    }
}
