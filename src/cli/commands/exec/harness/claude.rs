//! Claude Code takes the skills as a plugin, and reports by OpenTelemetry.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};

use super::{Handover, Launch, Offer, first_of, merge};
use crate::domain::pack::OWN_PREFIX;

pub fn defeating_option(launch: &Launch) -> Option<&'static str> {
    let tools = |option| launch.lists(option).flat_map(|list| list.split([',', ' ']));
    let keeps_skills = tools("--tools").any(|tool| matches!(tool, "Skill" | "default"));
    let denials = ["--disallowedTools", "--disallowed-tools"];
    let options = [
        "--bare",
        "--safe-mode",
        "--disable-slash-commands",
        "--agent",
        "--bg",
        "--background",
        "--cloud",
        "--append-system-prompt-file",
        "--managed-settings",
    ];
    first_of(launch, &options)
        .or_else(|| first_of(launch, &["--tools"]).filter(|_| !keeps_skills))
        .or_else(|| denials.into_iter().find(|option| tools(option).any(denies_skills)))
}

/// Whether a rule that denies this would keep some of the worker's skills from it.
fn denies_skills(rule: &str) -> bool {
    matches!(rule, "*" | "Skill" | "Skill(*)")
        || ["Skill(skillhold:", "mcp__skillhold"].iter().any(|start| rule.starts_with(start))
}

/// A denial in any of its settings wins over what ours allow.
fn check_denials(launch: &Launch, ours: &Value) -> Result<()> {
    let home = launch.variable("HOME").map(|home| Path::new(home).join(".claude"));
    let home = launch.variable("CLAUDE_CONFIG_DIR").map(PathBuf::from).or(home);
    let files = [
        ("user", home.unwrap_or_default().join("settings.json")),
        ("project", ".claude/settings.json".into()),
        ("local", ".claude/settings.local.json".into()),
    ];
    let sources = launch.values("--setting-sources").last();
    let read = files.into_iter().filter(|(source, _)| sources.is_none_or(|it| it.contains(source)));
    // Claude Code passes over a file that it cannot read, too.
    let read = read.filter_map(|(_, file)| {
        Some((file.display().to_string(), serde_json::from_slice(&fs::read(file).ok()?).ok()?))
    });
    for (place, settings) in read.chain([("the agent or `--settings`".to_owned(), ours.clone())]) {
        let rules = settings["permissions"]["deny"].as_array().into_iter().flatten();
        if let Some(rule) = rules.filter_map(Value::as_str).find(|rule| denies_skills(rule)) {
            bail!("{place} denies `{rule}`, so the worker would lack its skills; remove that rule");
        }
    }
    Ok(())
}

pub fn configure(handover: &Handover, offer: &Offer, launch: &mut Launch) -> Result<()> {
    let plugin = handover.scratch.join("plugin");
    offer.install(handover, &plugin.join("skills"))?;
    handover
        .write("plugin/.claude-plugin/plugin.json", &json!({ "name": OWN_PREFIX }).to_string())?;
    launch.add_option("--plugin-dir", plugin);

    if offer.needs_mcp {
        let server = json!({
            "type": "http",
            "url": handover.mcp_url(),
            "headers": { "Authorization": handover.authorization() },
            "alwaysLoad": true,
        });
        let servers = json!({ "mcpServers": { "skillhold": server } });
        launch.add_option("--mcp-config", handover.write("mcp.json", &servers.to_string())?);
    }
    if !offer.instructions.is_empty() {
        let file = handover.write("instructions.md", &offer.instructions)?;
        launch.add_option("--append-system-prompt-file", file);
    }
    if !handover.allow_host_skills {
        // Only a policy can do this and leave the user's other settings in force.
        let policy = json!({ "strictPluginOnlyCustomization": ["skills"] });
        launch.add_option("--managed-settings", policy.to_string());
    }

    let variables = variables(handover);
    for (name, value) in &variables {
        launch.set(name, value);
    }
    // The variables are here too, since those in a user's settings win over the environment.
    let mut settings = given_settings(launch)?;
    let allowed = [
        format!("Skill({OWN_PREFIX}:*)"),
        format!("Read(/{}/skills/**)", handover.scratch.display()),
        format!("Read(/{}/plugin/**)", handover.scratch.display()),
        "mcp__skillhold".to_owned(),
    ];
    let ours = json!({
        "env": BTreeMap::from_iter(variables),
        "permissions": { "allow": allowed, "deny": handover.profile.tools.denied },
    });
    merge(&mut settings, ours);
    if !handover.allow_host_skills {
        // It is built in, but does not count as bundled.
        merge(&mut settings, json!({ "skillOverrides": { "plugin-authoring": "off" } }));
    }
    check_denials(launch, &settings)?;
    launch.add_option("--settings", handover.write("settings.json", &settings.to_string())?);
    Ok(())
}

fn variables(handover: &Handover) -> Vec<(&'static str, String)> {
    let fixed = [
        ("CLAUDE_CODE_ENABLE_TELEMETRY", "1"),
        ("OTEL_LOGS_EXPORTER", "otlp"),
        ("OTEL_EXPORTER_OTLP_LOGS_PROTOCOL", "http/protobuf"),
        ("OTEL_LOG_USER_PROMPTS", "0"),
        // Skills have no names without these details, which no other collector should get from us.
        ("OTEL_LOG_TOOL_DETAILS", "1"),
        ("OTEL_TRACES_EXPORTER", "none"),
        // As `--bare` and `--safe-mode` do, these would drop the plugin's skills.
        ("CLAUDE_CODE_SIMPLE", "0"),
        ("CLAUDE_CODE_SAFE_MODE", "0"),
    ];
    let mut variables = Vec::from(fixed.map(|(name, value)| (name, value.to_owned())));
    variables.extend([
        ("OTEL_EXPORTER_OTLP_LOGS_ENDPOINT", handover.logs_url()),
        ("OTEL_EXPORTER_OTLP_LOGS_HEADERS", format!("Authorization={}", handover.authorization())),
    ]);
    if !handover.allow_host_skills {
        variables.push(("CLAUDE_CODE_DISABLE_BUNDLED_SKILLS", "1".to_owned()));
    }
    variables
}

/// Only the last `--settings` counts, so ours must hold the command's own.
fn given_settings(launch: &Launch) -> Result<Value> {
    let json = match launch.values("--settings").last() {
        None => return Ok(json!({})),
        Some(json) if json.trim_start().starts_with('{') => json.to_owned(),
        Some(file) => fs::read_to_string(file).with_context(|| format!("cannot read {file}"))?,
    };
    serde_json::from_str(json.trim_start_matches('\u{feff}'))
        .context("the command's `--settings` are not JSON; correct them")
}
