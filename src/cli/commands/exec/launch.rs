//! The command that `exec` runs, with its arguments and its environment.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};

use anyhow::{Context, Result};

pub struct Launch {
    pub program: OsString,
    pub args: Vec<OsString>,
    pub env: BTreeMap<OsString, OsString>,
}

impl Launch {
    /// With our own environment, less what may hold more power than the worker's token.
    pub fn new(command: Vec<OsString>) -> Result<Self> {
        let is_ours = |name: &OsString| {
            name == "DATABASE_URL" || name.as_encoded_bytes().starts_with(b"SKILLHOLD_")
        };
        let env = std::env::vars_os().filter(|(name, _)| !is_ours(name)).collect();
        let mut words = command.into_iter();
        let program = words.next().context("give the command to run after `--`")?;
        Ok(Self { program, args: words.collect(), env })
    }

    /// An empty variable counts as none.
    pub fn variable(&self, name: &str) -> Option<&OsStr> {
        self.env.get(OsStr::new(name)).map(OsString::as_os_str).filter(|value| !value.is_empty())
    }

    pub fn set(&mut self, name: &str, value: impl Into<OsString>) {
        self.env.insert(name.into(), value.into());
    }

    /// Adds it after the other options, so that a wrapper such as `npx` passes it on.
    pub fn add_option(&mut self, name: &str, value: impl AsRef<OsStr>) {
        let mut option = OsString::from(format!("{name}="));
        option.push(value);
        self.args.insert(self.options().len(), option);
    }

    pub fn has_option(&self, name: &str) -> bool {
        self.position_of(name).is_some()
    }

    /// The value of `--name VALUE` or of `--name=VALUE`.
    pub fn option(&self, name: &str) -> Option<&str> {
        let position = self.position_of(name)?;
        match self.args[position].to_str()?.split_once('=') {
            Some((_, value)) => Some(value),
            None => self.options().get(position + 1)?.to_str(),
        }
    }

    /// The arguments before any `--`.
    pub fn options(&self) -> &[OsString] {
        self.args.split(|word| word == "--").next().unwrap_or_default()
    }

    /// The last one counts, if there are several.
    fn position_of(&self, name: &str) -> Option<usize> {
        self.options().iter().rposition(|word| {
            word.as_encoded_bytes().split(|byte| *byte == b'=').next() == Some(name.as_bytes())
        })
    }
}
