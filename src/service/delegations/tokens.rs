//! A delegation's further worker tokens.

use chrono::TimeDelta;

use super::DelegationService;
use super::fields::token_ttl;
use crate::service::access::{InDelegation, can, new_worker_token};
use crate::service::common::now;
use crate::service::delegation_skills::require_live;
use crate::service::error::Result;
use crate::store;
use crate::wire::{WorkerToken, WorkerTokenRequest};

impl DelegationService {
    pub async fn issue_worker_token(
        &self,
        scope: &InDelegation<can::Delegate>,
        request: WorkerTokenRequest,
    ) -> Result<WorkerToken> {
        let token_expires_at =
            now() + TimeDelta::seconds(token_ttl(request.token_ttl_seconds)?.into());
        let (token, stored) = new_worker_token(scope.id, token_expires_at)?;
        let (mut tx, lineage) = self.lock_tree(scope).await?;
        require_live(lineage.status)?;
        if request.revoke_others {
            store::tokens::delete_worker_tokens(&mut tx, scope.id).await?;
        }
        store::tokens::insert_worker_tokens(&mut tx, &[stored]).await?;
        tx.commit().await?;
        Ok(WorkerToken { url: self.worker_url(&token), token, token_expires_at })
    }
}
