//! Answers Claude Code's hooks. A failure here is told, and never holds up the person's work.

use std::io::Read;

use anyhow::{Context, Result};
use chrono::Utc;
use serde::Deserialize;
use serde_json::{Value, json};

use super::harness::Harness;
use super::loads::{self, Load};
use super::receipt::Written;
use super::summary::Summary;
use super::update::Update;
use crate::base::{Digest, Name};
use crate::cli::connection::Connection;
use crate::cli::output;
use crate::client::{address_of, is_transient};
use crate::domain::delegation::Invoker;

/// In bytes. An event holds the prompt, or the tool's result.
const LARGEST_EVENT: u64 = 64 << 20;

#[derive(Deserialize)]
#[serde(tag = "hook_event_name")]
enum Event {
    SessionStart,
    /// The model has loaded a skill.
    PostToolUse {
        tool_use_id: String,
        tool_input: SkillInput,
    },
    /// The person has typed `/name`.
    UserPromptExpansion {
        command_name: String,
        command_source: Option<String>,
    },
}

#[derive(Deserialize)]
struct SkillInput {
    skill: String,
}

pub async fn answer(
    connection: &Connection,
    update: &Update<'_>,
    is_in_project: bool,
) -> Result<()> {
    // A worker of `exec` has its own skills and its own record.
    if std::env::var_os("SKILLHOLD_DELEGATION").is_some() {
        return Ok(());
    }
    let reply = handle(connection, update, is_in_project).await;
    let reply = reply.unwrap_or_else(|error| json!({ "systemMessage": explain(&error) }));
    // Anything but JSON would be shown to the model.
    output::json(&reply)
}

async fn handle(
    connection: &Connection,
    update: &Update<'_>,
    is_in_project: bool,
) -> Result<Value> {
    let connection = &connection.for_hook()?;
    let input = std::io::BufReader::new(std::io::stdin().take(LARGEST_EVENT));
    let event = serde_json::from_reader(input).context("cannot read the hook's event")?;
    let (name, id, invoker) = match event {
        Event::SessionStart => return sync(connection, update).await,
        Event::PostToolUse { tool_use_id, tool_input } => {
            (tool_input.skill, tool_use_id, Invoker::Model)
        }
        // A skill of that name from another folder is not ours.
        Event::UserPromptExpansion { command_source: Some(source), .. }
            if (source == "userSettings") == is_in_project =>
        {
            return Ok(json!({}));
        }
        Event::UserPromptExpansion { command_name, .. } => {
            (command_name, uuid::Uuid::now_v7().to_string(), Invoker::User)
        }
    };

    let Ok(skill) = name.trim().trim_start_matches('/').parse::<Name>() else {
        return Ok(json!({}));
    };
    let receipt = update.folder.read_receipt()?;
    // A first prompt is expanded from the skills as they were before the sync.
    if invoker == Invoker::User && receipt.withdrawn.contains(&skill) && !update.folder.has(&skill)
    {
        let reason = format!("Skillhold: the skill {skill} has been revoked.");
        return Ok(json!({ "decision": "block", "reason": reason }));
    }
    // A person's own skill wins over a project's.
    let is_hidden = is_in_project && Harness::Claude.skills_folder()?.join(&*skill).exists();
    let server = address_of(&connection.url()?);
    // Nothing is sent, or kept, of a skill that the receipt does not have.
    let written = receipt.skills.get(&skill).filter(|_| !is_hidden && receipt.server == server);
    if let Some(&Written { delegation, .. }) = written {
        let load = Load { id: Digest::of(id), skill, delegation, invoker, at: Utc::now() };
        loads::report(connection, &server, load).await?;
    }
    Ok(json!({}))
}

async fn sync(connection: &Connection, update: &Update<'_>) -> Result<Value> {
    let (session, mut summary) = (&connection.open().await?, Summary::default());
    let outcome = update.apply(session, &mut summary).await;
    let mut lines = Vec::from_iter(summary.warnings().iter().map(|it| format!("Skillhold: {it}")));
    match outcome {
        Ok(()) => {
            lines.extend(summary.has_changes().then(|| summary.describe()));
            loads::send_kept(session).await;
        }
        Err(error) => lines.push(explain(&error)),
    }
    // Claude Code has read its skills by now.
    let mut reply = json!({
        "hookSpecificOutput": { "hookEventName": "SessionStart", "reloadSkills": true },
    });
    if !lines.is_empty() {
        reply["systemMessage"] = lines.join("\n").into();
    }
    Ok(reply)
}

fn explain(error: &anyhow::Error) -> String {
    match is_transient(error) {
        true => "Skillhold cannot be reached, so your skills stay as they are.".to_owned(),
        false => format!("Skillhold's hook failed: {error:#}"),
    }
}
