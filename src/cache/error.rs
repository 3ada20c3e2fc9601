//! Why something could not be read through a cache.

use std::sync::Arc;

use crate::base::Digest;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Database(Arc<sqlx::Error>),
    #[error("too much work is queued")]
    Busy,
    #[error("the stored {0} {1} does not match its digest")]
    Corrupt(&'static str, Digest),
    #[error(transparent)]
    Task(#[from] tokio::task::JoinError),
    #[error(transparent)]
    Index(#[from] crate::domain::search::IndexError),
}

pub type Result<T> = std::result::Result<T, Error>;

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        Self::Database(error.into())
    }
}
