//! Sign-ins to the console.

use std::time::Duration;

use sqlx::{query, query_scalar};

use super::{Connection, Result};
use crate::base::Digest;

/// Stores a sign-in that lasts for `life`. Also deletes expired ones, so that they do not pile up.
pub async fn insert(
    conn: &mut Connection,
    id: Digest,
    sealed_token: &[u8],
    life: Duration,
) -> Result<()> {
    query!(
        "WITH expired AS (
             DELETE FROM console_sessions WHERE expires_at < now()
         )
         INSERT INTO console_sessions (id, sealed_token, expires_at)
         VALUES ($1, $2, now() + make_interval(secs => $3))",
        id.as_bytes(),
        sealed_token,
        life.as_secs_f64()
    )
    .execute(conn)
    .await
    .map(drop)
}

pub async fn sealed_token(conn: &mut Connection, id: Digest) -> Result<Option<Vec<u8>>> {
    query_scalar!(
        "SELECT sealed_token FROM console_sessions WHERE id = $1 AND expires_at > now()",
        id.as_bytes()
    )
    .fetch_optional(conn)
    .await
}

pub async fn delete(conn: &mut Connection, id: Digest) -> Result<()> {
    query!("DELETE FROM console_sessions WHERE id = $1", id.as_bytes())
        .execute(conn)
        .await
        .map(drop)
}
