//! What a caller may ask about itself, and about logging in.

use super::AccessService;
use super::oidc::Issuer;
use super::scopes::AnyCaller;
use crate::base::ErrorCode;
use crate::service::error::{Error, Result};
use crate::store::workspaces;
use crate::wire::{Caller, LoginSettings};

impl AccessService {
    pub async fn describe_caller(&self, scope: &AnyCaller) -> Result<Caller> {
        let mut conn = self.database.acquire(&scope.share).await?;
        Ok(Caller {
            actor: scope.principal.actor().to_owned(),
            role: scope.principal.role_name().to_owned(),
            workspace: workspaces::by_id(&mut conn, scope.home).await?.name,
            expires_at: scope.expires_at,
        })
    }

    pub fn get_login_settings(&self) -> Result<LoginSettings> {
        self.issuer.as_ref().and_then(Issuer::login_settings).ok_or_else(|| {
            let detail = "This server has no --oidc-cli-client-id. Ask an admin for a token, and \
                          give it to `skillhold login --with-token`.";
            Error::new(ErrorCode::LoginNotOffered, detail)
        })
    }
}
