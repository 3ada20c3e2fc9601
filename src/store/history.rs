//! The revisions that skills have had.

use sqlx::query_as;

use super::{Connection, Result};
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
               FROM pack_entries e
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
