//! One sync of a source, on request or as a job, and the record of how it went.

use std::sync::Arc;
use std::time::Duration;

use uuid::Uuid;

use super::SourceService;
use super::fetching::Failure;
use crate::capacity::Share;
use crate::service::access::{ForChange, WorkspaceContext, can};
use crate::service::change::Change;
use crate::service::error::{Error, Result};
use crate::service::events::ChangeEvent;
use crate::service::jobs::{Job, PollSource};
use crate::service::library::{find_source, owned_pack};
use crate::store::sources::{self, SourceRow};
use crate::wire::{ChangeOptions, Synced, WithEffect};

/// A sync starts again if another has stored a different commit meanwhile.
const MOST_TRIES: usize = 3;
/// After a poll that found the server too busy.
const BUSY_PAUSE: Duration = Duration::from_secs(15);

impl Job for PollSource {
    const KIND: &str = "poll_source";
    const MOST_ATTEMPTS: i32 = i32::MAX;
    // Well above what may fetch at once, since a poll keeps its place while it waits for a turn.
    const MOST_AT_ONCE: usize = 64;
    type Context = SourceService;

    /// It asks for its own next run for as long as the pack has a source.
    async fn run(self, service: &SourceService) -> anyhow::Result<()> {
        let outcome = service.sync(self.pack, None).await;
        let mut conn = service.database.acquire(&Share::SERVER).await?;
        let Some(source) = sources::get(&mut conn, self.pack).await? else { return Ok(()) };
        let mut pause = source.definition.interval();
        if let Some(error) = outcome.err().filter(Error::is_transient) {
            tracing::warn!(pack = %source.pack, "a source's poll was put off: {error}");
            pause = pause.min(BUSY_PAUSE);
        }
        Ok(self.enqueue_after(&mut conn, pause).await?)
    }
}

impl SourceService {
    pub async fn sync_source(
        self: &Arc<Self>,
        scope: &ForChange<can::Curate>,
        pack: &str,
    ) -> Result<WithEffect<Synced>> {
        let mut conn = self.database.acquire(&scope.share).await?;
        let pack = owned_pack(&mut conn, &scope.workspace.chain, pack).await?;
        let source = find_source(&mut conn, &pack).await?;
        drop(conn);
        if scope.is_dry_run() {
            return self.try_out(scope, &source).await;
        }
        // It goes on if the request is given up on, so that a stall is on record too.
        let (service, asked) = (self.clone(), Some(scope.options()));
        let synced = tokio::spawn(async move { service.sync(pack.id, asked).await }).await??;
        synced.ok_or_else(Error::concurrent_change)
    }

    /// A dry run is its caller's own work: it goes on that share, and ends with the request.
    async fn try_out(
        &self,
        scope: &ForChange<can::Curate>,
        source: &SourceRow,
    ) -> Result<WithEffect<Synced>> {
        let fetched = self.fetch(scope, source, true).await.map_err(|failure| failure.error)?;
        let fetched = fetched.ok_or_else(Error::concurrent_change)?;
        self.store(scope, source, &fetched).await?.ok_or_else(Error::concurrent_change)
    }

    /// `None` if the source is gone, or if it has no news and nobody has `asked`.
    async fn sync(
        &self,
        pack_id: Uuid,
        asked: Option<ChangeOptions>,
    ) -> Result<Option<WithEffect<Synced>>> {
        for _ in 0..MOST_TRIES {
            let mut conn = self.database.acquire(&Share::SERVER).await?;
            let Some(source) = sources::get(&mut conn, pack_id).await? else { return Ok(None) };
            drop(conn);
            let scope = self.scope_for(&source, asked.unwrap_or_default()).await?;
            match self.fetch(&scope, &source, asked.is_some()).await {
                Ok(Some(fetched)) => match self.store(&scope, &source, &fetched).await? {
                    None => continue,
                    synced => return Ok(synced),
                },
                Ok(None) => {
                    let mut conn = self.database.acquire(&scope.share).await?;
                    sources::note_no_news(&mut conn, pack_id).await?;
                    return Ok(None);
                }
                Err(failure) => {
                    // The server's own trouble is not the source's.
                    if !failure.error.is_transient() {
                        self.record_failure(&scope, &source, &failure).await?;
                    }
                    return Err(failure.error);
                }
            }
        }
        Err(Error::concurrent_change())
    }

    /// Only the first failure in a row is audited and announced.
    async fn record_failure(
        &self,
        context: &WorkspaceContext,
        source: &SourceRow,
        Failure { error, advertised }: &Failure,
    ) -> Result<()> {
        let work = async |mut change: Change| {
            let now = sources::get(change.conn(), source.pack_id).await?;
            let Some(now) = now.filter(|now| now.is_as_far_as(source)) else { return Ok(()) };
            sources::note_failure(change.conn(), now.pack_id, &error.detail, *advertised).await?;
            let (before, after) = (now.failure.as_deref(), Some(error.detail.as_str()));
            change.emit(ChangeEvent::SourceReported { pack: &now.pack, before, after });
            change.commit().await
        };
        self.writer.change(context, work).await
    }
}
