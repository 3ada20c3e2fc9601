//! Keeps a saved login's access token fresh, also while a command runs.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use chrono::Utc;
use oauth2::TokenResponse;
use oauth2::basic::BasicTokenResponse;
use tokio::sync::Mutex;

use super::contexts::{Contexts, Login, Renewal};
use crate::client::{NoAnswer, TokenSource};
use crate::openid::{DeviceClient, Unreachable};

/// How long before its end a token is replaced, unless it is very short-lived.
const MARGIN: Duration = Duration::from_secs(30);
/// For an issuer that does not say how long its tokens last.
const USUAL_LIFE: Duration = Duration::from_secs(5 * 60);
const LONGEST_LIFE: Duration = Duration::from_secs(24 * 60 * 60);

impl Login {
    /// `renewal` has the refresh token to go on with, if any, unless the reply has a new one.
    pub fn of(tokens: &BasicTokenResponse, mut renewal: Renewal) -> Self {
        let life = tokens.expires_in().unwrap_or(USUAL_LIFE).min(LONGEST_LIFE);
        renewal.due_at = Utc::now() + (life - MARGIN.min(life / 2));
        if let Some(next) = tokens.refresh_token() {
            renewal.refresh_token = next.secret().clone();
        }
        let renewal = Some(renewal).filter(|renewal| !renewal.refresh_token.is_empty());
        Self { token: tokens.access_token().secret().clone(), renewal }
    }

    fn due_renewal(&self) -> Option<&Renewal> {
        self.renewal.as_ref().filter(|renewal| renewal.due_at <= Utc::now())
    }
}

impl Renewal {
    pub async fn client(&self) -> Result<DeviceClient> {
        DeviceClient::discover(&self.issuer, &self.client_id, &self.audience).await
    }
}

/// The tokens of the context `name`, which is logged in to `server`.
pub fn token_source(name: String, server: String, login: Login) -> TokenSource {
    let shared = Arc::new((name, server, Mutex::new(login)));
    Arc::new(move || {
        let shared = shared.clone();
        // A task of its own, so that a caller's timeout cannot lose a refresh token on its way.
        let task = tokio::spawn(async move {
            let (name, server, login) = &*shared;
            let mut login = login.lock().await;
            if login.due_renewal().is_some() {
                *login = renew(name, server).await?;
            }
            Ok(login.token.clone())
        });
        Box::pin(async { task.await? })
    })
}

/// Under the file's lock, since an issuer may end a login whose refresh token is used twice.
async fn renew(name: &str, server: &str) -> Result<Login> {
    let mut file = Contexts::lock().await?;
    let context = file.saved.contexts.get_mut(name).filter(|context| context.server == server);
    let login = context.and_then(|context| context.login.as_mut());
    let login = login.context("you have been logged out; run `skillhold login`")?;
    let Some(renewal) = login.due_renewal().cloned() else { return Ok(login.clone()) };
    let tokens = async { renewal.client().await?.refresh(&renewal.refresh_token).await }.await;
    let tokens = tokens.map_err(|error| {
        let what = format!("cannot renew your login at {}: {error:#}", renewal.issuer);
        match error.is::<Unreachable>() {
            true => NoAnswer(format!("{what}; try again later")).into(),
            false => anyhow::anyhow!("{what}; run `skillhold login`"),
        }
    })?;
    *login = Login::of(&tokens, renewal);
    let renewed = login.clone();
    file.save().map(|()| renewed)
}
