//! Activity that a harness reports: neutral events, and DeepSeek Harness's logs.

use std::io::Read;

use super::ActivityService;
use crate::base::{Digest, ErrorCode, text};
use crate::domain::activity::dsh::{Advance, Gap, LogError, Part, Progress};
use crate::domain::activity::{Call, Channel, EventKind, MOST_NAMES, Touch};
use crate::service::access::{DelegationContext, InDelegation, can};
use crate::service::common::{blocking, now};
use crate::service::delegations::lock_status;
use crate::service::error::{Error, Result};
use crate::store::activity::ActivityRecord;
use crate::store::{self, Connection};
use crate::wire::{EventReport, LogReceipt, Receipt, ReportedEvent};

const CALLS_PER_STATEMENT: usize = 1000;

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
        let ids: Vec<_> = report.events.iter().map(|event| Digest::of(&event.id)).collect();
        let mut tx = self.pool.begin().await?;
        lock_status(&mut tx, scope).await?;
        let mut new = store::reports::claim_ids(&mut tx, scope.id, &ids).await?;
        let events = report.events.into_iter().zip(&ids).filter(|(_, id)| new.remove(id));
        let accepted = record(
            &mut tx,
            scope,
            events.map(|(event, _)| reported_call(event, scope.principal.actor())).collect(),
        )
        .await?;
        tx.commit().await?;
        Ok(Receipt { accepted, duplicates: ids.len() - accepted })
    }

    pub async fn report_log(
        &self,
        scope: &InDelegation<can::Report>,
        body: impl Read + Send + 'static,
    ) -> Result<LogReceipt> {
        let _slot = self.log_slots.take().await?;
        let limits = self.limits;
        let part = blocking(move || Part::read(body, &limits)).await??;

        let mut tx = self.pool.begin().await?;
        lock_status(&mut tx, scope).await?;
        let delegation = store::delegations::get(&mut tx, &[scope.id])
            .await?
            .pop()
            .ok_or(sqlx::Error::RowNotFound)?;
        if part.header.session_id != delegation.session_id {
            let (theirs, ours) =
                (text::quote(&part.header.session_id), text::quote(&delegation.session_id));
            let detail = format!(
                "The log is of the session {theirs}, and this delegation's is {ours}. Send each \
                 log to its own delegation."
            );
            return Err(Error::new(ErrorCode::SessionMismatch, detail));
        }
        let mut progress = store::reports::progress(&mut tx, scope.id).await?;
        let Advance { replaces, calls, duplicates, next_seq } =
            Progress::advance(&mut progress, part, scope.principal.actor(), now())?;
        if replaces {
            store::reports::forget_log(&mut tx, scope.id).await?;
        }
        let accepted = record(&mut tx, scope, calls).await?;
        if let Some(progress) = &progress {
            store::reports::set_progress(&mut tx, scope.id, progress).await?;
        }
        tx.commit().await?;
        Ok(LogReceipt { accepted, duplicates, next_seq })
    }
}

/// The delegation must be locked, which keeps its reports in a line.
async fn record(
    conn: &mut Connection,
    context: &DelegationContext,
    calls: Vec<Call>,
) -> Result<usize> {
    let records: Vec<_> =
        calls.into_iter().map(|call| ActivityRecord { delegation: context.id, call }).collect();
    for records in records.chunks(CALLS_PER_STATEMENT) {
        store::activity::insert(conn, &records.iter().collect::<Vec<_>>()).await?;
    }
    if !records.is_empty() {
        store::activity::expire_again(conn, context.id).await?;
    }
    Ok(records.len())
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
    let at = at.filter(|at| at.timestamp() >= 0).map_or(now(), |at| at.min(now()));
    Call {
        id: text::clean(&id, 256),
        at,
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
