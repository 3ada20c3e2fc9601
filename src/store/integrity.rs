//! Reads all stored content, and finds what depends on a piece of it.

use futures_util::{Stream, TryStreamExt};
use sqlx::{query, query_scalar};
use uuid::Uuid;

use super::{Connection, Result, patches};
use crate::base::Digest;

/// A row that is named by the hash of its bytes.
pub struct Hashed {
    pub kind: String,
    pub digest: Digest,
    pub content: Vec<u8>,
}

pub struct Dependants {
    /// As `workspace/pack@version: path`.
    pub skills: Vec<String>,
    pub delegations: Vec<Uuid>,
    pub delegation_count: i64,
}

/// Every file, snapshot and provenance, to be checked against its digest. Streams one row at a
/// time, since each may be large.
pub fn hashed(conn: &mut Connection) -> impl Stream<Item = Result<Hashed>> {
    query!(
        r#"SELECT 'file' AS "kind!", digest AS "digest!: Digest", content AS "content!",
                  NULL::bytea AS base
           FROM blobs
           UNION ALL
           SELECT 'snapshot', digest, canonical,
                  (SELECT canonical FROM snapshots WHERE digest = s.base)
           FROM snapshots s
           UNION ALL
           SELECT 'provenance', digest, content,
                  (SELECT content FROM provenances WHERE digest = p.base)
           FROM provenances p"#
    )
    .fetch(conn)
    .map_ok(|row| Hashed {
        kind: row.kind,
        digest: row.digest,
        content: patches::expand(row.content, row.base.as_deref()),
    })
}

/// The next page of all revisions' digests, in order. Empty at the end.
pub async fn revisions_after(conn: &mut Connection, after: Option<Digest>) -> Result<Vec<Digest>> {
    let after = after.as_ref().map_or(&[][..], |digest| digest.as_bytes());
    query_scalar!(
        r#"SELECT digest AS "digest: Digest"
           FROM revisions
           WHERE digest > $1
           ORDER BY 1 LIMIT 1000"#,
        after
    )
    .fetch_all(conn)
    .await
}

/// What is referred to and absent, which only a restore without its foreign keys can cause.
pub async fn missing(conn: &mut Connection) -> Result<Vec<(String, Digest)>> {
    let rows = query!(
        r#"SELECT 'file' AS "kind!", blob AS "digest!: Digest"
           FROM (SELECT blob FROM revision_files UNION SELECT blob FROM pack_files) f
           WHERE NOT EXISTS (SELECT FROM blobs WHERE digest = f.blob)
           UNION ALL
           SELECT 'revision', revision
           FROM (SELECT revision FROM pack_entries UNION SELECT revision FROM snapshot_skills) r
           WHERE NOT EXISTS (SELECT FROM revisions WHERE digest = r.revision)
           UNION ALL
           SELECT DISTINCT 'snapshot', snapshot
           FROM provenances p
           WHERE NOT EXISTS (SELECT FROM snapshots WHERE digest = p.snapshot)
           UNION ALL
           SELECT DISTINCT 'provenance', provenance
           FROM delegations d
           WHERE NOT EXISTS (SELECT FROM provenances WHERE digest = d.provenance)"#
    );
    Ok(rows.fetch_all(conn).await?.into_iter().map(|row| (row.kind, row.digest)).collect())
}

/// Every pack version, as `workspace/pack@version`.
pub async fn versions(conn: &mut Connection) -> Result<Vec<(Uuid, String)>> {
    let rows = query!(
        r#"SELECT v.id, concat(w.name, '/', p.name, '@', v.version) AS "label!"
           FROM pack_versions v
           JOIN packs p ON p.id = v.pack_id
           JOIN workspaces w ON w.id = p.workspace_id
           ORDER BY 2"#
    );
    Ok(rows.fetch_all(conn).await?.into_iter().map(|row| (row.id, row.label)).collect())
}

/// The skills and delegations that rely on `digest`, which may be of a file, a revision, a snapshot
/// or a provenance. Each list stops at `most`.
pub async fn dependants(conn: &mut Connection, digest: Digest, most: i64) -> Result<Dependants> {
    sqlx::query_as!(
        Dependants,
        r#"WITH hit_revisions AS (
               SELECT $1::bytea AS revision
               UNION
               SELECT revision FROM revision_files WHERE blob = $1
           ), hit_snapshots AS (
               SELECT $1 AS snapshot
               UNION
               SELECT snapshot FROM all_snapshot_skills JOIN hit_revisions USING (revision)
           ), hit_provenances AS (
               SELECT $1 AS provenance
               UNION
               SELECT digest FROM provenances JOIN hit_snapshots USING (snapshot)
           ), hit_delegations AS (
               SELECT id FROM delegations JOIN hit_provenances USING (provenance)
           ), places AS (
               SELECT version_id, path FROM all_pack_entries JOIN hit_revisions USING (revision)
               UNION
               SELECT version_id, path FROM all_pack_files WHERE blob = $1
           )
           SELECT ARRAY(
                      SELECT concat(w.name, '/', p.name, '@', v.version, ': ', path)
                      FROM places
                      JOIN pack_versions v ON v.id = version_id
                      JOIN packs p ON p.id = v.pack_id
                      JOIN workspaces w ON w.id = p.workspace_id
                      ORDER BY 1 LIMIT $2
                  ) AS "skills!",
                  ARRAY(SELECT id FROM hit_delegations ORDER BY id DESC LIMIT $2) AS "delegations!",
                  (SELECT count(*) FROM hit_delegations) AS "delegation_count!""#,
        digest.as_bytes(),
        most
    )
    .fetch_one(conn)
    .await
}

/// A version's digest, its wrapper, and each entry's path and revision. It reads no column that an
/// older schema lacks.
pub async fn version_listing(
    conn: &mut Connection,
    id: Uuid,
) -> Result<(Digest, String, Vec<(String, Digest)>)> {
    let version = query!(
        r#"SELECT digest AS "digest: Digest", wrapper FROM pack_versions WHERE id = $1"#,
        id
    );
    let version = version.fetch_one(&mut *conn).await?;
    let entries = query!(
        r#"SELECT path AS "path!", revision AS "revision!: Digest"
           FROM all_pack_entries
           WHERE version_id = $1"#,
        id
    );
    let entries = entries.fetch_all(conn).await?.into_iter().map(|row| (row.path, row.revision));
    Ok((version.digest, version.wrapper, entries.collect()))
}
