//! Reports loads of synced skills, and keeps those that cannot be sent yet.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use chrono::{DateTime, Utc};
use reqwest::Method;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::base::{Digest, ErrorCode, Name, text};
use crate::cli::connection::{Connection, Session};
use crate::cli::contexts::config_dir;
use crate::cli::files;
use crate::client::{Refusal, address_of};
use crate::domain::activity::EventKind;
use crate::domain::delegation::Invoker;
use crate::wire::{EventReport, ReportedEvent};

/// The harness waits for a report.
const TIMEOUT: Duration = Duration::from_secs(2);
/// For each server. Later ones are dropped.
const MOST_KEPT: usize = 1000;

#[derive(Serialize, Deserialize)]
pub struct Load {
    pub id: Digest,
    pub skill: Name,
    pub delegation: Uuid,
    pub invoker: Invoker,
    pub at: DateTime<Utc>,
}

/// Sends it, or keeps it for the next sync.
pub async fn report(connection: &Connection, server: &str, load: Load) -> Result<()> {
    let sent = async { send(&connection.open().await?, load.delegation, [&load]).await };
    if sent.await.is_ok() {
        return Ok(());
    }
    let folder = folder_of(server)?;
    let keep = || {
        files::create_private_folder(&folder)?;
        if fs::read_dir(&folder)?.count() >= MOST_KEPT {
            return Ok(());
        }
        files::replace(&folder.join(load.id.to_string()), text::json(&load).as_bytes(), 0o600)
    };
    keep().with_context(|| format!("cannot keep a load in {}", folder.display()))
}

/// What cannot be sent now stays for the next time. The server knows a load that comes twice.
pub async fn send_kept(session: &Session) {
    let Ok(folder) = folder_of(&address_of(session.client.base())) else { return };
    let mut kept = BTreeMap::<Uuid, Vec<(PathBuf, Load)>>::new();
    for file in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let load = fs::read(&file).ok().and_then(|it| serde_json::from_slice::<Load>(&it).ok());
        if let Some(load) = load {
            kept.entry(load.delegation).or_default().push((file, load));
        }
    }
    for (delegation, loads) in kept {
        if send(session, delegation, loads.iter().map(|(_, load)| load)).await.is_err() {
            return;
        }
        loads.iter().for_each(|(file, _)| drop(fs::remove_file(file)));
    }
}

/// Loads of a delegation that is gone count as sent.
async fn send(
    session: &Session,
    delegation: Uuid,
    loads: impl IntoIterator<Item = &Load>,
) -> Result<()> {
    let events = loads.into_iter().map(|load| ReportedEvent {
        id: load.id.to_string(),
        kind: EventKind::Load,
        skills: vec![load.skill.to_string()],
        ok: true,
        at: Some(load.at),
        invoker: Some(load.invoker),
        turn: None,
    });
    let report = EventReport { events: events.collect(), incomplete: false };
    let (id, path) = (delegation.to_string(), ["activity", "events"]);
    let call = session.client.in_delegation(Method::POST, &id, &path).json(&report);
    match call.timeout(TIMEOUT).send().await {
        Err(error) if Refusal::is_any_of(&error, &[ErrorCode::DelegationNotFound]) => Ok(()),
        sent => sent.map(drop),
    }
}

fn folder_of(server: &str) -> Result<PathBuf> {
    Ok(config_dir()?.join("unsent-loads").join(Digest::of(server).short()))
}
