//! Tells a client that a library has changed.

use std::sync::Arc;
use std::time::Duration;

use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use crate::service::access::{AccessService, InWorkspace, can};

/// How often a change stream reads its stamp. Streams share the statement that requests use.
const STREAM_POLL: Duration = Duration::from_millis(250);

/// Apart from `LibraryService`, since it reads no library: it only asks for a token's stamp again.
pub struct ChangeFeed {
    access: Arc<AccessService>,
    /// Ends the streams, which would otherwise hold up a shutdown.
    stopping: CancellationToken,
}

/// Follows one workspace. It asks as its caller each time, so it ends with the caller's token.
pub struct Follower {
    secret: String,
    workspace: String,
    stamp: Uuid,
}

impl ChangeFeed {
    pub(in crate::service) fn new(access: Arc<AccessService>, stopping: CancellationToken) -> Self {
        Self { access, stopping }
    }

    /// `last_seen` is the stamp that an earlier stream ended at, so that a change in between is
    /// told.
    pub fn follow(
        &self,
        scope: &InWorkspace<can::Read>,
        secret: &str,
        last_seen: Option<&str>,
    ) -> Follower {
        let stamp =
            last_seen.map_or(scope.workspace.stamp, |stamp| stamp.parse().unwrap_or_default());
        Follower { secret: secret.to_owned(), workspace: scope.workspace.name.to_string(), stamp }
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
