//! The stored version that an upload may be a difference from.

use sqlx::{query, query_as};
use uuid::Uuid;

use super::{Connection, Result, versions};
use crate::base::Digest;
use crate::domain::pack::place_file;
use crate::domain::skill::FileInfo;

pub struct BaseRow {
    pub id: Uuid,
    pub surroundings: Option<Digest>,
}

/// The version with this label. With none, the active one, or else the newest.
pub async fn find(
    conn: &mut Connection,
    pack_id: Uuid,
    label: Option<&str>,
) -> Result<Option<BaseRow>> {
    query_as!(
        BaseRow,
        r#"SELECT v.id, v.surroundings AS "surroundings: _"
           FROM pack_versions v
           JOIN packs p ON p.id = v.pack_id
           WHERE p.id = $1 AND ($2::text IS NULL OR v.version = $2)
           ORDER BY v.id IS DISTINCT FROM p.active_version_id, v.id DESC
           LIMIT 1"#,
        pack_id,
        label
    )
    .fetch_optional(conn)
    .await
}

/// Every file that a version keeps, by its path in the archive, in order.
pub async fn files(conn: &mut Connection, id: Uuid) -> Result<Vec<FileInfo>> {
    let rows = query!(
        r#"SELECT e.path AS "skill_md!", f.path, f.blob AS "blob: Digest", f.size, f.executable
           FROM all_pack_entries e
           JOIN revision_files f USING (revision)
           WHERE e.version_id = $1"#,
        id
    );
    let in_skills = rows.fetch_all(&mut *conn).await?.into_iter().map(|row| {
        let (path, sha256, executable) = (row.path, row.blob, row.executable);
        place_file(&row.skill_md, &FileInfo { path, sha256, size: row.size as u64, executable })
    });
    let mut files: Vec<_> = in_skills.chain(versions::loose_files(conn, id).await?).collect();
    files.sort_unstable_by(|a, b| (&a.path, a.sha256).cmp(&(&b.path, b.sha256)));
    files.dedup_by(|a, b| a.path == b.path);
    Ok(files)
}
