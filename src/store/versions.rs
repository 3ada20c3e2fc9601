//! Pack versions, with their entries and their other files.

use chrono::{DateTime, Utc};
use sqlx::types::Json;
use sqlx::{query, query_as, query_scalar};
use uuid::Uuid;

use super::packs::PackRow;
use super::version_patches::{self, VersionPatch};
use super::{Connection, Result, analyses, column};
use crate::base::{Diagnostic, Digest, Name, text};
use crate::domain::library::Pin;
use crate::domain::pack::{
    Analysis, Definitions, Draft, Entry, ImportOptions, LostSkills, PackVersion, SkillReport,
};
use crate::domain::review::{Concern, ReviewState};
use crate::domain::skill::{FileInfo, Invocation, Risk};

/// Rows for one statement, so that a large pack never makes a huge message.
const CHUNK: usize = 2_000;

pub struct NewVersion<'a> {
    pub id: Uuid,
    pub pack_id: Uuid,
    pub version: &'a PackVersion,
    pub draft: &'a Draft,
    pub origin: Option<&'a str>,
    pub rolling: bool,
    pub created_by: &'a str,
    pub creator: Uuid,
    pub patch: Option<&'a VersionPatch>,
}

pub struct VersionRow {
    pub id: Uuid,
    pub version: String,
    pub digest: Digest,
    pub active: bool,
    pub description: Option<String>,
    pub origin: Option<String>,
    pub skill_count: i32,
    pub created_at: DateTime<Utc>,
    pub created_by: String,
    pub activated_at: Option<DateTime<Utc>>,
    pub options: Option<Json<ImportOptions>>,
    /// Release 0.1.0 kept none.
    pub creator: Option<Uuid>,
    pub review_state: ReviewState,
    pub reviewed_by: Option<String>,
    pub reviewed_at: Option<DateTime<Utc>>,
    pub review_note: Option<String>,
    /// `None` unless a source gave it.
    pub concerns: Option<Json<Vec<Concern>>>,
}

/// What an import found besides the entries.
pub struct Findings {
    pub rejected: Json<Vec<SkillReport>>,
    pub diagnostics: Json<Vec<Diagnostic>>,
    /// The digest of what was sent. Release 0.1.0 kept none.
    pub upload: Option<Digest>,
}

struct EntryRow {
    path: String,
    name: Name,
    description: String,
    when_to_use: Option<String>,
    model_invocable: bool,
    user_invocable: bool,
    portable: bool,
    revision: Digest,
    file_count: i32,
    size: i64,
    diagnostics: Json<Vec<Diagnostic>>,
    risks: Json<Vec<Risk>>,
    analysis: Option<Json<Analysis>>,
    /// Read in the entry's own statement, since a job may store the analysis at any time.
    is_analysed: bool,
    version_id: Uuid,
}

/// Stores a version with its entries and loose files, without activating it. Its revisions and
/// blobs must be stored already.
pub async fn insert(conn: &mut Connection, new: NewVersion<'_>) -> Result<()> {
    let NewVersion { version, draft, patch, .. } = new;
    let hidden = patch.map(|patch| Vec::from_iter(patch.hidden.iter().map(String::as_str)));
    query!(
        "INSERT INTO pack_versions
             (id, pack_id, version, digest, description, origin, wrapper, definitions,
              skill_count, rejected, diagnostics, rolling, created_by, options, upload,
              lost_skills, creator, base, hidden, surroundings)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8::text::json,
                 $9, $10::text::json, $11::text::json, $12, $13, $14::text::json, $15,
                 $16::text::json, $17, $18, $19, $20)",
        new.id,
        new.pack_id,
        version.version,
        version.digest.as_bytes(),
        draft.description,
        new.origin,
        version.wrapper,
        text::json(&version.definitions),
        version.winners().count() as i32,
        text::json(&draft.rejected),
        text::json(&draft.diagnostics),
        new.rolling,
        new.created_by,
        (!draft.options.is_default()).then(|| text::json(&draft.options)),
        draft.upload.digest.as_ref().map(Digest::as_bytes),
        text::json(&version.lost_skills),
        new.creator,
        patch.map(|patch| patch.base),
        hidden as _,
        draft.surroundings.as_ref().map(Digest::as_bytes),
    )
    .execute(&mut *conn)
    .await?;

    let is_own = |path: &String| patch.is_none_or(|patch| patch.hidden.contains(path));
    let entries = Vec::from_iter(version.entries().iter().filter(|entry| is_own(&entry.path)));
    for entries in entries.chunks(CHUNK) {
        query!(
            "INSERT INTO pack_entries
                 (version_id, path, name, description, when_to_use, model_invocable,
                  user_invocable, portable, revision, file_count, size, diagnostics, risks,
                  analysis)
             SELECT $1, *
             FROM unnest(
                 $2::text[], $3::text[], $4::text[], $5::text[], $6::bool[], $7::bool[], $8::bool[],
                 $9::bytea[], $10::int4[], $11::int8[], $12::text[]::json[], $13::text[]::json[],
                 $14::text[]::json[]
             )",
            new.id,
            &column(entries, |entry| entry.path.as_str()) as _,
            &column(entries, |entry| entry.name.as_str()) as _,
            &column(entries, |entry| entry.description.as_str()) as _,
            &column(entries, |entry| entry.when_to_use.as_deref()) as _,
            &column(entries, |entry| entry.invocation.model_invocable),
            &column(entries, |entry| entry.invocation.user_invocable),
            &column(entries, |entry| entry.portable),
            &column(entries, |entry| entry.revision.as_bytes()) as _,
            &column(entries, |entry| entry.file_count as i32),
            &column(entries, |entry| entry.size as i64),
            &column(entries, |entry| text::json(&entry.diagnostics)),
            &column(entries, |entry| text::json(&entry.risks)),
            &column(entries, |entry| analyses::as_column(entry)) as _,
        )
        .execute(&mut *conn)
        .await?;
    }
    let files = Vec::from_iter(draft.loose_files.iter().filter(|file| is_own(&file.path)));
    for files in files.chunks(CHUNK) {
        query!(
            "INSERT INTO pack_files (version_id, path, blob, size, executable)
             SELECT $1, * FROM unnest($2::text[], $3::bytea[], $4::int8[], $5::bool[])",
            new.id,
            &column(files, |file| file.path.as_str()) as _,
            &column(files, |file| file.sha256.as_bytes()) as _,
            &column(files, |file| file.size as i64),
            &column(files, |file| file.executable),
        )
        .execute(&mut *conn)
        .await?;
    }
    Ok(())
}

/// The versions that the workspace which looks at `pack` may see, oldest first.
pub async fn list(
    conn: &mut Connection,
    pack: &PackRow,
    after: Option<Uuid>,
    limit: i64,
) -> Result<Vec<VersionRow>> {
    select(conn, pack, None, None, after, limit).await
}

pub async fn find(
    conn: &mut Connection,
    pack: &PackRow,
    label: &str,
) -> Result<Option<VersionRow>> {
    Ok(select(conn, pack, Some(label), None, None, 1).await?.pop())
}

pub async fn with_digest(
    conn: &mut Connection,
    pack: &PackRow,
    digest: Digest,
) -> Result<Vec<VersionRow>> {
    select(conn, pack, None, Some(digest), None, i64::MAX).await
}

async fn select(
    conn: &mut Connection,
    pack: &PackRow,
    label: Option<&str>,
    digest: Option<Digest>,
    after: Option<Uuid>,
    limit: i64,
) -> Result<Vec<VersionRow>> {
    query_as!(
        VersionRow,
        r#"SELECT v.id, v.version, v.digest AS "digest: _", v.description, v.origin, v.skill_count,
                  v.created_at, v.created_by, v.activated_at, v.options AS "options: _",
                  v.id IS NOT DISTINCT FROM p.active_version_id AS "active!", v.creator,
                  review_state(v) AS "review_state!: _", v.reviewed_by, v.review_note,
                  coalesce(v.reviewed_at, v.activated_at) AS reviewed_at,
                  v.concerns AS "concerns: _"
           FROM pack_versions v
           JOIN packs p ON p.id = v.pack_id
           WHERE p.id = $1 AND version_is_visible($2, p.workspace_id, v.activated_at)
             AND ($3::text IS NULL OR v.version = $3)
             AND ($4::uuid IS NULL OR v.id > $4) AND ($6::bytea IS NULL OR v.digest = $6)
           ORDER BY v.id LIMIT $5"#,
        pack.id,
        pack.seen_from,
        label,
        after,
        limit,
        digest.as_ref().map(Digest::as_bytes)
    )
    .fetch_all(conn)
    .await
}

/// A pack version, and whether its analysis has been stored.
pub async fn get(conn: &mut Connection, id: Uuid) -> Result<(PackVersion, bool)> {
    let entries = query_as!(
        EntryRow,
        r#"SELECT e.version_id AS "version_id!", e.path AS "path!", e.name AS "name!: _",
                  e.description AS "description!", e.when_to_use,
                  e.model_invocable AS "model_invocable!", e.user_invocable AS "user_invocable!",
                  e.portable AS "portable!", e.revision AS "revision!: _",
                  e.file_count AS "file_count!", e.size AS "size!",
                  e.diagnostics AS "diagnostics!: _", e.risks AS "risks!: _",
                  e.analysis AS "analysis: _", v.lost_skills IS NOT NULL AS "is_analysed!"
           FROM all_pack_entries e
           JOIN pack_versions v ON v.id = e.version_id
           WHERE v.id = $1"#,
        id
    );
    let entries = entries.fetch_all(&mut *conn).await?;
    // Read last, so that a version deleted meanwhile is an error and not an empty version.
    let row = query!(
        r#"SELECT version, digest AS "digest: Digest", wrapper,
                  definitions AS "definitions: Json<Definitions>",
                  lost_skills AS "lost_skills: Json<LostSkills>"
           FROM pack_versions
           WHERE id = $1"#,
        id
    );
    let row = row.fetch_one(conn).await?;
    let is_analysed = row.lost_skills.is_some() && entries.iter().all(|entry| entry.is_analysed);
    let version = PackVersion::new(
        row.version,
        row.digest,
        row.wrapper,
        row.definitions.0,
        row.lost_skills.unwrap_or_default().0,
        entries.into_iter().map(Entry::from).collect(),
    );
    Ok((version, is_analysed))
}

pub async fn findings(conn: &mut Connection, id: Uuid) -> Result<Findings> {
    query_as!(
        Findings,
        r#"SELECT rejected AS "rejected: _", diagnostics AS "diagnostics: _", upload AS "upload: _"
           FROM pack_versions
           WHERE id = $1"#,
        id
    )
    .fetch_one(conn)
    .await
}

pub async fn loose_files(conn: &mut Connection, id: Uuid) -> Result<Vec<FileInfo>> {
    let rows = query!(
        r#"SELECT path AS "path!", blob AS "blob!: Digest", size AS "size!",
                  executable AS "executable!"
           FROM all_pack_files
           WHERE version_id = $1"#,
        id
    );
    let files = rows.fetch_all(conn).await?.into_iter();
    Ok(files
        .map(|row| FileInfo {
            path: row.path,
            sha256: row.blob,
            size: row.size as u64,
            executable: row.executable,
        })
        .collect())
}

/// The entries that hold these revisions in a chain's once-active versions: the latest for each
/// pack and name. Each comes with its version's id, if that has not been analysed.
pub async fn pins(
    conn: &mut Connection,
    chain: &[i64],
    revisions: &[Digest],
) -> Result<Vec<(Pin, Option<Uuid>)>> {
    let entries = query_as!(
        EntryRow,
        r#"SELECT DISTINCT ON (p.id, e.revision, e.name)
                  e.version_id AS "version_id!", e.path AS "path!", e.name AS "name!: _",
                  e.description AS "description!", e.when_to_use,
                  e.model_invocable AS "model_invocable!", e.user_invocable AS "user_invocable!",
                  e.portable AS "portable!", e.revision AS "revision!: _",
                  e.file_count AS "file_count!", e.size AS "size!",
                  e.diagnostics AS "diagnostics!: _", e.risks AS "risks!: _",
                  e.analysis AS "analysis: _", v.lost_skills IS NOT NULL AS "is_analysed!"
           FROM all_pack_entries e
           JOIN pack_versions v ON v.id = e.version_id
           JOIN packs p ON p.id = v.pack_id
           WHERE e.revision = ANY ($2) AND p.workspace_id = ANY ($1) AND v.activated_at IS NOT NULL
           ORDER BY p.id, e.revision, e.name, v.activated_at DESC, length(e.path), e.path"#,
        chain,
        &column(revisions, Digest::as_bytes) as _,
    );
    let entries = entries.fetch_all(&mut *conn).await?;
    let versions = query!(
        r#"SELECT v.id, v.version, p.name AS "pack: Name",
                  array_position($1::int8[], p.workspace_id) - 1 AS "depth!"
           FROM pack_versions v
           JOIN packs p ON p.id = v.pack_id
           WHERE v.id = ANY ($2)"#,
        chain,
        &column(&entries, |entry| entry.version_id),
    );
    let versions = versions.fetch_all(conn).await?;
    let pins = entries.into_iter().filter_map(|entry| {
        let version = versions.iter().find(|version| version.id == entry.version_id)?;
        let unanalysed = (!entry.is_analysed).then_some(entry.version_id);
        let pin = Pin {
            pack: version.pack.clone(),
            depth: version.depth as usize,
            version: version.version.clone(),
            entry: entry.into(),
        };
        Some((pin, unanalysed))
    });
    Ok(pins.collect())
}

pub async fn delete(conn: &mut Connection, ids: &[Uuid]) -> Result<()> {
    if ids.is_empty() {
        return Ok(());
    }
    version_patches::hand_over(conn, ids).await?;
    query!("DELETE FROM pack_versions WHERE id = ANY ($1)", ids).execute(conn).await.map(drop)
}

/// Deletes rolling versions beyond the latest `keep`, unless one is a candidate, or the last to
/// hold a pinned revision.
pub async fn prune(
    conn: &mut Connection,
    pack_id: Uuid,
    keep: i64,
    pinned: &[Digest],
) -> Result<()> {
    let surplus = query_scalar!(
        "SELECT id FROM pack_versions
         WHERE id IN (
               SELECT id
               FROM pack_versions
               WHERE pack_id = $1 AND rolling
               ORDER BY coalesce(activated_at, created_at) DESC OFFSET $2
           )
           AND id NOT IN (
               SELECT active_version_id FROM packs WHERE id = $1 AND active_version_id IS NOT NULL
           )
           AND id NOT IN (
               SELECT unnest(candidate_versions) FROM experiments WHERE state = 'running'
           )
           AND id NOT IN (
               SELECT DISTINCT ON (e.revision, e.name) v.id
               FROM all_pack_entries e
               JOIN pack_versions v ON v.id = e.version_id
               WHERE e.revision = ANY ($3) AND v.pack_id = $1 AND v.activated_at IS NOT NULL
               ORDER BY e.revision, e.name, v.activated_at DESC
           )",
        pack_id,
        keep,
        &column(pinned, Digest::as_bytes) as _,
    );
    let surplus = surplus.fetch_all(&mut *conn).await?;
    delete(conn, &surplus).await
}

impl From<EntryRow> for Entry {
    fn from(row: EntryRow) -> Self {
        Self {
            name: row.name,
            path: row.path,
            description: row.description,
            when_to_use: row.when_to_use,
            invocation: Invocation {
                model_invocable: row.model_invocable,
                user_invocable: row.user_invocable,
            },
            portable: row.portable,
            revision: row.revision,
            file_count: row.file_count as u32,
            size: row.size as u64,
            risks: row.risks.0,
            diagnostics: row.diagnostics.0,
            analysis: row.analysis.unwrap_or_default().0,
        }
    }
}
