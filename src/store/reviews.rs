//! What has been decided about versions, and their checks.

use chrono::{DateTime, Utc};
use sqlx::types::Json;
use sqlx::{query, query_as, query_scalar};
use uuid::Uuid;

use super::{Connection, Result};
use crate::base::{Name, text};
use crate::domain::review::{CheckResult, Concern, ReviewState};

pub struct PendingRow {
    pub id: Uuid,
    pub workspace: Name,
    pub pack: Name,
    pub version: String,
    pub origin: Option<String>,
    pub created_at: DateTime<Utc>,
    pub created_by: String,
    pub concerns: Option<Json<Vec<Concern>>>,
}

pub struct CheckRow {
    pub name: Name,
    pub result: Json<CheckResult>,
    pub first_sender: Uuid,
    pub sent_by: String,
    pub sent_at: DateTime<Utc>,
}

/// The versions in these workspaces that await review, oldest first.
pub async fn pending(
    conn: &mut Connection,
    workspaces: &[i64],
    after: Option<Uuid>,
    limit: i64,
) -> Result<Vec<PendingRow>> {
    query_as!(
        PendingRow,
        r#"SELECT v.id, w.name AS "workspace: _", p.name AS "pack: _", v.version, v.origin,
                  v.created_at, v.created_by, v.concerns AS "concerns: _"
           FROM pack_versions v
           JOIN packs p ON p.id = v.pack_id
           JOIN workspaces w ON w.id = p.workspace_id
           WHERE w.id = ANY ($1) AND review_state(v) = 'pending' AND v.id > $2
           ORDER BY v.id LIMIT $3"#,
        workspaces,
        after.unwrap_or_default(),
        limit
    )
    .fetch_all(conn)
    .await
}

/// Records who approved or rejected a version, and why. An approval must go on to activate it.
pub async fn decide(
    conn: &mut Connection,
    version_id: Uuid,
    decision: ReviewState,
    by: &str,
    note: Option<&str>,
) -> Result<()> {
    query!(
        "UPDATE pack_versions
         SET decision = $2, reviewed_by = $3, review_note = $4,
             reviewed_at = clock_timestamp()
         WHERE id = $1",
        version_id,
        decision.as_str(),
        by,
        note
    )
    .execute(conn)
    .await
    .map(drop)
}

/// The pack's latest rejections since its active version was activated.
pub async fn recently_rejected(conn: &mut Connection, pack_id: Uuid) -> Result<Vec<Uuid>> {
    query_scalar!(
        "SELECT v.id
         FROM pack_versions v
         JOIN packs p ON p.id = v.pack_id
         LEFT JOIN pack_versions active ON active.id = p.active_version_id
         WHERE p.id = $1 AND review_state(v) = 'rejected'
           AND v.reviewed_at > coalesce(active.activated_at, '-infinity')
         ORDER BY v.reviewed_at DESC LIMIT 20",
        pack_id
    )
    .fetch_all(conn)
    .await
}

/// Marks a version as a source's, with why it should wait.
pub async fn set_concerns(
    conn: &mut Connection,
    version_id: Uuid,
    concerns: &[Concern],
) -> Result<()> {
    let concerns = text::json(&concerns);
    query!("UPDATE pack_versions SET concerns = $2::text::json WHERE id = $1", version_id, concerns)
        .execute(conn)
        .await
        .map(drop)
}

/// Sets aside the pending versions that a pack's source gave, but for its `latest`, which is
/// pending again if it was superseded. Only the newest `keep` of them stay, and candidates.
pub async fn supersede(
    conn: &mut Connection,
    pack_id: Uuid,
    latest: Uuid,
    keep: i64,
) -> Result<()> {
    query!(
        "UPDATE pack_versions v
         SET decision = CASE WHEN id <> $2 THEN 'superseded' END,
             reviewed_at = CASE WHEN id <> $2 THEN clock_timestamp() END
         WHERE pack_id = $1 AND concerns IS NOT NULL
           AND review_state(v) = CASE WHEN id = $2 THEN 'superseded' ELSE 'pending' END",
        pack_id,
        latest
    )
    .execute(&mut *conn)
    .await?;
    let surplus = query_scalar!(
        "SELECT id FROM pack_versions
         WHERE id IN (
               SELECT id FROM pack_versions v
               WHERE pack_id = $1 AND review_state(v) = 'superseded'
               ORDER BY reviewed_at DESC OFFSET $2
           )
           AND id NOT IN (
               SELECT unnest(candidate_versions) FROM experiments WHERE state = 'running'
           )",
        pack_id,
        keep
    );
    let surplus = surplus.fetch_all(&mut *conn).await?;
    super::versions::delete(conn, &surplus).await
}

/// The checks that its pack requires, and that have neither passed nor been waived. A version that
/// was once active needs none.
pub async fn missing_checks(conn: &mut Connection, version_id: Uuid) -> Result<Vec<Name>> {
    query_scalar!(
        r#"SELECT required AS "name!: Name"
           FROM pack_versions v
           JOIN packs p ON p.id = v.pack_id, unnest(p.required_checks) AS required
           WHERE v.id = $1 AND v.activated_at IS NULL
             AND NOT EXISTS (
                 SELECT FROM checks WHERE version_id = v.id AND name = required AND is_met
             )
           ORDER BY 1"#,
        version_id
    )
    .fetch_all(conn)
    .await
}

/// A version's checks by name, or the one with this name.
pub async fn checks(
    conn: &mut Connection,
    version_id: Uuid,
    name: Option<&str>,
) -> Result<Vec<CheckRow>> {
    query_as!(
        CheckRow,
        r#"SELECT name AS "name: _", result AS "result: _", first_sender, sent_by, sent_at
           FROM checks
           WHERE version_id = $1 AND ($2::text IS NULL OR name = $2)
           ORDER BY name"#,
        version_id,
        name
    )
    .fetch_all(conn)
    .await
}

pub async fn count_checks(conn: &mut Connection, version_id: Uuid) -> Result<i64> {
    query_scalar!(r#"SELECT count(*) AS "count!" FROM checks WHERE version_id = $1"#, version_id)
        .fetch_one(conn)
        .await
}

/// A check that is there already keeps its first sender.
pub async fn put_check(conn: &mut Connection, version_id: Uuid, check: &CheckRow) -> Result<()> {
    query!(
        "INSERT INTO checks (version_id, name, result, is_met, first_sender, sent_by, sent_at)
         VALUES ($1, $2, $3::text::json, $4, $5, $6, $7)
         ON CONFLICT (version_id, name) DO UPDATE
         SET result = excluded.result, is_met = excluded.is_met, sent_by = excluded.sent_by,
             sent_at = excluded.sent_at",
        version_id,
        check.name.as_str(),
        text::json(&check.result),
        check.result.is_met(),
        check.first_sender,
        check.sent_by,
        check.sent_at
    )
    .execute(conn)
    .await
    .map(drop)
}
