//! Activity that a harness reports: neutral events, and DeepSeek Harness's logs.

use std::sync::Arc;

use chrono::{DateTime, Utc};

use super::ActivityService;
use crate::base::{Digest, ErrorCode, text};
use crate::domain::activity::dsh::{Advance, Gap, LogError, Part, Progress};
use crate::domain::activity::{Call, Channel, EventKind, MOST_NAMES, Touch};
use crate::domain::delegation::Frozen;
use crate::service::access::{InDelegation, can};
use crate::service::common::now;
use crate::service::error::{Error, Result};
use crate::service::uploads::IncomingBody;
use crate::store;
use crate::store::reports::Mark;
use crate::wire::{EventReport, LogReceipt, Receipt, ReportedEvent};

/// A report with more names than this needs a slot, as a log does.
const SMALL_REPORT: usize = 1000;

impl ActivityService {
    pub async fn report_events(
        &self,
        scope: &InDelegation<can::Report>,
        report: EventReport,
    ) -> Result<Receipt> {
        if let Some(position) = report.events.iter().position(|event| event.id.is_empty()) {
            return Err(Error::invalid_field(
                &format!("events[{position}].id"),
                "Give each event an id, so that sending it again is safe.",
            ));
        }
        if let Some(position) =
            report.events.iter().position(|event| event.skills.len() > MOST_NAMES)
        {
            return Err(Error::invalid_field(
                &format!("events[{position}].skills"),
                format!("Give {MOST_NAMES} names at most, and the rest in another event."),
            ));
        }
        let names: usize = report.events.iter().map(|event| event.skills.len().max(1)).sum();
        let actor = scope.principal.actor().to_owned();
        let (sent, frozen) = (report.events.len(), self.frozen(scope).await?);
        let is_incomplete = report.incomplete;
        let read = move || -> Vec<_> {
            let call = |event| reported_call(event, &actor).with_bare_names(&frozen);
            report.events.into_iter().map(|event| (Digest::of(&event.id), call(event))).collect()
        };
        let slot = match names > SMALL_REPORT {
            true => Some(Arc::new(self.slots.acquire(&scope.share).await?)),
            false => None,
        };
        let calls = match &slot {
            Some(slot) => slot.run(read).await?,
            None => read(),
        };

        let mut record = self.recorder.open(scope, &scope.share).await?;
        if is_incomplete {
            store::reports::mark(record.conn(), scope.id, &[Mark::Incomplete]).await?;
        }
        let accepted = record.append_new(calls).await?;
        record.commit().await?;
        Ok(Receipt { accepted, duplicates: sent - accepted })
    }

    pub async fn report_log(
        &self,
        scope: &InDelegation<can::Report>,
        body: impl IncomingBody,
    ) -> Result<LogReceipt> {
        let (body, slot) = self.uploads.receive_log(&scope.share, body).await?;
        let limits = self.limits;
        let part = slot.run(move || Part::read(body, &limits)).await??;
        let frozen = self.frozen(scope).await?;

        let mut record = self.recorder.open(scope, &scope.share).await?;
        let delegation = store::delegations::get(record.conn(), &[scope.id]).await?.pop();
        let delegation = delegation.ok_or_else(|| scope.gone())?;
        if part.header.session_id != delegation.session_id {
            let (theirs, ours) =
                (text::quote(&part.header.session_id), text::quote(&delegation.session_id));
            let detail = format!(
                "The log is of the session {theirs}, and this delegation's is {ours}. Send each \
                 log to its own delegation."
            );
            return Err(Error::new(ErrorCode::SessionMismatch, detail));
        }
        let before = store::reports::progress(record.conn(), scope.id).await?;
        let mut progress = before.clone();
        let Advance { replaces, calls, duplicates, next_seq } =
            Progress::advance(&mut progress, part, scope.principal.actor(), now())?;
        if replaces {
            store::reports::forget_log(record.conn(), scope.id).await?;
        }
        let calls: Vec<_> = calls.into_iter().map(|call| call.with_bare_names(&frozen)).collect();
        let accepted = calls.len();
        record.reserve(calls.iter().map(|call| call.touches.len()).sum()).await?;
        record.append(calls).await?;
        // Release 0.1.0 puts logs in line by this lock alone, and may have read on meanwhile.
        record.lock_delegation().await?;
        if store::reports::progress(record.conn(), scope.id).await? != before {
            return Err(Error::concurrent_change());
        }
        if let Some(progress) = &progress {
            store::reports::set_progress(record.conn(), scope.id, progress).await?;
        }
        record.commit().await?;
        Ok(LogReceipt { accepted, duplicates, next_seq })
    }

    async fn frozen(&self, scope: &InDelegation<can::Report>) -> Result<Arc<Frozen>> {
        let header = self.content.header(&scope.share, scope.id).await?;
        Ok(self.content.frozen(&scope.share, header.provenance).await?)
    }
}

/// The time of an event, by a harness's clock.
pub(super) fn no_later_than_now(at: Option<DateTime<Utc>>) -> DateTime<Utc> {
    at.filter(|at| at.timestamp() >= 0).map_or(now(), |at| at.min(now()))
}

fn reported_call(event: ReportedEvent, actor: &str) -> Call {
    let ReportedEvent { id, kind, mut skills, ok, at, invoker, turn } = event;
    // What a search "names" could only be its text.
    if skills.is_empty() || kind == EventKind::Search {
        skills = vec![String::new()];
    }
    let mut seen = std::collections::HashSet::new();
    let touches = skills
        .iter()
        .map(|skill| text::trim(skill))
        .filter(|skill| seen.insert(*skill))
        .map(|skill| Touch::new(skill, None, (!ok).then_some(Touch::REPORTED_FAILURE)));
    Call {
        id: text::clean(&id, 256),
        at: no_later_than_now(at),
        channel: Channel::Events,
        actor: actor.to_owned(),
        kind,
        invoker,
        turn,
        touches: touches.collect(),
    }
}

impl From<LogError> for Error {
    fn from(error: LogError) -> Self {
        let code = match error {
            LogError::Invalid(_) => ErrorCode::LogInvalid,
            LogError::Unsupported(_) => ErrorCode::LogFormatUnsupported,
            LogError::OverLimit(_) | LogError::LineTooLong | LogError::WindowTooLarge => {
                ErrorCode::LogTooLarge
            }
        };
        Self::new(code, error.to_string())
    }
}

impl From<Gap> for Error {
    fn from(Gap(next_seq): Gap) -> Self {
        let detail = format!(
            "Some events are missing, so nothing was recorded. Send the header, and every line \
             from seq {next_seq} on."
        );
        Self::new(ErrorCode::LogGap, detail).with_next_seq(next_seq)
    }
}
