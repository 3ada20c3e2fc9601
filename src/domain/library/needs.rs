//! Warns of what a worker's skills need and the worker lacks.

use std::collections::BTreeMap;

use super::{Located, Resolution, Verdict};
use crate::base::{Diagnostic, DiagnosticCode, Name, text};
use crate::domain::pack::Entry;

impl Resolution<'_> {
    /// At most one warning of each code for each skill.
    pub fn unmet_needs(&self) -> Vec<Diagnostic> {
        let verdicts =
            self.left_out.iter().map(|left| (left.name.as_str(), left.verdict)).collect();
        let mut warnings = self.shortfalls.clone();
        for granted in &self.skills {
            let Entry { name, analysis, .. } = granted.skill.entry;
            let mut warn =
                |code, message| warnings.push(Diagnostic::new(code, message).skill(name));
            let needs = &analysis.requires;
            if let Some(message) = self.missing_skills(granted.skill, &verdicts) {
                warn(DiagnosticCode::SkillRequirementMissing, message);
            }
            let is_denied =
                |tool: &&String| self.tools.denied.iter().any(|rule| denies(rule, tool));
            if let Some(tools) = listed(needs.tools.iter().filter(is_denied)) {
                let message = format!(
                    "`{name}` uses {tools}, which is denied. Allow that, or drop the grant."
                );
                warn(DiagnosticCode::SkillToolDenied, message);
            }
            if let Some(files) = listed(analysis.missing_files()) {
                let message = format!(
                    "`{name}` needs {files}, which the worker will not have. Put that in the \
                     skill's folder, or push a whole checkout with `gather`."
                );
                warn(DiagnosticCode::SkillIncomplete, message);
            }
            let is_granted =
                |server: &str| self.mcp_servers.iter().any(|s| is_server(&s.id, server));
            let servers = listed(needs.mcp_servers.iter().filter(|server| !is_granted(server)));
            if let Some(servers) = servers {
                let message = format!(
                    "`{name}` needs the MCP server {servers}, which the worker lacks. Add that to \
                     the agent's `mcpServers`."
                );
                warn(DiagnosticCode::SkillMcpServerMissing, message);
            }
        }
        warnings
    }

    /// The warning's text, if a skill needs others that the worker lacks. `verdicts` say why names
    /// were left out.
    fn missing_skills(
        &self,
        needer: Located,
        verdicts: &BTreeMap<&str, Verdict>,
    ) -> Option<String> {
        let Entry { name, analysis, .. } = needer.entry;
        let lacking = analysis.requires.skills.iter().filter_map(|needed| {
            let position = self.skills.binary_search_by_key(&needed, |held| &held.skill.entry.name);
            let reason = match position.map(|position| self.skills[position].skill) {
                // A skill from another pack or version stands in by a curator's choice.
                Ok(held) if !std::ptr::eq(held.pack, needer.pack) => return None,
                Ok(held) if held.version != needer.version => return None,
                Ok(held) if analysis.means(needed, &held.entry.revision) => return None,
                Ok(_) => Some("the worker has another skill of that name"),
                Err(_) => verdicts.get(needed.as_str()).map(|verdict| match verdict {
                    Verdict::Revoked => "it is revoked",
                    Verdict::Contested => "its name is contested",
                    Verdict::Removed => "a `skillsRemove` names it",
                    Verdict::Excepted => "an `except` names it",
                }),
            };
            Some((needed, reason))
        });
        let lacking: Vec<_> = lacking.collect();
        let skills = listed(lacking.iter().map(|(needed, _)| needed))?;
        let reasons = lacking.iter().filter_map(|(needed, reason)| Some((needed, (*reason)?)));
        let reasons = reasons.take(3).map(|(needed, why)| format!(" As for `{needed}`, {why}."));
        let mut message = format!("`{name}` calls for {skills}, which the worker lacks.");
        message.extend(reasons);
        if lacking.iter().any(|(_, reason)| reason.is_none()) {
            message += " `withRequired` on its grant gives what the library has.";
        }
        Some(message)
    }

    /// For each optional MCP server, the skills that need it. A host may lack such a server.
    pub fn needed_optional_servers(&self) -> BTreeMap<String, Vec<Name>> {
        let optional = self.mcp_servers.iter().filter(|server| !server.required);
        let needers = optional.map(|server| {
            let needs_it = |entry: &&Entry| {
                entry.analysis.requires.mcp_servers.iter().any(|one| is_server(&server.id, one))
            };
            let names = self.entries().filter(needs_it).map(|entry| entry.name.clone());
            (server.id.clone(), names.collect::<Vec<_>>())
        });
        needers.filter(|(_, names)| !names.is_empty()).collect()
    }
}

fn listed<T: std::fmt::Display>(items: impl Iterator<Item = T>) -> Option<String> {
    Some(text::quote_all(items)).filter(|list| !list.is_empty())
}

/// In a tool's name, Claude Code writes `_` for a server's other characters, and puts
/// `plugin_<name>_` before a plugin's server.
fn is_server(id: &str, needed: &str) -> bool {
    let spelled = id.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
    id == needed
        || spelled == needed
        || (needed.starts_with("plugin_") && needed.ends_with(&format!("_{spelled}")))
}

/// Harnesses differ in their tools' case. `mcp__server` and a closing `*` stand for many tools.
fn denies(rule: &str, tool: &str) -> bool {
    let rule = rule.trim_end_matches("(*)");
    rule.eq_ignore_ascii_case(tool)
        || rule.strip_suffix('*').is_some_and(|start| tool.starts_with(start))
        || (rule.starts_with("mcp__")
            && tool.strip_prefix(rule).is_some_and(|t| t.starts_with("__")))
}
