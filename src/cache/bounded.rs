//! The one cache, of values that never change. Values of every type share its budget of bytes.

use std::any::{Any, TypeId};
use std::sync::Arc;
use std::time::Instant;

use quick_cache::sync::DefaultLifecycle;
use quick_cache::{DefaultHashBuilder, OptionsBuilder, Weighter};
use uuid::Uuid;

use super::Result;
use crate::base::{ByteSize, Digest};
use crate::capacity::Share;
use crate::store::{Database, PooledConnection};

/// What an entry costs besides its value: the key, the table's slot and the allocator's share.
const OVERHEAD: u64 = 256;

pub trait Cached: Send + Sync + 'static {
    /// Whether it is too costly to make for each request, however small the cache is.
    const IS_COSTLY: bool = true;

    /// About how much memory it keeps alive.
    fn bytes(&self) -> usize;
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Key {
    Digest(Digest),
    Id(Uuid),
    /// A workspace's id, and a stamp. What an older stamp left is evicted in its turn.
    Stamped(i64, Uuid),
}

pub struct Cache {
    entries: quick_cache::sync::Cache<(TypeId, Key), Entry, Scale>,
    database: Database,
    budget: u64,
}

#[derive(Clone)]
struct Entry {
    value: Arc<dyn Any + Send + Sync>,
    weight: u64,
}

#[derive(Clone)]
struct Scale;

/// Stands for the making of a `T`, and is never stored.
struct Making<T>(T);

impl Cache {
    pub fn new(database: Database, ByteSize(budget): ByteSize) -> Self {
        // One shard, since an entry heavier than its shard is never kept.
        let options = OptionsBuilder::new()
            .shards(1)
            .weight_capacity(budget)
            .estimated_items_capacity(1 + (budget / 8192) as usize)
            .build()
            .expect("both capacities are set");
        let (hasher, lifecycle) = (DefaultHashBuilder::default(), DefaultLifecycle::default());
        let entries = quick_cache::sync::Cache::with_options(options, Scale, hasher, lifecycle);
        Self { entries, database, budget }
    }

    pub fn get<T: Cached>(&self, key: impl Into<Key>) -> Option<Arc<T>> {
        self.entries.get(&(TypeId::of::<T>(), key.into()))?.value.downcast().ok()
    }

    /// No entry takes over a quarter of the budget. A larger one is left out, or if it is costly,
    /// counts as that much.
    pub fn insert<T: Cached>(&self, key: impl Into<Key>, value: impl Into<Arc<T>>) -> Arc<T> {
        let (value, most) = (value.into(), OVERHEAD.max(self.budget / 4));
        let weight = OVERHEAD + value.bytes() as u64;
        if weight <= most || T::IS_COSTLY {
            let entry = Entry { value: value.clone(), weight: weight.min(most) };
            self.entries.insert((TypeId::of::<T>(), key.into()), entry);
        }
        value
    }

    /// Reads what is missing from the database. That future is large, so a hit never makes it.
    pub async fn get_or_fetch<T: Cached, F: Future<Output = Result<Arc<T>>>>(
        &self,
        share: &Share,
        key: impl Into<Key>,
        fetch: impl Fn(PooledConnection) -> F,
    ) -> Result<Arc<T>> {
        let key = key.into();
        match self.get(key) {
            Some(value) => Ok(value),
            None => Box::pin(self.fetch(share, key, fetch)).await,
        }
    }

    /// Waits until no one else is making this value, and keeps them from it while the guard lives.
    ///
    /// Get the permit for the work first. Otherwise one team's request could wait for another's,
    /// which is at the back of a long line.
    pub async fn make_alone<T: Cached>(&self, key: impl Into<Key>) -> impl Sized + Send {
        self.entries.get_value_or_guard_async(&(TypeId::of::<Making<T>>(), key.into())).await
    }

    /// The bytes in use, and the budget.
    pub fn fill(&self) -> (u64, u64) {
        (self.entries.weight(), self.budget)
    }

    async fn fetch<T: Cached, F: Future<Output = Result<Arc<T>>>>(
        &self,
        share: &Share,
        key: Key,
        fetch: impl Fn(PooledConnection) -> F,
    ) -> Result<Arc<T>> {
        let permit = self.database.admit(share).await?;
        let alone = self.make_alone::<T>(key).await;
        if let Some(value) = self.get(key) {
            return Ok(value);
        }
        let conn = self.database.connect(permit).await?;
        tokio::select! {
            value = fetch(conn) => return Ok(self.insert(key, value?)),
            // This connection may have died with another, and a read is harmless to repeat.
            () = self.database.liveness().doubted(Instant::now()) => drop(alone),
        }
        Ok(self.insert(key, fetch(self.database.acquire(share).await?).await?))
    }
}

impl From<Digest> for Key {
    fn from(digest: Digest) -> Self {
        Self::Digest(digest)
    }
}

impl From<Uuid> for Key {
    fn from(id: Uuid) -> Self {
        Self::Id(id)
    }
}

impl Weighter<(TypeId, Key), Entry> for Scale {
    fn weight(&self, _: &(TypeId, Key), entry: &Entry) -> u64 {
        entry.weight
    }
}
