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
        self.uses(name).next().is_some()
    }

    /// The value of each `--name VALUE`, `--name=VALUE` or `-nVALUE`.
    pub fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        self.uses(name).filter_map(|mut words| words.next())
    }

    /// The same for an option that takes all the words up to the next option.
    pub fn lists(&self, name: &str) -> impl Iterator<Item = &str> {
        self.uses(name).flatten()
    }

    /// The arguments before any `--`.
    fn options(&self) -> &[OsString] {
        self.args.split(|word| word == "--").next().unwrap_or_default()
    }

    /// For each use of an option, the words that may be its values.
    fn uses(&self, name: &str) -> impl Iterator<Item = impl Iterator<Item = &str>> {
        let (options, is_short) = (self.options(), !name.starts_with("--"));
        options.iter().enumerate().filter_map(move |(position, word)| {
            let rest = word.to_str()?.strip_prefix(name)?;
            let attached = match rest.strip_prefix('=') {
                None if rest.is_empty() => None,
                None if !is_short => return None,
                value => Some(value.unwrap_or(rest)),
            };
            let following = options[position + 1..].iter().map_while(move |word| {
                word.to_str().filter(|word| attached.is_none() && !word.starts_with('-'))
            });
            Some(attached.into_iter().chain(following))
        })
    }
}
