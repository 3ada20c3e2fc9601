//! Records what a delegation was served or refused.

use sqlx::PgPool;
use uuid::Uuid;

use crate::domain::activity::{Call, Channel, EventKind, Touch};
use crate::domain::delegation::Invoker;
use crate::service::access::DelegationContext;
use crate::service::common::now;
use crate::service::error::Result;
use crate::store;
use crate::store::activity::ActivityRecord;
use crate::store::batch::Queue;

#[derive(Clone)]
pub struct Recorder {
    pub(super) pool: PgPool,
    pub(super) queue: Queue<ActivityRecord>,
}

impl Recorder {
    /// Returns once the call is committed, which is before its content may leave.
    pub async fn record(
        &self,
        context: &DelegationContext,
        kind: EventKind,
        invoker: Option<Invoker>,
        touches: Vec<Touch>,
    ) -> Result<()> {
        if !context.takes_content {
            return Ok(());
        }
        let actor = context.principal.actor().to_owned();
        let call = Call {
            id: Uuid::now_v7().to_string(),
            at: now(),
            channel: Channel::Served,
            actor,
            kind,
            invoker,
            turn: None,
            touches,
        };
        self.queue.submit(ActivityRecord { delegation: context.id, call }).await?;
        if !context.status.is_live() {
            Box::pin(self.expire_again(context.id)).await?;
        }
        Ok(())
    }

    async fn expire_again(&self, delegation: Uuid) -> Result<()> {
        Ok(store::activity::expire_again(&mut *self.pool.acquire().await?, delegation).await?)
    }
}

/// What a call did with one name, given how it ended.
pub fn touch<T>(name: &str, path: Option<&str>, outcome: &Result<T>) -> Touch {
    Touch::new(name, path, outcome.as_ref().err().map(|error| error.code.as_str()))
}
