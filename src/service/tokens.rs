//! Role tokens.

use chrono::Datelike;
use uuid::Uuid;

use super::access::Context;
use super::fields::check_label;
use super::paging::Window;
use super::{Anywhere, Error, Result, Service, can, now, secrets};
use crate::base::{Digest, ErrorCode};
use crate::store;
use crate::wire::{IssuedToken, NewToken, Page, Paging, Token};

impl Service {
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
            store::workspaces::by_name(&mut *self.conn().await?, &request.workspace).await?;
        let workspace = workspace
            .ok_or_else(|| Error::not_found(ErrorCode::WorkspaceNotFound, &request.workspace))?;
        let context = Context { caller: scope.0.clone(), workspace };

        let token = secrets::new_token()?;
        let NewToken { name, role, workspace, expires_at } = request;
        let expires_at = expires_at.map(|at| chrono::SubsecRound::trunc_subsecs(at, 6));
        let details =
            Token { id: Uuid::now_v7(), name, role, workspace, created_at: now(), expires_at };
        let mut change = self.change(&context).await?;
        store::tokens::insert(change.conn(), &details, context.workspace.id, Digest::of(&token))
            .await?;
        change.audit("token.create", &details.id.to_string(), None, Some(&details)).await?;
        change.commit_unstamped().await?;
        Ok(IssuedToken { details, token })
    }

    pub async fn list_tokens(
        &self,
        scope: &Anywhere<can::Administer>,
        paging: &Paging,
    ) -> Result<Page<Token>> {
        let window = Window::new(paging)?;
        let tokens = store::tokens::list(
            &mut *self.conn().await?,
            scope.0.home,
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
            store::tokens::delete(&mut tx, scope.0.home, id.parse().map_err(|_| not_found())?)
                .await?
                .ok_or_else(not_found)?;
        let workspace =
            store::workspaces::by_name(&mut tx, &token.workspace).await?.ok_or_else(not_found)?;
        let context = Context { caller: scope.0.clone(), workspace };
        let mut change = self.change_in(tx, &context).await?;
        change.audit("token.delete", &token.id.to_string(), Some(&token), None).await?;
        change.commit_unstamped().await
    }
}
