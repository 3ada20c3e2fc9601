//! The delegation that `exec` runs: making it, keeping its lease, and setting its status.

use std::time::Duration;

use anyhow::{Context, Error, Result, bail};
use reqwest::Method;
use tokio::time::{sleep, timeout};

use crate::base::ErrorCode;
use crate::cli::Session;
use crate::cli::commands::delegate::Delegate;
use crate::cli::output::{count, note};
use crate::client::{Call, Client, Refusal, is_passing};
use crate::domain::delegation::Status;
use crate::wire::{Delegation, Dispatch, StatusRequest};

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
}

impl Job {
    pub async fn dispatch(delegate: Delegate, session: &Session) -> Result<Self> {
        let Dispatch { mut delegations } = delegate.dispatch(session).await?;
        if delegations.len() > 1 {
            for one in &delegations {
                let (id, reason) = (one.delegation.id.to_string(), "exec runs one worker".into());
                set_status(&session.client, &id, Status::Cancelled, Some(reason)).await?;
            }
            bail!("that plan is for several workers, which were cancelled; make one for one");
        }
        let dispatched = delegations.pop().context("the server made no delegation")?;
        let Delegation { id, status, lease_seconds, warning_count, .. } = dispatched.delegation;
        let Some(token) = dispatched.token else {
            bail!(
                "that plan or key has made the delegation {id}, which is `{}`; use a new one",
                status.as_str()
            );
        };
        note(&format!("skillhold: delegation {id}"));
        if warning_count > 0 {
            let warnings = count(warning_count.unsigned_abs() as usize, "warning");
            note(&format!("skillhold: it has {warnings}; see `skillhold delegation show {id}`"));
        }
        if lease_seconds.is_none() {
            note("skillhold: its plan has no lease, so it stays live if this command is killed");
        }
        Ok(Self {
            id: id.to_string(),
            worker: session.client.with_token(&token)?,
            token,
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
                    Ok(Err(error)) if !is_passing(&error) => {}
                    _ => break,
                }
            }
            sleep(pause).await;
        }
    }

    pub async fn begin(&self) -> Result<()> {
        set_status(&self.orchestrator, &self.id, Status::Active, None).await
    }

    /// A failure is only told, since the exit status must be the command's.
    pub async fn end(&self, status: Status, reason: Option<String>) {
        let attempts = async {
            loop {
                match set_status(&self.orchestrator, &self.id, status, reason.clone()).await {
                    Err(error) if is_passing(&error) => sleep(Duration::from_millis(500)).await,
                    outcome => return outcome,
                }
            }
        };
        let outcome = timeout(LONGEST_RETRY, attempts).await.context("the server does not answer");
        if let Err(error) = outcome.and_then(|outcome| outcome) {
            note(&format!("skillhold: cannot set the status `{}`: {error}", status.as_str()));
        }
    }
}

fn has_ended(error: &Error) -> bool {
    Refusal::is_any_of(error, &[ErrorCode::DelegationEnded, ErrorCode::DelegationNotFound])
}

async fn set_status(
    client: &Client,
    id: &str,
    status: Status,
    reason: Option<String>,
) -> Result<()> {
    let request = StatusRequest { status, reason, observed: None };
    client.in_delegation(Method::PUT, id, &["status"]).json(&request).send().await.map(drop)
}
