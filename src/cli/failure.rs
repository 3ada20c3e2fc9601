//! Tells why a command failed.

use std::process::ExitCode;

use serde_json::{Value, json};

use super::effect;
use super::output::{Reported, json, note, summed_diagnostics};
use crate::client::Refusal;

/// The command ends with another program's exit status, and has nothing to add.
#[derive(Debug, thiserror::Error)]
#[error("exit status {0}")]
pub struct Exit(pub u8);

pub fn fail(error: &anyhow::Error, wants_json: bool) -> ExitCode {
    if let Some(Exit(code)) = error.downcast_ref() {
        return ExitCode::from(*code);
    }
    if !error.is::<Reported>() {
        if wants_json {
            let _ = json(&as_json(error));
        }
        note(&format!("error: {}", describe(error)));
    }
    ExitCode::FAILURE
}

/// It always has `code` and `detail`.
pub fn as_json(error: &anyhow::Error) -> Value {
    match error.downcast_ref() {
        Some(Refusal(problem)) => json!(problem),
        None => json!({ "code": "command_failed", "detail": format!("{error:#}") }),
    }
}

pub fn describe(error: &anyhow::Error) -> String {
    let Some(Refusal(problem)) = error.downcast_ref() else { return format!("{error:#}") };
    // The detail repeats the first cause for callers that show nothing else.
    let first = problem.errors.first().map_or("", |first| &first.message);
    let is_alone = problem.errors.len() == 1 && problem.detail.contains(first);
    let causes = if is_alone { String::new() } else { summed_diagnostics(&problem.errors) };
    let total = problem.affected_agent_count.unwrap_or_default();
    let affected = effect::affected(&problem.affected_agents, total);
    format!("{} [{}]\n{causes}{affected}", problem.detail, problem.code)
}
