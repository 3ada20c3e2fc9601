//! OpenCode takes the skills by its configuration, and reports through a plugin of ours.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow};
use reqwest::Url;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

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
        "links": folder,
        "installed": offer.installed,
        "allowHostSkills": handover.allow_host_skills,
        "unset": Vec::from_iter(skips_retries.then_some(NPM_RETRIES)),
    });
    launch.set("OPENCODE_PURE", "0");

    if !handover.allow_host_skills {
        launch.set("OPENCODE_DISABLE_EXTERNAL_SKILLS", "1");
    }
    let mut ours =
        json!({ "plugin": [[plugin.as_str(), options]], "skills": { "paths": [folder] } });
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
    let config = added_to(&theirs, ours).with_context(|| {
        format!("{CONFIG} is not plain JSON; move it to OPENCODE_CONFIG's file")
    })?;
    launch.set(CONFIG, config);
    Ok(())
}

/// The sections that we add nothing to stay as they are written. In `permission`, order matters.
fn added_to(theirs: &str, ours: Value) -> serde_json::Result<String> {
    let mut config: BTreeMap<String, Box<RawValue>> = serde_json::from_str(theirs)?;
    for (name, ours) in ours.as_object().into_iter().flatten() {
        let mut section = serde_json::from_str(config.get(name).map_or("null", |it| it.get()))?;
        merge(&mut section, ours.clone());
        config.insert(name.clone(), to_raw_value(&section)?);
    }
    serde_json::to_string(&config)
}
