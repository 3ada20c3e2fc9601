//! Revoked names and revisions, and who has held a revision.

use sqlx::{query, query_scalar};
use uuid::Uuid;

use super::{Connection, Result};
use crate::base::{Digest, Name};
use crate::delegation::{Status, label};
use crate::library::Revocations;
use crate::wire::{Exposure, Revocation};

pub struct Target {
    /// `name` or `revision`.
    pub kind: &'static str,
    pub value: String,
}

/// All that a workspace and its ancestors withhold.
pub async fn in_force(conn: &mut Connection, workspace_id: i64) -> Result<Revocations> {
    let rows = query!(
        r#"WITH revoked AS (
               SELECT r.reason, CASE r.kind WHEN 'name' THEN r.target END AS name,
                      CASE r.kind WHEN 'revision' THEN decode(r.target, 'hex') END AS revision
               FROM workspaces w JOIN revocations r ON r.workspace_id = ANY (w.chain) WHERE w.id = $1
           )
           SELECT reason AS "reason!", name AS "name: Name", revision AS "revision: Digest" FROM revoked
           UNION ALL
           SELECT r.reason, NULL, n.revision FROM revoked r JOIN nested_revisions n ON n.nested = r.revision
           ORDER BY 1"#,
        workspace_id
    );
    let mut revocations = Revocations::default();
    for row in rows.fetch_all(conn).await? {
        revocations.names.extend(row.name.map(|name| (name, row.reason.clone())));
        revocations.revisions.extend(row.revision.map(|revision| (revision, row.reason)));
    }
    Ok(revocations)
}

/// Those of some workspaces, or those for one target, each with a key that they are sorted by.
pub async fn list(
    conn: &mut Connection,
    workspaces: &[i64],
    only: Option<&Target>,
) -> Result<Vec<(String, Revocation)>> {
    let rows = query!(
        r#"SELECT concat_ws(' ', r.kind, r.target, w.name) COLLATE "C" AS "key!", r.reason, r.created_at, r.created_by,
                  w.name AS "workspace: Name", CASE r.kind WHEN 'name' THEN r.target END AS "name: Name",
                  CASE r.kind WHEN 'revision' THEN decode(r.target, 'hex') END AS "revision: Digest"
           FROM revocations r JOIN workspaces w ON w.id = r.workspace_id
           WHERE w.id = ANY ($1) AND ($2::text IS NULL OR (r.kind = $2 AND r.target = $3)) ORDER BY 1"#,
        workspaces,
        only.map(|target| target.kind),
        only.map(|target| target.value.as_str()),
    );
    let revocations = rows.fetch_all(conn).await?.into_iter().map(|row| {
        (
            row.key,
            Revocation {
                name: row.name,
                revision: row.revision,
                reason: row.reason,
                workspace: row.workspace,
                created_at: row.created_at,
                created_by: row.created_by,
            },
        )
    });
    Ok(revocations.collect())
}

pub async fn put(
    conn: &mut Connection,
    workspace_id: i64,
    target: &Target,
    reason: &str,
    actor: &str,
) -> Result<()> {
    query!(
        "INSERT INTO revocations (workspace_id, kind, target, reason, created_by) VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT (workspace_id, kind, target) DO UPDATE SET reason = excluded.reason",
        workspace_id,
        target.kind,
        target.value,
        reason,
        actor
    )
    .execute(conn)
    .await
    .map(drop)
}

/// Returns its reason, if it was there.
pub async fn delete(
    conn: &mut Connection,
    workspace_id: i64,
    target: &Target,
) -> Result<Option<String>> {
    query_scalar!("DELETE FROM revocations WHERE workspace_id = $1 AND kind = $2 AND target = $3 RETURNING reason", workspace_id, target.kind, target.value)
        .fetch_optional(conn)
        .await
}

/// The delegations within a workspace that hold a revision, or a skill that it is nested in. Reads tallies, never the timeline.
pub async fn exposure(
    conn: &mut Connection,
    within: i64,
    revision: Digest,
    after: Option<Uuid>,
    limit: i64,
) -> Result<Vec<Exposure>> {
    let rows = query!(
        r#"WITH holders AS (
               SELECT snapshot, array_agg(name ORDER BY name) AS skills FROM snapshot_skills
               WHERE revision = ANY ($2::bytea || ARRAY(SELECT revision FROM nested_revisions WHERE nested = $2))
               GROUP BY snapshot
           ), page AS (
               SELECT d.id, d.run, d.number, d.agent, d.status, w.name AS workspace, h.skills
               FROM holders h JOIN provenances p USING (snapshot) JOIN delegations d ON d.provenance = p.digest
               JOIN workspaces w ON w.id = d.workspace_id
               WHERE $1 = ANY (w.chain) AND d.id > $3 ORDER BY d.id LIMIT $4
           )
           SELECT id AS "id!", run AS "run!", number AS "number!", agent AS "agent!", status AS "status!: Status",
                  workspace AS "workspace!: Name", skills AS "skills!", t.loaded, t.exported, t.read
           FROM page, LATERAL (
               SELECT bool_or(loads > 0) AS loaded, bool_or(exports > 0) AS exported, bool_or(reads > 0) AS read
               FROM tallies WHERE delegation_id = page.id AND skill = ANY (page.skills)
           ) t ORDER BY id"#,
        within,
        revision.as_bytes(),
        after.unwrap_or_default(),
        limit
    );
    let exposures = rows.fetch_all(conn).await?.into_iter().map(|row| Exposure {
        delegation: row.id,
        loaded: row.loaded.unwrap_or_default(),
        exported: row.exported.unwrap_or_default(),
        read: row.read.unwrap_or_default(),
        skills: row.skills,
        workspace: row.workspace,
        run: row.run,
        label: label(row.number),
        agent: row.agent,
        status: row.status,
    });
    Ok(exposures.collect())
}
