//! One value for each workspace, valid for one stamp.

use std::sync::{Arc, PoisonError, RwLock};

use uuid::Uuid;

use super::Result;

pub struct Stamped<T>(quick_cache::sync::Cache<i64, Arc<Slot<T>>>);

struct Slot<T> {
    current: RwLock<Option<(Uuid, Arc<T>)>>,
    loading: tokio::sync::Mutex<()>,
}

impl<T> Stamped<T> {
    pub fn new(workspaces: usize) -> Self {
        Self(quick_cache::sync::Cache::new(workspaces))
    }

    pub fn peek(&self, id: i64, stamp: Uuid) -> Option<Arc<T>> {
        self.0.get(&id)?.at(stamp)
    }

    /// `load` runs after the stamp was read, so what it gives is at least that new. The old value
    /// lives until then, which lets the new one share its parts.
    pub async fn get<F: Future<Output = Result<T>>>(
        &self,
        id: i64,
        stamp: Uuid,
        load: impl FnOnce() -> F,
    ) -> Result<Arc<T>> {
        if let Some(value) = self.peek(id, stamp) {
            return Ok(value);
        }
        let empty = || {
            Result::Ok(Arc::new(Slot {
                current: RwLock::new(None),
                loading: tokio::sync::Mutex::new(()),
            }))
        };
        let slot = self.0.get_or_insert_with(&id, empty)?;
        let _loading = slot.loading.lock().await;
        if let Some(value) = slot.at(stamp) {
            return Ok(value);
        }
        let value = Arc::new(Box::pin(load()).await?);
        *slot.current.write().unwrap_or_else(PoisonError::into_inner) =
            Some((stamp, value.clone()));
        Ok(value)
    }
}

impl<T> Slot<T> {
    fn at(&self, stamp: Uuid) -> Option<Arc<T>> {
        let current = self.current.read().unwrap_or_else(PoisonError::into_inner);
        current.as_ref().filter(|(held, _)| *held == stamp).map(|(_, value)| value.clone())
    }
}
