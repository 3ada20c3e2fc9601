//! The search index: a collection for each place that is searched, on shelves that they share.
//!
//! A shelf lives as long as some collection uses it. So the index grows by what is new, and shrinks
//! by letting collections go: those that are out of date, long unused, or over the budget.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use sqlx::PgPool;
use tokio::sync::Semaphore;
use uuid::Uuid;

use super::{Content, Error, Result};
use crate::base::{ByteSize, Digest, Name};
use crate::search::{Collection, Listing, Member, Place, Shelf};
use crate::skill::SKILL_MD;

const SKILLS_PER_SHELF: usize = 2048;
const BYTES_PER_SHELF: u64 = 24 << 20;
/// Each edit adds a small shelf and each shelf costs a look-up, so past this many they are joined.
const MOST_SMALL_SHELVES: usize = 8;
const SMALL_SHELF: usize = 128;
const LONGEST_REST: Duration = Duration::from_secs(30 * 60);

#[derive(Clone)]
pub struct Index(Arc<Inner>);

struct Inner {
    pool: PgPool,
    budget: usize,
    slots: Mutex<HashMap<Subject, Slot>>,
    places: Mutex<HashMap<Digest, (Weak<Shelf>, usize)>>,
    /// Taken for one shelf at a time, so that a small collection does not wait for a large one.
    indexing: Semaphore,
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

/// What a collection is to hold.
#[derive(Default)]
pub struct Contents {
    /// Each skill, its pack, and how many skills have its name.
    pub skills: Vec<(Listing, Name, usize)>,
    pub synonyms: Vec<Vec<String>>,
}

struct Slot {
    current: Option<(Uuid, Arc<Collection>)>,
    building: Arc<tokio::sync::Mutex<()>>,
    used: Instant,
}

impl Index {
    pub fn new(pool: PgPool, budget: ByteSize) -> Self {
        Self(Arc::new(Inner {
            pool,
            budget: budget.0 as usize,
            slots: Mutex::default(),
            places: Mutex::default(),
            indexing: Semaphore::new(1),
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
            let collection = Arc::new(
                index
                    .collect(contents, matches!(subject, Subject::Library { pack: None, .. }))
                    .await?,
            );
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
            if let Some((_, collection)) = &slot.current {
                let uncounted =
                    collection.shelves().filter(|shelf| counted.insert(Arc::as_ptr(shelf)));
                bytes += collection.bytes() + uncounted.map(|shelf| shelf.bytes()).sum::<usize>();
            }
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
        lock(&self.0.places).retain(|_, (shelf, _)| shelf.strong_count() > 0);
    }

    async fn collect(
        &self,
        contents: impl FnOnce() -> Contents + Send + 'static,
        is_library: bool,
    ) -> Result<Collection> {
        let index = self.clone();
        let find = move || {
            let contents = contents();
            let places = index.reusable(
                contents.skills.iter().map(|(listing, ..)| listing.key()).collect(),
                is_library,
            );
            let (mut members, mut missing) = (Vec::new(), Vec::new());
            for ((listing, pack, copies), place) in contents.skills.into_iter().zip(places) {
                match place {
                    Some(place) => members.push(Member { place, pack, copies }),
                    None => missing.push((listing, pack, copies)),
                }
            }
            (members, missing, contents.synonyms)
        };
        let (mut members, mut missing, synonyms) = tokio::task::spawn_blocking(find).await?;
        while !missing.is_empty() {
            members.extend(self.shelve(&mut missing).await?);
        }
        Ok(tokio::task::spawn_blocking(move || Collection::new(members, &synonyms)).await?)
    }

    /// Where each skill is indexed already, unless it is time to index it anew.
    fn reusable(&self, keys: Vec<Digest>, is_library: bool) -> Vec<Option<Place>> {
        let known = lock(&self.0.places);
        let place = |key| {
            known.get(key).and_then(|(shelf, position)| {
                Some(Place { shelf: shelf.upgrade()?, position: *position })
            })
        };
        let mut places: Vec<_> = keys.iter().map(place).collect();
        drop(known);

        let mut uses = HashMap::<_, usize>::new();
        places
            .iter()
            .flatten()
            .for_each(|place| *uses.entry(Arc::as_ptr(&place.shelf)).or_default() += 1);
        let is_small = |shelf: &Shelf| shelf.skill_count() < SMALL_SHELF;
        let small: HashSet<_> = places
            .iter()
            .flatten()
            .filter(|place| is_small(&place.shelf))
            .map(|place| Arc::as_ptr(&place.shelf))
            .collect();
        for slot in &mut places {
            slot.take_if(|Place { shelf, .. }| {
                // A library stays, so it would keep for good the skills that have left it.
                let is_mostly_dead =
                    is_library && uses[&Arc::as_ptr(shelf)] * 4 < shelf.skill_count();
                is_mostly_dead || (is_small(shelf) && small.len() > MOST_SMALL_SHELVES)
            });
        }
        places
    }

    /// Indexes one shelf's worth of `missing`, and takes them from it.
    async fn shelve(&self, missing: &mut Vec<(Listing, Name, usize)>) -> Result<Vec<Member>> {
        let _turn = self.0.indexing.acquire().await.map_err(|_| Error::Busy)?;
        let digests: Vec<_> = missing
            .iter()
            .rev()
            .take(SKILLS_PER_SHELF)
            .map(|(listing, ..)| listing.revision)
            .collect();
        let mut conn = self.0.pool.acquire().await?;
        let revisions = Content::fetch_revisions(&mut conn, &digests).await?;
        let (mut files, mut bytes) = (Vec::new(), 0);
        for digest in &digests {
            let file =
                revisions[digest].file(SKILL_MD).ok_or(Error::Corrupt("revision", *digest))?;
            files.push(file.sha256);
            bytes += file.size;
            if bytes > BYTES_PER_SHELF {
                break;
            }
        }
        let blobs = Content::fetch_blobs_on(&mut conn, files.clone()).await?;
        drop(conn);

        let (skills, index) = (missing.split_off(missing.len() - files.len()), self.clone());
        let build = move || {
            let (listings, rest): (Vec<_>, Vec<_>) = skills
                .into_iter()
                .rev()
                .map(|(listing, pack, copies)| (listing, (pack, copies)))
                .unzip();
            let keys: Vec<_> = listings.iter().map(Listing::key).collect();
            let shelf =
                Arc::new(Shelf::build(listings.into_iter().zip(&files).map(|(listing, file)| {
                    let revision = &*revisions[&listing.revision];
                    (listing, revision, revision.body_of(&blobs[file]).unwrap_or_default())
                }))?);
            lock(&index.0.places).extend(
                keys.into_iter()
                    .enumerate()
                    .map(|(position, key)| (key, (Arc::downgrade(&shelf), position))),
            );
            let members = rest.into_iter().enumerate().map(|(position, (pack, copies))| Member {
                place: Place { shelf: shelf.clone(), position },
                pack,
                copies,
            });
            Ok(members.collect())
        };
        tokio::task::spawn_blocking(build).await?
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
