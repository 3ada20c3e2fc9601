//! Snapshots and provenances. What is read here has not yet been checked against its digest.

use std::collections::BTreeMap;

use serde_json::json;
use sqlx::{query, query_scalar};

use super::frozen_patches::{self, Stored};
use super::{Connection, Result, column, patches};
use crate::base::{Digest, text};
use crate::domain::delegation::{Frozen, Provenance, Snapshot};
use crate::domain::library::EffectiveSkill;

/// Stores the snapshots and provenances that are absent. It goes in order of digest, so that
/// concurrent freezes cannot deadlock.
pub async fn insert(
    conn: &mut Connection,
    frozen: impl IntoIterator<Item = &Frozen>,
) -> Result<()> {
    let mut frozen: Vec<_> = frozen.into_iter().collect();
    frozen.sort_by_key(|frozen| (frozen.snapshot.digest, frozen.digest));
    frozen.dedup_by_key(|frozen| frozen.digest);
    let digests = column(&frozen, |frozen| frozen.digest.as_bytes());
    let known = query_scalar!(
        r#"SELECT digest AS "digest: Digest" FROM provenances WHERE digest = ANY ($1)"#,
        &digests as _
    );
    let known = known.fetch_all(&mut *conn).await?;

    for frozen in frozen.into_iter().filter(|frozen| !known.contains(&frozen.digest)) {
        let may_patch = patches::are_wanted(conn, frozen.provenance.skills.len()).await?;
        insert_snapshot(conn, &frozen.snapshot, may_patch).await?;
        insert_provenance(conn, frozen, may_patch).await?;
    }
    Ok(())
}

async fn insert_snapshot(
    conn: &mut Connection,
    snapshot: &Snapshot,
    may_patch: bool,
) -> Result<()> {
    let rows = snapshot.all().map(|skill| (skill.name.as_str(), skill.revision));
    let mut stored = Stored::whole(snapshot.canonical.as_bytes().to_vec(), rows.collect());
    if may_patch {
        frozen_patches::patch_snapshot(conn, &mut stored).await?;
    }
    query!(
        "WITH new AS (
             INSERT INTO snapshots (digest, canonical, base, hidden)
             VALUES ($1, $2, $3, $4)
             ON CONFLICT DO NOTHING
             RETURNING digest
         )
         INSERT INTO snapshot_skills (snapshot, name, revision)
         SELECT * FROM new, unnest($5::text[], $6::bytea[])",
        snapshot.digest.as_bytes(),
        stored.bytes,
        stored.base.as_ref().map(Digest::as_bytes),
        stored.hidden.as_deref(),
        &column(&stored.rows, |(name, _)| *name) as _,
        &column(&stored.rows, |(_, revision)| revision.as_bytes()) as _,
    )
    .execute(conn)
    .await
    .map(drop)
}

async fn insert_provenance(conn: &mut Connection, frozen: &Frozen, may_patch: bool) -> Result<()> {
    let Provenance { skills, diagnostics, .. } = &frozen.provenance;
    let rows = skills.iter().map(|skill| {
        (skill.name.as_str(), (skill.pack.to_string(), frozen.catalog_chars(skill) as i32))
    });
    let mut stored = Stored::whole(text::json(&frozen.provenance).into_bytes(), rows.collect());
    if may_patch {
        frozen_patches::patch_provenance(conn, &frozen.snapshot, &mut stored).await?;
    }
    query!(
        "WITH new AS (
             INSERT INTO provenances
                 (digest, snapshot, content, base, hidden, skill_count, warning_count, versions)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8::text::jsonb)
             ON CONFLICT DO NOTHING
             RETURNING digest
         )
         INSERT INTO provenance_skills (provenance, name, pack, catalog_chars)
         SELECT * FROM new, unnest($9::text[], $10::text[], $11::int4[])",
        frozen.digest.as_bytes(),
        frozen.snapshot.digest.as_bytes(),
        stored.bytes,
        stored.base.as_ref().map(Digest::as_bytes),
        stored.hidden.as_deref(),
        skills.len() as i32,
        diagnostics.len() as i32,
        versions_of(skills),
        &column(&stored.rows, |(name, _)| *name) as _,
        &column(&stored.rows, |(_, (pack, _))| pack.as_str()) as _,
        &column(&stored.rows, |(_, (_, chars))| *chars),
    )
    .execute(conn)
    .await
    .map(drop)
}

pub async fn snapshot(conn: &mut Connection, digest: Digest) -> Result<Vec<u8>> {
    let row = query!(
        "SELECT canonical, (SELECT canonical FROM snapshots WHERE digest = s.base) AS base
         FROM snapshots s
         WHERE digest = $1",
        digest.as_bytes()
    );
    row.fetch_one(conn).await.map(|row| patches::expand(row.canonical, row.base.as_deref()))
}

/// A provenance's bytes, and the digest of its snapshot.
pub async fn provenance(conn: &mut Connection, digest: Digest) -> Result<(Vec<u8>, Digest)> {
    let row = query!(
        r#"SELECT content, (SELECT content FROM provenances WHERE digest = p.base) AS base,
                  snapshot AS "snapshot: Digest"
           FROM provenances p
           WHERE digest = $1"#,
        digest.as_bytes()
    );
    row.fetch_one(conn)
        .await
        .map(|row| (patches::expand(row.content, row.base.as_deref()), row.snapshot))
}

/// Gives `versions` to the next few provenances that lack it after the digest `after`, and returns
/// the digest to go on from. One that cannot be read gets none, and is left for `verify` to report.
pub async fn fill_in_versions(conn: &mut Connection, after: &[u8]) -> Result<Option<Vec<u8>>> {
    let rows = query!(
        "SELECT digest, content
         FROM provenances
         WHERE versions IS NULL AND digest > $1
         ORDER BY digest LIMIT 4",
        after
    );
    let mut rows = rows.fetch_all(&mut *conn).await?;
    for row in &rows {
        let provenance = serde_json::from_slice::<Provenance>(&row.content);
        let skills = provenance.map(|provenance| provenance.skills).unwrap_or_default();
        query!(
            "UPDATE provenances SET versions = $2::text::jsonb WHERE digest = $1",
            row.digest,
            versions_of(&skills)
        )
        .execute(&mut *conn)
        .await?;
    }
    Ok(rows.pop().map(|last| last.digest))
}

/// The pack versions that some skills came from, as JSON: by pack, and by skill if it differs.
fn versions_of(skills: &[EffectiveSkill]) -> String {
    let packs: BTreeMap<_, _> = skills.iter().map(|one| (&one.pack, &one.pack_version)).collect();
    let others = skills.iter().filter(|one| *packs[&one.pack] != one.pack_version);
    let others: BTreeMap<_, _> = others.map(|one| (&one.name, &one.pack_version)).collect();
    json!({ "packs": packs, "skills": others }).to_string()
}
