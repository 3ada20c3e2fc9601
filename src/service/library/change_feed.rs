//! Tells a client that a library has changed.

use std::sync::Arc;
use std::time::Duration;

use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use crate::capacity::{Permit, Quota};
use crate::service::access::{AccessService, InWorkspace, can};
use crate::service::error::Result;
use crate::service::parts::Parts;

/// How often a change stream reads its stamp. Streams share the statement that requests use.
const STREAM_POLL: Duration = Duration::from_millis(250);

/// Apart from `LibraryService`, since it reads no library: it only asks for a token's stamp again.
pub struct ChangeFeed {
    access: Arc<AccessService>,
    streams: Quota,
    /// Ends the streams, which would otherwise hold up a shutdown.
    stopping: CancellationToken,
}

/// Follows one workspace. It asks as its caller each time, so it ends with the caller's token.
pub struct Follower {
    secret: String,
    workspace: String,
    stamp: Uuid,
    _permit: Permit,
}

impl ChangeFeed {
    pub(in crate::service) fn new(parts: &Parts, access: Arc<AccessService>) -> Self {
        Self { access, streams: parts.capacity.streams.clone(), stopping: parts.stopping.clone() }
    }

    /// `last_seen` is the stamp that an earlier stream ended at, so that a change in between is
    /// told.
    pub async fn follow(
        &self,
        scope: &InWorkspace<can::Read>,
        secret: &str,
        last_seen: Option<&str>,
    ) -> Result<Follower> {
        let permit = self.streams.acquire(&scope.share).await?;
        let stamp =
            last_seen.map_or(scope.workspace.stamp, |stamp| stamp.parse().unwrap_or_default());
        let (secret, workspace) = (secret.to_owned(), scope.workspace.name.to_string());
        Ok(Follower { secret, workspace, stamp, _permit: permit })
    }

    /// Waits for a change, and returns the new stamp. `None` ends the stream.
    pub async fn next_change(&self, follower: &mut Follower) -> Option<Uuid> {
        loop {
            self.stopping.run_until_cancelled(tokio::time::sleep(STREAM_POLL)).await?;
            let stamp = self.access.stamp_for(&follower.secret, &follower.workspace).await?;
            if std::mem::replace(&mut follower.stamp, stamp) != stamp {
                return Some(stamp);
            }
        }
    }
}

impl Follower {
    pub fn stamp(&self) -> Uuid {
        self.stamp
    }
}
