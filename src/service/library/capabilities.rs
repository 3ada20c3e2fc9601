//! Shared capabilities. A `stage` of `None` stands for the global ones.

use super::LibraryService;
use super::definitions::{check_faults, write_definition};
use crate::base::{ErrorCode, Name};
use crate::domain::grant::Capabilities;
use crate::domain::library::{Effect, Library};
use crate::service::access::{ForChange, InWorkspace, can};
use crate::service::change::{Change, OnBreak};
use crate::service::common::{Precondition, Tagged, Window, Written, parse_name};
use crate::service::error::{Error, Result};
use crate::service::events::DefinitionBody;
use crate::store::definitions::GLOBAL;
use crate::wire::{InheritedCapabilities, Page, Paging, StoredCapabilities, WithEffect};

impl LibraryService {
    pub async fn list_stages(
        &self,
        scope: &InWorkspace<can::Read>,
        paging: &Paging,
    ) -> Result<Page<StoredCapabilities>> {
        let window = Window::<Name>::new(paging)?;
        let library = &self.views.get(&scope.share, &scope.workspace).await?.library;
        let stages = library.stages().into_iter().filter(|stage| window.admits(stage));
        Ok(window.page(
            stages.filter_map(|stage| Some((stage.clone(), current(library, Some(stage))?.value))),
        ))
    }

    pub async fn get_capabilities(
        &self,
        scope: &InWorkspace<can::Read>,
        stage: Option<&str>,
    ) -> Result<Tagged<StoredCapabilities>> {
        let library = &self.views.get(&scope.share, &scope.workspace).await?.library;
        current(library, stage)
            .ok_or_else(|| Error::not_found(ErrorCode::StageNotFound, stage.unwrap_or_default()))
    }

    pub async fn put_capabilities(
        &self,
        scope: &ForChange<can::Curate>,
        stage: Option<&str>,
        value: Capabilities,
        precondition: &Precondition,
    ) -> Result<Written<Tagged<WithEffect<StoredCapabilities>>>> {
        stage.map(parse_name).transpose()?;
        check_faults(&value)?;

        let work = async |mut change: Change| {
            let before = change.guard().await?;
            let seen = current(&before, stage);
            precondition.check(seen.as_ref())?;
            let old = before.layers[0].shared(stage);
            write(&mut change, stage, old, Some(&value)).await?;
            let after = change.after().await?;
            let mut reply = current(&after, stage)
                .ok_or_else(|| Error::internal("stored capabilities are missing"))?;
            let (written, limits) = (value.clone(), self.limits);
            let check = change.compute(move || after.check_shared(&written, 0, &limits)).await?;
            reply.value.diagnostics = Some(check.diagnostics);
            let effect = change.finish(scope, OnBreak::Report).await?;
            let reply = reply.with_effect(effect, seen.filter(|_| scope.is_dry_run()));
            Ok(Written { is_new: old.is_none() && !scope.is_dry_run(), reply })
        };
        self.writer.change(scope, work).await
    }

    pub async fn delete_capabilities(
        &self,
        scope: &ForChange<can::Curate>,
        stage: Option<&str>,
        precondition: &Precondition,
    ) -> Result<Effect> {
        let work = async |mut change: Change| {
            let before = change.guard().await?;
            let old = before.layers[0].shared(stage);
            if let (None, Some(name)) = (old, stage) {
                return Err(Error::not_found(ErrorCode::StageNotFound, name));
            }
            precondition.check(current(&before, stage).as_ref())?;
            write(&mut change, stage, old, None).await?;
            change.finish(scope, OnBreak::Report).await
        };
        self.writer.change(scope, work).await
    }
}

async fn write(
    change: &mut Change<'_>,
    stage: Option<&str>,
    before: Option<&Capabilities>,
    after: Option<&Capabilities>,
) -> Result<()> {
    let body = if stage.is_some() { DefinitionBody::Stage } else { DefinitionBody::Global };
    write_definition(change, stage.unwrap_or(GLOBAL), before.map(body), after.map(body)).await
}

/// `None` for a stage that no workspace in the chain has. The global capabilities always exist.
fn current(library: &Library, stage: Option<&str>) -> Option<Tagged<StoredCapabilities>> {
    let name = match stage {
        Some(stage) => {
            Some(library.stages().into_iter().find(|known| known.as_str() == stage)?.clone())
        }
        None => None,
    };
    let inherited = library.layers[1..].iter().filter_map(|layer| {
        let Capabilities { skills, mcp_servers } = layer.shared(stage)?.clone();
        Some(InheritedCapabilities { workspace: layer.workspace.clone(), skills, mcp_servers })
    });
    let Capabilities { skills, mcp_servers } =
        library.layers[0].shared(stage).cloned().unwrap_or_default();
    Some(Tagged::new(StoredCapabilities {
        stage: name,
        skills,
        mcp_servers,
        inherited: inherited.collect(),
        diagnostics: None,
    }))
}
