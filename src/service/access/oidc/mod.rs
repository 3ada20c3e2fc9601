//! Bearer tokens that an OpenID Connect issuer has signed.

mod keys;
mod rejection;
mod rules;

use anyhow::{Context, Result};
use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::{AlgorithmFamily, Validation};
use keys::Keys;
pub use rejection::Rejection;
use rules::Rule;
use serde_json::Value;

use crate::base::{Name, text};
use crate::domain::role::Role;

/// In seconds, for clocks that disagree.
const LEEWAY: u64 = 30;

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "OpenID Connect")]
pub struct IssuerSettings {
    /// Also accept tokens that this issuer has signed, written exactly as in their `iss`
    #[arg(long, env = "SKILLHOLD_OIDC_ISSUER", value_name = "URL", requires = "oidc_audience")]
    oidc_issuer: Option<String>,
    /// The `aud` that they must have
    #[arg(long, env = "SKILLHOLD_OIDC_AUDIENCE", value_name = "TEXT", requires = "oidc_issuer")]
    oidc_audience: Option<String>,
    /// Gives a role by a claim, as in `groups=platform:curator@default`. The first that fits wins.
    /// May be repeated, or joined by `;`
    #[arg(
        long,
        env = "SKILLHOLD_OIDC_RULE",
        value_name = "CLAIM=VALUE:ROLE@WORKSPACE",
        value_delimiter = ';',
        requires = "oidc_issuer"
    )]
    oidc_rule: Vec<Rule>,
    /// Where no rule fits, the claim that names the role
    #[arg(
        long,
        env = "SKILLHOLD_OIDC_ROLE_CLAIM",
        value_name = "CLAIM", requires_all = ["oidc_issuer", "oidc_workspace_claim"])]
    oidc_role_claim: Option<String>,
    /// And the claim that names the workspace
    #[arg(
        long,
        env = "SKILLHOLD_OIDC_WORKSPACE_CLAIM",
        value_name = "CLAIM",
        requires = "oidc_role_claim"
    )]
    oidc_workspace_claim: Option<String>,
}

pub struct Issuer {
    settings: IssuerSettings,
    keys: Keys,
}

pub struct Identity {
    pub subject: String,
    pub role: Role,
    pub workspace: Name,
}

impl Issuer {
    /// Asks the issuer nothing yet, so that the service starts while it is down.
    pub fn new(settings: IssuerSettings) -> Result<Option<Self>> {
        let Some(issuer) = &settings.oidc_issuer else { return Ok(None) };
        Ok(Some(Self { keys: Keys::new(issuer).context("--oidc-issuer is wrong")?, settings }))
    }

    /// `None` for what is not a JWT at all.
    pub async fn identify(&self, token: &str) -> Result<Option<Identity>, Rejection> {
        let Ok(header) = jsonwebtoken::decode_header(token) else { return Ok(None) };
        // The issuer's keys are public, so none may serve as a shared secret.
        if header.alg.family() == AlgorithmFamily::Hmac {
            return Err(Rejection::Invalid("is not signed with a public-key algorithm"));
        }
        let key = self.keys.find(&header).await?;
        let mut validation = Validation::new(header.alg);
        validation.set_required_spec_claims(&["exp", "iss", "aud", "sub"]);
        validation.set_issuer(self.settings.oidc_issuer.as_slice());
        validation.set_audience(self.settings.oidc_audience.as_slice());
        (validation.leeway, validation.validate_nbf) = (LEEWAY, true);
        let claims: Value = jsonwebtoken::decode(token, &key, &validation)
            .map_err(|error| Rejection::Invalid(fault(error.kind())))?
            .claims;

        let IssuerSettings { oidc_rule, oidc_role_claim, oidc_workspace_claim, .. } =
            &self.settings;
        let by_rule = oidc_rule.iter().find_map(|rule| rule.apply(&claims));
        let (role, workspace) = by_rule
            .or_else(|| {
                rules::named(&claims, oidc_role_claim.as_ref()?, oidc_workspace_claim.as_ref()?)
            })
            .ok_or(Rejection::NoRole)?;
        Ok(Some(Identity {
            subject: text::clean(claims["sub"].as_str().unwrap_or_default(), 256),
            role,
            workspace,
        }))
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
