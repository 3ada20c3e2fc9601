//! The slow parts of any upload, which need no lock: waiting for a slot, and storing its content.

use std::collections::BTreeMap;
use std::sync::Arc;

use sqlx::{PgPool, Postgres, Transaction};

use crate::base::Digest;
use crate::domain::pack::{ArchiveError, Draft};
use crate::service::common::{Slots, blocking};
use crate::service::error::Result;
use crate::store::{self, Connection};

const BLOBS_PER_STATEMENT: usize = 128;
const BYTES_PER_STATEMENT: u64 = 8 << 20;
const REVISIONS_PER_STATEMENT: usize = 500;

#[derive(Clone)]
pub struct Uploads {
    pub(super) pool: PgPool,
    /// Apart from the exports', since an upload holds its slot for as long as its client takes.
    pub(super) slots: Slots,
}

impl Uploads {
    /// Begins an import's transaction with its slow part, which needs no lock.
    pub async fn store_content(
        &self,
        draft: &Arc<Draft>,
    ) -> Result<Transaction<'static, Postgres>> {
        let mut tx = self.pool.begin().await?;
        store::installation::hold_content(&mut tx).await?;
        let known = store::content::known_revisions(
            &mut tx,
            &draft.revisions.keys().copied().collect::<Vec<_>>(),
        )
        .await?;
        let new: Vec<_> = draft
            .revisions
            .values()
            .filter(|revision| !known.contains(&revision.digest))
            .map(|revision| &**revision)
            .collect();
        let files = new.iter().flat_map(|revision| &revision.files).chain(&draft.loose_files);
        let sizes = files.map(|file| (file.sha256, file.size)).collect();
        store_blobs(&mut tx, draft, sizes).await?;
        for revisions in new.chunks(REVISIONS_PER_STATEMENT) {
            store::content::insert_revisions(&mut tx, revisions).await?;
        }
        Ok(tx)
    }
}

async fn store_blobs(
    conn: &mut Connection,
    draft: &Arc<Draft>,
    sizes: BTreeMap<Digest, u64>,
) -> Result<()> {
    let known =
        store::content::known_blobs(conn, &sizes.keys().copied().collect::<Vec<_>>()).await?;
    let mut missing = sizes.into_iter().filter(|(digest, _)| !known.contains(digest)).peekable();
    while missing.peek().is_some() {
        let (mut digests, mut bytes) = (Vec::new(), 0);
        while let Some((digest, size)) =
            missing.next_if(|_| digests.len() < BLOBS_PER_STATEMENT && bytes < BYTES_PER_STATEMENT)
        {
            digests.push(digest);
            bytes += size;
        }
        let draft = draft.clone();
        let read = move || {
            digests
                .into_iter()
                .map(|digest| Ok((digest, draft.contents.get(&digest)?)))
                .collect::<std::io::Result<Vec<_>>>()
        };
        store::content::insert_blobs(conn, &blocking(read).await?.map_err(ArchiveError::Scratch)?)
            .await?;
    }
    Ok(())
}
