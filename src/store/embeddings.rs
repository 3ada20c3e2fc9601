//! Vectors, by model and text, and the queue of texts that have none yet.

use std::collections::HashMap;
use std::time::Duration;

use sqlx::{query, query_as, query_scalar};
use uuid::Uuid;

use super::{Connection, Result, column};
use crate::base::Digest;
use crate::domain::search::{EmbeddingText, Vector};

/// The migration that made the tables.
pub const MIGRATION: i64 = 13;
/// How often a vector that is in use is marked as such.
const RENEWAL: Duration = Duration::from_secs(7 * 24 * 60 * 60);
/// How long one that is not is kept. A rollback, or a return to a model, may want it again.
const KEPT: Duration = Duration::from_secs(30 * 24 * 60 * 60);
const DELETED_AT_ONCE: i64 = 10_000;

pub struct QueuedText {
    pub digest: Digest,
    pub text: String,
}

/// Those of the vectors that are stored.
pub async fn fetch(
    conn: &mut Connection,
    model: &str,
    digests: &[Digest],
) -> Result<HashMap<Digest, Vector>> {
    mark_used(conn, model, digests).await?;
    let rows = query!(
        r#"SELECT digest AS "digest: Digest", vector
           FROM embeddings
           WHERE model = $1 AND digest = ANY ($2)"#,
        model,
        &column(digests, Digest::as_bytes) as _
    );
    let rows = rows.fetch_all(conn).await?.into_iter();
    Ok(rows.map(|row| (row.digest, Vector::from_bytes(&row.vector))).collect())
}

pub async fn mark_used(conn: &mut Connection, model: &str, digests: &[Digest]) -> Result<()> {
    query!(
        "UPDATE embeddings SET used_at = now()
         WHERE model = $1 AND digest = ANY (ARRAY(
             SELECT digest FROM embeddings
             WHERE model = $1 AND digest = ANY ($2)
               AND used_at < now() - make_interval(secs => $3)
             FOR UPDATE SKIP LOCKED
         ))",
        model,
        &column(digests, Digest::as_bytes) as _,
        RENEWAL.as_secs_f64()
    )
    .execute(conn)
    .await
    .map(drop)
}

/// The size of the vectors that a model has given so far.
pub async fn dimensions(conn: &mut Connection, model: &str) -> Result<Option<usize>> {
    let size = query_scalar!(
        r#"SELECT length(vector) AS "size!" FROM embeddings
           WHERE model = $1 ORDER BY digest LIMIT 1"#,
        model
    );
    Ok(size.fetch_optional(conn).await?.map(|size| size as usize))
}

/// Queues those that have no vector, and returns whether any was not queued already. `company` is
/// how many are wanted in all.
pub async fn enqueue(
    conn: &mut Connection,
    model: &str,
    texts: &[EmbeddingText],
    company: usize,
) -> Result<bool> {
    let digests = column(texts, EmbeddingText::digest);
    // In the order of keys, or two of these could wait for each other.
    let queued = query!(
        "INSERT INTO embedding_queue (model, digest, text, company)
         SELECT $1, digest, text, $4
         FROM unnest($2::bytea[], $3::text[]) AS wanted (digest, text)
         WHERE (SELECT 1 FROM embeddings e WHERE model = $1 AND e.digest = wanted.digest) IS NULL
         ORDER BY digest
         ON CONFLICT DO NOTHING",
        model,
        &column(&digests, Digest::as_bytes) as _,
        &column(texts, EmbeddingText::as_str) as _,
        i32::try_from(company).unwrap_or(i32::MAX)
    );
    Ok(queued.execute(conn).await?.rows_affected() > 0)
}

/// It drops a text that has its vector: `enqueue` cannot see one that is being stored just then.
pub async fn next_queued(conn: &mut Connection, model: &str, most: i64) -> Result<Vec<QueuedText>> {
    query_as!(
        QueuedText,
        r#"WITH next AS (
               SELECT digest, text, company, queued_at
               FROM embedding_queue
               WHERE model = $1
               ORDER BY company, queued_at
               LIMIT $2
           ), done AS (
               DELETE FROM embedding_queue
               WHERE model = $1 AND digest = ANY (ARRAY(
                   SELECT digest FROM embeddings
                   WHERE model = $1 AND digest = ANY (ARRAY(SELECT digest FROM next))
               ))
               RETURNING digest
           )
           SELECT digest AS "digest!: Digest", text AS "text!"
           FROM next
           WHERE digest NOT IN (SELECT digest FROM done)
           ORDER BY company, queued_at"#,
        model,
        most
    )
    .fetch_all(conn)
    .await
}

/// Stores a vector for each text, and takes those out of the queue.
pub async fn put(
    conn: &mut Connection,
    model: &str,
    texts: &[QueuedText],
    vectors: &[Vector],
) -> Result<()> {
    query!(
        "WITH done AS (DELETE FROM embedding_queue WHERE model = $1 AND digest = ANY ($2))
         INSERT INTO embeddings (model, digest, vector)
         SELECT $1, * FROM unnest($2::bytea[], $3::bytea[])
         ON CONFLICT DO NOTHING",
        model,
        &column(texts, |text| text.digest.as_bytes()) as _,
        &column(vectors, Vector::to_bytes)
    )
    .execute(conn)
    .await
    .map(drop)
}

/// The active versions whose texts have not been looked for lately, the smallest first.
pub async fn unchecked_versions(conn: &mut Connection, model: &str) -> Result<Vec<Uuid>> {
    query_scalar!(
        "SELECT v.id
         FROM packs p
         JOIN pack_versions v ON v.id = p.active_version_id
         WHERE p.enabled AND NOT EXISTS (
             SELECT FROM embedded_versions
             WHERE version_id = v.id AND model = $1
               AND checked_at > now() - make_interval(secs => $2)
         )
         ORDER BY v.skill_count",
        model,
        RENEWAL.as_secs_f64()
    )
    .fetch_all(conn)
    .await
}

/// Those of a version's texts that have no vector. The vectors of the others are marked as in use.
pub async fn lacking_in_version(
    conn: &mut Connection,
    model: &str,
    version: Uuid,
) -> Result<Vec<EmbeddingText>> {
    let entries = query!(
        r#"SELECT name AS "name!", description AS "description!"
           FROM all_pack_entries
           WHERE version_id = $1"#,
        version
    );
    let entries = entries.fetch_all(&mut *conn).await?;
    let texts = entries.iter().map(|row| EmbeddingText::of_skill(&row.name, &row.description));
    let mut texts: HashMap<_, _> = texts.map(|text| (text.digest(), text)).collect();
    let digests: Vec<_> = texts.keys().copied().collect();
    mark_used(conn, model, &digests).await?;
    let stored = query_scalar!(
        r#"SELECT digest AS "digest: Digest"
           FROM embeddings
           WHERE model = $1 AND digest = ANY ($2)"#,
        model,
        &column(&digests, Digest::as_bytes) as _
    );
    stored.fetch_all(conn).await?.iter().for_each(|digest| drop(texts.remove(digest)));
    Ok(texts.into_values().collect())
}

/// Does nothing if the version has been deleted meanwhile.
pub async fn mark_checked(conn: &mut Connection, model: &str, version: Uuid) -> Result<()> {
    query!(
        "INSERT INTO embedded_versions (version_id, model)
         SELECT id, $1 FROM pack_versions WHERE id = $2 FOR KEY SHARE SKIP LOCKED
         ON CONFLICT (version_id, model) DO UPDATE SET checked_at = now()",
        model,
        version
    )
    .execute(conn)
    .await
    .map(drop)
}

/// Deletes some of what no server has used for long, and returns whether there was any.
pub async fn expire(conn: &mut Connection) -> Result<bool> {
    query_scalar!(
        r#"WITH vectors AS (
               DELETE FROM embeddings
               WHERE ctid = ANY (ARRAY(
                   SELECT ctid FROM embeddings
                   WHERE used_at < now() - make_interval(secs => $1) LIMIT $2
               ))
               RETURNING 1
           ), texts AS (
               DELETE FROM embedding_queue
               WHERE ctid = ANY (ARRAY(
                   SELECT ctid FROM embedding_queue
                   WHERE queued_at < now() - make_interval(secs => $1) LIMIT $2
               ))
               RETURNING 1
           ), versions AS (
               DELETE FROM embedded_versions WHERE checked_at < now() - make_interval(secs => $1)
           )
           SELECT EXISTS (TABLE vectors UNION ALL TABLE texts) AS "any!""#,
        KEPT.as_secs_f64(),
        DELETED_AT_ONCE
    )
    .fetch_one(conn)
    .await
}
