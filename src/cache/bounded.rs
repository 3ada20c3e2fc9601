//! A cache of values that never change, bounded by their weight in bytes.

use std::hash::Hash;

use quick_cache::sync::DefaultLifecycle;
use quick_cache::{DefaultHashBuilder, OptionsBuilder, Weighter};

use super::Result;

/// What an entry costs besides its value: the key, the table's slot and the allocator's share.
const OVERHEAD: u64 = 256;

pub struct Cache<K, V>(quick_cache::sync::Cache<K, V, Scale<V>>);

struct Scale<V>(fn(&V) -> usize);

impl<K: Hash + Eq + Clone, V: Clone> Cache<K, V> {
    pub fn new(capacity: u64, weigh: fn(&V) -> usize) -> Self {
        // One shard, since an entry heavier than its shard is never kept.
        let options = OptionsBuilder::new()
            .shards(1)
            .weight_capacity(capacity)
            .estimated_items_capacity(1 + (capacity / 8192) as usize)
            .build()
            .expect("both capacities are set");
        Self(quick_cache::sync::Cache::with_options(
            options,
            Scale(weigh),
            DefaultHashBuilder::default(),
            DefaultLifecycle::default(),
        ))
    }

    pub fn get(&self, key: &K) -> Option<V> {
        self.0.get(key)
    }

    pub fn insert(&self, key: K, value: V) {
        self.0.insert(key, value);
    }

    /// Concurrent misses on one key share one fetch. Its future is large, so a hit never makes it.
    pub async fn get_or_fetch<F: Future<Output = Result<V>>>(
        &self,
        key: &K,
        fetch: impl FnOnce() -> F,
    ) -> Result<V> {
        match self.0.get(key) {
            Some(value) => Ok(value),
            None => Box::pin(self.0.get_or_insert_async(key, fetch())).await,
        }
    }
}

impl<K, V> Weighter<K, V> for Scale<V> {
    fn weight(&self, _: &K, value: &V) -> u64 {
        OVERHEAD + self.0(value) as u64
    }
}

impl<V> Clone for Scale<V> {
    fn clone(&self) -> Self {
        Self(self.0)
    }
}
