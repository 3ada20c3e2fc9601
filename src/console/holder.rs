//! Reads and writes whatever holds grants, so that one editor serves them all.

use std::fmt;

use super::definition_form::DefinitionForm;
use super::form::unchanged_since;
use super::visit::Visit;
use crate::base::{ErrorCode, ErrorKind, Name};
use crate::domain::grant::{Agent, Bundle, Capabilities};
use crate::domain::library::Effect;
use crate::service::{Error, Result, Tagged};
use crate::wire::{ChangeOptions, InheritedCapabilities, StoredAgent};

#[derive(Clone)]
pub enum Holder {
    Agent(Name),
    Bundle(Name),
    Stage(Name),
    Global,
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

    /// As diagnostics name it.
    pub fn subject(&self) -> String {
        match self {
            Self::Agent(id) => format!("agent:{id}"),
            Self::Bundle(id) => format!("bundle:{id}"),
            Self::Stage(id) => format!("stage:{id}"),
            Self::Global => "global".to_owned(),
        }
    }

    pub async fn read(&self, visit: &Visit) -> Result<DefinitionForm> {
        let (library, scope) = (&visit.service().library, visit.scope().await?);
        Ok(match self {
            Self::Agent(id) => of_agent(visit, library.get_definition::<Agent>(&scope, id).await?),
            Self::Bundle(id) => {
                let Tagged { tag, value } = library.get_definition::<Bundle>(&scope, id).await?;
                let origin = origin(visit, &value.workspace, value.pack);
                let (description, skills) = (value.description, value.skills);
                let value = Agent { description, skills, ..Agent::default() };
                let is_own = origin.is_none();
                DefinitionForm { value, tag, origin, is_own, ..DefinitionForm::default() }
            }
            Self::Stage(_) | Self::Global => {
                let Tagged { tag, value } = library.get_capabilities(&scope, self.stage()).await?;
                let own = library.get_config(&scope).await?.value.capabilities.unwrap_or_default();
                let is_own = self.stage().is_some_and(|stage| own.stages.contains_key(stage));
                let (skills, mcp_servers, inherited) =
                    (value.skills, value.mcp_servers, value.inherited);
                let value = Agent { skills, mcp_servers, ..Agent::default() };
                DefinitionForm { value, tag, is_own, inherited, ..DefinitionForm::default() }
            }
        })
    }

    /// It is no conflict if what has been stored meanwhile is this very draft.
    pub async fn save(
        &self,
        visit: &Visit,
        draft: &DefinitionForm,
        options: ChangeOptions,
    ) -> Result<Effect> {
        let outcome = self.write(visit, draft, options).await;
        if outcome.as_ref().is_err_and(|error| error.kind == ErrorKind::Stale)
            && let Ok(stored) = self.read(visit).await
            && stored.origin.is_none()
            && stored.as_yaml() == draft.as_yaml()
        {
            return Ok(Effect::none());
        }
        outcome
    }

    /// `tag` is of the definition as it was read.
    pub async fn delete(&self, visit: &Visit, tag: &str, options: ChangeOptions) -> Result<Effect> {
        let (library, scope) = (&visit.service().library, visit.changing(options).await?);
        let expected = unchanged_since(tag);
        match self {
            Self::Agent(id) => library.delete_definition::<Agent>(&scope, id, &expected).await,
            Self::Bundle(id) => library.delete_definition::<Bundle>(&scope, id, &expected).await,
            Self::Stage(_) | Self::Global => {
                library.delete_capabilities(&scope, self.stage(), &expected).await
            }
        }
    }

    async fn write(
        &self,
        visit: &Visit,
        draft: &DefinitionForm,
        options: ChangeOptions,
    ) -> Result<Effect> {
        let (library, scope) = (&visit.service().library, visit.changing(options).await?);
        let (expected, value) = (unchanged_since(&draft.tag), draft.value.clone());
        Ok(match self {
            Self::Agent(id) => {
                let extends = Some(draft.extends.trim()).filter(|base| !base.is_empty());
                let extends = extends.map(str::parse).transpose();
                let extends = extends
                    .map_err(|error| Error::invalid_field("extends", format!("{error}.")))?;
                let agent = Agent { extends, ..value };
                library.put_definition(&scope, id, agent, &expected).await?.reply.value.effect
            }
            Self::Bundle(id) => {
                let bundle = Bundle { description: value.description, skills: value.skills };
                library.put_definition(&scope, id, bundle, &expected).await?.reply.value.effect
            }
            Self::Stage(_) | Self::Global => {
                let shared = Capabilities { skills: value.skills, mcp_servers: value.mcp_servers };
                let written = library.put_capabilities(&scope, self.stage(), shared, &expected);
                written.await?.reply.value.effect
            }
        })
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

fn of_agent(visit: &Visit, Tagged { tag, value: stored }: Tagged<StoredAgent>) -> DefinitionForm {
    let StoredAgent { id, workspace, description, skills, mcp_servers, .. } = stored;
    if let origin @ Some(_) = origin(visit, &workspace, stored.pack) {
        // A copy would resolve its names from here, and stop following the original.
        return DefinitionForm {
            value: Agent { description, ..Agent::default() },
            extends: id.to_string(),
            tag,
            origin,
            is_own: false,
            inherited: vec![InheritedCapabilities { workspace, skills, mcp_servers }],
        };
    }
    let value = Agent {
        description,
        extends: None,
        system_prompt: stored.system_prompt,
        skills,
        skills_remove: stored.skills_remove,
        mcp_servers,
        tools: stored.tools,
    };
    let extends = stored.extends.as_deref().unwrap_or_default().to_owned();
    DefinitionForm { value, extends, tag, is_own: true, ..DefinitionForm::default() }
}

/// Where a definition comes from, unless that is the workspace itself.
fn origin(visit: &Visit, workspace: &Name, pack: Option<Name>) -> Option<String> {
    let ancestor = Some(workspace).filter(|name| name.as_str() != visit.workspace);
    pack.map(|pack| format!("the pack `{pack}`"))
        .or(ancestor.map(|name| format!("the workspace `{name}`")))
}
