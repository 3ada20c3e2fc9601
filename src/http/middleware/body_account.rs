//! Counts a large body against its caller's share until the reply, since what was parsed from it
//! stays in memory until then.

use std::sync::{Arc, OnceLock};

use axum::body::HttpBody;
use axum::extract::Request;
use axum::http::request::Parts;
use axum::response::Response;
use futures_util::FutureExt;
use tokio::sync::OnceCell;

use super::around::{Middleware, PendingResponse};
use crate::capacity::{Permit, Quota, Share};
use crate::service::{Result, SMALL_BODY};

#[derive(Clone)]
pub struct BodyAccounts;

/// An extension of each request whose body may be large.
#[derive(Clone, Default)]
pub struct BodyAccount(Arc<(OnceLock<Share>, OnceCell<Permit>)>);

impl Middleware for BodyAccounts {
    fn handle<F>(&self, mut request: Request, next: impl FnOnce(Request) -> F) -> PendingResponse
    where
        F: Future<Output = Response> + Send + 'static,
    {
        let length = request.body().size_hint().upper();
        let account = length.is_none_or(|most| most > SMALL_BODY as u64).then(BodyAccount::default);
        if let Some(account) = &account {
            request.extensions_mut().insert(account.clone());
        }
        Box::pin(next(request).inspect(move |_| drop(account)))
    }
}

impl BodyAccount {
    /// Says whose request this is, once its token has been checked.
    pub fn assign(request: &Parts, share: &Share) {
        if let Some(Self(account)) = request.extensions.get() {
            account.0.get_or_init(|| *share);
        }
    }

    /// Waits for room, the first time.
    pub async fn charge(&self, bodies: &Quota) -> Result<()> {
        let (share, permit) = &*self.0;
        let share = share.get().unwrap_or(&Share::ANONYMOUS);
        permit.get_or_try_init(|| bodies.acquire(share)).await?;
        Ok(())
    }
}
