//! Setting a pack's source. `service/sources/` follows it.

use super::LibraryService;
use super::pack_rows::{nearest_pack, own_pack, own_pack_or_new, refuse_custom};
use crate::base::{Callee, ErrorCode};
use crate::domain::library::Effect;
use crate::domain::pack::PackSource;
use crate::domain::review::ReviewState;
use crate::service::access::{ForChange, InWorkspace, can};
use crate::service::change::{Change, OnBreak};
use crate::service::common::{Precondition, Tagged, Written, parse_name};
use crate::service::error::{Error, Result};
use crate::service::events::ChangeEvent;
use crate::service::jobs::{Job, PollSource};
use crate::store::packs::PackRow;
use crate::store::sources::{self, SourceRow};
use crate::store::{Connection, workspaces};
use crate::wire::{StoredSource, WithEffect};

impl LibraryService {
    pub async fn get_source(
        &self,
        scope: &InWorkspace<can::Read>,
        pack: &str,
    ) -> Result<Tagged<StoredSource>> {
        let mut conn = self.database.acquire(&scope.share).await?;
        let pack = nearest_pack(&mut conn, &scope.workspace.chain, pack).await?;
        Ok(tagged(find_source(&mut conn, &pack).await?))
    }

    pub async fn put_source(
        &self,
        scope: &ForChange<can::Curate>,
        pack: &str,
        source: PackSource,
        precondition: &Precondition,
    ) -> Result<Written<Tagged<WithEffect<StoredSource>>>> {
        let name = parse_name(pack)?;
        let work = async |mut change: Change| {
            change.guard().await?;
            let pack = own_pack_or_new(&mut change, &name).await?;
            let old = sources::get(change.conn(), pack.id).await?.map(tagged);
            precondition.check(old.as_ref())?;
            self.set_source(&mut change, &pack, Some(&source)).await?;
            let new = tagged(find_source(change.conn(), &pack).await?);
            let effect = change.finish(scope, OnBreak::Refuse).await?;
            let is_new = old.is_none() && !scope.is_dry_run();
            Ok(Written {
                is_new,
                reply: new.with_effect(effect, old.filter(|_| scope.is_dry_run())),
            })
        };
        self.writer.change(scope, work).await
    }

    /// The pack keeps its versions.
    pub async fn delete_source(
        &self,
        scope: &ForChange<can::Curate>,
        pack: &str,
        precondition: &Precondition,
    ) -> Result<Effect> {
        let work = async |mut change: Change| {
            let pack = own_pack(&mut change, pack).await?;
            precondition.check(Some(&tagged(find_source(change.conn(), &pack).await?)))?;
            self.set_source(&mut change, &pack, None).await?;
            change.finish(scope, OnBreak::Refuse).await
        };
        self.writer.change(scope, work).await
    }

    pub(super) async fn set_source(
        &self,
        change: &mut Change<'_>,
        pack: &PackRow,
        source: Option<&PackSource>,
    ) -> Result<()> {
        let old = sources::get(change.conn(), pack.id).await?.map(|row| row.definition.0);
        let new = match source {
            Some(source) => Some(self.checked_source(change, pack, source).await?),
            None => None,
        };
        match &new {
            _ if new == old => {}
            Some(new) => {
                let keeps_history = old.as_ref().is_some_and(|old| new.has_history_of(old));
                sources::put(change.conn(), pack.id, new, keeps_history).await?;
                PollSource { pack: pack.id }.enqueue(change.conn()).await?;
            }
            None => sources::delete(change.conn(), pack.id).await?,
        }
        let (before, after) = (old.as_ref(), new.as_ref());
        change.emit(ChangeEvent::SourceSet { pack: &pack.name, before, after });
        Ok(())
    }

    async fn checked_source(
        &self,
        change: &mut Change<'_>,
        pack: &PackRow,
        source: &PackSource,
    ) -> Result<PackSource> {
        refuse_custom(pack, "a source")?;
        let workspace_id = change.workspace.id;
        let chain = workspaces::names_in_chain(change.conn(), workspace_id).await?;
        let url = self.outbound.check_url(Callee::Source, &source.url, &chain)?.into();
        match source.fault() {
            Some((field, fault)) => Err(Error::invalid_field(field, fault)),
            None => Ok(PackSource { url, ..source.clone() }),
        }
    }
}

pub(in crate::service) async fn find_source(
    conn: &mut Connection,
    pack: &PackRow,
) -> Result<SourceRow> {
    sources::get(conn, pack.id).await?.ok_or_else(|| {
        let detail = format!(
            "The pack `{}` follows no repository. Give it a source, as `skillhold pack add` does.",
            pack.name
        );
        Error::new(ErrorCode::SourceNotFound, detail)
    })
}

/// A poll changes only the part of the tag that concerns reads.
fn tagged(row: SourceRow) -> Tagged<StoredSource> {
    let settings = row.definition.clone();
    Tagged::with_settings(row.into(), settings)
}

impl From<SourceRow> for StoredSource {
    fn from(row: SourceRow) -> Self {
        let SourceRow { definition, commit, version, last_sync_at, last_success_at, .. } = row;
        let is_held = row.is_rewritten && row.review_state == Some(ReviewState::Pending);
        let rewritten = is_held.then(|| {
            "The repository was force-pushed: its history no longer holds a commit that was \
             fetched before. The active version stays until a curator approves another."
                .to_owned()
        });
        let interval_seconds = definition.interval().as_secs() as u32;
        let PackSource { url, reference, updates, options, .. } = definition.0;
        Self {
            url,
            reference,
            updates: updates.unwrap_or_default(),
            interval_seconds,
            options,
            commit,
            version,
            last_sync_at,
            last_success_at,
            failure: row.failure.or(rewritten),
        }
    }
}
