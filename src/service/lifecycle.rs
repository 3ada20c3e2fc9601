//! A running service's chores, its readiness, and its end.

use std::sync::Arc;
use std::time::Duration;

use super::{Result, Service};
use crate::store::auth::AuthLookup;

impl Service {
    /// The work that no request asks for. It runs until shutdown.
    pub async fn run_background_jobs(self: Arc<Self>) {
        let chores = async {
            tokio::join!(
                self.expire_timelines(),
                self.keep_index_current(),
                self.collect_on_schedule()
            )
        };
        self.stopping.run_until_cancelled(chores).await;
    }

    /// Succeeds while requests can be answered.
    pub async fn check_ready(&self) -> Result<()> {
        self.auth_state(AuthLookup::nobody(None)).await.map(drop)
    }

    /// Ends the streams, which would otherwise hold up a shutdown.
    pub fn begin_shutdown(&self) {
        self.stopping.cancel();
    }

    /// Completes once shutdown has begun.
    pub fn stopped(&self) -> impl Future<Output = ()> + use<> {
        self.stopping.clone().cancelled_owned()
    }

    pub async fn close(&self) {
        let _ = tokio::time::timeout(Duration::from_secs(2), self.pool.close()).await;
    }
}
