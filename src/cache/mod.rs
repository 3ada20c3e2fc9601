//! What one process keeps in memory. A restart loses none of it, since all of it is PostgreSQL's.

mod batch;
mod bounded;
mod content;
mod index;
mod rates;
mod segments;
mod stamped;
mod views;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use batch::Queue;
pub use content::Content;
pub use index::{CollectionKey, Index, Indexing};
pub use rates::RateLimiter;
pub use segments::{CollectionPlan, PlannedSkill};
use sqlx::PgPool;
pub use views::{View, Views};

use crate::base::{ByteSize, Digest};
use crate::store::{activity, auth, dispatch};

pub struct Replica {
    pub auth: Queue<auth::AuthLookup>,
    pub activity: Queue<activity::Record>,
    pub dispatch: Queue<dispatch::Dispatch>,
    pub content: Content,
    pub views: Views,
    pub index: Index,
}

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

impl Replica {
    pub fn start(pool: &PgPool, cache_size: ByteSize, index_size: ByteSize) -> Self {
        Self {
            auth: Queue::start(pool),
            activity: Queue::start(pool),
            dispatch: Queue::start(pool),
            content: Content::new(pool.clone(), cache_size),
            views: Views::new(pool.clone()),
            index: Index::new(pool.clone(), index_size),
        }
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        Self::Database(error.into())
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
