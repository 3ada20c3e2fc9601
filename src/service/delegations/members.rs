//! What holds a member to work of its own.

use super::DelegationService;
use super::passed::Passed;
use crate::base::{ErrorCode, text};
use crate::service::access::WorkspaceContext;
use crate::service::error::{Error, Result};
use crate::store;

impl DelegationService {
    /// A member's batch may join none but its own runs.
    pub(super) async fn claim_run(
        &self,
        context: &WorkspaceContext,
        passed: &mut Passed,
    ) -> Result<()> {
        let Some(owner) = passed.plan.owner else { return Ok(()) };
        let (run, mut conn) = (passed.name_run(), self.database.acquire(&context.share).await?);
        if store::personal::claim_run(&mut conn, context.workspace.id, run, owner).await? {
            return Ok(());
        }
        let detail = format!(
            "You have no run {}, and cannot start one of that name. Give another, or leave it out.",
            text::quote(run)
        );
        Err(Error::new(ErrorCode::RunNotFound, detail))
    }
}

/// Whom an assignment is for, given whom it names.
pub(super) fn person_for(
    context: &WorkspaceContext,
    named: Option<String>,
) -> Result<Option<String>> {
    if context.principal.member_key().is_none() {
        return Ok(named);
    }
    let actor = context.principal.actor();
    if named.is_none_or(|named| named == actor) {
        return Ok(Some(actor.to_owned()));
    }
    let detail = format!(
        "A member delegates for itself alone. Leave `onBehalfOf` out, or give {}.",
        text::quote(actor)
    );
    Err(Error::new(ErrorCode::Forbidden, detail))
}
