//! Stores the files and the revisions of an upload.

use std::collections::BTreeMap;
use std::sync::Arc;

use tokio::task::spawn_blocking;

use crate::base::Digest;
use crate::domain::pack::{ArchiveError, Draft, in_batches};
use crate::service::error::Result;
use crate::store::{self, Connection};

const BLOBS_PER_STATEMENT: usize = 128;
const BYTES_PER_STATEMENT: u64 = 8 << 20;
const REVISIONS_PER_STATEMENT: usize = 500;

/// Adds what is new to the transaction on `conn`, and keeps what is not from being collected.
pub async fn store_content(conn: &mut Connection, draft: &Arc<Draft>) -> Result<()> {
    store::installation::hold_content(conn).await?;
    let digests: Vec<_> = draft.revisions.keys().copied().collect();
    let known = store::content::known_revisions(conn, &digests).await?;
    let new: Vec<_> = draft
        .revisions
        .values()
        .filter(|revision| !known.contains(&revision.digest))
        .map(|revision| &**revision)
        .collect();
    let files = new.iter().flat_map(|revision| &revision.files).chain(&draft.loose_files);
    let sizes = files.map(|file| (file.sha256, file.size)).collect();
    store_blobs(conn, draft, sizes).await?;
    for revisions in new.chunks(REVISIONS_PER_STATEMENT) {
        store::content::insert_revisions(conn, revisions).await?;
    }
    Ok(())
}

async fn store_blobs(
    conn: &mut Connection,
    draft: &Arc<Draft>,
    mut sizes: BTreeMap<Digest, u64>,
) -> Result<()> {
    let known =
        store::content::known_blobs(conn, &sizes.keys().copied().collect::<Vec<_>>()).await?;
    sizes.retain(|digest, _| !known.contains(digest));
    for digests in in_batches(sizes, BLOBS_PER_STATEMENT, BYTES_PER_STATEMENT) {
        let draft = draft.clone();
        let read = move || {
            digests
                .into_iter()
                .map(|digest| Ok((digest, draft.contents.get(&digest)?)))
                .collect::<std::io::Result<Vec<_>>>()
        };
        let blobs = spawn_blocking(read).await?.map_err(ArchiveError::Scratch)?;
        store::content::insert_blobs(conn, &blobs).await?;
    }
    Ok(())
}
