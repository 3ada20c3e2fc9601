//! Sessions, which stand for a token or a person in a browser.
//!
//! A session holds its token, or its person's claims, sealed under the cookie, so neither a cookie
//! nor the database alone reveals them. Each request is checked anew: a session ends with its
//! token, and a person has the role that the rules give now.

use std::time::Duration;

use aws_lc_rs::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey};
use serde_json::Value;
use url::Url;

use super::AccessService;
use super::authentication::Credential;
use super::oidc::{Callback, Issuer, SignInAttempt};
use super::permissions::can;
use super::secrets::new_cookie;
use crate::base::{Digest, ErrorCode, text};
use crate::capacity::Share;
use crate::service::error::{Error, Result};
use crate::store;

pub const SESSION_LIFE: Duration = Duration::from_secs(12 * 60 * 60);

/// Comes before a person's claims. It is no UTF-8, so it starts no token.
const PERSON_MARK: u8 = 0xff;

/// What a session holds. Only this file can make one, so its claims are an issuer's.
pub struct Session(Holder);

enum Holder {
    Token(String),
    Person(Value),
}

impl<'a> From<&'a Session> for Credential<'a> {
    fn from(Session(holder): &'a Session) -> Self {
        match holder {
            Holder::Token(token) => Some(token.as_str()).into(),
            Holder::Person(claims) => Self::of_person(claims),
        }
    }
}

impl AccessService {
    /// Returns the cookie's value.
    pub async fn sign_in(&self, token: &str) -> Result<String> {
        self.open_session(Session(Holder::Token(token.to_owned()))).await
    }

    pub fn offers_sign_in(&self) -> bool {
        self.issuer.as_ref().is_some_and(Issuer::offers_sign_in)
    }

    /// What the browser is to keep, and where at the issuer it is to go.
    pub async fn begin_sign_in(
        &self,
        redirect_uri: String,
        as_someone_else: bool,
    ) -> Result<(SignInAttempt, Url)> {
        let attempt = SignInAttempt { secret: new_cookie()?, redirect_uri };
        let url = self.issuer_of_people()?.sign_in_url(&attempt, as_someone_else).await?;
        Ok((attempt, url))
    }

    /// Returns the cookie's value.
    pub async fn finish_sign_in(
        &self,
        attempt: &SignInAttempt,
        callback: &Callback<'_>,
    ) -> Result<String> {
        let claims = self.issuer_of_people()?.redeem(attempt, callback).await?;
        self.open_session(Session(Holder::Person(claims))).await
    }

    pub async fn find_session(&self, cookie: &str) -> Result<Option<Session>> {
        let mut conn = self.database.acquire(&Share::ANONYMOUS).await?;
        let found = store::sessions::sealed_token(&mut conn, Digest::of(cookie)).await?;
        let Some(mut sealed) = found else { return Ok(None) };
        let (key, nonce) = key_of(cookie)?;
        let holder = match key.open_in_place(nonce, Aad::empty(), &mut sealed) {
            Ok([PERSON_MARK, claims @ ..]) => {
                serde_json::from_slice(claims).ok().map(Holder::Person)
            }
            Ok(token) => String::from_utf8(token.to_vec()).ok().map(Holder::Token),
            Err(_) => None,
        };
        Ok(holder.map(Session))
    }

    pub async fn sign_out(&self, cookie: &str) -> Result<()> {
        let mut conn = self.database.acquire(&Share::ANONYMOUS).await?;
        Ok(store::sessions::delete(&mut conn, Digest::of(cookie)).await?)
    }

    async fn open_session(&self, session: Session) -> Result<String> {
        let scope = self.enter::<can::Read>(&session).await?;
        let mut sealed = match session.0 {
            Holder::Token(token) => token.into_bytes(),
            Holder::Person(claims) => [&[PERSON_MARK], text::json(&claims).as_bytes()].concat(),
        };
        let cookie = new_cookie()?;
        let (key, nonce) = key_of(&cookie)?;
        key.seal_in_place_append_tag(nonce, Aad::empty(), &mut sealed).map_err(Error::internal)?;
        let mut conn = self.database.acquire(&scope.share).await?;
        store::sessions::insert(&mut conn, Digest::of(&cookie), &sealed, SESSION_LIFE).await?;
        Ok(cookie)
    }

    fn issuer_of_people(&self) -> Result<&Issuer> {
        self.issuer.as_ref().filter(|issuer| issuer.offers_sign_in()).ok_or_else(|| {
            let detail = "This server has no --oidc-client-id. Sign in with a token.";
            Error::new(ErrorCode::LoginNotOffered, detail)
        })
    }
}

/// A key seals one message, so its nonce can be fixed.
fn key_of(cookie: &str) -> Result<(LessSafeKey, Nonce)> {
    let key = UnboundKey::new(&CHACHA20_POLY1305, Digest::of(format!("seal {cookie}")).as_bytes())
        .map_err(Error::internal)?;
    Ok((LessSafeKey::new(key), Nonce::assume_unique_for_key([0; 12])))
}
