//! Withholding skills.

use crate::base::{Digest, ErrorCode, text};
use crate::capacity::Lane;
use crate::domain::library::Effect;
use crate::service::access::{ForChange, InWorkspace, WorkspaceContext, can};
use crate::service::change::{ChangeWriter, OnBreak, is_decisive, judge};
use crate::service::common::{Window, Written, check_text, now, parse_name};
use crate::service::error::{Error, Result};
use crate::service::events::ChangeEvent;
use crate::service::parts::Parts;
use crate::store::revocations::{RevocationRow, RevocationTarget};
use crate::store::{self, Connection, Database};
use crate::wire::{Page, Paging, Revocation, RevocationRequest, WithEffect};

const LONGEST_REASON: usize = 2000;

pub struct RevocationService {
    database: Database,
    writer: ChangeWriter,
}

/// What to revoke, as the caller spelled it.
#[derive(Clone, Copy)]
pub enum Revoked<'a> {
    Name(&'a str),
    Revision(&'a str),
}

impl RevocationService {
    pub(super) fn new(parts: &Parts) -> Self {
        Self { database: parts.database.clone(), writer: parts.writer.clone() }
    }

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
        scope: &ForChange<can::Curate>,
        revoked: Revoked<'_>,
        request: RevocationRequest,
    ) -> Result<Written<WithEffect<Revocation>>> {
        let target = revoked.parse()?;
        check_text("reason", Some(&request.reason))?;
        if request.reason.trim().is_empty() || request.reason.chars().count() > LONGEST_REASON {
            return Err(Error::invalid_field(
                "reason",
                format!("Say why, in 1 to {LONGEST_REASON} characters."),
            ));
        }
        let reason = request.reason.as_str();
        let foreseen = self.foresee(scope, &target, Some(reason)).await?;
        if let Some(effect) = foreseen.clone().filter(|_| scope.is_dry_run()) {
            let value = supposed(scope, revoked, request.reason);
            return Ok(Written { is_new: false, reply: WithEffect { value, effect } });
        }

        let mut change = self.writer.begin_brief(scope, Lane::Revocations).await?;
        let before = find_own(change.conn(), scope, &target).await?.map(|row| row.reason);
        let (id, actor, before) = (scope.workspace.id, scope.principal.actor(), before.as_deref());
        store::revocations::put(change.conn(), id, &target, reason, actor).await?;
        let stored = find_own(change.conn(), scope, &target).await?;
        let value = stored.ok_or(sqlx::Error::RowNotFound)?.into();
        let is_name = matches!(revoked, Revoked::Name(_));
        change.emit(ChangeEvent::RevocationPut { target: &target.value, is_name, before, reason });
        let audit_rows = change.audit().await?;
        change.commit().await?;

        let reasons = [before, Some(reason)];
        let effect = match foreseen {
            Some(effect) => effect,
            None => self.writer.report_on_revoking(scope, &target, reasons).await,
        };
        self.writer.note_breakage(scope, &audit_rows, &effect).await;
        Ok(Written { is_new: before.is_none(), reply: WithEffect { value, effect } })
    }

    /// Its effect is worked out only if the options ask for it.
    pub async fn lift_revocation(
        &self,
        scope: &ForChange<can::Curate>,
        revoked: Revoked<'_>,
    ) -> Result<Effect> {
        let (Revoked::Name(spelled) | Revoked::Revision(spelled)) = revoked;
        let target = revoked.parse().map_err(|_| not_revoked(spelled))?;
        let foreseen = self.foresee(scope, &target, None).await?;
        if let Some(effect) = foreseen.clone().filter(|_| scope.is_dry_run()) {
            return Ok(effect);
        }

        let mut change = self.writer.begin_brief(scope, Lane::Revocations).await?;
        let reason = store::revocations::delete(change.conn(), scope.workspace.id, &target)
            .await?
            .ok_or_else(|| not_revoked(spelled))?;
        change.emit(ChangeEvent::RevocationLifted { target: &target.value, reason: &reason });
        change.commit().await?;

        if foreseen.is_none() && scope.options().with_effect {
            let reasons = [Some(reason.as_str()), None];
            return Ok(self.writer.report_on_revoking(scope, &target, reasons).await);
        }
        Ok(foreseen.unwrap_or_else(Effect::none))
    }

    /// Works the effect out beforehand, if the request depends on it. No lock is held meanwhile, so
    /// a change that commits in between counts as having come after.
    async fn foresee(
        &self,
        scope: &ForChange<can::Curate>,
        target: &RevocationTarget,
        reason: Option<&str>,
    ) -> Result<Option<Effect>> {
        if !is_decisive(scope.options(), OnBreak::Report) {
            return Ok(None);
        }
        let old = find_own(&mut *self.database.acquire(&scope.share).await?, scope, target).await?;
        if old.is_none() && reason.is_none() {
            return Err(not_revoked(&target.value));
        }
        let reasons = [old.as_ref().map(|row| row.reason.as_str()), reason];
        let effect = self.writer.effect_of_revoking(scope, target, reasons, true).await?;
        judge(effect, scope.options(), OnBreak::Report).map(Some)
    }
}

async fn find_own(
    conn: &mut Connection,
    context: &WorkspaceContext,
    target: &RevocationTarget,
) -> Result<Option<RevocationRow>> {
    Ok(store::revocations::list(conn, &[context.workspace.id], Some(target)).await?.pop())
}

/// What a dry run would have stored.
fn supposed(context: &WorkspaceContext, revoked: Revoked, reason: String) -> Revocation {
    let (name, revision) = match revoked {
        Revoked::Name(name) => (name.parse().ok(), None),
        Revoked::Revision(revision) => (None, revision.parse().ok()),
    };
    let (workspace, created_by) =
        (context.workspace.name.clone(), context.principal.actor().to_owned());
    Revocation { name, revision, reason, workspace, created_at: now(), created_by }
}

fn not_revoked(target: &str) -> Error {
    let detail = format!(
        "This workspace has not revoked {}. An ancestor's revocation is lifted there.",
        text::quote(target)
    );
    Error::new(ErrorCode::RevocationNotFound, detail)
}

impl<'a> Revoked<'a> {
    /// For a person's input, which may be either.
    pub fn guess(text: &'a str) -> Result<Self> {
        if text.parse::<Digest>().is_ok() {
            return Ok(Self::Revision(text));
        }
        // A shortened digest is also a valid name, and revoking that would withhold nothing.
        if text.len() >= 12 && text.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            let advice = "Give all 64 digits of the revision, or use “Revoke…” on its own page.";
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
