//! The issuer's public keys, which it rotates without telling us.

use std::sync::{Arc, PoisonError, RwLock};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use jsonwebtoken::jwk::{Jwk, PublicKeyUse};
use jsonwebtoken::{DecodingKey, Header};

use super::Rejection;
use crate::openid::IssuerClient;

/// A key that the issuer has withdrawn is trusted for this long at most, while the issuer answers.
const FRESH: Duration = Duration::from_secs(5 * 60);
/// And for this long while it does not.
const USABLE: Duration = Duration::from_secs(60 * 60);
/// Anyone can name an unknown key, and must not make us flood the issuer.
const PAUSE: Duration = Duration::from_secs(1);

pub struct Keys {
    issuer: IssuerClient,
    known: RwLock<Option<Known>>,
    /// When the last fetch began, and why it failed.
    fetching: tokio::sync::Mutex<Option<(Instant, Option<String>)>>,
}

struct Known {
    at: Instant,
    keys: Vec<(Option<String>, Arc<DecodingKey>)>,
}

impl Keys {
    pub fn new(issuer: IssuerClient) -> Self {
        Self { issuer, known: RwLock::default(), fetching: Default::default() }
    }

    pub async fn find(&self, header: &Header) -> Result<Arc<DecodingKey>, Rejection> {
        if let Some(key) = self.known(header, FRESH) {
            return Ok(key);
        }
        let (arrived, stale) = (Instant::now(), self.known(header, USABLE));
        let mut last = match (self.fetching.try_lock(), &stale) {
            (Ok(last), _) => last,
            (Err(_), Some(key)) => return Ok(key.clone()),
            (Err(_), None) => self.fetching.lock().await,
        };
        // A fetch that began after this request arrived has seen any key that could have signed it.
        if last.as_ref().is_none_or(|(began, _)| *began < arrived) {
            let wait = last
                .as_ref()
                .map_or(Duration::ZERO, |(began, _)| PAUSE.saturating_sub(began.elapsed()));
            if let Some(key) = stale.filter(|_| !wait.is_zero()) {
                return Ok(key);
            }
            tokio::time::sleep(wait).await;
            // Noted first, since the caller may hang up during the fetch.
            let (_, failure) = last.insert((
                Instant::now(),
                Some("the fetch of the issuer's keys was cut short".to_owned()),
            ));
            *failure = self
                .fetch()
                .await
                .err()
                .map(|error| format!("cannot fetch the issuer's keys: {error:#}"));
        }
        self.known(header, USABLE).ok_or_else(|| {
            match last.as_ref().and_then(|(_, failure)| failure.clone()) {
                Some(failure) => Rejection::Unavailable(failure),
                None => Rejection::Invalid("is signed with a key that the issuer does not publish"),
            }
        })
    }

    fn known(&self, header: &Header, age: Duration) -> Option<Arc<DecodingKey>> {
        let known = self.known.read().unwrap_or_else(PoisonError::into_inner);
        let mut keys = known.as_ref().filter(|known| known.at.elapsed() < age)?.keys.iter();
        let found = keys.find(|(id, key)| {
            key.family() == header.alg.family() && (header.kid.is_none() || *id == header.kid)
        });
        found.map(|(_, key)| key.clone())
    }

    async fn fetch(&self) -> Result<()> {
        let set = self.issuer.get(self.issuer.discover().await?.endpoint("jwks_uri")?).await?;
        // One key of a kind that we do not know must not cost us the others.
        let keys =
            set["keys"].as_array().context("its key set has no `keys`")?.iter().filter_map(|key| {
                let key: Jwk = serde_json::from_value(key.clone()).ok()?;
                let is_for_signing = key
                    .common
                    .public_key_use
                    .as_ref()
                    .is_none_or(|purpose| *purpose == PublicKeyUse::Signature);
                Some((
                    key.common.key_id.clone(),
                    DecodingKey::from_jwk(&key).ok().filter(|_| is_for_signing)?.into(),
                ))
            });
        *self.known.write().unwrap_or_else(PoisonError::into_inner) =
            Some(Known { at: Instant::now(), keys: keys.collect() });
        Ok(())
    }
}
