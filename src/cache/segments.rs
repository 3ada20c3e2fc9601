//! Puts skills in segments, each once, and gathers collections from them.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, Weak};
use std::time::Instant;

use bytes::Bytes;
use tokio::task::spawn_blocking;

use super::{Content, Error, Result, lock};
use crate::base::{Digest, Name};
use crate::capacity::{Capacity, Quota, Share, yield_to_requests};
use crate::domain::pack::Draft;
use crate::domain::search::{Collection, Listing, Member, Segment, SegmentPosition};
use crate::domain::skill::{Revision, SKILL_MD};
use crate::store::Database;

const SKILLS_PER_TURN: usize = Segment::MOST_SKILLS as usize;
const BYTES_PER_TURN: u64 = 64 << 20;
/// Each edit adds a small segment and each segment costs a look-up, so past this many they are
/// joined.
const MOST_SMALL_SEGMENTS: usize = 8;
const SMALL_SEGMENT: usize = 128;

pub struct Segments {
    database: Database,
    /// By each listing's key.
    places: Mutex<HashMap<Digest, KnownPosition>>,
    /// Taken for one turn at a time, so that a small collection does not wait for a large one.
    indexing: Quota,
    compute: Quota,
}

/// What a collection is to hold.
#[derive(Default)]
pub struct CollectionPlan {
    pub skills: Vec<PlannedSkill>,
    pub synonyms: Vec<Vec<String>>,
}

pub struct PlannedSkill {
    pub listing: Listing,
    pub pack: Name,
    pub copies: usize,
}

#[derive(Clone)]
pub enum Purpose {
    Passing,
    /// The collection will stay, so it must not keep alive the skills that have left it.
    Lasting,
    /// Its skills are still being stored, and are read from the upload.
    Import(Arc<Draft>),
}

struct KnownPosition {
    segment: Weak<Segment>,
    position: usize,
    at: Instant,
}

/// A revision, and its `SKILL.md`.
type SkillText = (Arc<Revision>, Bytes);
type Missing = Vec<(Digest, PlannedSkill)>;

impl Segments {
    pub fn new(database: Database, capacity: &Capacity) -> Self {
        let (indexing, compute) = (capacity.indexing.clone(), capacity.compute.clone());
        Self { database, places: Mutex::default(), indexing, compute }
    }

    pub fn forget_dropped(&self) {
        lock(&self.places).retain(|_, place| place.segment.strong_count() > 0);
    }

    pub async fn collect(
        self: Arc<Self>,
        share: Share,
        plan: impl FnOnce() -> CollectionPlan + Send + 'static,
        purpose: Purpose,
    ) -> Result<Collection> {
        let (began, segments, is_lasting) =
            (Instant::now(), self.clone(), matches!(purpose, Purpose::Lasting));
        let find = move || {
            let CollectionPlan { skills, synonyms } = plan();
            let mut missing =
                skills.into_iter().map(|wanted| (wanted.listing.key(), wanted)).collect();
            let members = segments.take_indexed(&mut missing, None, is_lasting);
            (members, missing, synonyms)
        };
        let (mut members, mut missing, synonyms) = self.compute(&share, find).await?;
        while !missing.is_empty() {
            let _turn = self.indexing.acquire(&share).await?;
            // Another collection may have wanted the same skills meanwhile.
            let mut next = missing.split_off(missing.len().saturating_sub(SKILLS_PER_TURN));
            members.extend(self.take_indexed(&mut next, Some(began), false));
            if !next.is_empty() {
                members.extend(self.clone().index_some(&share, &mut next, &purpose).await?);
            }
            missing.append(&mut next);
        }
        self.compute(&share, move || Collection::new(members, &synonyms)).await
    }

    async fn compute<T: Send + 'static>(
        &self,
        share: &Share,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        Ok(Arc::new(self.compute.acquire(share).await?).run(work).await?)
    }

    /// Takes those that are indexed already, since `since` if it is given, and not due to be
    /// indexed anew.
    fn take_indexed(
        &self,
        wanted: &mut Missing,
        since: Option<Instant>,
        is_lasting: bool,
    ) -> Vec<Member> {
        let known = lock(&self.places);
        let place = |(key, _): &(Digest, PlannedSkill)| {
            let found = known.get(key).filter(|found| Some(found.at) >= since)?;
            Some(SegmentPosition { segment: found.segment.upgrade()?, position: found.position })
        };
        let places: Vec<_> = wanted.iter().map(place).collect();
        drop(known);

        let mut uses = HashMap::<_, usize>::new();
        places
            .iter()
            .flatten()
            .for_each(|place| *uses.entry(Arc::as_ptr(&place.segment)).or_default() += 1);
        let is_small = |segment: &Segment| segment.skill_count() < SMALL_SEGMENT;
        let small: HashSet<_> = places
            .iter()
            .flatten()
            .filter(|place| is_small(&place.segment))
            .map(|place| Arc::as_ptr(&place.segment))
            .collect();
        let is_due = |segment: &Arc<Segment>| {
            (is_lasting && uses[&Arc::as_ptr(segment)] * 4 < segment.skill_count())
                || (is_small(segment) && small.len() > MOST_SMALL_SEGMENTS)
        };

        let mut members = Vec::new();
        for ((key, skill), place) in std::mem::take(wanted).into_iter().zip(places) {
            match place.filter(|place| !is_due(&place.segment)) {
                Some(place) => {
                    members.push(Member { place, pack: skill.pack, copies: skill.copies })
                }
                None => wanted.push((key, skill)),
            }
        }
        members
    }

    /// Takes one turn's worth from the end of `missing`, and indexes it.
    async fn index_some(
        self: Arc<Self>,
        share: &Share,
        missing: &mut Missing,
        purpose: &Purpose,
    ) -> Result<Vec<Member>> {
        let digests: Vec<_> =
            missing.iter().rev().map(|(_, skill)| skill.listing.revision).collect();
        let sources = self.read(share, &digests, purpose).await?;
        let mut skills: Vec<_> = missing
            .split_off(missing.len() - sources.len())
            .into_iter()
            .rev()
            .zip(sources)
            .collect();
        // A segment is filled on one thread, so two take half the time.
        let second = skills.split_off(if skills.len() >= 4 * SMALL_SEGMENT {
            skills.len() / 2
        } else {
            skills.len()
        });
        let build = move || {
            std::thread::scope(|scope| {
                let parts = [skills, second].into_iter().filter(|part| !part.is_empty());
                let threads: Vec<_> = parts.map(|part| scope.spawn(|| self.fill(part))).collect();
                threads
                    .into_iter()
                    .map(|thread| {
                        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                    })
                    .collect::<Vec<_>>()
            })
        };
        Ok(spawn_blocking(build).await?.into_iter().flatten().collect())
    }

    /// Makes one segment. It must have a thread of its own, which it leaves at a lower priority.
    fn fill(&self, skills: Vec<((Digest, PlannedSkill), SkillText)>) -> Vec<Member> {
        yield_to_requests();
        let (texts, rest): (Vec<_>, Vec<_>) = skills
            .into_iter()
            .map(|((key, skill), source)| {
                ((skill.listing, source), (key, skill.pack, skill.copies))
            })
            .unzip();
        let texts = texts.into_iter().map(|(listing, (revision, skill_md))| {
            let body = revision.body_of(&skill_md).unwrap_or_default();
            (listing, revision, body)
        });
        let segment = Arc::new(Segment::build(texts));
        let (mut places, at) = (lock(&self.places), Instant::now());
        let members = rest.into_iter().enumerate().map(|(position, (key, pack, copies))| {
            places.insert(key, KnownPosition { segment: Arc::downgrade(&segment), position, at });
            Member { place: SegmentPosition { segment: segment.clone(), position }, pack, copies }
        });
        members.collect()
    }

    /// As many of the first revisions as fit in a turn.
    async fn read(
        &self,
        share: &Share,
        digests: &[Digest],
        purpose: &Purpose,
    ) -> Result<Vec<SkillText>> {
        if let Purpose::Import(draft) = purpose {
            let (files, draft) = (
                one_turn(digests.iter().map(|digest| draft.revisions[digest].clone()))?,
                draft.clone(),
            );
            let read = move || {
                files
                    .into_iter()
                    .map(|(revision, file)| Ok((revision, draft.contents.get(&file)?)))
                    .collect::<std::io::Result<_>>()
            };
            return spawn_blocking(read).await?.map_err(Error::Scratch);
        }
        let mut conn = self.database.acquire(share).await?;
        let revisions = Content::fetch_revisions(&mut conn, digests).await?;
        let files = one_turn(digests.iter().map(|digest| revisions[digest].clone()))?;
        let blobs =
            Content::fetch_blobs(&mut conn, files.iter().map(|(_, file)| *file).collect()).await?;
        Ok(files.into_iter().map(|(revision, file)| (revision, blobs[&file].clone())).collect())
    }
}

fn one_turn(
    revisions: impl Iterator<Item = Arc<Revision>>,
) -> Result<Vec<(Arc<Revision>, Digest)>> {
    let (mut files, mut bytes) = (Vec::new(), 0);
    for revision in revisions {
        let file = revision.file(SKILL_MD).ok_or(Error::Corrupt("revision", revision.digest))?;
        bytes += file.size;
        files.push((revision.clone(), file.sha256));
        if bytes > BYTES_PER_TURN {
            break;
        }
    }
    Ok(files)
}
