//! Warns of what a worker's skills need and the worker lacks.

use std::collections::{BTreeMap, BTreeSet};

use super::Resolution;
use crate::base::{Diagnostic, DiagnosticCode, Name, text};
use crate::domain::pack::Entry;

impl Resolution<'_> {
    /// At most one warning of each code for each skill.
    pub fn unmet_needs(&self) -> Vec<Diagnostic> {
        let names: BTreeSet<_> = self.entries().map(|entry| &entry.name).collect();
        let mut warnings = self.shortfalls.clone();
        for Entry { name, analysis, .. } in self.entries() {
            let mut warn =
                |code, message| warnings.push(Diagnostic::new(code, message).skill(name));
            let needs = &analysis.requires;
            if let Some(skills) = listed(needs.skills.iter().filter(|one| !names.contains(one))) {
                let message = format!(
                    "`{name}` calls for {skills}, which the worker lacks. Grant that too, or grant \
                     `{name}` with `withRequired`."
                );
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
                    "`{name}` needs {files}, which the worker will not have. The skill's page says \
                     how to mend that."
                );
                warn(DiagnosticCode::SkillIncomplete, message);
            }
            let is_granted =
                |server: &str| self.mcp_servers.iter().any(|s| is_server(&s.id, server));
            let servers = listed(needs.mcp_servers.iter().filter(|server| !is_granted(server)));
            warnings.extend(servers.map(|servers| server_missing(name, &servers)));
        }
        warnings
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

/// `servers` are quoted already.
pub fn server_missing(skill: &Name, servers: &str) -> Diagnostic {
    let message = format!(
        "`{skill}` needs the MCP server {servers}, which the worker lacks. Add that to the agent's \
         `mcpServers`, and list it in `availableMcpServers`."
    );
    Diagnostic::new(DiagnosticCode::SkillMcpServerMissing, message).skill(skill)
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
