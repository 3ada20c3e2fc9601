//! Withholding skills.

use super::LibraryService;
use crate::base::{Digest, ErrorCode, text};
use crate::capacity::Lane;
use crate::service::access::{InWorkspace, can};
use crate::service::common::{Window, Written, check_text, parse_name};
use crate::service::error::{Error, Result};
use crate::service::events::ChangeEvent;
use crate::store;
use crate::store::revocations::{RevocationRow, RevocationTarget};
use crate::wire::{Page, Paging, Revocation, RevocationRequest};

const LONGEST_REASON: usize = 2000;

/// What to revoke, as the caller spelled it.
#[derive(Clone, Copy)]
pub enum Revoked<'a> {
    Name(&'a str),
    Revision(&'a str),
}

impl LibraryService {
    /// Those in force here: the workspace's own and its ancestors'.
    pub async fn list_revocations(
        &self,
        scope: &InWorkspace<can::Read>,
        paging: &Paging,
    ) -> Result<Page<Revocation>> {
        let window = Window::<String>::new(paging)?;
        let mut conn = self.database.acquire(&scope.share).await?;
        let found = store::revocations::list(&mut conn, &scope.workspace.chain, None).await?;
        let wanted = found.into_iter().filter(|row| window.admits(&row.key));
        Ok(window.page(wanted.map(|row| (row.key.clone(), row.into()))))
    }

    /// It needs no pack to hold the target, so a known bad skill can be kept out before it arrives.
    pub async fn revoke(
        &self,
        scope: &InWorkspace<can::Curate>,
        revoked: Revoked<'_>,
        request: RevocationRequest,
    ) -> Result<Written<Revocation>> {
        let target = revoked.parse()?;
        check_text("reason", Some(&request.reason))?;
        if request.reason.trim().is_empty() || request.reason.chars().count() > LONGEST_REASON {
            return Err(Error::invalid_field(
                "reason",
                format!("Say why, in 1 to {LONGEST_REASON} characters."),
            ));
        }
        let mut change = self.writer.begin_brief(scope, Lane::Revocations).await?;
        let here = [scope.workspace.id];
        let before = store::revocations::list(change.conn(), &here, Some(&target))
            .await?
            .pop()
            .map(|before| before.reason);
        store::revocations::put(
            change.conn(),
            scope.workspace.id,
            &target,
            &request.reason,
            scope.principal.actor(),
        )
        .await?;
        let stored = store::revocations::list(change.conn(), &here, Some(&target))
            .await?
            .pop()
            .ok_or(sqlx::Error::RowNotFound)?;
        let event = ChangeEvent::RevocationPut {
            target: &target.value,
            before: before.as_deref(),
            reason: &request.reason,
        };
        change.emit(event);
        change.commit().await?;
        Ok(Written { is_new: before.is_none(), reply: stored.into() })
    }

    pub async fn lift_revocation(
        &self,
        scope: &InWorkspace<can::Curate>,
        revoked: Revoked<'_>,
    ) -> Result<()> {
        let (Revoked::Name(spelled) | Revoked::Revision(spelled)) = revoked;
        let not_found = || {
            let detail = format!(
                "This workspace has not revoked {}. An ancestor's revocation is lifted there.",
                text::quote(spelled)
            );
            Error::new(ErrorCode::RevocationNotFound, detail)
        };
        let target = revoked.parse().map_err(|_| not_found())?;
        let mut change = self.writer.begin_brief(scope, Lane::Revocations).await?;
        let reason = store::revocations::delete(change.conn(), scope.workspace.id, &target)
            .await?
            .ok_or_else(not_found)?;
        change.emit(ChangeEvent::RevocationLifted { target: &target.value, reason: &reason });
        change.commit().await
    }
}

impl<'a> Revoked<'a> {
    /// For a person's input, which may be either.
    pub fn guess(text: &'a str) -> Result<Self> {
        if text.parse::<Digest>().is_ok() {
            return Ok(Self::Revision(text));
        }
        // A shortened digest is also a valid name, and revoking that would withhold nothing.
        if text.len() >= 12 && text.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            let advice =
                "Give all 64 digits of the revision; `skillhold skill show NAME` prints them.";
            return Err(Error::new(ErrorCode::FieldInvalid, advice));
        }
        Ok(Self::Name(text))
    }

    fn parse(self) -> Result<RevocationTarget> {
        Ok(match self {
            Self::Name(name) => {
                RevocationTarget { kind: "name", value: parse_name(name)?.to_string() }
            }
            Self::Revision(revision) => {
                let digest: Digest = revision.parse().map_err(|fault| {
                    Error::invalid_field("revision", format!("Give it whole: {fault}."))
                })?;
                RevocationTarget { kind: "revision", value: digest.to_string() }
            }
        })
    }
}

impl From<RevocationRow> for Revocation {
    fn from(row: RevocationRow) -> Self {
        let RevocationRow { name, revision, reason, workspace, created_at, created_by, .. } = row;
        Self { name, revision, reason, workspace, created_at, created_by }
    }
}
