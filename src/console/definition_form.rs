//! A definition while it is being edited. It lives in its form, so the server keeps nothing.

use super::fields::Fields;
use crate::base::text;
use crate::domain::grant::{Agent, Grant, McpServer, Tools};
use crate::wire::InheritedCapabilities;

#[derive(Default)]
pub struct DefinitionForm {
    /// An agent has every field that any holder has.
    pub value: Agent,
    /// As typed, since it may be no name.
    pub extends: String,
    /// Of what was read; empty for something new.
    pub tag: String,
    /// Where it is defined, if that is not here.
    pub origin: Option<String>,
    /// Whether this workspace has a definition of its own, and so one to delete.
    pub is_own: bool,
    pub inherited: Vec<InheritedCapabilities>,
}

impl DefinitionForm {
    pub fn of_form(form: &Fields) -> Self {
        let grants = form.all("grant").enumerate().filter_map(|(position, grant)| {
            Some(grant_as_edited(form, position, serde_json::from_str(grant).ok()?))
        });
        let servers = |field, required| {
            form.lines(field).into_iter().map(move |id| McpServer { id, required })
        };
        let verbatim =
            |field| Some(form.get(field).to_owned()).filter(|text| !text.trim().is_empty());
        let value = Agent {
            description: verbatim("description"),
            extends: None,
            system_prompt: verbatim("systemPrompt"),
            skills: grants.collect(),
            skills_remove: form.lines("skillsRemove"),
            mcp_servers: servers("mcpServers", true)
                .chain(servers("optionalServers", false))
                .collect(),
            tools: Tools {
                required: form.lines("tools.required"),
                denied: form.lines("tools.denied"),
            },
        };
        Self {
            value,
            extends: form.get("extends").to_owned(),
            tag: form.get("tag").to_owned(),
            origin: form.given("origin"),
            is_own: form.given("own").is_some(),
            ..Self::default()
        }
    }

    /// `offer` is as a grant is displayed, perhaps followed by a space and its pack.
    pub fn add(&mut self, offer: &str) {
        let (grant, pack) = offer.split_once(' ').unwrap_or((offer, ""));
        let grant = Grant { pack: pack.parse().ok(), ..grant.into() };
        match self.value.skills.iter_mut().find(|held| held.to_string() == grant.to_string()) {
            Some(held) if grant.pack.is_some() => (held.pack, held.path) = (grant.pack, None),
            None if !offer.is_empty() => self.value.skills.push(grant),
            _ => {}
        }
    }

    /// For comparing two drafts line by line.
    pub fn as_yaml(&self) -> String {
        let value = Agent { extends: self.extends.trim().parse().ok(), ..self.value.clone() };
        crate::base::yaml::write(&value).unwrap_or_else(|_| text::json(&value))
    }
}

/// The value of the choice of a copy: a pack, a space and a path, of which either may be empty.
pub fn copy_choice(pack: Option<&str>, path: Option<&str>) -> String {
    format!("{} {}", pack.unwrap_or_default(), path.unwrap_or_default())
}

/// A choice that the form did not offer stays as it was.
fn grant_as_edited(form: &Fields, position: usize, mut grant: Grant) -> Grant {
    let field = |name: &str| format!("{name}-{position}");
    if let Some((pack, path)) = form.get(&field("copy")).split_once(' ') {
        grant.pack = pack.parse().ok();
        grant.path = Some(path.to_owned()).filter(|path| !path.is_empty());
    }
    if let Some(revision) = form.all(&field("revision")).next() {
        grant.revision = revision.parse().ok();
    }
    Grant {
        on_demand: form.given(&field("on-demand")).is_some(),
        with_required: form.given(&field("with-required")).is_some(),
        except: form.lines(&field("except")),
        ..grant
    }
}
