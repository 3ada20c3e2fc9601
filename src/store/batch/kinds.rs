//! The kinds of work that are batched.

use std::time::Duration;

use sqlx::Connection as _;

use crate::store::{Connection, Result, activity, auth, dispatch, lifecycle, transaction};

/// Work that many requests can do in one statement, or in one transaction.
pub trait Batched: Send + Sync + 'static {
    type Output: Send;
    /// After so long with no answer, the statement has failed.
    const TIMEOUT: Duration = Duration::from_secs(30);
    /// How long all of the items wait for a row that one of them needs. Zero is for ever.
    const LOCK_TIMEOUT: Duration = transaction::BRIEF_WAIT;
    /// Whether, under load, the requests that are ready to run go first, so that they can join the
    /// statement. That pays for a quick read. A write is the slowest stage, and should never idle.
    const GATHERS: bool = false;

    /// Does all of the items or none, and returns an output for each, in order.
    fn run(
        conn: &mut Connection,
        items: &[&Self],
    ) -> impl Future<Output = Result<Vec<Self::Output>>> + Send;

    /// The outputs of an earlier `run` whose answer was lost, if that committed.
    fn find_written(
        conn: &mut Connection,
        items: &[&Self],
    ) -> impl Future<Output = Result<Option<Vec<Self::Output>>>> + Send;
}

impl Batched for auth::AuthLookup {
    type Output = auth::AuthState;
    const TIMEOUT: Duration = Duration::from_secs(5);
    const LOCK_TIMEOUT: Duration = Duration::ZERO;
    const GATHERS: bool = true;

    async fn run(conn: &mut Connection, items: &[&Self]) -> Result<Vec<auth::AuthState>> {
        // An orchestrator's requests all ask the same.
        let mut distinct = items.to_vec();
        distinct.sort();
        distinct.dedup();
        let answers = auth::look_up(conn, &distinct).await?;
        Ok(items
            .iter()
            .map(|item| answers[distinct.partition_point(|other| other < item)].clone())
            .collect())
    }

    async fn find_written(_: &mut Connection, _: &[&Self]) -> Result<Option<Vec<Self::Output>>> {
        Ok(None)
    }
}

impl Batched for activity::ActivityRecord {
    type Output = ();

    async fn run(conn: &mut Connection, items: &[&Self]) -> Result<Vec<()>> {
        activity::insert(conn, items).await.map(|()| vec![(); items.len()])
    }

    async fn find_written(conn: &mut Connection, items: &[&Self]) -> Result<Option<Vec<()>>> {
        let Some(first) = items.first() else { return Ok(None) };
        Ok(activity::is_written(conn, first).await?.then(|| vec![(); items.len()]))
    }
}

impl Batched for dispatch::Dispatch {
    type Output = Vec<i32>;

    async fn run(conn: &mut Connection, items: &[&Self]) -> Result<Vec<Vec<i32>>> {
        dispatch::insert(conn, items).await
    }

    async fn find_written(conn: &mut Connection, items: &[&Self]) -> Result<Option<Vec<Vec<i32>>>> {
        dispatch::find_numbers(conn, items).await
    }
}

impl Batched for lifecycle::Update {
    type Output = lifecycle::UpdateResult;

    async fn run(conn: &mut Connection, items: &[&Self]) -> Result<Vec<lifecycle::UpdateResult>> {
        let mut tx = conn.begin().await?;
        match lifecycle::apply(&mut tx, items).await {
            Ok(verdicts) => tx.commit().await.map(|()| verdicts),
            Err(error) => tx.rollback().await.and(Err(error)),
        }
    }

    /// Each of these may be made twice, as it is when a client sends it again.
    async fn find_written(_: &mut Connection, _: &[&Self]) -> Result<Option<Vec<Self::Output>>> {
        Ok(None)
    }
}
