//! Callers whom an OpenID Connect issuer vouches for: by a bearer token, or by signing in.

mod identity;
mod keys;
mod rejection;
mod rules;
mod settings;
mod sign_in;

use std::time::Duration;

use anyhow::{Context, Result};
pub use identity::Identity;
use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::{AlgorithmFamily, Header, Validation};
use keys::Keys;
pub use rejection::Rejection;
use serde_json::Value;
pub use settings::IssuerSettings;
use sign_in::ConsoleClient;
pub use sign_in::{Callback, SignInAttempt};

use crate::openid::IssuerClient;
use crate::wire::LoginSettings;

/// In seconds, for clocks that disagree.
const LEEWAY: u64 = 30;
const TIMEOUT: Duration = Duration::from_secs(5);

pub struct Issuer {
    /// As in its tokens' `iss`.
    name: String,
    settings: IssuerSettings,
    keys: Keys,
    console: Option<ConsoleClient>,
}

impl Issuer {
    /// Asks the issuer nothing yet, so that the service starts while it is down.
    pub fn new(settings: IssuerSettings) -> Result<Option<Self>> {
        let Some(name) = settings.oidc_issuer.clone() else { return Ok(None) };
        let client = IssuerClient::new(&name, TIMEOUT).context("--oidc-issuer is wrong")?;
        let console = ConsoleClient::new(&settings, client.clone())?;
        Ok(Some(Self { name, settings, keys: Keys::new(client), console }))
    }

    /// `None` for what is not a JWT at all.
    pub async fn identify(&self, token: &str) -> Result<Option<Identity>, Rejection> {
        let Ok(header) = jsonwebtoken::decode_header(token) else { return Ok(None) };
        let audience = self.settings.oidc_audience.as_deref().unwrap_or_default();
        let claims = self.verify(token, &header, audience).await?;
        Identity::of(&claims, &self.settings).map(Some)
    }

    /// Someone who signed in with these claims, by today's rules. `None` if sign-in has since been
    /// turned off, or has another issuer.
    pub fn identify_person(&self, claims: &Value) -> Result<Option<Identity>, Rejection> {
        let is_current = self.offers_sign_in() && claims["iss"] == *self.name;
        is_current.then(|| Identity::of(claims, &self.settings)).transpose()
    }

    pub fn offers_sign_in(&self) -> bool {
        self.console.is_some()
    }

    pub fn login_settings(&self) -> Option<LoginSettings> {
        Some(LoginSettings {
            issuer: self.name.clone(),
            client_id: self.settings.oidc_cli_client_id.clone()?,
            audience: self.settings.oidc_audience.clone()?,
            scopes: self.settings.oidc_scope.clone(),
        })
    }

    /// For someone whose claims lead to no workspace that exists.
    pub fn no_role(&self, actor: String) -> Rejection {
        Rejection::NoRole { actor, contact: self.settings.oidc_contact.clone() }
    }

    /// The claims of a token that the issuer has signed for `audience`.
    async fn verify(
        &self,
        token: &str,
        header: &Header,
        audience: &str,
    ) -> Result<Value, Rejection> {
        // The issuer's keys are public, so none may serve as a shared secret.
        if header.alg.family() == AlgorithmFamily::Hmac {
            return Err(Rejection::Invalid("is not signed with a public-key algorithm"));
        }
        let key = self.keys.find(header).await?;
        let mut validation = Validation::new(header.alg);
        validation.set_required_spec_claims(&["exp", "iss", "aud", "sub"]);
        validation.set_issuer(&[&self.name]);
        validation.set_audience(&[audience]);
        (validation.leeway, validation.validate_nbf) = (LEEWAY, true);
        let decoded = jsonwebtoken::decode(token, &key, &validation);
        Ok(decoded.map_err(|error| Rejection::Invalid(fault(error.kind())))?.claims)
    }
}

fn fault(error: &ErrorKind) -> &'static str {
    match error {
        ErrorKind::ExpiredSignature => "has expired",
        ErrorKind::ImmatureSignature => "is not valid yet",
        ErrorKind::InvalidIssuer => "is from another issuer",
        ErrorKind::InvalidAudience => "is for another audience",
        ErrorKind::MissingRequiredClaim(_) => "lacks one of `iss`, `aud`, `sub` and `exp`",
        _ => "is malformed, or its signature is wrong",
    }
}
