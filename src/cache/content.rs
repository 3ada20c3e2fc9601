//! Stored content, checked against its digest on the way in and then cached with no invalidation.

use std::collections::HashMap;
use std::sync::Arc;

use bytes::Bytes;
use sqlx::PgPool;
use uuid::Uuid;

use super::bounded::Cache;
use super::{Error, Result};
use crate::base::{ByteSize, CachedJson, Digest, text};
use crate::domain::delegation::{Catalog, Frozen, Snapshot};
use crate::domain::library::Revocations;
use crate::domain::skill::{Revision, SKILL_MD};
use crate::store::delegations::DelegationHeader;
use crate::store::{self, Connection};

/// Up to this many bytes are hashed on the spot; more would hold up other requests.
const HASH_INLINE: usize = 128 << 10;

pub struct Content {
    pool: PgPool,
    blobs: Cache<Digest, Bytes>,
    revisions: Cache<Digest, Arc<Revision>>,
    bodies: Cache<Digest, CachedJson<String>>,
    snapshots: Cache<Digest, Arc<Snapshot>>,
    catalogs: Cache<Digest, Arc<Catalog>>,
    frozen: Cache<Digest, Arc<Frozen>>,
    headers: Cache<Uuid, Arc<DelegationHeader>>,
    /// The digest of each revision as a zip.
    pub archive_digests: Cache<Digest, Digest>,
}

impl Content {
    pub fn new(pool: PgPool, size: ByteSize) -> Self {
        let sixteenths = |share: u64| size.0 / 16 * share;
        Self {
            pool,
            blobs: Cache::new(sixteenths(2), Bytes::len),
            revisions: Cache::new(sixteenths(1), |revision| {
                revision.files.iter().map(|file| 80 + file.path.len()).sum::<usize>()
                    + 4 * text::json(&revision.frontmatter).len()
            }),
            bodies: Cache::new(sixteenths(3), |body| 2 * body.len()),
            snapshots: Cache::new(sixteenths(3), |snapshot| 2 * snapshot.canonical.len()),
            catalogs: Cache::new(sixteenths(1), |catalog| {
                catalog.entries.iter().map(|entry| 160 + 2 * entry.description.len()).sum()
            }),
            frozen: Cache::new(sixteenths(5), weigh_frozen),
            headers: Cache::new(sixteenths(1), |header| 200 + header.run.len()),
            archive_digests: Cache::new(sixteenths(1) / 4, |_| 0),
        }
    }

    pub async fn blob(&self, digest: Digest) -> Result<Bytes> {
        self.blobs.get_or_fetch(&digest, || self.fetch_blob(digest)).await
    }

    /// Reads blobs that are needed once, as for an archive, past the cache.
    pub async fn fetch_blobs(&self, digests: Vec<Digest>) -> Result<HashMap<Digest, Bytes>> {
        Self::fetch_blobs_on(&mut *self.pool.acquire().await?, digests).await
    }

    pub async fn fetch_blobs_on(
        conn: &mut Connection,
        digests: Vec<Digest>,
    ) -> Result<HashMap<Digest, Bytes>> {
        let blobs = store::content::blobs(conn, &digests).await?;
        let is_small = blobs.values().map(Bytes::len).sum::<usize>() <= HASH_INLINE;
        let check = move || match digests
            .into_iter()
            .find(|digest| blobs.get(digest).is_none_or(|bytes| Digest::of(bytes) != *digest))
        {
            Some(digest) => Err(Error::Corrupt("file", digest)),
            None => Ok(blobs),
        };
        if is_small { check() } else { tokio::task::spawn_blocking(check).await? }
    }

    pub async fn revision(&self, digest: Digest) -> Result<Arc<Revision>> {
        let fetch = || async {
            let mut found =
                Self::fetch_revisions(&mut *self.pool.acquire().await?, &[digest]).await?;
            found.remove(&digest).ok_or(Error::Corrupt("revision", digest))
        };
        self.revisions.get_or_fetch(&digest, fetch).await
    }

    /// Reads every one of these revisions, past the cache.
    pub async fn fetch_revisions(
        conn: &mut Connection,
        digests: &[Digest],
    ) -> Result<HashMap<Digest, Arc<Revision>>> {
        let revisions = store::content::revisions(conn, digests).await?;
        match digests.iter().find(|digest| !revisions.get(digest).is_some_and(Revision::is_intact))
        {
            Some(digest) => Err(Error::Corrupt("revision", *digest)),
            None => Ok(revisions
                .into_iter()
                .map(|(digest, revision)| (digest, revision.into()))
                .collect()),
        }
    }

    /// The text after a revision's frontmatter.
    pub async fn body(&self, revision: &Revision) -> Result<CachedJson<String>> {
        let fetch = || async {
            let corrupt = || Error::Corrupt("revision", revision.digest);
            let skill_md =
                self.fetch_blob(revision.file(SKILL_MD).ok_or_else(corrupt)?.sha256).await?;
            Ok(revision.body_of(&skill_md).ok_or_else(corrupt)?.into())
        };
        self.bodies.get_or_fetch(&revision.digest, fetch).await
    }

    pub async fn snapshot(&self, digest: Digest) -> Result<Arc<Snapshot>> {
        let fetch = || async {
            let canonical =
                store::frozen::snapshot(&mut *self.pool.acquire().await?, digest).await?;
            let snapshot =
                tokio::task::spawn_blocking(move || Snapshot::restore(digest, canonical)).await?;
            snapshot.map(Arc::new).ok_or(Error::Corrupt("snapshot", digest))
        };
        self.snapshots.get_or_fetch(&digest, fetch).await
    }

    pub fn catalog(&self, snapshot: &Snapshot, revocations: &Revocations) -> Arc<Catalog> {
        if snapshot.withheld(revocations).next().is_some() {
            return Catalog::of(snapshot, revocations).into();
        }
        self.catalogs.get(&snapshot.digest).unwrap_or_else(|| {
            let catalog = Arc::new(Catalog::of(snapshot, revocations));
            self.catalogs.insert(snapshot.digest, catalog.clone());
            catalog
        })
    }

    pub async fn frozen(&self, digest: Digest) -> Result<Arc<Frozen>> {
        let fetch = || async {
            let (provenance, snapshot) =
                store::frozen::provenance(&mut *self.pool.acquire().await?, digest).await?;
            let snapshot = self.snapshot(snapshot).await?;
            let frozen =
                tokio::task::spawn_blocking(move || Frozen::restore(digest, &provenance, snapshot))
                    .await?;
            frozen.map(Arc::new).ok_or(Error::Corrupt("provenance", digest))
        };
        self.frozen.get_or_fetch(&digest, fetch).await
    }

    /// A hint only: foreign keys decide whether the rows are there.
    pub fn was_stored(&self, frozen: &Frozen) -> bool {
        self.frozen.get(&frozen.digest).is_some()
    }

    pub fn note_stored(&self, frozen: &Arc<Frozen>) {
        self.snapshots.insert(frozen.snapshot.digest, frozen.snapshot.clone());
        self.frozen.insert(frozen.digest, frozen.clone());
    }

    /// The delegation must be known to exist, since a deleted one may still be cached.
    pub async fn header(&self, id: Uuid) -> Result<Arc<DelegationHeader>> {
        let fetch = || async {
            let header = store::delegations::header(&mut *self.pool.acquire().await?, id).await?;
            Ok(header.ok_or(sqlx::Error::RowNotFound)?.into())
        };
        self.headers.get_or_fetch(&id, fetch).await
    }

    async fn fetch_blob(&self, digest: Digest) -> Result<Bytes> {
        self.fetch_blobs(vec![digest]).await?.remove(&digest).ok_or(Error::Corrupt("file", digest))
    }
}

pub(super) fn weigh_frozen(frozen: &Arc<Frozen>) -> usize {
    let provenance = &frozen.provenance;
    let items = provenance.skills.len()
        + provenance.diagnostics.len()
        + provenance.left_out.len()
        + provenance.when_to_use.len()
        + provenance.synonyms.len()
        + provenance.mcp_servers.len();
    2 * frozen.snapshot.canonical.len()
        + 400 * items
        + provenance.system_prompt.as_ref().map_or(0, String::len)
}
