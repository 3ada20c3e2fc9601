//! Pack versions that are stored as patches.

use std::collections::{BTreeSet, HashMap};

use sqlx::query;
use uuid::Uuid;

use super::{Connection, Result, patches};
use crate::domain::pack::PackVersion;
use crate::domain::skill::FileInfo;

pub struct VersionPatch {
    pub base: Uuid,
    /// The paths at which the version does not have what its base has.
    pub hidden: BTreeSet<String>,
}

/// A version's entries and its loose files.
pub type Rows<'a> = (&'a PackVersion, &'a [FileInfo]);

/// A patch for `new`, given the stored version `id` that it is like. It has that one's base, or
/// that one itself if it is whole.
pub async fn after(
    conn: &mut Connection,
    id: Uuid,
    old: Rows<'_>,
    new: Rows<'_>,
) -> Result<Option<VersionPatch>> {
    // The rows of a version that has yet to be analysed will change.
    let stored = query!(
        "SELECT base, hidden FROM pack_versions WHERE id = $1 AND lost_skills IS NOT NULL",
        id
    );
    let Some(stored) = stored.fetch_optional(conn).await? else { return Ok(None) };
    let mut hidden = BTreeSet::from_iter(stored.hidden.unwrap_or_default());
    hidden.extend(differing(old.0.entries(), new.0.entries(), |entry| &entry.path));
    hidden.extend(differing(old.1, new.1, |file| &file.path));
    let is_small = patches::is_small(hidden.len(), new.0.entries().len() + new.1.len());
    Ok(is_small.then_some(VersionPatch { base: stored.base.unwrap_or(id), hidden }))
}

fn differing<T: PartialEq>(old: &[T], new: &[T], path: fn(&T) -> &String) -> Vec<String> {
    let mut old: HashMap<_, _> = old.iter().map(|row| (path(row), row)).collect();
    let changed = new.iter().filter(|row| old.remove(path(row)) != Some(row));
    let mut paths: Vec<_> = changed.map(|row| path(row).clone()).collect();
    paths.extend(old.into_keys().cloned());
    paths
}

/// Call it before deleting these versions. Of each that is a base, the newest surviving patch takes
/// the rows, and is the base of the others from then on.
pub(super) async fn hand_over(conn: &mut Connection, doomed: &[Uuid]) -> Result<()> {
    let heirs = query!(
        r#"SELECT DISTINCT ON (base) id, base AS "base!", hidden AS "hidden!"
           FROM pack_versions
           WHERE base = ANY ($1) AND id <> ALL ($1)
           ORDER BY base, id DESC"#,
        doomed
    );
    for heir in heirs.fetch_all(&mut *conn).await? {
        query!(
            "WITH others AS (
                 SELECT id, hidden FROM pack_versions WHERE base = $2 AND id <> $1
             ), copied_entries AS (
                 INSERT INTO pack_entries
                     (version_id, path, name, description, when_to_use, model_invocable,
                      user_invocable, portable, revision, file_count, size, diagnostics, risks,
                      analysis)
                 SELECT id, path, name, description, when_to_use, model_invocable,
                        user_invocable, portable, revision, file_count, size, diagnostics, risks,
                        analysis
                 FROM others, pack_entries
                 WHERE version_id = $2 AND path = ANY ($3) AND path <> ALL (hidden)
             ), copied_files AS (
                 INSERT INTO pack_files (version_id, path, blob, size, executable)
                 SELECT id, path, blob, size, executable
                 FROM others, pack_files
                 WHERE version_id = $2 AND path = ANY ($3) AND path <> ALL (hidden)
             ), moved_entries AS (
                 UPDATE pack_entries SET version_id = $1 WHERE version_id = $2 AND path <> ALL ($3)
             ), moved_files AS (
                 UPDATE pack_files SET version_id = $1 WHERE version_id = $2 AND path <> ALL ($3)
             )
             UPDATE pack_versions
             SET base = nullif($1, id),
                 hidden = CASE WHEN id <> $1 THEN ARRAY(SELECT DISTINCT unnest(hidden || $3)) END
             WHERE base = $2",
            heir.id,
            heir.base,
            &heir.hidden
        )
        .execute(&mut *conn)
        .await?;
    }
    Ok(())
}
