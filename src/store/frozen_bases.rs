//! Frees a snapshot or a provenance that is kept only as a base, so that what was deleted can go.

use sqlx::query;

use super::{Connection, Result, patches};
use crate::base::Digest;

/// Finds the next base after the digest `$after` that is `$unused`, and gives that digest. One of
/// its patches, the heir, becomes whole, and is the base of the others from then on.
macro_rules! release {
    (
        $conn:ident, $after:ident, $table:literal($document:literal),
        $rows:literal($owner:literal, $columns:literal), $unused:literal
    ) => {{
        let base = query!(
            "SELECT digest, "
                + $document
                + " AS bytes FROM "
                + $table
                + " b
             WHERE digest > $1 AND digest IN (SELECT base FROM "
                + $table
                + ") AND "
                + $unused
                + "
             ORDER BY digest LIMIT 1",
            $after
        );
        let Some(base) = base.fetch_optional(&mut *$conn).await? else { return Ok(None) };
        let dependants = query!(
            "SELECT digest, hidden, "
                + $document
                + " AS bytes FROM "
                + $table
                + "
             WHERE base = $1
             ORDER BY cardinality(hidden), digest",
            base.digest
        );
        let dependants = dependants.fetch_all(&mut *$conn).await?;
        let stored = dependants.iter().map(|row| (&row.digest[..], &row.bytes[..]));
        if let (Some(heir), Some(documents)) = (dependants.first(), on_first(&base.bytes, stored)?)
        {
            query!(
                "WITH copied AS (
                     INSERT INTO "
                    + $rows
                    + " ("
                    + $owner
                    + ", name, "
                    + $columns
                    + ")
                     SELECT p.digest, name, "
                    + $columns
                    + "
                     FROM "
                    + $table
                    + " p, "
                    + $rows
                    + " r
                     WHERE p.base = $2 AND r."
                    + $owner
                    + " = $2 AND name <> ALL (p.hidden)
                       AND (p.digest = $1 OR name = ANY ($3))
                 )
                 UPDATE "
                    + $table
                    + " p
                 SET "
                    + $document
                    + " = new.bytes, base = nullif($1, p.digest),
                     hidden = CASE
                         WHEN p.digest <> $1 THEN ARRAY(SELECT DISTINCT unnest(hidden || $3))
                     END
                 FROM unnest($4::bytea[], $5::bytea[]) AS new (digest, bytes)
                 WHERE p.digest = new.digest",
                heir.digest,
                base.digest,
                heir.hidden.as_deref(),
                &Vec::from_iter(dependants.iter().map(|row| row.digest.clone())),
                &documents
            )
            .execute(&mut *$conn)
            .await?;
        }
        Ok(Some(base.digest))
    }};
}

pub async fn release_provenance(conn: &mut Connection, after: &[u8]) -> Result<Option<Vec<u8>>> {
    release!(
        conn,
        after,
        "provenances"("content"),
        "provenance_skills"("provenance", "pack, catalog_chars"),
        "(SELECT 1 FROM delegations WHERE provenance = b.digest LIMIT 1) IS NULL
         AND NOT EXISTS (SELECT FROM plan_assignments WHERE provenance = b.digest)"
    )
}

pub async fn release_snapshot(conn: &mut Connection, after: &[u8]) -> Result<Option<Vec<u8>>> {
    release!(
        conn,
        after,
        "snapshots"("canonical"),
        "snapshot_skills"("snapshot", "revision"),
        "NOT EXISTS (SELECT FROM provenances WHERE snapshot = b.digest)"
    )
}

/// Takes patches on `base`, each with its digest, and gives the first whole and the others as
/// patches on that. `None` if any is damaged: all then stays as it is, for `verify` to report.
fn on_first<'a>(
    base: &[u8],
    stored: impl Iterator<Item = (&'a [u8], &'a [u8])>,
) -> std::io::Result<Option<Vec<Vec<u8>>>> {
    let mut documents = Vec::<Vec<u8>>::new();
    for (digest, patch) in stored {
        let whole = patches::expand(patch.to_vec(), Some(base));
        if Digest::of(&whole).as_bytes() != digest {
            return Ok(None);
        }
        let patch = documents.first().map(|heir| patches::compress(heir, &whole)).transpose()?;
        documents.push(patch.unwrap_or(whole));
    }
    Ok(Some(documents))
}
