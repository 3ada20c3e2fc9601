//! The editor's inputs, each with the causes of a refusal that concern it.

use super::prelude::*;
use crate::base::Diagnostic;
use crate::console::definition_form::DefinitionForm;
use crate::console::holder::Holder;

pub struct EditorFields<'a> {
    pub holder: &'a Holder,
    pub draft: &'a DefinitionForm,
    /// Why the last save was refused.
    pub causes: &'a [Diagnostic],
}

impl EditorFields<'_> {
    /// The description, the base and the system prompt, for a holder that has them.
    pub fn texts(&self) -> Markup {
        let value = &self.draft.value;
        html! {
            @if matches!(self.holder, Holder::Agent(_) | Holder::Bundle(_)) {
                (self.text("Description", "description", 2, value.description.as_deref()))
            }
            @if matches!(self.holder, Holder::Agent(_)) {
                label {
                    "Extends"
                    input name="extends" value=(self.draft.extends) placeholder="Another agent";
                    (self.errors("extends"))
                }
                (self.text("System prompt", "systemPrompt", 3, value.system_prompt.as_deref()))
            }
        }
    }

    /// MCP servers, tools and removed skills, for a holder that has them.
    pub fn lists(&self) -> Markup {
        let value = &self.draft.value;
        let (is_agent, summary) = match self.holder {
            Holder::Bundle(_) => return html! {},
            Holder::Agent(_) => (true, "Removed skills, MCP servers and tools"),
            Holder::Stage(_) | Holder::Global => (false, "MCP servers"),
        };
        html! {
            details #lists open[self.causes.iter().any(|cause| cause.path.is_some())] {
                summary { (summary) span.muted { " One to a line." } }
                .pairs {
                    (self.list("Required MCP servers", "mcpServers", &self.servers(true)))
                    (self.list("Optional MCP servers", "optionalServers", &self.servers(false)))
                    @if is_agent {
                        (self.list("Required tools", "tools.required", &value.tools.required))
                        (self.list("Denied tools", "tools.denied", &value.tools.denied))
                        @let removed = &value.skills_remove;
                        (self.list("Inherited skills to remove", "skillsRemove", removed))
                    }
                }
            }
        }
    }

    fn text(&self, label: &str, name: &str, rows: u8, value: Option<&str>) -> Markup {
        html! {
            label {
                (label)
                // A browser drops a textarea's first line break, which must not be the text's own.
                textarea name=(name) rows=(rows) { "\n" (value.unwrap_or_default()) }
                (self.errors(name))
            }
        }
    }

    fn list(&self, label: &str, name: &str, values: &[String]) -> Markup {
        html! {
            label {
                (label)
                textarea name=(name) rows=(values.len().clamp(1, 8)) { (values.join("\n")) }
                (self.errors(name))
            }
        }
    }

    fn servers(&self, required: bool) -> Vec<String> {
        let all = self.draft.value.mcp_servers.iter();
        all.filter(|server| server.required == required).map(|server| server.id.clone()).collect()
    }

    pub fn errors(&self, field: &str) -> Markup {
        let is_within = |path: &str| {
            let rest = self.field_of(path).strip_prefix(field);
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['[', '.']))
        };
        let own = self.causes.iter().filter(|cause| cause.path.as_deref().is_some_and(is_within));
        html! { @for cause in own { span.error role="alert" { (prose(&cause.message)) } } }
    }

    /// The form's two lists of servers are sent as one, the required first.
    fn field_of<'p>(&self, path: &'p str) -> &'p str {
        let position = path.strip_prefix("mcpServers[").and_then(|rest| rest.split(']').next());
        match position.and_then(|position| position.parse::<usize>().ok()) {
            Some(position) if position >= self.servers(true).len() => "optionalServers",
            _ => path,
        }
    }
}
