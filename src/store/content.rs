//! Blobs and revisions. What is read here has not yet been checked against its digest.

use std::collections::{HashMap, HashSet};

use bytes::Bytes;
use serde_json::{Map, Value};
use sqlx::types::Json;
use sqlx::{query, query_scalar};

use super::{Connection, Result, column};
use crate::base::{Digest, Name, text};
use crate::domain::skill::{Encoding, FileInfo, Revision};

pub async fn known_blobs(conn: &mut Connection, digests: &[Digest]) -> Result<HashSet<Digest>> {
    let digests = column(digests, Digest::as_bytes);
    let known = query_scalar!(
        r#"SELECT digest AS "digest: Digest" FROM blobs WHERE digest = ANY ($1)"#,
        &digests as _
    );
    Ok(known.fetch_all(conn).await?.into_iter().collect())
}

/// Stores the blobs that are absent. Pass them in order of digest, so that concurrent imports
/// cannot deadlock.
pub async fn insert_blobs(conn: &mut Connection, blobs: &[(Digest, Bytes)]) -> Result<()> {
    query!(
        "INSERT INTO blobs (digest, content)
         SELECT * FROM unnest($1::bytea[], $2::bytea[])
         ON CONFLICT DO NOTHING",
        &column(blobs, |(digest, _)| digest.as_bytes()) as _,
        &column(blobs, |(_, content)| &content[..]) as _,
    )
    .execute(conn)
    .await
    .map(drop)
}

pub async fn blobs(conn: &mut Connection, digests: &[Digest]) -> Result<HashMap<Digest, Bytes>> {
    let digests = column(digests, Digest::as_bytes);
    let rows = query!(
        r#"SELECT digest AS "digest: Digest", content FROM blobs WHERE digest = ANY ($1)"#,
        &digests as _
    );
    Ok(rows
        .fetch_all(conn)
        .await?
        .into_iter()
        .map(|row| (row.digest, row.content.into()))
        .collect())
}

pub async fn known_revisions(conn: &mut Connection, digests: &[Digest]) -> Result<HashSet<Digest>> {
    let digests = column(digests, Digest::as_bytes);
    let known = query_scalar!(
        r#"SELECT digest AS "digest: Digest" FROM revisions WHERE digest = ANY ($1)"#,
        &digests as _
    );
    Ok(known.fetch_all(conn).await?.into_iter().collect())
}

/// Stores the revisions that are absent, with their file lists and the revisions nested in them.
/// Their blobs must be stored already.
pub async fn insert_revisions(conn: &mut Connection, revisions: &[&Revision]) -> Result<()> {
    let files: Vec<_> = revisions
        .iter()
        .flat_map(|revision| revision.files.iter().map(|file| (revision.digest, file)))
        .collect();
    let nested: Vec<_> = revisions
        .iter()
        .flat_map(|revision| revision.nested().into_iter().map(|nested| (revision.digest, nested)))
        .collect();
    query!(
        "WITH new AS (
             INSERT INTO revisions (digest, encoding, body_start, body_end, frontmatter)
             SELECT *
             FROM unnest($1::bytea[], $2::text[], $3::int8[], $4::int8[], $5::text[]::json[])
             ON CONFLICT DO NOTHING
             RETURNING digest
         ), files AS (
             INSERT INTO revision_files (revision, path, blob, size, executable)
             SELECT *
             FROM unnest($6::bytea[], $7::text[], $8::bytea[], $9::int8[], $10::bool[])
                 AS f (revision)
             WHERE f.revision IN (SELECT digest FROM new)
         )
         INSERT INTO nested_revisions (revision, nested)
         SELECT DISTINCT *
         FROM unnest($11::bytea[], $12::bytea[]) AS n (revision, nested)
         WHERE n.revision IN (SELECT digest FROM new)",
        &column(revisions, |revision| revision.digest.as_bytes()) as _,
        &column(revisions, |revision| revision.encoding.label()) as _,
        &column(revisions, |revision| revision.body.start as i64),
        &column(revisions, |revision| revision.body.end as i64),
        &column(revisions, |revision| text::json(&revision.frontmatter)),
        &column(&files, |(revision, _)| revision.as_bytes()) as _,
        &column(&files, |(_, file)| file.path.as_str()) as _,
        &column(&files, |(_, file)| file.sha256.as_bytes()) as _,
        &column(&files, |(_, file)| file.size as i64),
        &column(&files, |(_, file)| file.executable),
        &column(&nested, |(revision, _)| revision.as_bytes()) as _,
        &column(&nested, |(_, nested)| nested.as_bytes()) as _,
    )
    .execute(conn)
    .await
    .map(drop)
}

pub async fn revisions(
    conn: &mut Connection,
    digests: &[Digest],
) -> Result<HashMap<Digest, Revision>> {
    let digests = column(digests, Digest::as_bytes);
    let rows = query!(
        r#"SELECT digest AS "digest: Digest", encoding AS "encoding: Encoding",
                  body_start, body_end, frontmatter AS "frontmatter: Json<Map<String, Value>>"
           FROM revisions
           WHERE digest = ANY ($1)"#,
        &digests as _
    );
    let mut revisions = HashMap::new();
    for row in rows.fetch_all(&mut *conn).await? {
        let body = row.body_start as usize..row.body_end as usize;
        let revision = Revision {
            digest: row.digest,
            files: Vec::new(),
            encoding: row.encoding,
            body,
            frontmatter: row.frontmatter.0,
        };
        revisions.insert(row.digest, revision);
    }
    let files = query!(
        r#"SELECT revision AS "revision: Digest", path, blob AS "blob: Digest", size, executable
           FROM revision_files
           WHERE revision = ANY ($1)
           ORDER BY revision, path"#,
        &digests as _
    );
    for row in files.fetch_all(conn).await? {
        if let Some(revision) = revisions.get_mut(&row.revision) {
            revision.files.push(FileInfo {
                path: row.path,
                sha256: row.blob,
                size: row.size as u64,
                executable: row.executable,
            });
        }
    }
    Ok(revisions)
}

/// The names under which a workspace may know a revision: in its own versions and delegations,
/// and in its ancestors' once-active versions. `chain` starts with the workspace.
pub async fn names_of_revision(
    conn: &mut Connection,
    chain: &[i64],
    revision: Digest,
) -> Result<Vec<Name>> {
    query_scalar!(
        r#"SELECT e.name AS "name!: Name"
           FROM all_pack_entries e
           JOIN pack_versions v ON v.id = e.version_id
           JOIN packs p ON p.id = v.pack_id
           WHERE e.revision = $2 AND p.workspace_id = ANY ($1)
             AND version_is_visible(($1::int8[])[1], p.workspace_id, v.activated_at)
           UNION
           SELECT s.name
           FROM all_snapshot_skills s
           WHERE s.revision = $2
             AND EXISTS (
                 SELECT FROM provenances p
                 JOIN delegations d ON d.provenance = p.digest
                 WHERE p.snapshot = s.snapshot AND d.workspace_id = ($1::int8[])[1]
             )"#,
        chain,
        revision.as_bytes()
    )
    .fetch_all(conn)
    .await
}
