//! Stored content, checked against its digest on the way in and then cached with no invalidation.

use std::collections::HashMap;
use std::sync::Arc;

use bytes::Bytes;
use tokio::task::spawn_blocking;
use uuid::Uuid;

use super::allowance::Allowance;
use super::bounded::{Cache, Cached};
use super::{Error, Result};
use crate::base::{CachedJson, Digest};
use crate::capacity::Share;
use crate::domain::delegation::{Catalog, Frozen, Snapshot};
use crate::domain::library::Revocations;
use crate::domain::pack::BaseFiles;
use crate::domain::skill::{FileInfo, Revision, SKILL_MD};
use crate::store::delegations::DelegationHeader;
use crate::store::{self, Connection, PooledConnection};

/// Up to this many bytes are hashed on the spot; more would hold up other requests.
const HASH_INLINE: usize = 128 << 10;

/// A miss is read from the database on the account of the `share` that asks.
pub struct Content {
    cache: Arc<Cache>,
}

/// Marks a provenance that has been seen in the database.
struct Stored;

/// The digest of a revision as a zip.
struct ArchiveDigest(Digest);

impl Content {
    pub fn new(cache: Arc<Cache>) -> Self {
        Self { cache }
    }

    pub async fn blob(&self, share: &Share, digest: Digest) -> Result<Bytes> {
        let fetch =
            async |mut conn: PooledConnection| Ok(Arc::new(fetch_blob(&mut conn, digest).await?));
        Ok(Bytes::clone(&*self.cache.get_or_fetch(share, digest, fetch).await?))
    }

    /// Reads blobs that are needed once, as for an archive, past the cache.
    pub async fn fetch_blobs(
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
        if is_small { check() } else { spawn_blocking(check).await? }
    }

    pub async fn revision(&self, share: &Share, digest: Digest) -> Result<Arc<Revision>> {
        let fetch = async |mut conn: PooledConnection| {
            let mut found = Self::fetch_revisions(&mut conn, &[digest]).await?;
            found.remove(&digest).ok_or(Error::Corrupt("revision", digest))
        };
        self.cache.get_or_fetch(share, digest, fetch).await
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

    /// Every file that a pack version keeps.
    pub async fn version_files(&self, share: &Share, id: Uuid) -> Result<Arc<BaseFiles>> {
        let fetch = async |mut conn: PooledConnection| {
            Ok(Arc::new(BaseFiles::new(store::bases::files(&mut conn, id).await?)))
        };
        self.cache.get_or_fetch(share, id, fetch).await
    }

    /// The text after a revision's frontmatter.
    pub async fn body(&self, share: &Share, revision: &Revision) -> Result<CachedJson<String>> {
        let fetch = async |mut conn: PooledConnection| {
            let corrupt = || Error::Corrupt("revision", revision.digest);
            let file = revision.file(SKILL_MD).ok_or_else(corrupt)?.sha256;
            let skill_md = fetch_blob(&mut conn, file).await?;
            Ok(Arc::new(CachedJson::from(revision.body_of(&skill_md).ok_or_else(corrupt)?)))
        };
        Ok(CachedJson::clone(&*self.cache.get_or_fetch(share, revision.digest, fetch).await?))
    }

    pub async fn snapshot(&self, share: &Share, digest: Digest) -> Result<Arc<Snapshot>> {
        let fetch = async |mut conn: PooledConnection| fetch_snapshot(&mut conn, digest).await;
        self.cache.get_or_fetch(share, digest, fetch).await
    }

    pub fn catalog(&self, snapshot: &Snapshot, revocations: &Revocations) -> Arc<Catalog> {
        if snapshot.withheld(revocations).next().is_some() {
            return Catalog::of(snapshot, revocations).into();
        }
        let make = || self.cache.insert(snapshot.digest, Catalog::of(snapshot, revocations));
        self.cache.get(snapshot.digest).unwrap_or_else(make)
    }

    pub async fn frozen(&self, share: &Share, digest: Digest) -> Result<Arc<Frozen>> {
        let fetch = async |mut conn: PooledConnection| {
            let (provenance, snapshot) = store::frozen::provenance(&mut conn, digest).await?;
            let snapshot = match self.cache.get(snapshot) {
                Some(cached) => cached,
                None => self.cache.insert(snapshot, fetch_snapshot(&mut conn, snapshot).await?),
            };
            let frozen = spawn_blocking(move || Frozen::restore(digest, &provenance, snapshot));
            let frozen = frozen.await?.ok_or(Error::Corrupt("provenance", digest))?;
            self.cache.insert(digest, Stored);
            Ok(Arc::new(frozen))
        };
        self.cache.get_or_fetch(share, digest, fetch).await
    }

    /// A hint only: foreign keys decide whether the rows are there.
    pub fn was_stored(&self, frozen: &Frozen) -> bool {
        self.cache.get::<Stored>(frozen.digest).is_some()
    }

    pub fn note_stored(&self, frozen: &Arc<Frozen>) {
        self.cache.insert::<Snapshot>(frozen.snapshot.digest, frozen.snapshot.clone());
        self.cache.insert(frozen.digest, Stored);
    }

    /// The delegation must be known to exist, since a deleted one may still be cached.
    pub async fn header(&self, share: &Share, id: Uuid) -> Result<Arc<DelegationHeader>> {
        let fetch = async |mut conn: PooledConnection| {
            let header = store::delegations::header(&mut conn, id).await?;
            let header = header.ok_or(sqlx::Error::RowNotFound)?;
            self.note_record_size(id, header.record_size);
            Ok(Arc::new(header))
        };
        self.cache.get_or_fetch(share, id, fetch).await
    }

    /// Saves a new delegation's first request a read.
    pub fn note_new(&self, header: DelegationHeader) {
        self.note_record_size(header.id, header.record_size);
        self.cache.insert(header.id, header);
    }

    /// Whether a delegation's record is known to have room for so many more events, which then
    /// count against it. If not, count its rows, and call `note_record_size`.
    pub fn take_room(&self, delegation: Uuid, events: usize) -> bool {
        self.cache.get::<Allowance>(delegation).is_some_and(|left| left.take(events))
    }

    pub fn note_record_size(&self, delegation: Uuid, rows: i64) {
        self.cache.insert(delegation, Allowance::after(rows));
    }

    pub fn archive_digest(&self, revision: Digest) -> Option<Digest> {
        self.cache.get::<ArchiveDigest>(revision).map(|found| found.0)
    }

    pub fn note_archive_digest(&self, revision: Digest, archive: Digest) {
        self.cache.insert(revision, ArchiveDigest(archive));
    }
}

async fn fetch_blob(conn: &mut Connection, digest: Digest) -> Result<Bytes> {
    let mut found = Content::fetch_blobs(conn, vec![digest]).await?;
    found.remove(&digest).ok_or(Error::Corrupt("file", digest))
}

async fn fetch_snapshot(conn: &mut Connection, digest: Digest) -> Result<Arc<Snapshot>> {
    let canonical = store::frozen::snapshot(conn, digest).await?;
    let snapshot = spawn_blocking(move || Snapshot::restore(digest, canonical)).await?;
    snapshot.map(Arc::new).ok_or(Error::Corrupt("snapshot", digest))
}

impl Cached for Stored {
    fn bytes(&self) -> usize {
        0
    }
}

impl Cached for ArchiveDigest {
    fn bytes(&self) -> usize {
        size_of::<Self>()
    }
}

impl Cached for BaseFiles {
    fn bytes(&self) -> usize {
        self.list.iter().map(|file| size_of::<FileInfo>() + file.path.len()).sum()
    }
}
