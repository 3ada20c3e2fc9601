//! The editor's inputs, each with the causes of a refusal that concern it.

use super::prelude::*;
use crate::base::{Diagnostic, text};
use crate::console::definition_form::{DefinitionForm, Holder};
use crate::domain::grant::{Grant, GrantType};

pub struct EditorFields<'a> {
    pub holder: &'a Holder,
    pub draft: &'a DefinitionForm,
    /// Why the last save was refused.
    pub causes: &'a [Diagnostic],
}

impl EditorFields<'_> {
    pub fn grants(&self, visit: &Visit, may_edit: bool) -> Markup {
        let grants = &self.draft.value.skills;
        if grants.is_empty() {
            return html! { p.muted { "None of its own." } };
        }
        html! {
            ul.rows {
                @for (position, grant) in grants.iter().enumerate() {
                    li {
                        (grant_row(visit, position, grant, may_edit))
                        (self.errors(&format!("skills[{position}]")))
                    }
                }
            }
        }
    }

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
            details open[!self.causes.is_empty()] {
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

    fn errors(&self, field: &str) -> Markup {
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

fn grant_row(visit: &Visit, position: usize, grant: &Grant, may_edit: bool) -> Markup {
    let is_skill = grant.kind == GrantType::Skill;
    html! {
        input type="hidden" name="grant" value=(text::json(grant));
        .line {
            (badge("", grant.kind.to_string()))
            span.name { @if is_skill { (skill_link(visit, grant.id())) } @else { (grant.id()) } }
            span.muted {
                @if let Some(pack) = &grant.pack { "from " (pack) " " }
                (grant.path.as_deref().unwrap_or_default())
                @if let Some(pin) = grant.revision { " at " (digest(pin)) }
            }
            label.check.end {
                input type="checkbox" name={ "on-demand-" (position) } checked[grant.on_demand];
                "On demand"
            }
            label.check title="Also give, on demand, the skills that these need" {
                input type="checkbox" name={ "with-required-" (position) }
                    checked[grant.with_required];
                "With required"
            }
            @if may_edit {
                button.quiet name="action" value={ "remove " (position) }
                    aria-label={ "Remove " (grant.to_string()) } { "Remove" }
            }
        }
        @if !is_skill || grant.with_required || !grant.except.is_empty() {
            (exceptions(position, &grant.except))
        }
    }
}

fn exceptions(position: usize, names: &[String]) -> Markup {
    html! {
        details open[!names.is_empty()] {
            summary.muted { "Except" }
            textarea name={ "except-" (position) } rows="2"
                aria-label="Skills to leave out, one to a line"
                placeholder="One skill to a line" { (names.join("\n")) }
        }
    }
}
