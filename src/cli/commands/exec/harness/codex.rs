//! Codex finds the skills in a home folder of its own, and reports by OpenTelemetry.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ignore::{DirEntry, WalkBuilder};

use super::{Handover, Launch, Offer, first_of};
use crate::base::text;
use crate::domain::skill::SKILL_MD;

/// The most that Codex lets its list of skills take. It leaves out those that do not fit.
const LISTING_TOKENS: usize = 10_000;
/// So many fit, with the longest names.
const MOST_LISTED: usize = 200;

pub fn defeating_option(launch: &Launch) -> Option<&'static str> {
    // Ours come last, and would silently replace these.
    let is_set = |key: &&str| {
        let mut settings = launch.values("-c").chain(launch.values("--config"));
        settings.any(|setting| setting.split('=').next().map(str::trim) == Some(key))
    };
    first_of(launch, &["--remote", "--cloud"])
        .or_else(|| ["developer_instructions", "skills.config"].into_iter().find(is_set))
}

/// A skill that is a plugin too would get that plugin's name before its own.
pub fn would_list(position: usize, folder: &Path) -> bool {
    let is_plugin = [".claude-plugin", ".codex-plugin"].iter().any(|it| folder.join(it).exists());
    position < MOST_LISTED && !is_plugin
}

pub fn configure(handover: &Handover, offer: &Offer, launch: &mut Launch) -> Result<()> {
    let real_home = launch.variable("HOME").map(PathBuf::from);
    let home = handover.scratch.join("home");
    offer.install(handover, &home.join(".agents/skills"))?;
    launch.set("HOME", &home);
    let mut settings = Vec::new();
    if let Some(real_home) = &real_home {
        mirror(real_home, &home, handover.allow_host_skills).context("cannot link to $HOME")?;
        // Its sign-in may be in a keyring, under this path.
        if launch.variable("CODEX_HOME").is_none() && real_home.join(".codex").is_dir() {
            launch.set("CODEX_HOME", real_home.join(".codex"));
        }
        settings.push(("shell_environment_policy.set.HOME", quoted(real_home.to_string_lossy())));
    }

    let switch = |file: PathBuf, is_on| {
        format!("{{path={},enabled={is_on}}}", quoted(file.to_string_lossy()))
    };
    let ours = offer.installed.iter().map(|name| handover.skills.join(&**name).join(SKILL_MD));
    let mut switches: Vec<_> = ours.map(|file| switch(file, true)).collect();
    // Codex would take a `SKILL.md` deeper in a skill's folder for one more skill.
    let nested = skill_files(&handover.skills).filter(|file| file.depth() > 2);
    switches.extend(nested.map(|file| switch(file.into_path(), false)));
    if !handover.allow_host_skills {
        switches.extend(host_skills(launch).map(|file| switch(file, false)));
        settings.push(("skills.bundled.enabled", "false".to_owned()));
    }
    let endpoint = quoted(handover.logs_url());
    settings.extend([
        ("skills.config", format!("[{}]", switches.join(","))),
        ("skills.include_instructions", "true".to_owned()),
        ("skills.max_context_tokens", LISTING_TOKENS.to_string()),
        ("features.omit_skill_descriptions", "false".to_owned()),
        ("otel.exporter", format!("{{otlp-http={{endpoint={endpoint},protocol=\"binary\"}}}}")),
        ("otel.log_user_prompt", "false".to_owned()),
    ]);
    // In a variable, since anyone on the machine can read a command's arguments.
    let header = format!("Authorization={}", handover.authorization());
    launch.set("OTEL_EXPORTER_OTLP_LOGS_HEADERS", header);

    if offer.needs_mcp {
        let server = format!(
            "{{url={},bearer_token_env_var=\"SKILLHOLD_TOKEN\",required=true,enabled=true,\
             omit_tools_from=[\"deferred\"]}}",
            quoted(handover.mcp_url())
        );
        settings.push(("mcp_servers.skillhold", server));
    }
    if !offer.instructions.is_empty() {
        settings.push(("developer_instructions", quoted(&offer.instructions)));
    }
    for (key, value) in settings {
        launch.add_option("--config", format!("{key}={value}"));
    }
    Ok(())
}

/// No setting gives Codex one more folder of skills, so it gets another home. That has a link to
/// everything in the real one, but for the skills.
fn mirror(real: &Path, home: &Path, with_skills: bool) -> std::io::Result<()> {
    let skills = with_skills.then_some(".agents/skills");
    for folder in ["", ".agents"].into_iter().chain(skills) {
        for entry in fs::read_dir(real.join(folder)).into_iter().flatten().flatten() {
            let link = home.join(folder).join(entry.file_name());
            if !link.exists() {
                symlink(entry.path(), link)?;
            }
        }
    }
    Ok(())
}

/// Each `SKILL.md` where Codex looks for skills. It has a switch for each, and none for all.
fn host_skills(launch: &Launch) -> impl Iterator<Item = PathBuf> + use<> {
    let project = launch.values("--cd").chain(launch.values("-C")).last().unwrap_or(".");
    let project = Path::new(project).canonicalize().unwrap_or_default();
    let in_project = project.ancestors().flat_map(|up| [up.join(".agents"), up.join(".codex")]);
    let mut roots: Vec<_> = in_project.collect();
    roots.extend(launch.variable("CODEX_HOME").map(PathBuf::from));
    roots.push("/etc/codex".into());
    roots.sort();
    roots.dedup();
    roots.into_iter().flat_map(|root| skill_files(&root.join("skills"))).map(DirEntry::into_path)
}

/// It goes as deep as Codex does.
fn skill_files(root: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    let mut walk = WalkBuilder::new(root);
    let walk = walk.standard_filters(false).hidden(true).follow_links(true).max_depth(Some(7));
    walk.build().flatten().filter(|entry| entry.file_name() == SKILL_MD)
}

/// As a string of TOML, which escapes all that JSON does, and one character more.
fn quoted(value: impl AsRef<str>) -> String {
    text::json(&value.as_ref()).replace('\u{7f}', "\\u007f")
}
