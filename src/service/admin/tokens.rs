//! Role tokens.

use chrono::Datelike;
use uuid::Uuid;

use super::AdminService;
use crate::base::{Digest, ErrorCode};
use crate::service::access::{Anywhere, can, new_token};
use crate::service::common::{Window, check_label, now};
use crate::service::error::{Error, Result};
use crate::service::events::ChangeEvent;
use crate::store;
use crate::wire::{IssuedToken, NewToken, Page, Paging, Token};

impl AdminService {
    pub async fn create_token(
        &self,
        scope: &Anywhere<can::Administer>,
        request: NewToken,
    ) -> Result<IssuedToken> {
        check_label("name", &request.name, 128)?;
        if request
            .expires_at
            .is_some_and(|expires_at| expires_at <= now() || expires_at.year() > 9999)
        {
            return Err(Error::invalid_field(
                "expiresAt",
                "Give a time between now and the year 9999, or leave it out.",
            ));
        }
        let workspace =
            store::workspaces::by_name(&mut *self.pool.acquire().await?, &request.workspace)
                .await?;
        let scope = scope.narrowed_to(workspace, &request.workspace)?;

        let token = new_token()?;
        let NewToken { name, role, workspace, expires_at } = request;
        let expires_at = expires_at.map(|at| chrono::SubsecRound::trunc_subsecs(at, 6));
        let details =
            Token { id: Uuid::now_v7(), name, role, workspace, created_at: now(), expires_at };
        let mut change = self.writer.begin(&scope).await?;
        store::tokens::insert(change.conn(), &details, scope.workspace.id, Digest::of(&token))
            .await?;
        change.emit(ChangeEvent::TokenCreated(&details)).await?;
        change.commit().await?;
        Ok(IssuedToken { details, token })
    }

    pub async fn list_tokens(
        &self,
        scope: &Anywhere<can::Administer>,
        paging: &Paging,
    ) -> Result<Page<Token>> {
        let window = Window::new(paging)?;
        let tokens = store::tokens::list(
            &mut *self.pool.acquire().await?,
            scope.home,
            window.after,
            window.rows(),
        )
        .await?;
        Ok(window.page(tokens.into_iter().map(|token| (token.id, token))))
    }

    pub async fn delete_token(&self, scope: &Anywhere<can::Administer>, id: &str) -> Result<()> {
        let not_found = || Error::not_found(ErrorCode::TokenNotFound, id);
        let mut tx = self.pool.begin().await?;
        store::installation::lock(&mut tx).await?;
        let token =
            store::tokens::delete(&mut tx, scope.home, id.parse().map_err(|_| not_found())?)
                .await?
                .ok_or_else(not_found)?;
        let workspace = store::workspaces::by_name(&mut tx, &token.workspace).await?;
        let scope = scope.narrowed_to(workspace, &token.workspace)?;
        let mut change = self.writer.begin_in(tx, &scope).await?;
        change.emit(ChangeEvent::TokenDeleted(&token)).await?;
        change.commit().await
    }
}
