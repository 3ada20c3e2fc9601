//! Syncs: the delegations that stand for folders on people's machines.

use std::sync::Arc;

use uuid::Uuid;

use super::DelegationService;
use super::dispatch::Prepared;
use super::ending::end;
use super::fields::LONGEST_LABEL;
use super::passed::Passed;
use super::preflight::preflight_failed;
use super::repeats::RepeatKeys;
use crate::base::{DiagnosticCode, Digest, Name};
use crate::domain::delegation::{Frozen, Status};
use crate::service::access::{InWorkspace, WorkspaceContext, can};
use crate::service::common::{Written, check_label};
use crate::service::error::Result;
use crate::store::delegations::DelegationQuery;
use crate::store::statuses::NewStatus;
use crate::store::{self, Connection, plans};
use crate::wire::{SyncRequest, SyncedSkills};

const REPLACED: &str = "replaced by a later sync";
/// A folder has one live sync, unless someone has resumed earlier ones.
const MOST_REPLACED: i64 = 100;

impl DelegationService {
    pub async fn sync(
        &self,
        scope: &InWorkspace<can::SyncFolder>,
        request: SyncRequest,
    ) -> Result<Written<SyncedSkills>> {
        let SyncRequest { agent, stage, folder, .. } = &request;
        for (field, value) in
            [("agent", Some(agent)), ("stage", stage.as_ref()), ("folder", Some(folder))]
        {
            value.iter().try_for_each(|value| check_label(field, value, LONGEST_LABEL))?;
        }
        let (frozen, withdrawn) = self.freeze_for_folder(scope, &request).await?;
        // Each folder's syncs are one run, whose row makes them take turns.
        let owner = scope.principal.key();
        let run = format!("sync-{}", Digest::of(format!("{owner} {folder}")).short());
        let workspaces = [scope.workspace.id];
        let of_folder = DelegationQuery {
            run: Some(&run),
            owner: Some(owner),
            is_sync: true,
            ..DelegationQuery::all_in(&workspaces)
        };

        let mut tx = self.database.begin(&scope.share).await?;
        if !request.dry_run {
            store::installation::hold_content(&mut tx).await?;
            // For its lock alone: whoever else has joined the run, the folder must be synced.
            store::personal::claim_run(&mut tx, scope.workspace.id, &run, owner).await?;
        }
        let current = find_current(&mut tx, &of_folder, &request, &frozen).await?;
        if current.is_some() || request.dry_run {
            return Ok(Written { is_new: false, reply: describe(current, &frozen, withdrawn) });
        }
        let earlier = store::delegations::lock_live(&mut tx, &of_folder, MOST_REPLACED).await?;
        end(&mut tx, &earlier, Status::Completed, Some(REPLACED), scope.principal.actor()).await?;
        let id = insert(&mut tx, scope, run.clone(), request, frozen.clone()).await?;
        tx.commit().await?;
        Ok(Written { is_new: true, reply: describe(Some(id), &frozen, withdrawn) })
    }

    /// A folder holds skills alone, so MCP servers do not matter. Its person may invoke them.
    /// Also returns the held skills that are revoked.
    async fn freeze_for_folder(
        &self,
        context: &WorkspaceContext,
        SyncRequest { agent, stage, held, .. }: &SyncRequest,
    ) -> Result<(Arc<Frozen>, Vec<Name>)> {
        let view = self.views.get(&context.share, &context.workspace).await?;
        let mut frozen = view.freeze(agent, stage.as_deref(), true, self.limits).await?;
        if let Some(lenient) = frozen.doing_without_revoked() {
            frozen = lenient.into();
        }
        let causes = frozen.provenance.diagnostics.iter().filter(|found| found.is_error());
        let mut causes = Vec::from_iter(causes.cloned());
        let revocations = &view.library.revocations;
        let withdrawn = held.iter().filter_map(|(name, revision)| {
            Some((name.clone(), *revocations.check(name, revision).err()?))
        });
        let (names, reasons): (_, Vec<_>) = withdrawn.unzip();
        if causes.is_empty() {
            return Ok((frozen, names));
        }
        causes.extend(reasons);
        Err(preflight_failed(causes))
    }
}

/// The folder's newest sync, if it is live and holds the same skills for the same agent.
async fn find_current(
    conn: &mut Connection,
    of_folder: &DelegationQuery<'_>,
    request: &SyncRequest,
    frozen: &Frozen,
) -> Result<Option<Uuid>> {
    let newest = store::delegations::find(conn, of_folder, true, None, 1).await?;
    let newest = store::delegations::get(conn, &newest).await?.pop().filter(|sync| {
        sync.status.is_live()
            && sync.snapshot == frozen.snapshot.digest
            && (&sync.agent, &sync.stage) == (&request.agent, &request.stage)
    });
    Ok(newest.map(|sync| sync.id))
}

/// Its worker token is given to nobody: a person downloads and reports with their own.
async fn insert(
    conn: &mut Connection,
    context: &WorkspaceContext,
    run: String,
    request: SyncRequest,
    frozen: Arc<Frozen>,
) -> Result<Uuid> {
    let actor = context.principal.actor();
    let assignment = plans::Assignment {
        stage: request.stage,
        on_behalf_of: Some(actor.to_owned()),
        ..plans::Assignment::new(frozen.digest, request.agent)
    };
    let plan = plans::Plan {
        run: Some(run),
        token_ttl_seconds: 0,
        lease_seconds: None,
        owner: Some(context.principal.key()),
        assignments: vec![assignment],
    };
    store::frozen::insert(conn, [&*frozen]).await?;
    let claims = RepeatKeys::none();
    let rows = Prepared::new(context, Passed::new(plan, vec![frozen]), &claims, None)?.rows;
    claims.insert(conn, &rows).await?;
    let delegation = rows.workers[0].token.delegation;
    store::personal::mark_as_sync(conn, delegation).await?;
    let status = Status::Active;
    let active = NewStatus { delegation, status, reason: None, actor, by_worker: false };
    store::statuses::write(conn, &[active]).await?;
    Ok(delegation)
}

fn describe(delegation: Option<Uuid>, frozen: &Frozen, withdrawn: Vec<Name>) -> SyncedSkills {
    let revocations = frozen.provenance.diagnostics.iter();
    let revocations = revocations.filter(|it| it.code.is_any_of(&[DiagnosticCode::SkillRevoked]));
    let mut revoked = Vec::from_iter(revocations.filter_map(|it| it.skill.as_ref()?.parse().ok()));
    revoked.sort();
    revoked.dedup();
    SyncedSkills {
        delegation,
        skills: frozen.snapshot.invocable().map(|it| (it.name.clone(), it.revision)).collect(),
        revoked,
        withdrawn,
        on_demand_count: frozen.snapshot.on_demand.len(),
    }
}
