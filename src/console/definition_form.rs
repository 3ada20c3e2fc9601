//! A definition while it is being edited. It lives in its form, so the server keeps nothing.

use std::fmt;

use super::fields::Fields;
use super::visit::Visit;
use crate::base::{Diagnostic, ErrorCode, Name, text};
use crate::domain::grant::{Agent, Bundle, Capabilities, Grant, McpServer, Tools};
use crate::service::{Error, Precondition, Result, can};
use crate::wire::{InheritedCapabilities, StoredAgent};

/// What holds grants.
#[derive(Clone)]
pub enum Holder {
    Agent(Name),
    Bundle(Name),
    Stage(Name),
    Global,
}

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
    pub inherited: Vec<InheritedCapabilities>,
}

impl Holder {
    pub fn parse(kind: &str, id: &str) -> Result<Self> {
        let name = || id.parse().map_err(|error| Error::invalid_field("name", format!("{error}.")));
        match (kind, id) {
            ("agents", _) => name().map(Self::Agent),
            ("bundles", _) => name().map(Self::Bundle),
            ("stages", _) => name().map(Self::Stage),
            ("shared", "global") => Ok(Self::Global),
            _ => Err(Error::not_found(ErrorCode::PageNotFound, &format!("{kind}/{id}"))),
        }
    }

    pub fn title(&self) -> &str {
        match self {
            Self::Agent(name) | Self::Bundle(name) | Self::Stage(name) => name,
            Self::Global => "Every worker",
        }
    }

    fn stage(&self) -> Option<&str> {
        if let Self::Stage(stage) = self { Some(stage) } else { None }
    }

    pub async fn read(&self, visit: &Visit) -> Result<DefinitionForm> {
        let (service, scope) = (visit.service(), visit.scope().await?);
        let origin = |workspace: Name, pack: Option<Name>| match pack {
            Some(pack) => Some(format!("the pack `{pack}`")),
            None => (workspace.as_str() != visit.workspace)
                .then(|| format!("the workspace `{workspace}`")),
        };
        Ok(match self {
            Self::Agent(id) => {
                let stored = service.library.get_definition::<Agent>(&scope, id).await?;
                let StoredAgent {
                    workspace,
                    pack,
                    description,
                    extends,
                    system_prompt,
                    skills,
                    skills_remove,
                    mcp_servers,
                    tools,
                    ..
                } = stored.value;
                let (tag, origin) = (stored.tag, origin(workspace.clone(), pack));
                if origin.is_some() {
                    // A copy would resolve its names from here, and stop following the original.
                    let inherited = vec![InheritedCapabilities { workspace, skills, mcp_servers }];
                    return Ok(DefinitionForm {
                        value: Agent { description, ..Agent::default() },
                        extends: id.to_string(),
                        tag,
                        origin,
                        inherited,
                    });
                }
                let value = Agent {
                    description,
                    extends: None,
                    system_prompt,
                    skills,
                    skills_remove,
                    mcp_servers,
                    tools,
                };
                DefinitionForm {
                    value,
                    extends: extends.as_deref().unwrap_or_default().to_owned(),
                    tag,
                    ..DefinitionForm::default()
                }
            }
            Self::Bundle(id) => {
                let stored = service.library.get_definition::<Bundle>(&scope, id).await?;
                let value = Agent {
                    description: stored.value.description,
                    skills: stored.value.skills,
                    ..Agent::default()
                };
                DefinitionForm {
                    value,
                    tag: stored.tag,
                    origin: origin(stored.value.workspace, stored.value.pack),
                    ..DefinitionForm::default()
                }
            }
            Self::Stage(_) | Self::Global => {
                let stored = service.library.get_capabilities(&scope, self.stage()).await?;
                let value = Agent {
                    skills: stored.value.skills,
                    mcp_servers: stored.value.mcp_servers,
                    ..Agent::default()
                };
                DefinitionForm {
                    value,
                    tag: stored.tag,
                    inherited: stored.value.inherited,
                    ..DefinitionForm::default()
                }
            }
        })
    }

    /// Returns what does not resolve yet.
    pub async fn write(&self, visit: &Visit, draft: &DefinitionForm) -> Result<Vec<Diagnostic>> {
        let (service, scope) = (visit.service(), visit.scope::<can::Curate>().await?);
        let (expected, value) = (draft.precondition(), draft.value.clone());
        let found = match self {
            Self::Agent(id) => {
                let extends = Some(draft.extends.trim())
                    .filter(|base| !base.is_empty())
                    .map(str::parse)
                    .transpose();
                let extends = extends
                    .map_err(|error| Error::invalid_field("extends", format!("{error}.")))?;
                service
                    .library
                    .put_definition(&scope, id, Agent { extends, ..value }, &expected)
                    .await?
                    .reply
                    .value
                    .diagnostics
            }
            Self::Bundle(id) => {
                service
                    .library
                    .put_definition(
                        &scope,
                        id,
                        Bundle { description: value.description, skills: value.skills },
                        &expected,
                    )
                    .await?
                    .reply
                    .value
                    .diagnostics
            }
            Self::Stage(_) | Self::Global => {
                service
                    .library
                    .put_capabilities(
                        &scope,
                        self.stage(),
                        Capabilities { skills: value.skills, mcp_servers: value.mcp_servers },
                        &expected,
                    )
                    .await?
                    .reply
                    .value
                    .diagnostics
            }
        };
        Ok(found.unwrap_or_default())
    }

    pub async fn delete(&self, visit: &Visit, draft: &DefinitionForm) -> Result<()> {
        let (service, scope, expected) =
            (visit.service(), visit.scope().await?, draft.precondition());
        match self {
            Self::Agent(id) => {
                service.library.delete_definition::<Agent>(&scope, id, &expected).await
            }
            Self::Bundle(id) => {
                service.library.delete_definition::<Bundle>(&scope, id, &expected).await
            }
            Self::Stage(_) | Self::Global => {
                service.library.delete_capabilities(&scope, self.stage(), &expected).await
            }
        }
    }
}

/// Its path in a workspace.
impl fmt::Display for Holder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Agent(id) => write!(f, "agents/{id}"),
            Self::Bundle(id) => write!(f, "bundles/{id}"),
            Self::Stage(id) => write!(f, "stages/{id}"),
            Self::Global => f.write_str("shared/global"),
        }
    }
}

impl DefinitionForm {
    pub fn of_form(form: &Fields) -> Self {
        let grants = form.all("grant").enumerate().filter_map(|(position, grant)| {
            let (on_demand, except) = (
                !form.get(&format!("on-demand-{position}")).is_empty(),
                form.lines(&format!("except-{position}")),
            );
            let with_required = !form.get(&format!("with-required-{position}")).is_empty();
            Some(Grant { on_demand, with_required, except, ..serde_json::from_str(grant).ok()? })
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
            ..Self::default()
        }
    }

    /// `grant` is as a grant is displayed: `library`, or a type, a colon and an id.
    pub fn add(&mut self, grant: &str) {
        if !grant.is_empty() && self.value.skills.iter().all(|held| held.to_string() != grant) {
            self.value.skills.push(grant.into());
        }
    }

    /// For comparing two drafts line by line.
    pub fn as_yaml(&self) -> String {
        let value = Agent { extends: self.extends.trim().parse().ok(), ..self.value.clone() };
        crate::base::yaml::write(&value).unwrap_or_else(|_| text::json(&value))
    }

    fn precondition(&self) -> Precondition {
        Precondition {
            one_of: (!self.tag.is_empty()).then(|| vec![self.tag.clone()]),
            is_absent: self.tag.is_empty(),
        }
    }
}
