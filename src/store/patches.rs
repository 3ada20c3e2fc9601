//! What pack versions, snapshots and provenances share when they are stored as patches on a base.
//! `migrations/0015_patches.sql` has the form.

use std::io::{self, Read, Write};

use sqlx::query_scalar;

use super::installation::SECOND_FORMAT;
use super::{Connection, Result};

pub const MIGRATION: i64 = 15;
/// Fewer rows are stored whole, which costs little.
const FEWEST_ROWS: usize = 64;
/// Each row of a base is compared with every hidden key.
const MOST_HIDDEN: usize = 100;
const LEVEL: i32 = 3;
/// A match may lie anywhere in a base of 128 MiB. No decoder needs to be told so.
const WINDOW_LOG: u32 = 27;

/// Whether something of so many rows may be stored as a patch now.
pub async fn are_wanted(conn: &mut Connection, rows: usize) -> Result<bool> {
    if rows < FEWEST_ROWS {
        return Ok(false);
    }
    query_scalar!(
        r#"SELECT min_reader >= $1 OR NOT was_upgraded AS "are_allowed!" FROM installation"#,
        SECOND_FORMAT
    )
    .fetch_one(conn)
    .await
}

/// If it is not, the rows are stored whole, and are the base for those that follow.
pub(super) fn is_small(hidden: usize, rows: usize) -> bool {
    hidden <= MOST_HIDDEN.min(rows / 4)
}

pub(super) fn compress(base: &[u8], document: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = zstd::Encoder::with_ref_prefix(Vec::new(), LEVEL, base)?;
    encoder.set_pledged_src_size(Some(document.len() as u64))?;
    encoder.window_log(WINDOW_LOG)?;
    encoder.long_distance_matching(true)?;
    encoder.write_all(document)?;
    encoder.finish()
}

/// The document that `stored` stands for. A damaged patch gives other bytes, as a damaged document
/// does, so the check against its digest finds both.
pub(super) fn expand(stored: Vec<u8>, base: Option<&[u8]>) -> Vec<u8> {
    let Some(base) = base else { return stored };
    let mut document = Vec::new();
    let decoder = zstd::Decoder::with_ref_prefix(&stored[..], base);
    let outcome = decoder.and_then(|mut decoder| decoder.read_to_end(&mut document));
    if outcome.is_ok() { document } else { stored }
}

/// Has a schema from before patches look like today's, to this connection alone. `gc` and `verify`
/// do not migrate.
pub async fn stand_in(conn: &mut Connection) -> Result<()> {
    let views = "
        CREATE TEMPORARY VIEW snapshots AS SELECT *, NULL::bytea AS base FROM snapshots;
        CREATE TEMPORARY VIEW provenances AS SELECT *, NULL::bytea AS base FROM provenances;
        CREATE TEMPORARY VIEW all_snapshot_skills AS TABLE snapshot_skills;
        CREATE TEMPORARY VIEW all_pack_entries AS TABLE pack_entries;
        CREATE TEMPORARY VIEW all_pack_files AS TABLE pack_files";
    sqlx::raw_sql(views).execute(conn).await.map(drop)
}
