//! From an issuer's claims to who someone is here.

use chrono::{DateTime, Utc};
use serde_json::Value;

use super::rejection::Rejection;
use super::rules;
use super::settings::IssuerSettings;
use crate::base::{Digest, Name, text};
use crate::domain::role::Role;

const LONGEST_NAME: usize = 256;

pub struct Identity {
    /// Of the issuer and the `sub`, which alone say who it is: a name can pass to someone else.
    pub subject: Digest,
    pub actor: String,
    pub role: Role,
    pub workspace: Name,
    pub expires_at: Option<DateTime<Utc>>,
}

impl Identity {
    pub(super) fn of(claims: &Value, settings: &IssuerSettings) -> Result<Self, Rejection> {
        let IssuerSettings { oidc_rule, oidc_role_claim, oidc_workspace_claim, .. } = settings;
        let by_rule = oidc_rule.iter().find_map(|rule| rule.apply(claims));
        let place = by_rule.or_else(|| {
            rules::named(claims, oidc_role_claim.as_ref()?, oidc_workspace_claim.as_ref()?)
        });
        let actor = actor_of(claims, settings);
        let Some((role, workspace)) = place else {
            return Err(Rejection::NoRole { actor, contact: settings.oidc_contact.clone() });
        };
        Ok(Self {
            subject: Digest::of(text::json(&[&claims["iss"], &claims["sub"]])),
            actor,
            role,
            workspace,
            expires_at: claims["exp"]
                .as_f64()
                .and_then(|exp| DateTime::from_timestamp(exp as i64, 0)),
        })
    }
}

/// An address stands as it is, so that it matches what orchestrators send in `onBehalfOf`. Any
/// other name is marked, since people choose their own and could pass for `admin`.
fn actor_of(claims: &Value, settings: &IssuerSettings) -> String {
    let has_sign_in = settings.oidc_client_id.is_some() || settings.oidc_cli_client_id.is_some();
    let is_unverified = claims["email_verified"] == false || claims["email_verified"] == "false";
    let claim = |name| rules::values(claims, name).find(|value| !value.trim().is_empty());
    let known_as = match &settings.oidc_name_claim {
        Some(name) if name != "sub" => claim(name.as_str()),
        None if has_sign_in => {
            claim("email").filter(|_| !is_unverified).or_else(|| claim("preferred_username"))
        }
        _ => None,
    };
    match known_as {
        Some(address) if address.contains('@') => text::clean(address, LONGEST_NAME),
        name => {
            let name = name.or(claims["sub"].as_str()).unwrap_or_default();
            format!("oidc:{}", text::clean(name, LONGEST_NAME))
        }
    }
}
