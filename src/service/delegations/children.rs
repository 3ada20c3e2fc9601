//! Child delegations, which are never wider than their parent.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use sqlx::types::Json;
use uuid::Uuid;

use super::DelegationService;
use super::dispatch::Prepared;
use super::fields::{check_assignment, check_count, token_ttl};
use super::passed::Passed;
use super::preflight::preflight_failed;
use super::records::redact;
use super::repeats::RepeatKeys;
use crate::base::{Diagnostic, ErrorCode};
use crate::domain::delegation::{Frozen, Provenance};
use crate::service::access::{DelegationContext, InDelegation, Principal, can};
use crate::service::common::{Written, blocking};
use crate::service::delegation_skills::require_live;
use crate::service::error::{Error, Result};
use crate::store::children::Lineage;
use crate::store::delegations::DelegationHeader;
use crate::store::{self, Connection, PooledConnection, plans};
use crate::wire::{ChildAssignment, ChildrenRequest, Dispatch};

/// The generations below a root.
const DEEPEST: i32 = 8;
/// The descendants of one root, whoever made them. Its end cancels them in one transaction.
const MOST_DESCENDANTS: i64 = 10_000;

impl DelegationService {
    pub async fn make_children(
        &self,
        scope: &InDelegation<can::Supervise>,
        request: ChildrenRequest,
        key: Option<&str>,
    ) -> Result<Written<Dispatch>> {
        self.check_children(scope, &request)?;
        let claims = RepeatKeys::of_children(scope, &request, key)?;
        let error = match self.make_new_children(scope, request, &claims).await {
            Ok(reply) => return Ok(Written { is_new: true, reply }),
            Err(error) => error,
        };
        let earlier = self.find_earlier(scope, &claims).await?.ok_or(error)?;
        let (mut tx, _) = self.lock_tree(scope).await?;
        let worker_expiry = own_expiry(&mut tx, scope).await?;
        let mut reply = self.repeat(&mut tx, earlier, worker_expiry).await?;
        tx.commit().await?;
        reply.delegations.iter_mut().for_each(|child| redact(scope, &mut child.delegation));
        Ok(Written { is_new: false, reply })
    }

    /// A transaction in which nobody else changes the delegation's status, or adds to its tree.
    pub(super) async fn lock_tree(
        &self,
        context: &DelegationContext,
    ) -> Result<(PooledConnection, Lineage)> {
        self.lock_tree_with(context, &[]).await
    }

    /// Stores `frozen` first, which may take long, so that cancellations do not wait for that.
    async fn lock_tree_with(
        &self,
        context: &DelegationContext,
        frozen: &[Arc<Frozen>],
    ) -> Result<(PooledConnection, Lineage)> {
        let try_lock = async |mut tx: PooledConnection| {
            if !frozen.is_empty() {
                store::installation::hold_content(&mut tx).await?;
                store::frozen::insert(&mut tx, frozen.iter().map(|one| &**one)).await?;
            }
            Ok(store::children::try_to_lock_tree(&mut tx, context.id).await?.then_some((tx, ())))
        };
        let (mut tx, ()) = self.database.begin_when(&context.share, try_lock).await?;
        let lineage = lineage(&mut tx, context).await?;
        Ok((tx, lineage))
    }

    async fn make_new_children(
        &self,
        context: &DelegationContext,
        request: ChildrenRequest,
        claims: &RepeatKeys,
    ) -> Result<Dispatch> {
        let (count, by_worker) = (request.assignments.len(), context.principal.is_worker());
        // A first look, so that a request with no room costs nothing more.
        let parent = lineage(&mut *self.database.acquire(&context.share).await?, context).await?;
        check_room(&parent, count, by_worker)?;
        let passed = self.freeze_children(context, &parent, request).await?;
        self.shut_out_old_replicas(&context.share).await?;

        // One request at a time for each tree, so that they leave gaps for its cancellation.
        let _turn = self.turns.acquire(&context.share.keyed_by(parent.root_id.as_u128())).await?;
        let (mut tx, parent) = self.lock_tree_with(context, &passed.frozen).await?;
        check_room(&parent, count, by_worker)?;
        let prepared = Prepared::new(context, passed, claims, own_expiry(&mut tx, context).await?)?;
        let rows = &prepared.rows;
        let ids = Vec::from_iter(rows.workers.iter().map(|child| child.token.delegation));
        let insert = async move {
            let numbers = claims.insert(&mut tx, rows).await?;
            store::children::insert(&mut tx, &parent, &ids, by_worker).await?;
            tx.commit().await.map(|()| numbers)
        };
        let numbers = match insert.await {
            Ok(numbers) => numbers,
            Err(error) => return Err(self.dispatch_refusal(&context.share, error, rows).await),
        };
        let mut reply = self.announce(context, prepared, numbers);
        reply
            .delegations
            .iter_mut()
            .for_each(|child| child.delegation.parent_id = Some(context.id));
        Ok(reply)
    }

    async fn freeze_children(
        &self,
        context: &DelegationContext,
        parent: &Lineage,
        request: ChildrenRequest,
    ) -> Result<Passed> {
        let header = self.content.header(&context.share, context.id).await?;
        let plan = plans::Plan {
            run: Some(parent.run.clone()),
            token_ttl_seconds: token_ttl(request.token_ttl_seconds)?,
            lease_seconds: None,
            owner: parent.owner,
            assignments: Vec::new(),
        };
        let candidates = self.tree_candidates(context).await?;
        let (mut passed, mut causes) = (Passed::new(plan, Vec::new()), Vec::new());
        for (index, mut child) in request.assignments.into_iter().enumerate() {
            let frozen = match self.freeze_child(context, &header, &candidates, &mut child).await? {
                Ok(frozen) => frozen,
                Err(failures) => {
                    causes.extend(failures.into_iter().map(|failure| failure.index(index)));
                    continue;
                }
            };
            let assignment = plans::Assignment {
                provenance: frozen.digest,
                agent: child.agent.unwrap_or_else(|| header.agent.clone()),
                stage: header.stage.clone(),
                objective: child.objective,
                session_id: child.session_id,
                metadata: Json(child.metadata.unwrap_or_default()),
                on_behalf_of: parent.on_behalf_of.clone(),
                max_children: 0,
                experiments: None,
                hint: None,
            };
            // What a candidate adds must not take the batch past its limit.
            let Provenance { skills, counterpart, .. } = &frozen.provenance;
            let skills = skills.len() - counterpart.added_skills();
            if let Err(too_large) = passed.add(assignment, frozen, skills, &self.limits) {
                causes.push(too_large.index(index));
                break;
            }
        }
        if causes.is_empty() { Ok(passed) } else { Err(preflight_failed(causes)) }
    }

    async fn freeze_child(
        &self,
        context: &DelegationContext,
        header: &DelegationHeader,
        candidates: &[Uuid],
        child: &mut ChildAssignment,
    ) -> Result<Result<Arc<Frozen>, Vec<Diagnostic>>> {
        let share = &context.share;
        let parent = self.content.frozen(share, header.provenance).await?;
        if child.agent.is_none() && child.skills.is_none() {
            // What is revoked is withheld from it as it is from its parent.
            return Ok(Ok(parent));
        }
        let revocations = self.views.revocations(share, &context.workspace).await?;
        let narrowed = if let Some(agent) = &child.agent {
            let [in_arms, as_it_is] = self.agent_by_arm(context, header, candidates, agent).await?;
            let narrow = move || parent.child_like(&in_arms, &as_it_is, &revocations);
            blocking(&self.compute, share, narrow).await?
        } else {
            let names = child.skills.take().unwrap_or_default();
            blocking(&self.compute, share, move || parent.child_with(&names, &revocations)).await?
        };
        Ok(narrowed.map(Arc::new))
    }

    /// What a child's agent comes to with the candidates that cover it, and then without them.
    async fn agent_by_arm(
        &self,
        context: &DelegationContext,
        header: &DelegationHeader,
        candidates: &[Uuid],
        agent: &str,
    ) -> Result<[Arc<Frozen>; 2]> {
        let view = self.views.get(&context.share, &context.workspace).await?;
        // The parent's stage may have been deleted since.
        let stages = view.library.stages();
        let stage = header.stage.as_deref();
        let stage = stage.filter(|stage| stages.iter().any(|known| known.as_str() == *stage));
        let in_arms = self.freeze_in_arms(candidates, &view, agent, stage).await?;
        Ok([in_arms, view.freeze(agent, stage, false, self.limits).await?])
    }

    fn check_children(&self, context: &DelegationContext, request: &ChildrenRequest) -> Result<()> {
        let children = &request.assignments;
        if children.iter().any(|child| child.agent.is_some()) {
            context.principal.require_to::<can::Delegate>("name an agent; send `skills`")?;
        }
        check_count(children.len())?;
        let (session_ids, mut names) = (children.iter().map(|child| &child.session_id), 0);
        for (index, child) in children.iter().enumerate() {
            let labels = [("agent", &child.agent), ("sessionId", &child.session_id)];
            check_assignment(index, &labels, child.objective.as_deref(), session_ids.clone())?;
            let refuse = |advice: &str| {
                Err(Error::invalid_field(&format!("assignments[{index}].skills"), advice))
            };
            names += child.skills.as_ref().map_or(0, Vec::len);
            let most = self.limits.max_preflight_skills;
            if child.agent.is_some() && child.skills.is_some() {
                return refuse("Send `skills` or `agent`, and not both.");
            } else if names > most {
                return refuse(&format!("Name {most} at most in all (--max-preflight-skills)."));
            }
        }
        Ok(())
    }
}

async fn lineage(conn: &mut Connection, context: &DelegationContext) -> Result<Lineage> {
    store::children::lineage(conn, context.id).await?.ok_or_else(|| context.gone())
}

/// When a worker's own token expires. It is read under the tree's lock, since it may have been
/// ended after its request arrived.
async fn own_expiry(
    conn: &mut Connection,
    context: &DelegationContext,
) -> Result<Option<DateTime<Utc>>> {
    let Principal::Worker { delegation, secret_hash } = context.principal else { return Ok(None) };
    let expiry = store::tokens::worker_token_expiry(conn, delegation, secret_hash).await?;
    let ended =
        || Error::new(ErrorCode::Unauthenticated, "The token was ended. Ask for a new one.");
    expiry.map(Some).ok_or_else(ended)
}

fn check_room(parent: &Lineage, count: usize, by_worker: bool) -> Result<()> {
    require_live(parent.status)?;
    let Lineage { depth, max_children, descendants, made_by_workers, .. } = *parent;
    let detail = if by_worker && made_by_workers + count as i64 > max_children.into() {
        format!(
            "Workers may make {max_children} delegations in this tree (`maxChildren`), and have \
             made {made_by_workers}. Ask for fewer, or have the orchestrator make them."
        )
    } else if depth >= DEEPEST {
        format!("Children nest {DEEPEST} deep at most. Make it the child of a higher one.")
    } else if descendants + count as i64 > MOST_DESCENDANTS {
        format!("A delegation has {MOST_DESCENDANTS} descendants at most. Make a new one.")
    } else {
        return Ok(());
    };
    Err(Error::new(ErrorCode::ChildrenNotAllowed, detail))
}
