//! Where a watcher publishes: to a server over HTTP, or to the one that it runs in.

use std::sync::Arc;

use anyhow::anyhow;
use reqwest::Method;
use tokio::io::BufReader;

use super::source::Packed;
use crate::base::{Code, ErrorCode, Name};
use crate::client::{ASK_FOR_WHOLE, Client, Refusal, is_transient};
use crate::domain::pack::ImportOptions;
use crate::service::{self, Service};
use crate::wire::{ChangeOptions, ImportReport, Pack, PackBase, UploadOptions, WatcherReport};

const ACTOR: &str = "watcher";

#[derive(Clone)]
pub enum Destination {
    Remote(Client),
    Local(Arc<Service>, Name),
}

pub enum PublishError {
    /// The token or the workspace is wrong, and no retry will help.
    Forbidden(anyhow::Error),
    /// The server's own watcher has no workspace. Its team may make it again, and the server has
    /// other teams to serve meanwhile.
    NoWorkspace(anyhow::Error),
    /// The pack is not there.
    NotFound(anyhow::Error),
    /// What was sent is wrong, and must change first.
    Refused(Code, anyhow::Error),
    /// The server cannot answer now.
    Transient(anyhow::Error),
}

impl Destination {
    pub(super) async fn base_of(&self, pack: &str) -> Option<PackBase> {
        match self {
            Self::Remote(client) => client.base_of(pack).await,
            Self::Local(service, workspace) => {
                let scope = service.access.enter_as_server(ACTOR, workspace).await.ok()?;
                service.library.get_base(&scope, pack).await.ok()
            }
        }
    }

    pub(super) async fn publish(
        &self,
        pack: &str,
        (options, reading): (UploadOptions, ImportOptions),
        Packed { archive, base }: Packed,
    ) -> Result<ImportReport, PublishError> {
        let forced = ChangeOptions { force: true, ..ChangeOptions::default() };
        let archive = tokio::fs::File::from_std(archive);
        Ok(match self {
            Self::Remote(client) => {
                let call = client.upload_to(pack, base.as_ref()).query(&options).query(&forced);
                call.repeated_query(&reading).body(archive).read().await?
            }
            Self::Local(service, workspace) => {
                let scope =
                    &service.access.enter_as_server(ACTOR, workspace).await?.for_change(forced);
                let (library, body) =
                    (&service.library, BufReader::with_capacity(1 << 20, archive));
                let written = match base {
                    Some(base) => {
                        library.upload_difference(scope, pack, base, (options, reading), body).await
                    }
                    None => library.upload_version(scope, pack, options, reading, body).await,
                };
                written?.reply
            }
        })
    }

    pub(super) async fn report_failure(
        &self,
        pack: &str,
        detail: &str,
    ) -> Result<(), PublishError> {
        let report = WatcherReport { ok: false, detail: Some(detail.to_owned()) };
        match self {
            Self::Remote(client) => drop(
                client
                    .in_workspace(Method::PUT, &["packs", pack, "watcher"])
                    .json(&report)
                    .send()
                    .await?,
            ),
            Self::Local(service, workspace) => {
                let scope = service.access.enter_as_server(ACTOR, workspace).await?;
                let scope = scope.for_change(ChangeOptions::default());
                service.library.report_watcher(&scope, pack, report).await?;
            }
        }
        Ok(())
    }

    pub(super) async fn get_pack(&self, pack: &str) -> Result<Pack, PublishError> {
        Ok(match self {
            Self::Remote(client) => {
                client.in_workspace(Method::GET, &["packs", pack]).read().await?
            }
            Self::Local(service, workspace) => {
                service
                    .library
                    .get_pack(&service.access.enter_as_server(ACTOR, workspace).await?, pack)
                    .await?
                    .value
            }
        })
    }
}

impl PublishError {
    fn new(code: &Code, is_callers_fault: bool, error: anyhow::Error) -> Self {
        const FINAL: [ErrorCode; 4] = [
            ErrorCode::Unauthenticated,
            ErrorCode::Forbidden,
            ErrorCode::WorkspaceNotFound,
            ErrorCode::PackReserved,
        ];
        if code.is_any_of(&FINAL) {
            Self::Forbidden(error)
        } else if *code == ErrorCode::PackNotFound {
            Self::NotFound(error)
        } else if is_callers_fault {
            Self::Refused(code.clone(), error)
        } else {
            Self::Transient(error)
        }
    }

    /// Whether a difference was refused that might pass as a whole upload.
    pub(super) fn asks_for_whole(&self) -> bool {
        match self {
            Self::NotFound(_) => true,
            Self::Refused(code, _) => code.is_any_of(&ASK_FOR_WHOLE),
            _ => false,
        }
    }
}

impl From<anyhow::Error> for PublishError {
    fn from(error: anyhow::Error) -> Self {
        match error.downcast_ref().map(|Refusal(problem)| problem.code.clone()) {
            Some(code) => Self::new(&code, !is_transient(&error), error),
            None => Self::Transient(error),
        }
    }
}

impl From<service::Error> for PublishError {
    fn from(error: service::Error) -> Self {
        if error.code == ErrorCode::WorkspaceNotFound {
            return Self::NoWorkspace(anyhow!(
                "its workspace does not exist; create it, and watching goes on"
            ));
        }
        Self::new(&error.code.clone(), !error.is_transient(), error.into())
    }
}
