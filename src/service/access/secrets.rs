//! The form of tokens. A secret is random, so one SHA-256 is enough to store it by.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use chrono::{DateTime, Utc};
use uuid::Uuid;

use crate::base::Digest;
use crate::service::error::{Error, Result};
use crate::store::tokens::WorkerToken;

const TOKEN_PREFIX: &str = "sh_";
pub const WORKER_PREFIX: &str = "shw_";

pub fn new_token() -> Result<String> {
    Ok(format!("{TOKEN_PREFIX}{}", URL_SAFE_NO_PAD.encode(random()?)))
}

pub fn new_cookie() -> Result<String> {
    Ok(URL_SAFE_NO_PAD.encode(random()?))
}

/// A worker token carries its delegation's id, so that it is looked up beside that delegation's
/// others.
pub fn new_worker_token(
    delegation: Uuid,
    expires_at: DateTime<Utc>,
) -> Result<(String, WorkerToken)> {
    let secret = format!(
        "{WORKER_PREFIX}{}",
        URL_SAFE_NO_PAD.encode([&delegation.as_bytes()[..], &random()?].concat())
    );
    let stored = WorkerToken { delegation, secret_hash: Digest::of(&secret), expires_at };
    Ok((secret, stored))
}

/// The delegation that a secret claims to be a worker token of.
pub fn claimed_delegation(secret: &str) -> Option<Uuid> {
    let bytes = URL_SAFE_NO_PAD.decode(secret.strip_prefix(WORKER_PREFIX)?).ok()?;
    Uuid::from_slice(bytes.get(..16)?).ok()
}

/// A key that the server keeps, and signs with.
pub fn new_key() -> Result<[u8; 32]> {
    random()
}

fn random() -> Result<[u8; 32]> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(Error::internal)?;
    Ok(bytes)
}
