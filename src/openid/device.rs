//! A command line's way to access tokens: the device flow, and refreshing.

use std::time::Duration;

use anyhow::{Result, anyhow};
use oauth2::basic::{BasicClient, BasicTokenResponse};
use oauth2::{
    ClientId, DeviceAuthorizationUrl, EndpointNotSet, EndpointSet, ErrorResponse, RefreshToken,
    RequestTokenError, StandardDeviceAuthorizationResponse, TokenUrl,
};
use url::Url;

use super::{IssuerClient, Metadata, Unreachable};

const TIMEOUT: Duration = Duration::from_secs(10);
const LONGEST_BACKOFF: Duration = Duration::from_secs(30);

/// A public client of an issuer, which asks for tokens for one audience.
pub struct DeviceClient {
    http: IssuerClient,
    metadata: Metadata,
    oauth: BasicClient<EndpointNotSet, EndpointNotSet, EndpointNotSet, EndpointNotSet, EndpointSet>,
    audience: String,
}

impl DeviceClient {
    pub async fn discover(issuer: &str, client_id: &str, audience: &str) -> Result<Self> {
        let http = IssuerClient::new(issuer, TIMEOUT)?;
        let metadata = http.discover().await?;
        let oauth = BasicClient::new(ClientId::new(client_id.to_owned()))
            .set_token_uri(TokenUrl::from_url(metadata.endpoint("token_endpoint")?));
        Ok(Self { http, metadata, oauth, audience: audience.to_owned() })
    }

    /// The code for the person to confirm, and where.
    pub async fn begin(&self, scopes: &[String]) -> Result<StandardDeviceAuthorizationResponse> {
        let endpoint = self.metadata.endpoint("device_authorization_endpoint")?;
        let endpoint = DeviceAuthorizationUrl::from_url(endpoint);
        let oauth = self.oauth.clone().set_device_authorization_url(endpoint);
        let mut request =
            oauth.exchange_device_code().add_scopes(self.metadata.scopes(scopes, true));
        // Auth0's way to name an audience. Others pass over a parameter that they do not know.
        request = request.add_extra_param("audience", &self.audience);
        if let Some(resource) = self.resource() {
            request = request.add_extra_param("resource", resource);
        }
        request.request_async(&self.http).await.map_err(explain)
    }

    /// Waits until the person has confirmed or refused, or the code has expired.
    pub async fn wait(
        &self,
        begun: &StandardDeviceAuthorizationResponse,
    ) -> Result<BasicTokenResponse> {
        let request = self.oauth.exchange_device_access_token(begun);
        // The default of ten seconds could be shorter than the issuer's own interval.
        let mut request = request.set_max_backoff_interval(begun.interval().max(LONGEST_BACKOFF));
        if let Some(resource) = self.resource() {
            request = request.add_extra_param("resource", resource);
        }
        request.request_async(&self.http, tokio::time::sleep, None).await.map_err(explain)
    }

    pub async fn refresh(&self, token: &str) -> Result<BasicTokenResponse> {
        let token = RefreshToken::new(token.to_owned());
        let mut request = self.oauth.exchange_refresh_token(&token);
        if let Some(resource) = self.resource() {
            request = request.add_extra_param("resource", resource);
        }
        request.request_async(&self.http).await.map_err(explain)
    }

    /// RFC 7009. `oauth2` would refuse an issuer on loopback. Not every issuer offers it.
    pub async fn revoke(&self, token: &str) -> Result<()> {
        let Ok(endpoint) = self.metadata.endpoint("revocation_endpoint") else { return Ok(()) };
        let fields = [("client_id", self.oauth.client_id().as_str()), ("token", token)];
        let request = self.http.http.post(endpoint).body(serde_urlencoded::to_string(fields)?);
        let request = request.header("content-type", "application/x-www-form-urlencoded");
        let status = self.http.send(request).await?.status();
        anyhow::ensure!(status.is_success(), "it answers {status}");
        Ok(())
    }

    /// RFC 8707's way to name an audience, which takes nothing but a URI.
    fn resource(&self) -> Option<&str> {
        Url::parse(&self.audience).is_ok().then_some(&self.audience)
    }
}

/// A reply that cannot be read may hold tokens, so it is not repeated.
fn explain(error: RequestTokenError<Unreachable, impl ErrorResponse + 'static>) -> anyhow::Error {
    match error {
        RequestTokenError::Request(cause) => cause.into(),
        RequestTokenError::ServerResponse(refusal) => anyhow!("it refuses ({refusal})"),
        _ => anyhow!("its reply is not OAuth's"),
    }
}
