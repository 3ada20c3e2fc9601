//! What nothing refers to. The roots are pack versions, unexpired plans and delegations.
//!
//! Foreign keys have the last word: a delete that races with a new reference fails, and takes
//! nothing.

use chrono::{DateTime, Utc};
use sqlx::{query, query_as};

use super::{Connection, Result, frozen_bases};
use crate::domain::garbage::Garbage;

/// How many rows one step looks at, which bounds how long it holds imports off.
const WINDOW: i64 = 1000;

#[derive(Clone, Copy)]
pub enum Table {
    Provenances,
    /// Those that are kept only as bases, whose patches are moved to another.
    ProvenanceBases,
    Snapshots,
    SnapshotBases,
    Revisions,
    Blobs,
}

impl Table {
    /// Deleting from one can leave rows of the next unreferenced. A base can go only after its
    /// patches have gone or been moved, so two tables are swept twice.
    pub const IN_ORDER: [Self; 8] = [
        Self::Provenances,
        Self::ProvenanceBases,
        Self::Provenances,
        Self::Snapshots,
        Self::SnapshotBases,
        Self::Snapshots,
        Self::Revisions,
        Self::Blobs,
    ];
}

struct Swept {
    last: Option<Vec<u8>>,
    count: i64,
    bytes: i64,
}

/// What a collection would free now.
pub async fn survey(conn: &mut Connection) -> Result<Garbage> {
    query_as!(
        Garbage,
        r#"WITH live_provenances AS (
               SELECT digest, snapshot
               FROM provenances p
               WHERE EXISTS (SELECT FROM delegations WHERE provenance = p.digest)
                  OR EXISTS (
                      SELECT FROM plan_assignments
                      JOIN plans ON id = plan_id
                      WHERE provenance = p.digest AND expires_at >= now() - interval '1 minute'
                  )
           ), live_revisions AS (
               SELECT revision FROM pack_entries
               UNION
               SELECT revision
               FROM all_snapshot_skills
               WHERE snapshot IN (SELECT snapshot FROM live_provenances)
           ), dead_blobs AS (
               SELECT octet_length(content) AS size
               FROM blobs b
               WHERE NOT EXISTS (SELECT FROM pack_files WHERE blob = b.digest)
                 AND NOT EXISTS (
                     SELECT FROM revision_files
                     JOIN live_revisions USING (revision)
                     WHERE blob = b.digest
                 )
           )
           SELECT (SELECT count(*) FROM provenances)
                      - (SELECT count(*) FROM live_provenances) AS "provenances!",
                  (SELECT count(*) FROM snapshots)
                      - (SELECT count(DISTINCT snapshot) FROM live_provenances) AS "snapshots!",
                  (SELECT count(*) FROM revisions)
                      - (SELECT count(*) FROM live_revisions) AS "revisions!",
                  count(*) AS "files!",
                  coalesce(sum(size), 0) AS "bytes!"
           FROM dead_blobs"#
    )
    .fetch_one(conn)
    .await
}

/// Deletes some of what time has made void, and returns whether there was any. An expired plan or
/// token keeps a row for a week, so that it can be refused as expired. The minute is for replicas'
/// clocks.
pub async fn expire(
    conn: &mut Connection,
    plan_prefix: &str,
    keys_before: DateTime<Utc>,
) -> Result<bool> {
    let deleted = query!(
        r#"WITH assignments AS (
               DELETE FROM plan_assignments
               WHERE ctid = ANY (ARRAY(
                   SELECT a.ctid
                   FROM plan_assignments a
                   JOIN plans ON id = plan_id
                   WHERE expires_at < now() - interval '1 minute'
                   LIMIT $1
               ))
               RETURNING 1
           ), old_plans AS (
               DELETE FROM plans
               WHERE id = ANY (ARRAY(
                   SELECT id FROM plans WHERE expires_at < now() - interval '7 days' LIMIT $1
               ))
               RETURNING 1
           ), keys AS (
               DELETE FROM dispatches
               WHERE ctid = ANY (ARRAY(
                   SELECT ctid
                   FROM dispatches
                   WHERE NOT starts_with(claim, $2) AND created_at < $3
                   LIMIT $1
               ))
               RETURNING 1
           ), tokens AS (
               DELETE FROM worker_tokens
               WHERE ctid = ANY (ARRAY(
                   SELECT ctid
                   FROM worker_tokens
                   WHERE expires_at < now() - interval '7 days'
                   LIMIT $1
               ))
               RETURNING 1
           )
           SELECT EXISTS (
               TABLE assignments
               UNION ALL TABLE old_plans
               UNION ALL TABLE keys
               UNION ALL TABLE tokens
           ) AS "any!""#,
        10 * WINDOW,
        plan_prefix,
        keys_before
    );
    Ok(deleted.fetch_one(conn).await?.any)
}

/// Looks at the next `WINDOW` rows after the digest `after`, deletes those that nothing refers to,
/// and adds them to `freed`. Returns the digest to go on from, or `None` at the end of the table.
pub async fn sweep(
    conn: &mut Connection,
    table: Table,
    after: &[u8],
    freed: &mut Garbage,
) -> Result<Option<Vec<u8>>> {
    let (swept, count) = match table {
        Table::ProvenanceBases => return frozen_bases::release_provenance(conn, after).await,
        Table::SnapshotBases => return frozen_bases::release_snapshot(conn, after).await,
        Table::Provenances => {
            let sweep = query_as!(
                Swept,
                r#"WITH seen AS (
                       SELECT digest FROM provenances WHERE digest > $1 ORDER BY 1 LIMIT $2
                   ), gone AS (
                       DELETE FROM provenances p
                       WHERE digest = ANY (ARRAY(TABLE seen))
                         AND (SELECT 1 FROM delegations WHERE provenance = p.digest LIMIT 1) IS NULL
                         AND NOT EXISTS (SELECT FROM plan_assignments WHERE provenance = p.digest)
                         AND NOT EXISTS (SELECT FROM provenances WHERE base = p.digest)
                       RETURNING 1
                   )
                   SELECT (TABLE seen ORDER BY 1 DESC LIMIT 1) AS last,
                          count(*) AS "count!", 0::int8 AS "bytes!"
                   FROM gone"#,
                after,
                WINDOW
            );
            (sweep.fetch_one(conn).await?, &mut freed.provenances)
        }
        Table::Snapshots => {
            let sweep = query_as!(
                Swept,
                r#"WITH seen AS (
                       SELECT digest FROM snapshots WHERE digest > $1 ORDER BY 1 LIMIT $2
                   ), gone AS (
                       DELETE FROM snapshots s
                       WHERE digest = ANY (ARRAY(TABLE seen))
                         AND NOT EXISTS (SELECT FROM provenances WHERE snapshot = s.digest)
                         AND NOT EXISTS (SELECT FROM snapshots WHERE base = s.digest)
                       RETURNING 1
                   )
                   SELECT (TABLE seen ORDER BY 1 DESC LIMIT 1) AS last,
                          count(*) AS "count!", 0::int8 AS "bytes!"
                   FROM gone"#,
                after,
                WINDOW
            );
            (sweep.fetch_one(conn).await?, &mut freed.snapshots)
        }
        Table::Revisions => {
            let sweep = query_as!(
                Swept,
                r#"WITH seen AS (
                       SELECT digest FROM revisions WHERE digest > $1 ORDER BY 1 LIMIT $2
                   ), gone AS (
                       DELETE FROM revisions r
                       WHERE digest = ANY (ARRAY(TABLE seen))
                         AND NOT EXISTS (SELECT FROM pack_entries WHERE revision = r.digest)
                         AND NOT EXISTS (SELECT FROM snapshot_skills WHERE revision = r.digest)
                       RETURNING 1
                   )
                   SELECT (TABLE seen ORDER BY 1 DESC LIMIT 1) AS last,
                          count(*) AS "count!", 0::int8 AS "bytes!"
                   FROM gone"#,
                after,
                WINDOW
            );
            (sweep.fetch_one(conn).await?, &mut freed.revisions)
        }
        Table::Blobs => {
            let sweep = query_as!(
                Swept,
                r#"WITH seen AS (
                       SELECT digest FROM blobs WHERE digest > $1 ORDER BY 1 LIMIT $2
                   ), gone AS (
                       DELETE FROM blobs b
                       WHERE digest = ANY (ARRAY(TABLE seen))
                         AND NOT EXISTS (SELECT FROM revision_files WHERE blob = b.digest)
                         AND NOT EXISTS (SELECT FROM pack_files WHERE blob = b.digest)
                       RETURNING octet_length(content) AS size
                   )
                   SELECT (TABLE seen ORDER BY 1 DESC LIMIT 1) AS last,
                          count(*) AS "count!", coalesce(sum(size), 0) AS "bytes!"
                   FROM gone"#,
                after,
                WINDOW
            );
            (sweep.fetch_one(conn).await?, &mut freed.files)
        }
    };
    *count += swept.count;
    freed.bytes += swept.bytes;
    Ok(swept.last)
}
