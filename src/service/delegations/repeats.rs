//! Recognises a dispatch that was made before, by its plan or its idempotency key, and answers it
//! again.

use std::fmt::Display;

use chrono::{DateTime, TimeDelta, Utc};
use serde::Serialize;
use uuid::Uuid;

use super::DelegationService;
use crate::base::{Digest, ErrorCode};
use crate::service::access::{DelegationContext, WorkspaceContext, new_worker_token};
use crate::service::common::{check_label, now};
use crate::service::error::{Error, Result};
use crate::store::dispatch::Claimed;
use crate::store::{self, Connection};
use crate::wire::{ChildrenRequest, Delegation, Dispatch, DispatchRequest, DispatchedDelegation};

pub const KEY_LIFE: TimeDelta = TimeDelta::days(7);

/// Starts the claims that are kept for good. Those of keys are not.
pub const PLAN_CLAIM: &str = "plan:";

/// What makes a repeated request recognisable.
pub(super) struct RepeatKeys {
    pub key: Option<String>,
    pub plan: Option<String>,
    pub request: Digest,
}

impl RepeatKeys {
    /// Each member has keys and plans of its own.
    pub fn of(
        context: &WorkspaceContext,
        request: &DispatchRequest,
        key: Option<&str>,
    ) -> Result<Self> {
        let Some(member) = context.principal.member_key() else {
            return Self::new(request, "key", key, request.plan_id);
        };
        let plan = request.plan_id.map(|id| format!("{id}:{member}"));
        Self::new(request, &format!("member:{member}"), key, plan)
    }

    /// Each parent has keys of its own, and so has its worker. So nobody's request is answered with
    /// another's tokens.
    pub fn of_children(
        parent: &DelegationContext,
        request: &ChildrenRequest,
        key: Option<&str>,
    ) -> Result<Self> {
        let asker = match parent.principal.member_key() {
            Some(_) => "owner",
            None if parent.principal.is_worker() => "worker",
            None => "parent",
        };
        Self::new(request, &format!("{asker}:{}", parent.id), key, None::<Uuid>)
    }

    /// Makes the delegations, and takes the key back from a request that is too old to hold it.
    pub async fn insert(
        &self,
        conn: &mut Connection,
        rows: &store::dispatch::Dispatch,
    ) -> store::Result<Vec<i32>> {
        if let Some(key) = &self.key {
            store::dispatch::release_claim(conn, rows.workspace_id, key, rows.at - KEY_LIFE)
                .await?;
        }
        let numbers = store::dispatch::insert(conn, &[rows]).await?.concat();
        if let Some(owner) = rows.owner {
            let ids = Vec::from_iter(rows.workers.iter().map(|worker| worker.token.delegation));
            store::personal::insert(conn, &ids, owner).await?;
        }
        Ok(numbers)
    }

    fn new(
        request: &impl Serialize,
        owner: &str,
        key: Option<&str>,
        plan: Option<impl Display>,
    ) -> Result<Self> {
        key.iter().try_for_each(|key| check_label("Idempotency-Key", key, 256))?;
        if key.is_none() && plan.is_none() {
            return Ok(Self::none());
        }
        Ok(Self {
            key: key.map(|key| format!("{owner}:{key}")),
            plan: plan.map(|id| format!("{PLAN_CLAIM}{id}")),
            request: fingerprint(request),
        })
    }

    /// For a dispatch that cannot be recognised if it is sent again.
    pub fn none() -> Self {
        Self { key: None, plan: None, request: Digest::of("") }
    }
}

impl DelegationService {
    pub(super) async fn find_earlier(
        &self,
        context: &WorkspaceContext,
        claims: &RepeatKeys,
    ) -> Result<Option<Claimed>> {
        if claims.key.is_none() && claims.plan.is_none() {
            return Ok(None);
        }
        let (workspace_id, mut conn) =
            (context.workspace.id, self.database.acquire(&context.share).await?);
        if let Some(key) = &claims.key
            && let Some(earlier) = store::dispatch::claimed(&mut conn, workspace_id, key).await?
            && earlier.created_at > now() - KEY_LIFE
        {
            if earlier.request != claims.request {
                let detail = "This `Idempotency-Key` was used for another request. Use a new key \
                              for each new request.";
                return Err(Error::new(ErrorCode::IdempotencyKeyReused, detail));
            }
            return Ok(Some(earlier));
        }
        let Some(plan) = &claims.plan else { return Ok(None) };
        if let Some(key) = &claims.key {
            store::dispatch::share_claim(&mut conn, workspace_id, plan, key).await?;
        }
        Ok(store::dispatch::claimed(&mut conn, workspace_id, plan).await?)
    }

    /// Secrets are not stored, so the same delegations come with further tokens. For a worker,
    /// whose own token ends at `worker_expiry`, none outlasts that or the child's first. If the
    /// first has been ended, it gets none.
    pub(super) async fn repeat(
        &self,
        conn: &mut Connection,
        earlier: Claimed,
        worker_expiry: Option<DateTime<Utc>>,
    ) -> Result<Dispatch> {
        let found = store::delegations::get(conn, &earlier.delegation_ids).await?;
        if found.len() != earlier.delegation_ids.len() {
            let detail = "This request was carried out before, and its delegations have since \
                          been deleted. Make a new request.";
            return Err(Error::new(ErrorCode::DelegationDeleted, detail));
        }
        let asked = token_expiry(now(), earlier.token_ttl_seconds, worker_expiry);
        let (mut delegations, mut stored) = (Vec::new(), Vec::new());
        for found in found {
            let expires_at = match worker_expiry {
                _ if !found.status.is_live() => None,
                Some(_) => found.first_token_expires_at.map(|first| first.min(asked)),
                None => Some(asked),
            };
            let delegation = Delegation::from(found);
            let made = expires_at.map(|expires_at| new_worker_token(delegation.id, expires_at));
            let (token, row) = made.transpose()?.unzip();
            stored.extend(row);
            let url = token.as_deref().map(|token| self.worker_url(token));
            delegations.push(DispatchedDelegation {
                delegation,
                token_expires_at: expires_at,
                token,
                url,
            });
        }
        store::tokens::insert_worker_tokens(conn, &stored).await?;
        Ok(Dispatch { delegations })
    }
}

pub(super) fn token_expiry(
    from: DateTime<Utc>,
    seconds: i32,
    latest: Option<DateTime<Utc>>,
) -> DateTime<Utc> {
    let asked = from + TimeDelta::seconds(seconds.into());
    latest.map_or(asked, |latest| asked.min(latest))
}

/// The same for two requests that differ only in spacing or in the order of keys.
fn fingerprint(request: &impl Serialize) -> Digest {
    let mut value = serde_json::to_value(request).unwrap_or_default();
    value.sort_all_objects();
    Digest::of(value.to_string())
}
