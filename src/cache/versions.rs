//! Reads a pack version, and analyses it if release 0.1.0 stored it and no job has done so yet.

use tokio::task::spawn_blocking;
use uuid::Uuid;

use crate::domain::pack::{Contents, PackVersion, StoredFiles, in_fetches};
use crate::store::{self, Connection};

/// It reads past the cache, and writes nothing.
pub async fn fetch_version(conn: &mut Connection, id: Uuid) -> store::Result<PackVersion> {
    let (mut version, is_analysed) = store::versions::get(conn, id).await?;
    if is_analysed {
        return Ok(version);
    }
    let digests: Vec<_> = version.entries().iter().map(|entry| entry.revision).collect();
    let revisions = store::content::revisions(conn, &digests).await?;
    let mut files = StoredFiles {
        revisions: revisions.into_iter().map(|(digest, found)| (digest, found.into())).collect(),
        loose_files: store::versions::loose_files(conn, id).await?,
        rejected: store::versions::findings(conn, id).await?.rejected.0,
        pack: store::analyses::pack_name(conn, id).await?,
        contents: Contents::default(),
    };
    for digests in in_fetches(files.wanted()) {
        let blobs = store::content::blobs(conn, &digests).await?;
        let keep = move || {
            blobs
                .values()
                .try_for_each(|blob| files.contents.insert(blob).map(drop))
                .map(|()| files)
        };
        files = spawn_blocking(keep).await.map_err(std::io::Error::other)??;
    }
    let analyse = move || files.analyse(&mut version).map(|()| version);
    let analysed = spawn_blocking(analyse).await.map_err(std::io::Error::other)?;
    Ok(analysed.map_err(std::io::Error::other)?)
}
