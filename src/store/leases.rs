//! The leases of live delegations. They go by the database's clock, which all replicas share.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use sqlx::{query, query_scalar};
use uuid::Uuid;

use super::{Connection, Result};

/// Starts these leases again, given their lengths in seconds, and returns when each now ends. The
/// delegations' rows must be locked.
pub async fn renew(
    conn: &mut Connection,
    lengths: &HashMap<Uuid, i32>,
) -> Result<HashMap<Uuid, DateTime<Utc>>> {
    if lengths.is_empty() {
        return Ok(HashMap::new());
    }
    let (ids, seconds): (Vec<Uuid>, Vec<i32>) = lengths.iter().unzip();
    let renewed = query!(
        "INSERT INTO leases (delegation_id, expires_at)
         SELECT unnest($1::uuid[]), clock_timestamp() + unnest($2::int4[]) * interval '1 second'
         ON CONFLICT (delegation_id) DO UPDATE SET expires_at = excluded.expires_at
         RETURNING delegation_id, expires_at",
        &ids,
        &seconds
    );
    let renewed = renewed.fetch_all(conn).await?;
    Ok(renewed.into_iter().map(|lease| (lease.delegation_id, lease.expires_at)).collect())
}

pub async fn expiry(conn: &mut Connection, delegation: Uuid) -> Result<Option<DateTime<Utc>>> {
    query_scalar!("SELECT expires_at FROM leases WHERE delegation_id = $1", delegation)
        .fetch_optional(conn)
        .await
}

/// Locks some delegations whose leases have run out. The lease is locked too, which makes
/// PostgreSQL look at it again if a heartbeat has renewed it since this statement began.
pub async fn lock_expired(conn: &mut Connection, except: &[Uuid], limit: i64) -> Result<Vec<Uuid>> {
    query_scalar!(
        "SELECT d.id
         FROM leases l
         JOIN delegations d ON d.id = l.delegation_id
         WHERE l.expires_at <= now() AND (SELECT min_reader FROM installation) <= $2
           AND l.delegation_id <> ALL ($3)
         ORDER BY l.expires_at, l.delegation_id
         LIMIT $1
         FOR NO KEY UPDATE OF d, l SKIP LOCKED",
        limit,
        super::installation::READER_VERSION,
        except
    )
    .fetch_all(conn)
    .await
}
