//! Sessions, which stand for a token in a browser.
//!
//! A session holds its token sealed under the cookie, and each request is checked with that token.
//! So it has the token's role and ends with it, and neither a cookie nor the database alone reveals
//! it.

use std::time::Duration;

use aws_lc_rs::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey};

use super::AccessService;
use super::permissions::can;
use super::secrets::new_cookie;
use crate::base::Digest;
use crate::capacity::Share;
use crate::service::error::{Error, Result};
use crate::store;

pub const SESSION_LIFE: Duration = Duration::from_secs(12 * 60 * 60);

impl AccessService {
    /// Returns the cookie's value.
    pub async fn sign_in(&self, token: &str) -> Result<String> {
        let scope = self.enter::<can::Read>(Some(token)).await?;
        let (cookie, mut sealed) = (new_cookie()?, token.as_bytes().to_vec());
        let (key, nonce) = key_of(&cookie)?;
        key.seal_in_place_append_tag(nonce, Aad::empty(), &mut sealed).map_err(Error::internal)?;
        store::sessions::insert(
            &mut *self.database.acquire(&scope.share).await?,
            Digest::of(&cookie),
            &sealed,
            SESSION_LIFE,
        )
        .await?;
        Ok(cookie)
    }

    pub async fn token_of_session(&self, cookie: &str) -> Result<Option<String>> {
        let Some(mut sealed) = store::sessions::sealed_token(
            &mut *self.database.acquire(&Share::ANONYMOUS).await?,
            Digest::of(cookie),
        )
        .await?
        else {
            return Ok(None);
        };
        let (key, nonce) = key_of(cookie)?;
        Ok(key
            .open_in_place(nonce, Aad::empty(), &mut sealed)
            .ok()
            .and_then(|token| String::from_utf8(token.to_vec()).ok()))
    }

    pub async fn sign_out(&self, cookie: &str) -> Result<()> {
        Ok(store::sessions::delete(
            &mut *self.database.acquire(&Share::ANONYMOUS).await?,
            Digest::of(cookie),
        )
        .await?)
    }
}

/// A key seals one message, so its nonce can be fixed.
fn key_of(cookie: &str) -> Result<(LessSafeKey, Nonce)> {
    let key = UnboundKey::new(&CHACHA20_POLY1305, Digest::of(format!("seal {cookie}")).as_bytes())
        .map_err(Error::internal)?;
    Ok((LessSafeKey::new(key), Nonce::assume_unique_for_key([0; 12])))
}
