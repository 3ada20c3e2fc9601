//! Runs the user's own `git`, so that their credentials and settings apply.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use rustix::process::{Pid, Signal, kill_process_group};
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::process::Child;

use super::url::without_credentials;
use crate::base::ByteSize;

/// Variables to clear, since a git hook that runs us has them set for its own repository.
const REPOSITORY_VARIABLES: [&str; 8] = [
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_COMMON_DIR",
    "GIT_DIR",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_QUARANTINE_PATH",
    "GIT_SHALLOW_FILE",
    "GIT_WORK_TREE",
];
const SUBMODULE_MODE: &[u8] = b"160000 ";
/// One pack is quicker to measure than many objects, and upkeep would outlive the command.
const CONFINEMENT: [&str; 5] = [
    "http.followRedirects=false",
    "fetch.unpackLimit=1",
    "pack.threads=2",
    "gc.auto=0",
    "maintenance.auto=false",
];
const SIZE_POLL: Duration = Duration::from_millis(100);
const LARGEST_MEMORY: u64 = 1 << 30;
const LARGEST_OUTPUT: u64 = 64 << 20;

#[derive(Clone, Copy)]
pub struct GitSettings {
    /// For each command.
    pub timeout: Duration,
    /// Whether someone is at a terminal to type a password.
    pub may_prompt: bool,
    /// For the server, which fetches what its users name: the most that the repository may take on
    /// disk. Git then also follows no redirect, and speaks no protocol of a helper's.
    pub confined_to: Option<ByteSize>,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "git did not finish within {}, and was stopped; check the remote, or raise --git-timeout",
    humantime::format_duration(*.0)
)]
pub struct TimedOut(Duration);

#[derive(Debug, thiserror::Error)]
#[error("the repository is over the limit (--max-upload), so git was stopped")]
pub struct TooLarge;

/// Ends git with all that it has started, such as `ssh`.
struct ProcessGroup(Option<Pid>);

impl GitSettings {
    /// Runs git on a bare repository, and returns what it prints.
    pub(super) async fn run(self, git_dir: &Path, arguments: &[&str]) -> Result<Vec<u8>> {
        let mut git =
            tokio::process::Command::from(self.confined_to.map_or_else(git, confined_git));
        git.arg("--git-dir").arg(git_dir).args(arguments);
        git.stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
        if !self.may_prompt {
            // A group of its own could not read the terminal, and so only fits where none is read.
            git.process_group(0).env("GIT_TERMINAL_PROMPT", "0").env("GCM_INTERACTIVE", "never");
            if std::env::var_os("SSH_ASKPASS").is_none() {
                git.env("SSH_ASKPASS", "false").env("SSH_ASKPASS_REQUIRE", "force");
            }
        }
        let child = git.spawn().context("cannot run `git`; install it, or push a folder")?;
        let leader = child.id().and_then(|id| Pid::from_raw(id.try_into().ok()?));
        let mut group = ProcessGroup(leader.filter(|_| !self.may_prompt));
        let output = tokio::time::timeout(self.timeout, self.finish(child, git_dir)).await;
        let output = output.map_err(|_| TimedOut(self.timeout))??;
        group.0 = None;
        if !output.status.success() {
            self.check_size(git_dir).await?;
            bail!("{}", complaint(&String::from_utf8_lossy(&output.stderr)));
        }
        Ok(output.stdout)
    }

    async fn finish(self, mut child: Child, git_dir: &Path) -> Result<Output> {
        let (stdout, stderr) = (child.stdout.take(), child.stderr.take());
        let output = async {
            let (stdout, stderr) = tokio::try_join!(read_all(stdout), read_all(stderr))?;
            Ok(Output { status: child.wait().await?, stdout, stderr })
        };
        let outgrown = async {
            loop {
                tokio::time::sleep(SIZE_POLL).await;
                self.check_size(git_dir).await?;
            }
        };
        tokio::select! {
            output = output => output,
            failure = outgrown => failure,
        }
    }

    async fn check_size(self, git_dir: &Path) -> Result<()> {
        let Some(ByteSize(room)) = self.confined_to else { return Ok(()) };
        let git_dir = git_dir.to_owned();
        let size = tokio::task::spawn_blocking(move || size_of_folder(&git_dir)).await?;
        if size > room { Err(TooLarge.into()) } else { Ok(()) }
    }
}

async fn read_all(pipe: Option<impl AsyncRead + Unpin>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    pipe.context("git has no pipe")?.take(LARGEST_OUTPUT).read_to_end(&mut bytes).await?;
    ensure!((bytes.len() as u64) < LARGEST_OUTPUT, "git lists more than the limit of 64 MiB");
    Ok(bytes)
}

fn size_of_folder(folder: &Path) -> u64 {
    let files = ignore::WalkBuilder::new(folder).standard_filters(false).build().flatten();
    files.filter_map(|file| file.metadata().ok()).map(|metadata| metadata.len()).sum()
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        if let Some(leader) = self.0 {
            let _ = kill_process_group(leader, Signal::KILL);
        }
    }
}

/// What `git ls-files -z` prints in a checkout. It is nothing where git is missing, or refuses the
/// repository.
pub fn ls_files(folder: &Path, options: &[&str]) -> Vec<u8> {
    let mut git = git();
    // The repository's own settings could name any program as its monitor.
    git.args(["-c", "core.fsmonitor=false", "ls-files", "-z"]).args(options).current_dir(folder);
    git.output().map(|output| output.stdout).unwrap_or_default()
}

fn git() -> Command {
    detached(Command::new("git"))
}

/// The system's own limits also bound git's memory, and hold if the server is killed meanwhile.
fn confined_git(ByteSize(room): ByteSize) -> Command {
    let (blocks, memory) = (room / 512 + 1, LARGEST_MEMORY >> 10);
    let limits = format!("{{ ulimit -f {blocks}; ulimit -d {memory}; }} 2>/dev/null");
    let mut git = detached(Command::new("sh"));
    git.args(["-c", &format!("{limits}; exec git \"$@\""), "git"]);
    git.args(CONFINEMENT.iter().flat_map(|setting| ["-c", setting]));
    git.env("GIT_ALLOW_PROTOCOL", "https:http:ssh:file");
    git
}

/// Cuts git off from our own input, from any repository that we are run in, and from the user's
/// language, since some of its messages are matched.
fn detached(mut git: Command) -> Command {
    for variable in REPOSITORY_VARIABLES {
        git.env_remove(variable);
    }
    git.stdin(Stdio::null()).env("LANGUAGE", "en");
    git
}

/// Each path that `ls-files --stage -z` or `ls-tree -z` lists, and whether it is a submodule.
pub fn listed_paths(output: &[u8]) -> impl Iterator<Item = (&Path, bool)> {
    output.split(|&byte| byte == 0).filter_map(|line| {
        let path = &line[line.iter().position(|&byte| byte == b'\t')? + 1..];
        Some((Path::new(OsStr::from_bytes(path)), line.starts_with(SUBMODULE_MODE)))
    })
}

fn complaint(stderr: &str) -> String {
    if stderr.contains("terminal prompts disabled") {
        return "the remote asks for a password, and nobody is there to type it; give git a \
                credential helper or a key"
            .to_owned();
    }
    if stderr.contains("The requested URL returned error: 30") {
        return "the remote redirects, and no redirect is followed; give the URL that it leads \
                to, which on GitLab ends in `.git`"
            .to_owned();
    }
    // ssh gives its reason on the line before git's own, and a banner may come before both.
    let lines = Vec::from_iter(stderr.lines());
    let last = lines.iter().position(|line| line.starts_with("fatal:")).unwrap_or(0);
    let lines = lines.get(last.saturating_sub(1)..=last).unwrap_or(&["git failed"]);
    let words = lines.iter().flat_map(|line| line.split(' '));
    words.map(without_credentials).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_complaint_has_the_cause_and_no_banner() {
        for (stderr, expected) in [
            ("", "git failed"),
            ("error: one\nhint: two\n", "error: one"),
            ("fatal: no https://me:secret@host/a\nfatal: two\n", "fatal: no https://host/a"),
            ("Welcome!\nPermission denied.\nfatal: No.\nAdvice.", "Permission denied. fatal: No."),
        ] {
            assert_eq!(complaint(stderr), expected);
        }
    }
}
