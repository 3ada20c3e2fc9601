//! Bundles and agents, which are stored, read and deleted alike.

use serde::Serialize;

use super::LibraryService;
use crate::base::{Diagnostic, ErrorCode, Limits, Name, text};
use crate::domain::grant::{Agent, Bundle, Definition};
use crate::domain::library::{self, Check, Defined, Effect, Library};
use crate::service::access::{ForChange, InWorkspace, can};
use crate::service::change::{Change, OnBreak};
use crate::service::common::{Precondition, Tagged, Window, Written, parse_name};
use crate::service::error::{Error, Result};
use crate::service::events::{ChangeEvent, DefinitionBody};
use crate::store;
use crate::wire::{Effective, Page, Paging, StageChoice, StoredAgent, StoredBundle, WithEffect};

/// A bundle or an agent, as the service reads it back and checks it.
pub trait Named: library::NamedDefinition {
    type Stored: Serialize;
    const NOT_FOUND: ErrorCode;
    fn body(&self) -> DefinitionBody<'_>;
    fn stored(
        self,
        id: Name,
        workspace: Name,
        pack: Option<Name>,
        diagnostics: Option<Vec<Diagnostic>>,
    ) -> Self::Stored;
    fn check(library: &Library, id: &str, limits: &Limits) -> Check;
}

impl LibraryService {
    /// Those that the workspace sees. A contested id is left to the diagnostics.
    pub async fn list_definitions<T: Named>(
        &self,
        scope: &InWorkspace<can::Read>,
        paging: &Paging,
    ) -> Result<Page<T::Stored>> {
        let window = Window::<Name>::new(paging)?;
        let library = &self.views.get(&scope.share, &scope.workspace).await?.library;
        let ids = library.ids::<T>().into_iter().filter(|id| window.admits(id));
        Ok(window.page(ids.filter_map(|id| Some((id.clone(), current::<T>(library, id)?.value)))))
    }

    pub async fn get_definition<T: Named>(
        &self,
        scope: &InWorkspace<can::Read>,
        id: &str,
    ) -> Result<Tagged<T::Stored>> {
        let library = &self.views.get(&scope.share, &scope.workspace).await?.library;
        library.definition::<T>(id).map_err(|contest| Error::of(vec![*contest]))?;
        current::<T>(library, id).ok_or_else(|| Error::not_found(T::NOT_FOUND, id))
    }

    pub async fn put_definition<T: Named>(
        &self,
        scope: &ForChange<can::Curate>,
        id: &str,
        value: T,
        precondition: &Precondition,
    ) -> Result<Written<Tagged<WithEffect<T::Stored>>>> {
        let id = parse_name(id)?;
        check_faults(&value)?;
        let work = async |mut change: Change| {
            let before = change.guard().await?;
            precondition.check(current::<T>(&before, &id).as_ref())?;
            let old = T::in_layer(&before.layers[0]).get(&id).map(|old| &**old);

            write_definition(&mut change, &id, old.map(T::body), Some(value.body())).await?;
            let (after, checked, limits) = (change.after().await?, id.clone(), self.limits);
            let check = change.compute(move || T::check(&after, &checked, &limits)).await?;
            if let Some(refusal) = check.refusal {
                return Err(Error::of(vec![refusal]));
            }

            let is_new = old.is_none() && !scope.is_dry_run();
            Ok((before, is_new, check.diagnostics, change.finish(scope, OnBreak::Report).await?))
        };
        let (before, is_new, diagnostics, effect) = self.writer.change(scope, work).await?;

        let workspace = &scope.workspace.name;
        let tag = Tagged::new(value.clone().stored(id.clone(), workspace.clone(), None, None)).tag;
        let unchanged = current::<T>(&before, &id).filter(|_| scope.is_dry_run());
        let value = value.stored(id, workspace.clone(), None, Some(diagnostics));
        Ok(Written { is_new, reply: Tagged { tag, value }.with_effect(effect, unchanged) })
    }

    pub async fn delete_definition<T: Named>(
        &self,
        scope: &ForChange<can::Curate>,
        id: &str,
        precondition: &Precondition,
    ) -> Result<Effect> {
        let work = async |mut change: Change| {
            let before = change.guard().await?;
            let Some(old) = T::in_layer(&before.layers[0]).get(id) else {
                let detail = format!(
                    "This workspace defines no {} {}. One from a pack or an ancestor can be \
                 overridden here, but not deleted.",
                    T::WORD,
                    text::quote(id)
                );
                return Err(Error::new(T::NOT_FOUND, detail));
            };
            precondition.check(current::<T>(&before, id).as_ref())?;
            write_definition(&mut change, id, Some(old.body()), None).await?;
            change.finish(scope, OnBreak::Report).await
        };
        self.writer.change(scope, work).await
    }

    pub async fn preview_agent(
        &self,
        scope: &InWorkspace<can::Read>,
        id: &str,
        choice: &StageChoice,
    ) -> Result<Effective> {
        let view = self.views.get(&scope.share, &scope.workspace).await?;
        if matches!(view.library.definition::<Agent>(id), Ok(None)) {
            return Err(Error::not_found(ErrorCode::AgentNotFound, id));
        }
        let stage = choice
            .stage
            .as_deref()
            .filter(|stage| !stage.is_empty())
            .map(|stage| text::clean(stage, 80));
        let frozen = view.freeze(id, stage.as_deref(), false, self.limits).await?;
        let provenance = &frozen.provenance;
        Ok(Effective {
            skills: provenance.skills.clone(),
            mcp_servers: provenance.mcp_servers.clone(),
            tools: provenance.tools.clone(),
            catalog_chars: provenance.catalog_chars,
            diagnostics: provenance.diagnostics.clone(),
        })
    }
}

/// Stores a definition, or deletes it if `after` is `None`.
pub(super) async fn write_definition(
    change: &mut Change<'_>,
    name: &str,
    before: Option<DefinitionBody<'_>>,
    after: Option<DefinitionBody<'_>>,
) -> Result<()> {
    let workspace_id = change.workspace.id;
    match (before, after) {
        (before, Some(after)) => {
            store::definitions::put(change.conn(), workspace_id, after.kind(), name, &after)
                .await?;
            change.emit(ChangeEvent::DefinitionPut { name, before, after });
        }
        (Some(before), None) => {
            store::definitions::delete(change.conn(), workspace_id, before.kind(), name).await?;
            change.emit(ChangeEvent::DefinitionDeleted { name, before });
        }
        (None, None) => {}
    }
    Ok(())
}

pub(super) fn check_faults(definition: &impl Definition) -> Result<()> {
    Error::unless_empty("Nothing was stored.", definition.faults())
}

fn current<T: Named>(library: &Library, id: &str) -> Option<Tagged<T::Stored>> {
    let Defined { id, value, depth, pack } = library.definition::<T>(id).ok()??;
    Some(Tagged::new(T::clone(value).stored(
        id.clone(),
        library.workspace(depth).clone(),
        pack.map(|pack| pack.name.clone()),
        None,
    )))
}

impl Named for Bundle {
    type Stored = StoredBundle;
    const NOT_FOUND: ErrorCode = ErrorCode::BundleNotFound;

    fn body(&self) -> DefinitionBody<'_> {
        DefinitionBody::Bundle(self)
    }

    fn stored(
        self,
        id: Name,
        workspace: Name,
        pack: Option<Name>,
        diagnostics: Option<Vec<Diagnostic>>,
    ) -> StoredBundle {
        StoredBundle {
            id,
            workspace,
            pack,
            description: self.description,
            skills: self.skills,
            diagnostics,
        }
    }

    fn check(library: &Library, id: &str, limits: &Limits) -> Check {
        library.check_bundle(id, limits)
    }
}

impl Named for Agent {
    type Stored = StoredAgent;
    const NOT_FOUND: ErrorCode = ErrorCode::AgentNotFound;

    fn body(&self) -> DefinitionBody<'_> {
        DefinitionBody::Agent(self)
    }

    fn stored(
        self,
        id: Name,
        workspace: Name,
        pack: Option<Name>,
        diagnostics: Option<Vec<Diagnostic>>,
    ) -> StoredAgent {
        StoredAgent {
            id,
            workspace,
            pack,
            description: self.description,
            extends: self.extends,
            system_prompt: self.system_prompt,
            skills: self.skills,
            skills_remove: self.skills_remove,
            mcp_servers: self.mcp_servers,
            tools: self.tools,
            diagnostics,
        }
    }

    fn check(library: &Library, id: &str, limits: &Limits) -> Check {
        library.check_agent(id, limits)
    }
}
