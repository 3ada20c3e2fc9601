//! Why an issuer's token is not accepted.

use crate::base::ErrorCode;
use crate::service::error::Error;

#[derive(Debug, thiserror::Error)]
pub enum Rejection {
    #[error("The OIDC token {0}. Ask the issuer for a new one.")]
    Invalid(&'static str),
    #[error(
        "The OIDC token's claims give it no role in any workspace. Ask the operator for an \
         --oidc-rule."
    )]
    NoRole,
    #[error("The OIDC issuer's keys cannot be fetched. Try again shortly.")]
    NoKeys(String),
}

impl From<Rejection> for Error {
    fn from(rejection: Rejection) -> Self {
        match &rejection {
            Rejection::Invalid(_) => Self::new(ErrorCode::Unauthenticated, rejection.to_string()),
            Rejection::NoRole => Self::new(ErrorCode::Forbidden, rejection.to_string()),
            Rejection::NoKeys(cause) => {
                Self::new(ErrorCode::IssuerUnavailable, rejection.to_string()).caused_by(cause)
            }
        }
    }
}
