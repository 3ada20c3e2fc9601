//! The file of contexts: the servers that a person has logged in to, and their tokens.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::PathBuf;

use anyhow::{Context as _, Result, anyhow};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::files;
use crate::base::{Name, text};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Contexts {
    pub current: Option<String>,
    pub contexts: BTreeMap<String, Context>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Context {
    /// With no `/` at its end.
    pub server: String,
    /// In place of the token's own.
    pub workspace: Option<Name>,
    /// `None` after a logout.
    pub login: Option<Login>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Login {
    pub token: String,
    pub renewal: Option<Renewal>,
}

/// What it takes to get the next access token from an issuer.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Renewal {
    pub issuer: String,
    pub client_id: String,
    pub audience: String,
    pub refresh_token: String,
    /// A little before the access token expires.
    pub due_at: DateTime<Utc>,
}

/// The file, which no other command changes until this is dropped.
pub struct LockedContexts {
    pub saved: Contexts,
    _lock: File,
}

impl Contexts {
    pub fn read() -> Result<Self> {
        let Some(file) = file().ok().filter(|file| file.exists()) else {
            return Ok(Self::default());
        };
        let content = fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
        let content = content.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&content);
        // Only the line is told, since the parser would quote what may be a token.
        serde_json::from_slice(content).map_err(|error| {
            let (file, line) = (file.display(), error.line());
            anyhow!("{file} is damaged at line {line}; mend it, or delete it and log in again")
        })
    }

    pub async fn lock() -> Result<LockedContexts> {
        let folder = config_dir()?;
        let cannot = || format!("cannot write in {}; set SKILLHOLD_CONFIG_DIR", folder.display());
        files::create_private_folder(&folder).with_context(cannot)?;
        let _lock = files::lock(&folder.join("contexts.lock")).await.with_context(cannot)?;
        Ok(LockedContexts { saved: Self::read()?, _lock })
    }

    pub fn named(&mut self, name: &str) -> Result<&mut Context> {
        self.contexts.get_mut(name).with_context(|| {
            format!("there is no context {}; see `skillhold context list`", text::quote(name))
        })
    }

    /// The name of one that is logged in to `server`: the current one, if that is.
    pub fn logged_in_to(&self, server: &str) -> Option<String> {
        let mut names = self.current.iter().chain(self.contexts.keys());
        let fits = |context: &Context| context.server == server && context.login.is_some();
        names.find(|name| self.contexts.get(*name).is_some_and(fits)).cloned()
    }
}

impl LockedContexts {
    pub fn save(&self) -> Result<()> {
        let (file, content) = (file()?, serde_json::to_string_pretty(&self.saved)? + "\n");
        files::replace(&file, content.as_bytes(), 0o600)
            .with_context(|| format!("cannot write {}", file.display()))
    }
}

pub fn config_dir() -> Result<PathBuf> {
    let named = std::env::var_os("SKILLHOLD_CONFIG_DIR").filter(|folder| !folder.is_empty());
    let usual = || Some(dirs::config_dir()?.join("skillhold"));
    named.map(PathBuf::from).or_else(usual).context("you have no home; set SKILLHOLD_CONFIG_DIR")
}

fn file() -> Result<PathBuf> {
    Ok(config_dir()?.join("contexts.json"))
}
