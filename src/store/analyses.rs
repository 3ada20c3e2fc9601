//! The analyses of the pack versions that release 0.1.0 stored without one.

use sqlx::{query, query_scalar};
use uuid::Uuid;

use super::{Connection, Result, column};
use crate::base::{Name, text};
use crate::domain::pack::{Entry, PackVersion};

/// The newest version before `before` that lacks its analysis.
pub async fn next_missing(conn: &mut Connection, before: Uuid) -> Result<Option<Uuid>> {
    query_scalar!(
        "SELECT id FROM pack_versions
         WHERE lost_skills IS NULL AND id < $1
         ORDER BY id DESC LIMIT 1",
        before
    )
    .fetch_optional(conn)
    .await
}

pub async fn pack_name(conn: &mut Connection, version_id: Uuid) -> Result<Name> {
    query_scalar!(
        r#"SELECT p.name AS "name: Name"
           FROM pack_versions v
           JOIN packs p ON p.id = v.pack_id
           WHERE v.id = $1"#,
        version_id
    )
    .fetch_one(conn)
    .await
}

/// Call it in a transaction. It locks the version before its entries, as deleting one does.
pub async fn put(conn: &mut Connection, id: Uuid, version: &PackVersion) -> Result<()> {
    query!(
        "UPDATE pack_versions SET lost_skills = $2::text::json WHERE id = $1",
        id,
        text::json(&version.lost_skills)
    )
    .execute(&mut *conn)
    .await?;
    let entries: Vec<_> = version.entries().iter().filter(|e| !e.analysis.is_empty()).collect();
    query!(
        "UPDATE pack_entries e
         SET analysis = found.analysis
         FROM unnest($2::text[], $3::text[]::json[]) AS found (path, analysis)
         WHERE e.version_id = $1 AND e.path = found.path",
        id,
        &column(&entries, |entry| entry.path.as_str()) as _,
        &column(&entries, |entry| as_column(entry)) as _,
    )
    .execute(conn)
    .await
    .map(drop)
}

pub(super) fn as_column(entry: &Entry) -> Option<String> {
    (!entry.analysis.is_empty()).then(|| text::json(&entry.analysis))
}
