//! Activity that a harness exports with OpenTelemetry.

use super::ActivityService;
use crate::base::ErrorCode;
use crate::domain::activity::otlp::{Format, SkillEvent, Telemetry, TelemetryError};
use crate::domain::activity::{Call, Channel};
use crate::service::access::{InDelegation, can};
use crate::service::error::{Error, Result};
use crate::service::uploads::IncomingBody;
use crate::store::reports::{self, Mark};

impl ActivityService {
    /// Returns how many records that may be skill events were too large to read.
    pub async fn report_telemetry(
        &self,
        scope: &InDelegation<can::Report>,
        format: Format,
        body: impl IncomingBody,
    ) -> Result<usize> {
        let (body, slot) = self.uploads.receive_telemetry(&scope.share, body).await?;
        let telemetry = slot.run(move || Telemetry::read(body, format)).await??;

        let marks = [
            telemetry.is_from_known_harness.then_some(Mark::Observed),
            telemetry.is_incomplete().then_some(Mark::Incomplete),
        ];
        let marks: Vec<_> = marks.into_iter().flatten().collect();
        let Telemetry { events, unread, .. } = telemetry;
        // Most requests hold no skill event, and need neither a slot nor the record's lock.
        if events.is_empty() {
            drop(slot);
            if !marks.is_empty() {
                reports::mark(&mut *self.database.acquire(&scope.share).await?, scope.id, &marks)
                    .await?;
            }
            return Ok(unread);
        }
        let actor = scope.principal.actor();
        let calls = events.into_iter().map(|event| (event.id, call(event, actor))).collect();
        let mut record = self.recorder.open(scope, &scope.share).await?;
        reports::mark(record.conn(), scope.id, &marks).await?;
        record.append_new(calls).await?;
        record.commit().await?;
        Ok(unread)
    }
}

fn call(SkillEvent { id, at, kind, invoker, touch }: SkillEvent, actor: &str) -> Call {
    Call {
        id: format!("otlp-{}", id.short()),
        at: super::reports::no_later_than_now(at),
        channel: Channel::Events,
        actor: actor.to_owned(),
        kind,
        invoker: Some(invoker),
        turn: None,
        touches: vec![touch],
    }
}

impl From<TelemetryError> for Error {
    fn from(error: TelemetryError) -> Self {
        let code = match error {
            TelemetryError::Unreadable(_) | TelemetryError::Malformed(_) => {
                ErrorCode::TelemetryInvalid
            }
            TelemetryError::TooLarge | TelemetryError::TooManyRecords => {
                ErrorCode::TelemetryTooLarge
            }
        };
        Self::new(code, error.to_string())
    }
}
