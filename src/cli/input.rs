//! Reads what users write: times, and YAML, in which it points at the line of each mistake.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use chrono::{DateTime, TimeDelta, Utc};
use serde::de::DeserializeOwned;

use super::output::{note, or_blank};
use crate::base::{time, yaml};
use crate::client::Refusal;
use crate::domain::experiment::parse_share;
use crate::domain::skill::Encoding;

pub struct YamlFile {
    name: String,
    text: String,
}

impl YamlFile {
    /// `-` stands for standard input. JSON is YAML too.
    pub fn read(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        let read = match path.to_str() {
            Some("-") => std::io::stdin().read_to_end(&mut bytes),
            _ => std::fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes)),
        };
        read.with_context(|| format!("cannot read {}", path.display()))?;
        let (name, encoding) = (path.display().to_string(), Encoding::detect(&bytes));
        if encoding.is_legacy() {
            let label = encoding.label();
            note(&format!(
                "{name} is not UTF-8, and was read as {label}, which is a guess. Save it as UTF-8."
            ));
        }
        Ok(Self { name, text: encoding.decode(&bytes).into_owned() })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        let parsed = yaml::parse_pasted::<Option<T>>(&self.text);
        let parsed = parsed.map_err(|error| {
            anyhow!(
                "{}{}: {}",
                self.name,
                or_blank(error.line.map(|line| format!(":{line}"))),
                error.message
            )
        })?;
        parsed.with_context(|| {
            format!("{} is empty; write `{{}}` if that is what you mean", self.name)
        })
    }

    /// Turns the fields that a refusal names into lines of this file.
    pub fn locate(&self, mut error: anyhow::Error) -> anyhow::Error {
        let Some(Refusal(problem)) = error.downcast_mut() else { return error };
        for cause in &mut problem.errors {
            let Some((field, line)) = cause
                .path
                .as_ref()
                .and_then(|field| Some((field, yaml::line_of(&self.text, field)?)))
            else {
                continue;
            };
            problem.detail =
                problem.detail.replace(&format!(" {field}: "), &format!(" {}:{line}: ", self.name));
            (cause.path, cause.line) = (Some(self.name.clone()), Some(line));
        }
        error
    }
}

/// A time such as `90d`. It needs its unit, so that days are never taken for seconds.
pub fn seconds(text: &str) -> Result<u32> {
    let seconds =
        humantime::parse_duration(text).ok().and_then(|time| time.as_secs().try_into().ok());
    seconds
        .filter(|seconds| *seconds > 0)
        .context("give a time from `1s` to `100years` with its unit, as in `30s`, `12h` or `90d`")
}

pub fn share(text: &str) -> Result<f64> {
    parse_share(text).context("give a share from `1%` to `99%`, or from 0.01 to 0.99")
}

/// A time, the start of a day in UTC, or so long ago, as in `7d`.
pub fn moment(text: &str) -> Result<DateTime<Utc>> {
    let ago = || Some(Utc::now() - TimeDelta::seconds(seconds(text).ok()?.into()));
    let advice = || format!("give how long ago, as in `7d`; or {}", time::ADVICE);
    time::parse(text).or_else(ago).with_context(advice)
}
