//! Finds a base for a new snapshot or provenance, and makes the patch on it.

use std::collections::{BTreeMap, BTreeSet};

use sqlx::query;

use super::{Connection, Result, installation, patches};
use crate::base::Digest;
use crate::domain::delegation::Snapshot;

/// So many of a snapshot's revisions are looked up to find one that is like it.
const SAMPLES: usize = 16;

/// How a document and its rows are stored: whole, or as a patch.
pub(super) struct Stored<'a, Row> {
    pub bytes: Vec<u8>,
    pub base: Option<Digest>,
    pub hidden: Option<Vec<String>>,
    /// By the skill's name.
    pub rows: Vec<(&'a str, Row)>,
}

/// A skill's pack, and its characters in the catalog.
pub(super) type Listing = (String, i32);

impl<'a, Row: PartialEq> Stored<'a, Row> {
    pub fn whole(bytes: Vec<u8>, rows: Vec<(&'a str, Row)>) -> Self {
        Self { bytes, base: None, hidden: None, rows }
    }

    /// Becomes a patch, if that is a small one.
    async fn patch(
        &mut self,
        conn: &mut Connection,
        (base, base_bytes): (Digest, Vec<u8>),
        mut base_rows: BTreeMap<String, Row>,
    ) -> Result<()> {
        let is_new = |(name, row): &&(&str, Row)| base_rows.remove(*name).as_ref() != Some(row);
        let mut hidden: BTreeSet<_> =
            self.rows.iter().filter(is_new).map(|(name, _)| (*name).to_owned()).collect();
        hidden.extend(base_rows.into_keys());
        // What is built on a damaged base would be lost when that was mended.
        if patches::is_small(hidden.len(), self.rows.len()) && Digest::of(&base_bytes) == base {
            installation::raise_min_reader(conn, installation::SECOND_FORMAT).await?;
            self.bytes = patches::compress(&base_bytes, &self.bytes)?;
            self.rows.retain(|(name, _)| hidden.contains(*name));
            (self.base, self.hidden) = (Some(base), Some(hidden.into_iter().collect()));
        }
        Ok(())
    }
}

/// The base is the whole snapshot that has most of some revisions, and is nearest in size.
pub(super) async fn patch_snapshot(
    conn: &mut Connection,
    stored: &mut Stored<'_, Digest>,
) -> Result<()> {
    let samples = stored.rows.iter().step_by(stored.rows.len().div_ceil(SAMPLES));
    let base = query!(
        r#"SELECT digest AS "digest: Digest", canonical
           FROM snapshots
           JOIN (
               SELECT snapshot, count(*) AS shared
               FROM snapshot_skills
               WHERE revision = ANY ($1)
               GROUP BY 1
           ) alike ON snapshot = digest
           WHERE base IS NULL AND 2 * shared > cardinality($1)
           ORDER BY abs(octet_length(canonical) - $2) / ($2 / 20), shared DESC,
                    abs(octet_length(canonical) - $2)
           LIMIT 1"#,
        &Vec::from_iter(samples.map(|(_, revision)| revision.as_bytes())) as _,
        stored.bytes.len() as i32
    );
    let Some(base) = base.fetch_optional(&mut *conn).await? else { return Ok(()) };
    let rows = query!(
        r#"SELECT name, revision AS "revision: Digest" FROM snapshot_skills WHERE snapshot = $1"#,
        base.digest.as_bytes()
    );
    let rows = rows.fetch_all(&mut *conn).await?.into_iter().map(|row| (row.name, row.revision));
    stored.patch(conn, (base.digest, base.canonical), rows.collect()).await
}

/// The base is a whole provenance of the same snapshot, or of one that has the same base.
pub(super) async fn patch_provenance(
    conn: &mut Connection,
    snapshot: &Snapshot,
    stored: &mut Stored<'_, Listing>,
) -> Result<()> {
    let base = query!(
        r#"SELECT p.digest AS "digest: Digest", p.content
           FROM snapshots own
           JOIN snapshots s ON coalesce(own.base, own.digest) IN (s.digest, s.base)
           JOIN provenances p ON p.snapshot = s.digest
           WHERE own.digest = $1 AND p.base IS NULL
           ORDER BY abs(octet_length(p.content) - $2)
           LIMIT 1"#,
        snapshot.digest.as_bytes(),
        stored.bytes.len() as i32
    );
    let Some(base) = base.fetch_optional(&mut *conn).await? else { return Ok(()) };
    let rows = query!(
        "SELECT name, pack, catalog_chars FROM provenance_skills WHERE provenance = $1",
        base.digest.as_bytes()
    );
    let rows = rows.fetch_all(&mut *conn).await?.into_iter();
    let rows = rows.map(|row| (row.name, (row.pack, row.catalog_chars)));
    stored.patch(conn, (base.digest, base.content), rows.collect()).await
}
