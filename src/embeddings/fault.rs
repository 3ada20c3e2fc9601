//! What can go wrong with the endpoint.

use std::time::Duration;

/// How long any call may take, in the background.
pub const LONGEST_CALL: Duration = Duration::from_secs(60);
/// How long an endpoint that is slow or overloaded is left alone, unless it says for how long.
const PAUSE: Duration = Duration::from_secs(3);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

/// Anyone who searches may be shown one. So none holds the URL, or any text of a reply, which could
/// repeat a query or the key.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Fault {
    #[error(
        "The embeddings endpoint cannot be reached ({0}). Start it, or correct --embedding-url."
    )]
    Unreachable(String),
    #[error(
        "The embeddings endpoint gave no answer in {0:?}. Give it more power, or raise \
         --embedding-timeout if only searches fail."
    )]
    Slow(Duration),
    #[error(
        "The embeddings endpoint is overloaded, starting or over its rate limit (status {status}). \
         It will be tried again."
    )]
    Busy { status: u16, retry_after: Option<Duration> },
    #[error("The embeddings endpoint refuses the key (status {0}). Check --embedding-key-file.")]
    Unauthorised(u16),
    #[error(
        "The embeddings endpoint has no such route or model (status {0}). Check --embedding-url, \
         which usually ends in /v1, and --embedding-model."
    )]
    NotFound(u16),
    #[error(
        "The embeddings endpoint failed (status {0}). See its log, and check --embedding-model."
    )]
    Failed(u16),
    #[error(
        "The embeddings endpoint does not answer with a list of vectors in OpenAI's form. Check \
         --embedding-url, which usually ends in /v1."
    )]
    Malformed,
    #[error(
        "The embeddings endpoint gave the wrong number of vectors: {received} and not {sent}. See \
         its log."
    )]
    WrongCount { sent: usize, received: usize },
    #[error(
        "The embeddings endpoint gave a vector of size {received}, and earlier ones of size \
         {expected}. If its model has changed, give that a new name in --embedding-model."
    )]
    WrongSize { expected: usize, received: usize },
}

impl Fault {
    pub(super) fn of_status(status: u16, retry_after: Option<Duration>) -> Self {
        match status {
            429 | 502..=504 => Self::Busy { status, retry_after },
            401 | 403 => Self::Unauthorised(status),
            300..=399 | 404 | 405 | 501 => Self::NotFound(status),
            _ => Self::Failed(status),
        }
    }

    /// Whether fewer texts, or a shorter one, might be accepted. llama.cpp answers 500 to a text
    /// of too many tokens, and others 400 or 413; a gateway's content filter answers 403.
    pub fn may_be_the_text(&self) -> bool {
        matches!(self, Self::Failed(_) | Self::Unauthorised(403) | Self::Malformed)
    }

    pub(super) fn pause(&self) -> Duration {
        match self {
            Self::Busy { retry_after, .. } => retry_after.unwrap_or(PAUSE).min(LONGEST_PAUSE),
            Self::Slow(_) => PAUSE,
            _ => Duration::ZERO,
        }
    }
}

impl From<reqwest::Error> for Fault {
    fn from(error: reqwest::Error) -> Self {
        if error.is_timeout() {
            return Self::Slow(LONGEST_CALL);
        }
        Self::Unreachable(anyhow::Error::from(error.without_url()).root_cause().to_string())
    }
}
