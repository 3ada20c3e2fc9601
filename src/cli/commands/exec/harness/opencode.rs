//! OpenCode takes the skills by its configuration, and reports through a plugin of ours.

use anyhow::{Context, Result, anyhow};
use reqwest::Url;
use serde_json::{Map, Value, json};

use super::{Handover, Launch, Offer, first_of, merge};

const PLUGIN: &str = include_str!("opencode-plugin.js");
const CONFIG: &str = "OPENCODE_CONFIG_CONTENT";
const NPM_RETRIES: &str = "npm_config_fetch_retries";

pub fn defeating_option(launch: &Launch) -> Option<&'static str> {
    first_of(launch, &["--pure", "--attach"])
}

pub fn configure(handover: &Handover, offer: &Offer, launch: &mut Launch) -> Result<()> {
    let folder = handover.scratch.join("installed");
    offer.install(handover, &folder)?;

    // Before it loads any plugin, OpenCode fetches a package that ours does not need. Offline, the
    // retries take over a minute. The plugin unsets this again.
    let skips_retries = launch.variable(NPM_RETRIES).is_none();
    if skips_retries {
        launch.set(NPM_RETRIES, "0");
    }
    let plugin = handover.write("plugin.js", PLUGIN)?;
    let plugin = Url::from_file_path(plugin).map_err(|()| anyhow!("TMPDIR is not a whole path"))?;
    let options = json!({
        "skills": handover.skills,
        "installed": offer.installed,
        "unset": Vec::from_iter(skips_retries.then_some(NPM_RETRIES)),
    });
    launch.set("OPENCODE_PURE", "0");

    let readable = [&handover.skills, &folder].map(|it| format!("{}/*", it.display()));
    let mut allowed = all_allowed(offer.installed.iter().map(ToString::to_string));
    if !handover.allow_host_skills {
        // The last rule that fits counts, and this one sorts first.
        allowed["*"] = json!("deny");
        launch.set("OPENCODE_DISABLE_EXTERNAL_SKILLS", "1");
    }
    let mut ours = json!({
        "plugin": [[plugin.as_str(), options]],
        "skills": { "paths": [folder] },
        "permission": { "skill": allowed, "external_directory": all_allowed(readable) },
    });
    if !offer.instructions.is_empty() {
        ours["instructions"] = json!([handover.write("instructions.md", &offer.instructions)?]);
    }
    if offer.needs_mcp {
        ours["mcp"]["skillhold"] = json!({
            "type": "remote",
            "url": handover.mcp_url(),
            "headers": { "Authorization": handover.authorization() },
            "oauth": false,
            "enabled": true,
        });
    }

    let theirs = launch.variable(CONFIG).map_or("{}".into(), |json| json.to_string_lossy());
    let mut config = serde_json::from_str(&theirs).with_context(|| {
        format!("{CONFIG} is not plain JSON; move it to OPENCODE_CONFIG's file")
    })?;
    merge(&mut config, ours);
    launch.set(CONFIG, config.to_string());
    Ok(())
}

fn all_allowed(patterns: impl IntoIterator<Item = String>) -> Value {
    Map::from_iter(patterns.into_iter().map(|pattern| (pattern, json!("allow")))).into()
}
