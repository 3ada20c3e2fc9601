//! The search index: a collection for each place that is searched, on shelves that they share.
//!
//! A shelf lives as long as some collection uses it. So the index grows by what is new, and shrinks
//! by letting collections go: those that are out of date, long unused, or over the budget.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use sqlx::PgPool;
use tokio::sync::oneshot;
use uuid::Uuid;

use super::shelves::{Contents, Purpose, Shelves};
use super::{Result, lock};
use crate::base::{ByteSize, Digest, Name};
use crate::pack::Draft;
use crate::search::{Collection, Shelf};

const LONGEST_REST: Duration = Duration::from_secs(30 * 60);

#[derive(Clone)]
pub struct Index(Arc<Inner>);

struct Inner {
    budget: usize,
    slots: Mutex<HashMap<Subject, Slot>>,
    shelves: Arc<Shelves>,
}

/// What is searched, perhaps narrowed to one pack.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Subject {
    Library {
        workspace: i64,
        pack: Option<Name>,
    },
    /// `withheld` is there so that a revocation makes another subject.
    Frozen {
        provenance: Digest,
        withheld: Vec<Name>,
        pack: Option<Name>,
    },
}

struct Slot {
    current: Option<(Uuid, Arc<Collection>)>,
    building: Arc<tokio::sync::Mutex<()>>,
    used: Instant,
}

impl Index {
    pub fn new(pool: PgPool, budget: ByteSize) -> Self {
        Self(Arc::new(Inner {
            budget: budget.0 as usize,
            slots: Mutex::default(),
            shelves: Shelves::new(pool).into(),
        }))
    }

    /// The subject's collection as of `stamp`, if it is ready.
    pub fn peek(&self, subject: &Subject, stamp: Uuid) -> Option<Arc<Collection>> {
        let mut slots = lock(&self.0.slots);
        let slot = slots.get_mut(subject)?;
        slot.used = Instant::now();
        slot.current
            .as_ref()
            .filter(|(held, _)| *held == stamp)
            .map(|(_, collection)| collection.clone())
    }

    /// Makes the collection. The work goes on if the caller gives up, so that its next try succeeds.
    pub async fn build(
        &self,
        subject: Subject,
        stamp: Uuid,
        contents: impl FnOnce() -> Contents + Send + 'static,
    ) -> Result<Arc<Collection>> {
        let index = self.clone();
        let empty = || Slot { current: None, building: Arc::default(), used: Instant::now() };
        let building =
            lock(&self.0.slots).entry(subject.clone()).or_insert_with(empty).building.clone();
        let build = async move {
            let _turn = building.lock().await;
            if let Some(collection) = index.peek(&subject, stamp) {
                return Ok(collection);
            }
            let purpose = if matches!(subject, Subject::Library { pack: None, .. }) {
                Purpose::Lasting
            } else {
                Purpose::Passing
            };
            let collection = Arc::new(index.0.shelves.clone().collect(contents, purpose).await?);
            let slot = Slot {
                current: Some((stamp, collection.clone())),
                building: building.clone(),
                used: Instant::now(),
            };
            lock(&index.0.slots).insert(subject, slot);
            index.trim();
            Ok(collection)
        };
        tokio::spawn(build).await?
    }

    /// Indexes an upload while it is being stored. Send how long to keep its shelves for a library
    /// to take them up, or drop the sender if the upload fails.
    pub fn anticipate(
        &self,
        draft: Arc<Draft>,
        contents: impl FnOnce() -> Contents + Send + 'static,
    ) -> oneshot::Sender<Duration> {
        let (keep, verdict) = oneshot::channel();
        let collecting =
            tokio::spawn(self.0.shelves.clone().collect(contents, Purpose::Import(draft)));
        tokio::spawn(async move {
            match verdict.await {
                Ok(span) => {
                    let _collection = collecting.await;
                    tokio::time::sleep(span).await;
                }
                Err(_) => collecting.abort(),
            }
        });
        keep
    }

    /// The workspaces whose whole library is held, each with the stamp that it is held at.
    pub fn libraries(&self) -> Vec<(i64, Uuid)> {
        let slots = lock(&self.0.slots);
        let libraries = slots.iter().filter_map(|(subject, slot)| match subject {
            Subject::Library { workspace, pack: None } => {
                Some((*workspace, slot.current.as_ref()?.0))
            }
            _ => None,
        });
        libraries.collect()
    }

    pub fn bytes(&self) -> usize {
        let (slots, mut counted) = (lock(&self.0.slots), HashSet::new());
        slots.values().map(|slot| slot.bytes(&mut counted)).sum()
    }

    pub fn forget(&self, subject: &Subject) {
        lock(&self.0.slots).remove(subject);
    }

    /// Lets collections go, the least recently used first, until the rest fit. The latest always stays.
    pub fn trim(&self) {
        let mut slots = lock(&self.0.slots);
        let mut by_use: Vec<_> = slots.iter().collect();
        by_use.sort_by_key(|(_, slot)| std::cmp::Reverse(slot.used));
        let (mut bytes, mut counted, mut dropped) = (0, HashSet::new(), Vec::new());
        for (subject, slot) in by_use {
            let is_first = bytes == 0;
            bytes += slot.bytes(&mut counted);
            let is_library =
                matches!(subject, Subject::Library { pack: None, .. }) && slot.current.is_some();
            if (bytes > self.0.budget && !is_first)
                || (!is_library && slot.used.elapsed() > LONGEST_REST)
            {
                dropped.push(subject.clone());
            }
        }
        dropped.iter().for_each(|subject| drop(slots.remove(subject)));
        drop(slots);
        self.0.shelves.forget_dropped();
    }
}

impl Slot {
    /// Less the shelves that have been `counted` for another.
    fn bytes(&self, counted: &mut HashSet<*const Shelf>) -> usize {
        let Some((_, collection)) = &self.current else { return 0 };
        let uncounted = collection.shelves().filter(|shelf| counted.insert(Arc::as_ptr(shelf)));
        collection.bytes() + uncounted.map(|shelf| shelf.bytes()).sum::<usize>()
    }
}
