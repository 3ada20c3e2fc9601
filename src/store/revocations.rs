//! Revoked names and revisions.

use sqlx::query;

use super::{Connection, Result};
use crate::base::{Digest, Name};
use crate::library::Revocations;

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
