//! Why an issuer's token, or a sign-in, is not accepted.

use crate::base::{ErrorCode, text};
use crate::service::error::Error;

pub enum Rejection {
    /// Completes "The token".
    Invalid(&'static str),
    NoRole {
        actor: String,
        contact: Option<String>,
    },
    /// With the cause, which is for the log.
    Unavailable(String),
    /// With a sentence that says why.
    SignInFailed(String),
}

impl From<Rejection> for Error {
    fn from(rejection: Rejection) -> Self {
        match rejection {
            Rejection::Invalid(fault) => Self::new(
                ErrorCode::Unauthenticated,
                format!("The OIDC token {fault}. Ask the issuer for a new one."),
            ),
            Rejection::NoRole { actor, contact } => {
                let (actor, contact) = (text::quote(&actor), contact.as_deref());
                let detail = format!(
                    "The issuer knows you as {actor}, but no rule gives you a role in any \
                     workspace here. Ask {} for one.",
                    contact.unwrap_or("the operator of this server, who sets --oidc-rule,")
                );
                Self::new(ErrorCode::Forbidden, detail)
            }
            Rejection::Unavailable(cause) => Self::new(
                ErrorCode::IssuerUnavailable,
                "The OpenID Connect issuer does not answer as it should. Try again shortly. The \
                 server's log has the cause.",
            )
            .caused_by(cause),
            Rejection::SignInFailed(why) => Self::new(ErrorCode::SignInFailed, why),
        }
    }
}
