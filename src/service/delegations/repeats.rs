//! Recognises a dispatch that was made before, by its plan or its idempotency key, and answers it
//! again.

use chrono::TimeDelta;

use super::DelegationService;
use crate::base::{Digest, ErrorCode};
use crate::capacity::Share;
use crate::service::access::{WorkspaceContext, new_worker_token};
use crate::service::common::now;
use crate::service::error::{Error, Result};
use crate::store;
use crate::store::dispatch::Claimed;
use crate::wire::{Delegation, Dispatch, DispatchRequest, DispatchedDelegation};

pub const KEY_LIFE: TimeDelta = TimeDelta::days(7);

pub const KEY_CLAIM: &str = "key:";

/// What makes a repeated request recognisable.
pub(super) struct RepeatKeys {
    pub key: Option<String>,
    pub plan: Option<String>,
    pub request: Digest,
}

impl RepeatKeys {
    pub fn of(request: &DispatchRequest, key: Option<&str>) -> Self {
        if key.is_none() && request.plan_id.is_none() {
            return Self::none();
        }
        Self {
            key: key.map(|key| format!("{KEY_CLAIM}{key}")),
            plan: request.plan_id.map(|id| format!("plan:{id}")),
            request: fingerprint(request),
        }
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

    /// Secrets are not stored, so the same delegations come with further tokens.
    pub(super) async fn repeat(&self, share: &Share, earlier: Claimed) -> Result<Dispatch> {
        let mut conn = self.database.acquire(share).await?;
        let found = store::delegations::get(&mut conn, &earlier.delegation_ids).await?;
        if found.len() != earlier.delegation_ids.len() {
            let detail = "This request was carried out before, and its delegations have since \
                          been deleted. Make a new request.";
            return Err(Error::new(ErrorCode::DelegationDeleted, detail));
        }
        let expires_at = now() + TimeDelta::seconds(earlier.token_ttl_seconds.into());
        let (mut delegations, mut stored) = (Vec::new(), Vec::new());
        for delegation in found.into_iter().map(Delegation::from) {
            let (token, row) = delegation
                .status
                .is_live()
                .then(|| new_worker_token(delegation.id, expires_at))
                .transpose()?
                .unzip();
            stored.extend(row);
            let url = token.as_deref().map(|token| self.worker_url(token));
            delegations.push(DispatchedDelegation {
                delegation,
                token_expires_at: token.as_ref().map(|_| expires_at),
                token,
                url,
            });
        }
        store::tokens::insert_worker_tokens(&mut conn, &stored).await?;
        Ok(Dispatch { delegations })
    }
}

/// The same for two requests that differ only in spacing or in the order of keys.
fn fingerprint(request: &DispatchRequest) -> Digest {
    let mut value = serde_json::to_value(request).unwrap_or_default();
    value.sort_all_objects();
    Digest::of(value.to_string())
}
