//! The queue of background jobs. All times are the database's, so replicas' clocks do not matter.

use std::time::Duration;

use sqlx::{query, query_as, query_scalar};
use uuid::Uuid;

use super::installation::READER_VERSION;
use super::{Connection, Result, column};

/// The migration that made the table.
pub const MIGRATION: i64 = 2;

/// A job that this replica has taken. What is written under a lease that has been lost is ignored.
pub struct ClaimedJob {
    pub kind: String,
    pub payload: String,
    pub lease: Uuid,
    /// How many attempts there have been since the job last ended, counting this one.
    pub attempts: i32,
}

/// Asks for a run after `delay`, unless one is due sooner. A job that is running now will run
/// again, since it may have begun before the caller's change.
pub async fn enqueue(
    conn: &mut Connection,
    kind: &str,
    payload: &str,
    delay: Duration,
) -> Result<()> {
    query!(
        "INSERT INTO jobs (kind, payload, run_at)
         VALUES ($1, $2, now() + make_interval(secs => $3))
         ON CONFLICT (kind, payload) DO UPDATE SET run_at = least(jobs.run_at, excluded.run_at)",
        kind,
        payload,
        delay.as_secs_f64(),
    )
    .execute(conn)
    .await
    .map(drop)
}

/// Makes a job that has ended due again `period` after that, unless it is due sooner.
pub async fn repeat(
    conn: &mut Connection,
    kind: &str,
    payload: &str,
    period: Duration,
) -> Result<()> {
    query!(
        "UPDATE jobs SET run_at = ended_at + make_interval(secs => $3)
         WHERE kind = $1 AND payload = $2 AND attempts = 0
           AND ended_at + make_interval(secs => $3) < coalesce(run_at, 'infinity')",
        kind,
        payload,
        period.as_secs_f64(),
    )
    .execute(conn)
    .await
    .map(drop)
}

/// Takes the job of these kinds that has been due the longest, or whose lease has run out. A
/// replica that would misread the database takes none. Each kind comes with its lease's length.
pub async fn claim(
    conn: &mut Connection,
    kinds: &[(&str, Duration)],
) -> Result<Option<ClaimedJob>> {
    query_as!(
        ClaimedJob,
        r#"UPDATE jobs
           SET lease = gen_random_uuid(), run_at = NULL, attempts = attempts + 1,
               leased_until = now()
                   + make_interval(secs => ($2::float8[])[array_position($1::text[], kind)])
           WHERE (kind, payload) = (
               SELECT kind, payload FROM jobs
               WHERE kind = ANY ($1) AND coalesce(leased_until, run_at) <= now()
                 AND (SELECT min_reader FROM installation) <= $3
               ORDER BY coalesce(leased_until, run_at)
               LIMIT 1 FOR UPDATE SKIP LOCKED
           )
           RETURNING kind, payload, lease AS "lease!", attempts"#,
        &column(kinds, |(kind, _)| *kind) as _,
        &column(kinds, |(_, lease_time)| lease_time.as_secs_f64()),
        READER_VERSION,
    )
    .fetch_optional(conn)
    .await
}

/// Extends the lease on a running job, and returns whether it is still ours.
pub async fn renew(conn: &mut Connection, job: &ClaimedJob, lease_time: Duration) -> Result<bool> {
    let renewed = query!(
        "UPDATE jobs SET leased_until = now() + make_interval(secs => $4)
         WHERE kind = $1 AND payload = $2 AND lease = $3",
        job.kind,
        job.payload,
        job.lease,
        lease_time.as_secs_f64(),
    );
    Ok(renewed.execute(conn).await?.rows_affected() > 0)
}

/// Gives a job back after a failed attempt.
pub async fn retry(
    conn: &mut Connection,
    job: &ClaimedJob,
    error: &str,
    delay: Duration,
) -> Result<()> {
    query!(
        "UPDATE jobs
         SET lease = NULL, leased_until = NULL, error = $4,
             run_at = least(run_at, now() + make_interval(secs => $5))
         WHERE kind = $1 AND payload = $2 AND lease = $3",
        job.kind,
        job.payload,
        job.lease,
        error,
        delay.as_secs_f64(),
    )
    .execute(conn)
    .await
    .map(drop)
}

/// Ends a job: as failed if there is an `error`, and as succeeded if there is none.
pub async fn end(conn: &mut Connection, job: &ClaimedJob, error: Option<&str>) -> Result<()> {
    query!(
        "UPDATE jobs
         SET lease = NULL, leased_until = NULL, attempts = 0, ended_at = now(),
             outcome = $4, error = $5
         WHERE kind = $1 AND payload = $2 AND lease = $3",
        job.kind,
        job.payload,
        job.lease,
        if error.is_some() { "failed" } else { "succeeded" },
        error,
    )
    .execute(conn)
    .await
    .map(drop)
}

/// Why a job of this kind failed at its last attempt, if it did.
pub async fn last_error(conn: &mut Connection, kind: &str) -> Result<Option<String>> {
    query_scalar!(
        r#"SELECT error AS "error!" FROM jobs WHERE kind = $1 AND error IS NOT NULL"#,
        kind
    )
    .fetch_optional(conn)
    .await
}

/// Deletes the jobs that ended more than `age` ago, and have not been asked for since.
pub async fn delete_ended(conn: &mut Connection, age: Duration) -> Result<()> {
    query!(
        "DELETE FROM jobs
         WHERE coalesce(leased_until, run_at) IS NULL
           AND ended_at < now() - make_interval(secs => $1)",
        age.as_secs_f64(),
    )
    .execute(conn)
    .await
    .map(drop)
}
