//! The revisions that skills have had.

use std::ops::RangeInclusive;

use sqlx::{query_as, query_scalar};

use super::{Connection, Result};
use crate::base::Digest;
use crate::domain::pack::PastRevision;

/// Those of some names, newest first, in the versions that `chain`'s first workspace may see.
pub async fn list(
    conn: &mut Connection,
    chain: &[i64],
    names: &[&str],
) -> Result<Vec<PastRevision>> {
    query_as!(
        PastRevision,
        r#"SELECT name AS "name!: _", revision AS "revision!: _", pack_id AS "pack_id!",
                  pack AS "pack!: _", version AS "version!", path AS "path!",
                  was_alone AS "was_alone!", was_active AS "was_active!", at AS "at!"
           FROM (
               SELECT DISTINCT ON (e.name, e.revision)
                      e.name, e.revision, p.id AS pack_id, p.name AS pack, v.version,
                      substr(e.path, length(v.wrapper) + 1) AS path, v.created_at AS at,
                      count(*) OVER (PARTITION BY e.name, v.id) = 1 AS was_alone,
                      count(v.activated_at) OVER (PARTITION BY e.name, e.revision) > 0
                          AS was_active
               FROM all_pack_entries e
               JOIN pack_versions v ON v.id = e.version_id
               JOIN packs p ON p.id = v.pack_id
               WHERE e.name = ANY ($2) AND p.workspace_id = ANY ($1)
                 AND version_is_visible(($1::int8[])[1], p.workspace_id, v.activated_at)
               ORDER BY e.name, e.revision, v.created_at, length(e.path), e.path
           ) firsts
           ORDER BY at DESC, revision"#,
        chain,
        names as _
    )
    .fetch_all(conn)
    .await
}

/// Some revisions between two digests that `chain`'s first workspace knows of: from the versions
/// that it may see, from its revocations, or from delegations there and below.
pub async fn find_revisions(
    conn: &mut Connection,
    chain: &[i64],
    range: RangeInclusive<Digest>,
    limit: i64,
) -> Result<Vec<Digest>> {
    query_scalar!(
        r#"SELECT e.revision AS "revision!: Digest"
           FROM all_pack_entries e
           JOIN pack_versions v ON v.id = e.version_id
           JOIN packs p ON p.id = v.pack_id
           WHERE e.revision BETWEEN $2 AND $3 AND p.workspace_id = ANY ($1)
             AND version_is_visible(($1::int8[])[1], p.workspace_id, v.activated_at)
           UNION
           SELECT s.revision
           FROM all_snapshot_skills s
           WHERE s.revision BETWEEN $2 AND $3
             AND EXISTS (
                 SELECT FROM provenances p
                 JOIN delegations d ON d.provenance = p.digest
                 JOIN workspaces w ON w.id = d.workspace_id
                 WHERE p.snapshot = s.snapshot AND ($1::int8[])[1] = ANY (w.chain)
             )
           UNION
           SELECT decode(target, 'hex')
           FROM revocations
           WHERE workspace_id = ANY ($1) AND kind = 'revision'
             AND target BETWEEN encode($2, 'hex') AND encode($3, 'hex')
           ORDER BY 1 LIMIT $4"#,
        chain,
        range.start().as_bytes(),
        range.end().as_bytes(),
        limit
    )
    .fetch_all(conn)
    .await
}
