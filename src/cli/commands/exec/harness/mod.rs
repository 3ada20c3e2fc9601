//! Hands a worker's skills and prompt to a harness that we know, and turns on its reporting.
//!
//! Each takes them by options, variables and files in the scratch folder, and never by a file of
//! the user's.

mod claude;
mod codex;
mod offer;
mod opencode;

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use offer::Offer;
use reqwest::Method;
use serde_json::{Value, json};

use super::handover::Handover;
use super::job::Job;
use super::launch::Launch;
use crate::base::text;
use crate::cli::output::note;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Harness {
    Claude,
    Codex,
    Opencode,
    None,
}

impl Harness {
    pub fn of(program: &OsStr) -> Self {
        let name = Path::new(program).file_name().and_then(OsStr::to_str).unwrap_or_default();
        // npm installs two of them as `.exe` files, on every system.
        Self::from_str(name.trim_end_matches(".exe"), false).unwrap_or(Self::None)
    }

    /// Refuses a command that would run without its skills, its prompt or its reporting.
    pub fn check(self, launch: &Launch) -> Result<()> {
        let defeating = match self {
            Self::Claude => claude::defeating_option(launch),
            Self::Codex => codex::defeating_option(launch),
            Self::Opencode => opencode::defeating_option(launch),
            Self::None => None,
        };
        if let Some(option) = defeating {
            bail!(
                "with `{option}`, the harness would lack the worker's skills, prompt or reporting; \
                 leave it out, or pass `--harness none` and hand those over yourself"
            );
        }
        Ok(())
    }

    pub async fn hand_over(
        self,
        job: &Job,
        handover: &Handover,
        launch: &mut Launch,
    ) -> Result<()> {
        let configure = match self {
            Self::Claude => claude::configure,
            Self::Codex => codex::configure,
            Self::Opencode => opencode::configure,
            Self::None => return Ok(()),
        };
        ensure!(
            handover.user_only.is_empty(),
            "exec cannot hand over skills that only a user may invoke: {}; leave out \
             --allow-user-invocation",
            text::quote_all(&handover.user_only)
        );
        let denied = &handover.profile.tools.denied;
        if self != Self::Claude && !denied.is_empty() {
            let denied = text::quote_all(denied);
            note(&format!("skillhold: deny these tools in the harness's own settings: {denied}"));
        }
        let offer = Offer::new(handover, |position, folder| {
            self != Self::Codex || codex::would_list(position, folder)
        });
        if offer.needs_mcp {
            check_mcp(job).await?;
        }
        configure(handover, &offer, launch)
    }
}

/// A harness that cannot reach an MCP server goes on without it.
async fn check_mcp(job: &Job) -> Result<()> {
    let list = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/list" });
    let call = job.worker.at(Method::POST, &["mcp"]).json(&list);
    let call = call.header("accept", Some("application/json, text/event-stream"));
    let advice = "some skills are served by MCP, and /mcp does not answer; check any proxy";
    let reply: Value = call.read().await.context(advice)?;
    ensure!(reply["result"]["tools"].is_array(), advice);
    Ok(())
}

/// The first of `options` that the command has.
fn first_of(launch: &Launch, options: &[&'static str]) -> Option<&'static str> {
    options.iter().copied().find(|option| launch.has_option(option))
}

/// Lays `ours` over a user's settings. Lists are joined.
fn merge(theirs: &mut Value, ours: Value) {
    match (theirs, ours) {
        (Value::Object(theirs), Value::Object(ours)) => {
            for (key, value) in ours {
                merge(theirs.entry(key).or_insert(Value::Null), value);
            }
        }
        (Value::Array(theirs), Value::Array(ours)) => theirs.extend(ours),
        (theirs, ours) => *theirs = ours,
    }
}
