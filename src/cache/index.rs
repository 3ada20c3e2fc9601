//! The search index: a collection for each place that is searched, in segments that they share.
//!
//! A segment lives as long as some collection uses it. So the index grows by what is new, and
//! shrinks by letting collections go: those that are out of date, long unused, or over the budget.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use tokio_util::task::AbortOnDropHandle;
use uuid::Uuid;

use super::segments::{CollectionPlan, Purpose, Segments};
use super::{Result, lock};
use crate::base::{ByteSize, Digest, Name};
use crate::capacity::{Capacity, Lane, Permit, Share};
use crate::domain::pack::Draft;
use crate::domain::search::{Collection, Segment};
use crate::store::Database;

const LONGEST_REST: Duration = Duration::from_secs(30 * 60);

#[derive(Clone)]
pub struct Index(Arc<Inner>);

struct Inner {
    budget: usize,
    slots: Mutex<HashMap<CollectionKey, Slot>>,
    segments: Arc<Segments>,
}

/// What is searched, perhaps narrowed to one pack.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum CollectionKey {
    Library {
        workspace: i64,
        pack: Option<Name>,
    },
    /// A library as a curator looks through it, with the skills that no model is offered.
    Browsed {
        workspace: i64,
        pack: Option<Name>,
    },
    /// `withheld` is there so that a revocation makes another key.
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
    /// Their segments, for the next build to take up.
    uploads: Vec<Indexing>,
}

/// An upload that is being indexed. Dropping it stops that, and lets its segments go.
pub type Indexing = AbortOnDropHandle<Result<Collection>>;

impl Index {
    pub fn new(database: Database, capacity: &Capacity, budget: ByteSize) -> Self {
        Self(Arc::new(Inner {
            budget: budget.0 as usize,
            slots: Mutex::default(),
            segments: Segments::new(database, capacity).into(),
        }))
    }

    /// The collection as of `stamp`, if it is ready.
    pub fn peek(&self, key: &CollectionKey, stamp: Uuid) -> Option<Arc<Collection>> {
        let mut slots = lock(&self.0.slots);
        let slot = slots.get_mut(key)?;
        slot.used = Instant::now();
        slot.current
            .as_ref()
            .filter(|(held, _)| *held == stamp)
            .map(|(_, collection)| collection.clone())
    }

    /// Makes the collection. The work goes on if the caller gives up, so that its next try
    /// succeeds.
    pub async fn build(
        &self,
        share: &Share,
        key: CollectionKey,
        stamp: Uuid,
        plan: impl FnOnce() -> CollectionPlan + Send + 'static,
    ) -> Result<Arc<Collection>> {
        // Indexing is too much work for the connections that are kept for workers.
        let (index, share) = (self.clone(), share.in_lane(Lane::General));
        let building =
            lock(&self.0.slots).entry(key.clone()).or_insert_with(Slot::new).building.clone();
        let build = async move {
            let _turn = building.lock().await;
            if let Some(collection) = index.peek(&key, stamp) {
                return Ok(collection);
            }
            let purpose = key.whole_library().map_or(Purpose::Passing, |_| Purpose::Lasting);
            let collection =
                Arc::new(index.0.segments.clone().collect(share, plan, purpose).await?);
            let slot = Slot {
                current: Some((stamp, collection.clone())),
                building: building.clone(),
                ..Slot::new()
            };
            lock(&index.0.slots).insert(key, slot);
            index.trim();
            Ok(collection)
        };
        tokio::spawn(build).await?
    }

    /// Starts to index an upload while it is being stored. That keeps the upload in memory, so it
    /// keeps its `slot` too.
    pub fn anticipate(
        &self,
        share: &Share,
        slot: Arc<Permit>,
        draft: Arc<Draft>,
        plan: impl FnOnce() -> CollectionPlan + Send + 'static,
    ) -> Indexing {
        let collecting = self.0.segments.clone().collect(*share, plan, Purpose::Import(draft));
        Indexing::new(tokio::spawn(collecting.inspect(move |_| drop(slot))))
    }

    /// Keeps an upload's segments until its library is next built.
    pub fn expect(&self, workspace: i64, indexing: Indexing) {
        let key = CollectionKey::Library { workspace, pack: None };
        lock(&self.0.slots).entry(key).or_insert_with(Slot::new).uploads.push(indexing);
    }

    /// The workspaces whose whole library is held or expected, each with the stamp that it is held
    /// at.
    pub fn libraries(&self) -> Vec<(i64, Uuid)> {
        let slots = lock(&self.0.slots);
        let stamp = |slot: &Slot| slot.current.as_ref().map_or(Uuid::nil(), |(stamp, _)| *stamp);
        slots.iter().filter_map(|(key, slot)| Some((key.whole_library()?, stamp(slot)))).collect()
    }

    pub fn bytes(&self) -> usize {
        let (slots, mut counted) = (lock(&self.0.slots), HashSet::new());
        slots.values().map(|slot| slot.bytes(&mut counted)).sum()
    }

    pub fn forget(&self, key: &CollectionKey) {
        lock(&self.0.slots).remove(key);
    }

    /// Lets collections go, the least recently used first, until the rest fit. The latest always
    /// stays.
    pub fn trim(&self) {
        let mut slots = lock(&self.0.slots);
        let mut by_use: Vec<_> = slots.iter().collect();
        by_use.sort_by_key(|(_, slot)| std::cmp::Reverse(slot.used));
        let (mut bytes, mut counted, mut dropped) = (0, HashSet::new(), Vec::new());
        for (key, slot) in by_use {
            let is_first = bytes == 0;
            bytes += slot.bytes(&mut counted);
            let is_library = key.whole_library().is_some() && slot.current.is_some();
            if (bytes > self.0.budget && !is_first)
                || (!is_library && slot.used.elapsed() > LONGEST_REST)
            {
                dropped.push(key.clone());
            }
        }
        dropped.iter().for_each(|key| drop(slots.remove(key)));
        drop(slots);
        self.0.segments.forget_dropped();
    }
}

impl CollectionKey {
    /// The workspace, if all of its library is meant.
    fn whole_library(&self) -> Option<i64> {
        match self {
            Self::Library { workspace, pack: None } => Some(*workspace),
            _ => None,
        }
    }
}

impl Slot {
    fn new() -> Self {
        Self { current: None, building: Arc::default(), used: Instant::now(), uploads: Vec::new() }
    }

    /// Less the segments that have been `counted` for another.
    fn bytes(&self, counted: &mut HashSet<*const Segment>) -> usize {
        let Some((_, collection)) = &self.current else { return 0 };
        let uncounted =
            collection.segments().filter(|segment| counted.insert(Arc::as_ptr(segment)));
        collection.bytes() + uncounted.map(|segment| segment.bytes()).sum::<usize>()
    }
}
