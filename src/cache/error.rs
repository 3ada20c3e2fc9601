//! Why something could not be read through a cache.

use crate::base::Digest;
use crate::capacity::Refused;
use crate::store::DatabaseError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Database(#[from] DatabaseError),
    #[error("the stored {0} {1} does not match its digest")]
    Corrupt(&'static str, Digest),
    #[error(transparent)]
    Task(#[from] tokio::task::JoinError),
    #[error("cannot read an upload back from temporary storage: {0}")]
    Scratch(std::io::Error),
}

pub type Result<T> = std::result::Result<T, Error>;

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        Self::Database(error.into())
    }
}

impl From<Refused> for Error {
    fn from(refused: Refused) -> Self {
        Self::Database(refused.into())
    }
}
