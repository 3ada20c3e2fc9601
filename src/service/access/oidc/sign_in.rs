//! The console's sign-in at the issuer: an authorization code, with PKCE.

use anyhow::{Context, ensure};
use oauth2::basic::{
    BasicErrorResponse, BasicRevocationErrorResponse, BasicTokenIntrospectionResponse,
    BasicTokenType,
};
use oauth2::{
    AuthType, AuthUrl, AuthorizationCode, ClientId, ClientSecret, CsrfToken, ExtraTokenFields,
    PkceCodeChallenge, PkceCodeVerifier, RedirectUrl, RequestTokenError, StandardRevocableToken,
    StandardTokenResponse, TokenResponse, TokenUrl,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::sync::{Semaphore, SemaphorePermit};
use url::Url;

use super::{Issuer, IssuerSettings, Rejection, TIMEOUT};
use crate::base::{Digest, text};
use crate::openid::{IssuerClient, Metadata};

/// Anyone can start a sign-in, and must not make us flood the issuer.
const MOST_AT_ONCE: usize = 8;

type Tokens = StandardTokenResponse<IdToken, BasicTokenType>;
type OAuthClient = oauth2::Client<
    BasicErrorResponse,
    Tokens,
    BasicTokenIntrospectionResponse,
    StandardRevocableToken,
    BasicRevocationErrorResponse,
>;

#[derive(Debug, Serialize, Deserialize)]
struct IdToken {
    id_token: String,
}

impl ExtraTokenFields for IdToken {}

pub struct ConsoleClient {
    http: IssuerClient,
    id: String,
    secret: Option<ClientSecret>,
    turns: Semaphore,
}

/// One sign-in. Its `state`, `nonce` and PKCE verifier all follow from a secret that only the
/// browser keeps, so any replica can finish it, and no other browser can.
pub struct SignInAttempt {
    pub secret: String,
    /// Where the issuer sends the browser back to.
    pub redirect_uri: String,
}

/// What the issuer sends back with the browser.
pub struct Callback<'a> {
    pub state: &'a str,
    pub code: &'a str,
    /// Each is empty if it was not sent.
    pub error: &'a str,
    pub issuer: &'a str,
}

impl SignInAttempt {
    pub fn state(&self) -> String {
        self.derived("state")
    }

    fn verifier(&self) -> PkceCodeVerifier {
        PkceCodeVerifier::new(self.derived("verifier"))
    }

    fn derived(&self, purpose: &str) -> String {
        Digest::of(format!("{purpose} {}", self.secret)).to_string()
    }
}

impl Issuer {
    /// Asks the issuer each time, so that nobody is sent to one that is down.
    pub async fn sign_in_url(
        &self,
        attempt: &SignInAttempt,
        as_someone_else: bool,
    ) -> Result<Url, Rejection> {
        let console = self.console()?;
        let (metadata, _turn) = console.discover().await?;
        let endpoint = metadata.endpoint("authorization_endpoint").map_err(unavailable)?;
        let client = console.oauth(&metadata, attempt)?.set_auth_uri(AuthUrl::from_url(endpoint));
        let mut request = client
            .authorize_url(|| CsrfToken::new(attempt.state()))
            .add_scopes(metadata.scopes(&self.settings.oidc_scope, false))
            .add_extra_param("nonce", attempt.derived("nonce"))
            .set_pkce_challenge(PkceCodeChallenge::from_code_verifier_sha256(&attempt.verifier()));
        if as_someone_else {
            request = request.add_extra_param("prompt", "login");
        }
        Ok(request.url().0)
    }

    /// The claims of whoever has signed in.
    pub async fn redeem(
        &self,
        attempt: &SignInAttempt,
        callback: &Callback<'_>,
    ) -> Result<Value, Rejection> {
        let console = self.console()?;
        self.check_callback(attempt, callback)?;
        let (metadata, _turn) = console.discover().await?;
        let tokens = console.exchange(&metadata, attempt, callback.code).await?;
        let mut claims = self.check_id_token(attempt, &tokens.extra_fields().id_token).await?;

        // Many issuers leave the address and the groups out of the ID token.
        let more = console.http.user_info(&metadata, tokens.access_token().secret()).await;
        if let Some(Value::Object(more)) = more.map_err(unavailable)? {
            if more.get("sub") != claims.get("sub") {
                return Err(failed("The issuer's user info is about someone else."));
            }
            for (name, value) in more {
                claims.as_object_mut().map(|claims| claims.entry(name).or_insert(value));
            }
        }
        Ok(claims)
    }

    fn console(&self) -> Result<&ConsoleClient, Rejection> {
        self.console.as_ref().ok_or_else(|| failed("This server takes tokens alone."))
    }

    fn check_callback(
        &self,
        attempt: &SignInAttempt,
        callback: &Callback,
    ) -> Result<(), Rejection> {
        if Digest::of(callback.state) != Digest::of(attempt.state()) {
            Err(failed("The reply's `state` is not that of this browser's sign-in."))
        } else if !callback.issuer.is_empty() && callback.issuer != self.name {
            Err(failed("The reply is from another issuer."))
        } else if callback.error == "access_denied" {
            Err(failed(
                "The sign-in was cancelled, or the issuer does not let you use this server.",
            ))
        } else if !callback.error.is_empty() {
            Err(failed(&format!("The issuer refused it with {}.", text::quote(callback.error))))
        } else if callback.code.is_empty() {
            Err(failed("The reply has no `code`."))
        } else {
            Ok(())
        }
    }

    async fn check_id_token(
        &self,
        attempt: &SignInAttempt,
        token: &str,
    ) -> Result<Value, Rejection> {
        let refuse = |fault| failed(&format!("The issuer's ID token {fault}."));
        let header = jsonwebtoken::decode_header(token).map_err(|_| refuse("is malformed"))?;
        let client_id = self.console()?.id.as_str();
        let claims = match self.verify(token, &header, client_id).await {
            Err(Rejection::Invalid(fault)) => return Err(refuse(fault)),
            claims => claims?,
        };
        if claims["nonce"] != *attempt.derived("nonce") {
            Err(refuse("has the `nonce` of another sign-in"))
        } else if claims.get("azp").is_some_and(|party| party != client_id) {
            Err(refuse("was given to another client"))
        } else {
            Ok(claims)
        }
    }
}

impl ConsoleClient {
    pub fn new(settings: &IssuerSettings, http: IssuerClient) -> anyhow::Result<Option<Self>> {
        let Some(id) = settings.oidc_client_id.clone() else { return Ok(None) };
        let secret = settings.oidc_client_secret_file.as_ref().map(|file| {
            let flag = format!("--oidc-client-secret-file {}", file.display());
            let text =
                std::fs::read_to_string(file).with_context(|| format!("cannot read {flag}"))?;
            let secret = text.trim_start_matches('\u{feff}').trim();
            ensure!(!secret.is_empty(), "{flag} is empty; put the client's secret in it");
            Ok(ClientSecret::new(secret.to_owned()))
        });
        let (secret, turns) = (secret.transpose()?, Semaphore::new(MOST_AT_ONCE));
        Ok(Some(Self { http, id, secret, turns }))
    }

    /// With a turn at the issuer, to hold for any further calls.
    async fn discover(&self) -> Result<(Metadata, SemaphorePermit<'_>), Rejection> {
        let turn = tokio::time::timeout(TIMEOUT, self.turns.acquire()).await.ok();
        let turn = turn.and_then(Result::ok).context("too many sign-ins are waiting for it");
        let turn = turn.map_err(unavailable)?;
        Ok((self.http.discover().await.map_err(unavailable)?, turn))
    }

    fn oauth(
        &self,
        metadata: &Metadata,
        attempt: &SignInAttempt,
    ) -> Result<OAuthClient, Rejection> {
        let redirect = RedirectUrl::new(attempt.redirect_uri.clone()).map_err(unavailable)?;
        let client = OAuthClient::new(ClientId::new(self.id.clone())).set_redirect_uri(redirect);
        let Some(secret) = self.secret.clone() else { return Ok(client) };
        let way =
            match metadata.lists("token_endpoint_auth_methods_supported", "client_secret_basic") {
                Some(false) => AuthType::RequestBody,
                _ => AuthType::BasicAuth,
            };
        Ok(client.set_client_secret(secret).set_auth_type(way))
    }

    async fn exchange(
        &self,
        metadata: &Metadata,
        attempt: &SignInAttempt,
        code: &str,
    ) -> Result<Tokens, Rejection> {
        let endpoint = metadata.endpoint("token_endpoint").map_err(unavailable)?;
        let client = self.oauth(metadata, attempt)?.set_token_uri(TokenUrl::from_url(endpoint));
        let request = client.exchange_code(AuthorizationCode::new(code.to_owned()));
        let reply = request.set_pkce_verifier(attempt.verifier()).request_async(&self.http).await;
        reply.map_err(|error| match error {
            RequestTokenError::ServerResponse(refusal) => match refusal.error().as_ref() {
                "invalid_grant" => {
                    failed("The issuer's code has been used already, or has expired.")
                }
                other => failed(&format!(
                    "The issuer refused this server with {}. Its operator should check \
                     --oidc-client-id and --oidc-client-secret-file.",
                    text::quote(other)
                )),
            },
            RequestTokenError::Request(cause) => unavailable(cause),
            // The reply may hold tokens, so none of it is logged.
            _ => unavailable("its token endpoint gives no access token with an ID token"),
        })
    }
}

fn failed(why: &str) -> Rejection {
    Rejection::SignInFailed(why.to_owned())
}

fn unavailable(cause: impl std::fmt::Display) -> Rejection {
    Rejection::Unavailable(format!("cannot sign in at the issuer: {cause:#}"))
}
