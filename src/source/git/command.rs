//! Runs the user's own `git`, so that their credentials and settings apply.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use rustix::process::{Pid, Signal, kill_process_group};

use super::url::without_credentials;

/// Variables to clear, since a git hook that runs us has them set for its own repository.
const REPOSITORY_VARIABLES: [&str; 5] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR"];
const SUBMODULE_MODE: &[u8] = b"160000 ";

#[derive(Clone, Copy)]
pub struct GitSettings {
    /// For each command.
    pub timeout: Duration,
    /// Whether someone is at a terminal to type a password.
    pub may_prompt: bool,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "git did not finish within {}, and was stopped; check the remote, or raise --git-timeout",
    humantime::format_duration(*.0)
)]
pub struct TimedOut(Duration);

/// Ends git with all that it has started, such as `ssh`.
struct ProcessGroup(Option<Pid>);

impl GitSettings {
    /// Runs git on a bare repository, and returns what it prints.
    pub(super) async fn run(self, git_dir: &Path, arguments: &[&str]) -> Result<Vec<u8>> {
        let mut git = tokio::process::Command::from(git());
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
        let output = tokio::time::timeout(self.timeout, child.wait_with_output()).await;
        let output = output.map_err(|_| TimedOut(self.timeout))??;
        group.0 = None;
        if !output.status.success() {
            bail!("{}", complaint(&String::from_utf8_lossy(&output.stderr)));
        }
        Ok(output.stdout)
    }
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
    let mut git = Command::new("git");
    for variable in REPOSITORY_VARIABLES {
        git.env_remove(variable);
    }
    git.stdin(Stdio::null());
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
    let words = stderr.lines().next().unwrap_or("git failed").split(' ');
    words.map(without_credentials).collect::<Vec<_>>().join(" ")
}
