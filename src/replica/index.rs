//! The search index: a collection for each place that is searched, on shelves that they share.
//!
//! A shelf lives as long as some collection uses it. So the index grows by what is new, and shrinks
//! by letting collections go: those that are out of date, long unused, or over the budget.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use sqlx::PgPool;
use tokio_util::task::AbortOnDropHandle;
use uuid::Uuid;

use super::shelves::{Purpose, Shelves, Stock};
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
    /// Their shelves, for the next build to take up.
    uploads: Vec<Indexing>,
}

/// An upload that is being indexed. Dropping it stops that, and lets its shelves go.
pub type Indexing = AbortOnDropHandle<Result<Collection>>;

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
        stock: impl FnOnce() -> Stock + Send + 'static,
    ) -> Result<Arc<Collection>> {
        let index = self.clone();

        let building =
            lock(&self.0.slots).entry(subject.clone()).or_insert_with(Slot::new).building.clone();
        let build = async move {
            let _turn = building.lock().await;
            if let Some(collection) = index.peek(&subject, stamp) {
                return Ok(collection);
            }
            let purpose = subject.whole_library().map_or(Purpose::Passing, |_| Purpose::Lasting);
            let collection = Arc::new(index.0.shelves.clone().collect(stock, purpose).await?);
            let slot = Slot {
                current: Some((stamp, collection.clone())),
                building: building.clone(),
                ..Slot::new()
            };
            lock(&index.0.slots).insert(subject, slot);
            index.trim();
            Ok(collection)
        };
        tokio::spawn(build).await?
    }

    /// Starts to index an upload while it is being stored.
    pub fn anticipate(
        &self,
        draft: Arc<Draft>,
        stock: impl FnOnce() -> Stock + Send + 'static,
    ) -> Indexing {
        let collecting = self.0.shelves.clone().collect(stock, Purpose::Import(draft));
        Indexing::new(tokio::spawn(collecting))
    }

    /// Keeps an upload's shelves until its library is next built.
    pub fn expect(&self, workspace: i64, indexing: Indexing) {
        let subject = Subject::Library { workspace, pack: None };
        lock(&self.0.slots).entry(subject).or_insert_with(Slot::new).uploads.push(indexing);
    }

    /// The workspaces whose whole library is held or expected, each with the stamp that it is held at.
    pub fn libraries(&self) -> Vec<(i64, Uuid)> {
        let slots = lock(&self.0.slots);
        let stamp = |slot: &Slot| slot.current.as_ref().map_or(Uuid::nil(), |(stamp, _)| *stamp);
        slots
            .iter()
            .filter_map(|(subject, slot)| Some((subject.whole_library()?, stamp(slot))))
            .collect()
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
            let is_library = subject.whole_library().is_some() && slot.current.is_some();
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

impl Subject {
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

    /// Less the shelves that have been `counted` for another.
    fn bytes(&self, counted: &mut HashSet<*const Shelf>) -> usize {
        let Some((_, collection)) = &self.current else { return 0 };
        let uncounted = collection.shelves().filter(|shelf| counted.insert(Arc::as_ptr(shelf)));
        collection.bytes() + uncounted.map(|shelf| shelf.bytes()).sum::<usize>()
    }
}
