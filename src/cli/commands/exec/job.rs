//! The delegation that `exec` runs: making it, keeping its lease, and setting its status.

use std::cell::Cell;
use std::time::Duration;

use anyhow::{Context, Error, Result, bail};
use chrono::{DateTime, Utc};
use reqwest::Method;
use tokio::time::{sleep, timeout};

use crate::base::ErrorCode;
use crate::cli::Session;
use crate::cli::commands::delegate::Delegate;
use crate::cli::output::{count, note};
use crate::client::{Call, Client, Refusal, is_transient};
use crate::domain::delegation::Status;
use crate::wire::{Delegation, Dispatch, EventReport, StatusRequest};

/// The longest time between heartbeats, whose replies also tell of a cancellation.
const LONGEST_PAUSE: Duration = Duration::from_secs(5);
/// How long the last status is tried while the server cannot be reached.
const LONGEST_RETRY: Duration = Duration::from_secs(15);

pub struct Job {
    pub id: String,
    pub token: String,
    pub worker: Client,
    orchestrator: Client,
    lease: Option<Duration>,
    token_expires_at: DateTime<Utc>,
    /// Whether a heartbeat has gone unanswered.
    has_met_outage: Cell<bool>,
}

impl Job {
    pub async fn dispatch(delegate: Delegate, session: &Session) -> Result<Self> {
        let (Dispatch { mut delegations }, is_new) =
            delegate.request(session).await?.read_written().await?;
        // Another `exec` may be running it, and the work must not be done twice.
        if let Some(earlier) = delegations.first().filter(|_| !is_new) {
            let Delegation { id, status, .. } = earlier.delegation;
            bail!(
                "that plan or key has made the delegation {id}, which is `{status}`; use a new one"
            );
        }
        if delegations.len() > 1 {
            for one in &delegations {
                let (id, reason) = (one.delegation.id.to_string(), "exec runs one worker".into());
                status_call(&session.client, &id, Status::Cancelled, Some(reason)).send().await?;
            }
            bail!("that plan is for several workers, which were cancelled; make one for one");
        }
        let dispatched = delegations.pop().context("the server made no delegation")?;
        let Delegation { id, lease_seconds, warning_count, .. } = dispatched.delegation;
        let (token, token_expires_at) = dispatched
            .token
            .zip(dispatched.token_expires_at)
            .context("the server gave no token")?;
        note(&format!("skillhold: delegation {id}"));
        if warning_count > 0 {
            let warnings = count(warning_count.unsigned_abs() as usize, "warning");
            note(&format!("skillhold: it has {warnings}; see `skillhold delegation skills {id}`"));
        }
        if lease_seconds.is_none() {
            note("skillhold: its plan has no lease, so it stays live if this command is killed");
        }
        Ok(Self {
            id: id.to_string(),
            worker: session.client.with_token(&token)?,
            token,
            token_expires_at,
            has_met_outage: Cell::new(false),
            orchestrator: session.client.clone(),
            lease: lease_seconds.map(|seconds| Duration::from_secs(seconds.unsigned_abs().into())),
        })
    }

    /// A request by the worker.
    pub fn call(&self, method: Method, path: &[&str]) -> Call {
        self.worker.in_delegation(method, &self.id, path)
    }

    /// Completes, with the server's refusal, once the delegation has ended. It outlasts an outage.
    pub async fn keep_lease(&self) -> Error {
        let pause = self.lease.map_or(LONGEST_PAUSE, |lease| LONGEST_PAUSE.min(lease / 3));
        loop {
            // The worker's token may expire before the command ends, and so may ours.
            for client in [&self.orchestrator, &self.worker] {
                let heartbeat = client.in_delegation(Method::POST, &self.id, &["heartbeat"]).send();
                match timeout(LONGEST_PAUSE, heartbeat).await {
                    Ok(Err(error)) if has_ended(&error) => return error,
                    Ok(Err(error)) if !is_transient(&error) => {}
                    Ok(Ok(_)) => break,
                    _ => {
                        self.has_met_outage.set(true);
                        break;
                    }
                }
            }
            sleep(pause).await;
        }
    }

    pub async fn begin(&self) -> Result<()> {
        status_call(&self.orchestrator, &self.id, Status::Active, None).send().await.map(drop)
    }

    /// Marks the record as incomplete if the harness may have been unable to report a load, which
    /// would otherwise pass for an unused skill.
    pub async fn note_lost_reports(&self) {
        let cause = match self.has_met_outage.get() {
            true => "the server could not always be reached",
            false if Utc::now() > self.token_expires_at => {
                "the worker's token expired (--token-ttl)"
            }
            false => return,
        };
        note(&format!("skillhold: the record may lack loads, since {cause}"));
        let report = EventReport { events: Vec::new(), incomplete: true };
        let path = ["activity", "events"];
        let call = || self.orchestrator.in_delegation(Method::POST, &self.id, &path).json(&report);
        insist("mark the record", call).await;
    }

    pub async fn end(&self, status: Status, reason: Option<String>) {
        let call = || status_call(&self.orchestrator, &self.id, status, reason.clone());
        insist(&format!("set the status `{status}`"), call).await;
    }
}

/// Tries for a while. A failure is only told, since the exit status must be the command's.
async fn insist(aim: &str, call: impl Fn() -> Call) {
    let attempts = async {
        loop {
            match call().send().await {
                Err(error) if is_transient(&error) => sleep(Duration::from_millis(500)).await,
                outcome => return outcome,
            }
        }
    };
    let outcome = timeout(LONGEST_RETRY, attempts).await.context("the server does not answer");
    if let Err(error) = outcome.and_then(|outcome| outcome) {
        note(&format!("skillhold: cannot {aim}: {error}"));
    }
}

fn has_ended(error: &Error) -> bool {
    Refusal::is_any_of(error, &[ErrorCode::DelegationEnded, ErrorCode::DelegationNotFound])
}

fn status_call(client: &Client, id: &str, status: Status, reason: Option<String>) -> Call {
    let request = StatusRequest { status, reason, observed: None };
    client.in_delegation(Method::PUT, id, &["status"]).json(&request)
}
