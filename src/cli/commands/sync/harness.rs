//! Where each harness looks for a person's skills.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::ValueEnum;

use super::folder::SyncedFolder;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Harness {
    Claude,
    Codex,
    Opencode,
}

impl Harness {
    /// By the best sign that any has: it runs this command, its folder has been synced, it has
    /// settings, or it is installed.
    pub fn in_use() -> Self {
        let signs: [fn(Self) -> bool; 4] = [
            |harness| variable(harness.sign_of_running()).is_some(),
            |harness| harness.skills_folder().is_ok_and(|it| SyncedFolder::has_been_synced(&it)),
            |harness| harness.settings_folder().is_ok_and(|folder| folder.is_dir()),
            Self::is_installed,
        ];
        let all = || Self::value_variants().iter().copied();
        signs.into_iter().find_map(|sign| all().find(|it| sign(*it))).unwrap_or(Self::Claude)
    }

    pub fn skills_folder(self) -> Result<PathBuf> {
        let parent = match self {
            Self::Codex => home()?.join(".agents"),
            Self::Claude | Self::Opencode => self.settings_folder()?,
        };
        Ok(parent.join("skills"))
    }

    pub fn settings_folder(self) -> Result<PathBuf> {
        let (moved, usual) = match self {
            Self::Claude => (variable("CLAUDE_CONFIG_DIR"), ".claude"),
            Self::Codex => (variable("CODEX_HOME"), ".codex"),
            Self::Opencode => {
                (variable("XDG_CONFIG_HOME").map(|it| it.join("opencode")), ".config/opencode")
            }
        };
        moved.map_or_else(|| Ok(home()?.join(usual)), Ok)
    }

    /// A variable that it sets for the commands that it runs.
    fn sign_of_running(self) -> &'static str {
        match self {
            Self::Claude => "CLAUDECODE",
            Self::Codex => "CODEX_THREAD_ID",
            Self::Opencode => "OPENCODE",
        }
    }

    fn is_installed(self) -> bool {
        let Some(program) = self.to_possible_value() else { return false };
        let path = env::var_os("PATH").unwrap_or_default();
        env::split_paths(&path).any(|folder| folder.join(program.get_name()).is_file())
    }
}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn home() -> Result<PathBuf> {
    dirs::home_dir().context("you have no home folder; name a DIR")
}
