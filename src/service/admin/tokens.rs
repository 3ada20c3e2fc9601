//! Role tokens.

use chrono::{DateTime, Datelike, Utc};
use uuid::Uuid;

use super::AdminService;
use crate::base::{Digest, ErrorCode};
use crate::capacity::Lane;
use crate::domain::role::Role;
use crate::service::access::{Anywhere, can, new_token};
use crate::service::common::{Window, check_label, now};
use crate::service::error::{Error, Result};
use crate::service::events::ChangeEvent;
use crate::store;
use crate::store::Connection;
use crate::store::tokens::TokenRow;
use crate::store::workspaces::Workspace;
use crate::wire::{IssuedToken, NewToken, Page, Paging, Token};

impl AdminService {
    pub async fn create_token(
        &self,
        scope: &Anywhere<can::Administer>,
        request: NewToken,
    ) -> Result<IssuedToken> {
        self.create_token_with_id(scope, Uuid::now_v7(), request).await
    }

    /// For a caller that may repeat its request: a second token with the same id is refused.
    pub async fn create_token_with_id(
        &self,
        scope: &Anywhere<can::Administer>,
        id: Uuid,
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
        let workspace = store::workspaces::by_name(
            &mut *self.database.acquire(&scope.share).await?,
            &request.workspace,
        )
        .await?;
        let scope = scope.narrowed_to(workspace, &request.workspace)?;

        let mut change = self.writer.begin_brief(&scope, Lane::General).await?;
        let NewToken { name, role, expires_at, .. } = request;
        let issued =
            issue_token(change.conn(), id, &scope.workspace, name, role, expires_at).await?;
        change.emit(ChangeEvent::TokenCreated(&issued.details));
        change.commit().await?;
        Ok(issued)
    }

    pub async fn list_tokens(
        &self,
        scope: &Anywhere<can::Administer>,
        paging: &Paging,
    ) -> Result<Page<Token>> {
        let window = Window::new(paging)?;
        let mut conn = self.database.acquire(&scope.share).await?;
        let tokens =
            store::tokens::list(&mut conn, scope.home, window.after, window.rows()).await?;
        Ok(window.page(tokens.into_iter().map(|token| (token.id, token.into()))))
    }

    pub async fn delete_token(&self, scope: &Anywhere<can::Administer>, id: &str) -> Result<()> {
        let not_found = || Error::not_found(ErrorCode::TokenNotFound, id);
        let mut locked = self.writer.lock(&scope.share.in_lane(Lane::Revocations), None).await?;
        let token =
            store::tokens::delete(locked.conn(), scope.home, id.parse().map_err(|_| not_found())?)
                .await?
                .ok_or_else(not_found)?;
        let workspace = store::workspaces::by_name(locked.conn(), &token.workspace).await?;
        let scope = scope.narrowed_to(workspace, &token.workspace)?;
        let mut change = self.writer.begin_in(locked, &scope).await?;
        change.emit(ChangeEvent::TokenDeleted(&token.into()));
        change.commit().await
    }
}

/// Makes and stores a token. The caller emits its event.
pub async fn issue_token(
    conn: &mut Connection,
    id: Uuid,
    workspace: &Workspace,
    name: String,
    role: Role,
    expires_at: Option<DateTime<Utc>>,
) -> Result<IssuedToken> {
    let row = TokenRow {
        id,
        name,
        role,
        workspace: workspace.name.clone(),
        created_at: now(),
        expires_at: expires_at.map(|at| chrono::SubsecRound::trunc_subsecs(at, 6)),
    };
    let token = new_token()?;
    store::tokens::insert(conn, &row, workspace.id, Digest::of(&token)).await?;
    Ok(IssuedToken { details: row.into(), token })
}

impl From<TokenRow> for Token {
    fn from(TokenRow { id, name, role, workspace, created_at, expires_at }: TokenRow) -> Self {
        Self { id, name, role, workspace, created_at, expires_at }
    }
}
