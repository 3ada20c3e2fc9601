//! Writes a delegation's record, within its limits.

use std::collections::BTreeSet;
use std::sync::Arc;

use uuid::Uuid;

use crate::base::Digest;
use crate::cache::Content;
use crate::capacity::{Capacity, MOST_SHARED_ROWS, Permit, Quota, Share};
use crate::domain::activity::{Call, Channel, EventKind, MOST_EVENTS, Room, Touch};
use crate::domain::delegation::{Invoker, Snapshot};
use crate::domain::event::EventData;
use crate::service::access::{DelegationContext, can};
use crate::service::common::now;
use crate::service::error::Result;
use crate::service::feed;
use crate::store::activity::ActivityRecord;
use crate::store::batch::Queue;
use crate::store::feed::Subject;
use crate::store::{self, Connection, Database, PooledConnection};

/// Few enough that making a statement's arrays holds up no other request.
const ROWS_PER_STATEMENT: usize = 4096;
/// The most names in the event that tells of a leak.
const LEAKS_TOLD: usize = 20;

#[derive(Clone)]
pub struct Recorder {
    database: Database,
    content: Arc<Content>,
    pub(super) queue: Queue<ActivityRecord>,
    queued: Quota,
    writers: Quota,
}

/// A transaction that alone may add to one delegation's record, but for the shared statement. It
/// holds up neither that delegation's loads nor its cancellation.
pub struct OpenRecord<'a> {
    content: &'a Content,
    context: &'a DelegationContext,
    snapshot: Arc<Snapshot>,
    conn: PooledConnection,
    /// The room that is left, once it has been reserved.
    events: i64,
    /// The record's rows, if they had to be counted.
    counted: Option<store::activity::RecordSize>,
    has_grown: bool,
    /// Some of the skills that were loaded and not granted.
    leaks: BTreeSet<String>,
    _turn: Permit,
}

impl Recorder {
    pub(super) fn new(database: Database, content: Arc<Content>, capacity: &Capacity) -> Self {
        let (queued, writers) = (capacity.queued_activity.clone(), capacity.records.clone());
        Self { queue: Queue::start(&database), database, content, queued, writers }
    }

    /// Records what was served or refused. It returns once that is committed, which is before the
    /// content may leave.
    pub async fn record(
        &self,
        context: &DelegationContext,
        kind: EventKind,
        invoker: Option<Invoker>,
        touches: Vec<Touch>,
    ) -> Result<()> {
        if !context.takes_content {
            return Ok(());
        }
        let rows = touches.len();
        // Whoever may not load for a worker is only looking.
        let is_use = context.principal.may::<can::Load>();
        // A name that is refused may be made up, and so may count against that limit.
        let may_share = rows as u64 <= MOST_SHARED_ROWS
            && is_use
            && context.status.is_live()
            && touches.iter().all(|touch| touch.refusal().is_none());
        let call = Call {
            id: Uuid::now_v7().to_string(),
            at: now(),
            channel: if is_use { Channel::Served } else { Channel::Look },
            actor: context.principal.actor().to_owned(),
            kind,
            invoker,
            turn: None,
            touches,
        };
        let record = Arc::new(ActivityRecord { delegation: context.id, call });
        if may_share && self.content.take_room(context.id, rows) {
            match self.queue.write(record.clone(), rows as u64, &self.queued, &context.share).await
            {
                Err(error) if error.is_blocked() => {}
                outcome => return Ok(outcome?),
            }
        }
        Box::pin(self.record_alone(context, Arc::unwrap_or_clone(record).call)).await
    }

    /// Waits for the delegation's other writers: here without a connection, and then for those on
    /// other replicas.
    pub async fn open<'a>(
        &'a self,
        context: &'a DelegationContext,
        share: &Share,
    ) -> Result<OpenRecord<'a>> {
        let header = self.content.header(share, context.id).await?;
        let snapshot = self.content.snapshot(share, header.snapshot).await?;
        let turn = self.writers.acquire(&share.keyed_by(context.id.as_u128())).await?;
        let try_lock = async |mut conn: PooledConnection| {
            Ok(store::activity::try_to_lock(&mut conn, context.id).await?.then_some((conn, ())))
        };
        let (conn, ()) = self.database.begin_when(share, try_lock).await?;
        Ok(OpenRecord {
            content: &self.content,
            context,
            snapshot,
            conn,
            events: 0,
            counted: None,
            has_grown: false,
            leaks: BTreeSet::new(),
            _turn: turn,
        })
    }

    async fn record_alone(&self, context: &DelegationContext, call: Call) -> Result<()> {
        let is_heavy = call.touches.len() as u64 > MOST_SHARED_ROWS;
        let share = if is_heavy { context.general_share() } else { context.share };
        let mut record = self.open(context, &share).await?;
        record.reserve(call.touches.len()).await?;
        record.append(vec![call]).await?;
        record.commit().await
    }
}

impl OpenRecord<'_> {
    pub fn conn(&mut self) -> &mut Connection {
        &mut self.conn
    }

    /// Finds the room for up to so many events. Call it once, before `append`.
    pub async fn reserve(&mut self, events: usize) -> Result<()> {
        if self.content.take_room(self.context.id, events) {
            self.events = events as i64;
        } else {
            let size = store::activity::size(&mut self.conn, self.context.id).await?;
            self.events = (MOST_EVENTS - size.events).clamp(0, events as i64);
            self.counted = Some(size);
        }
        Ok(())
    }

    /// Reserves and appends, for those of the calls whose ids are new. Returns how many they are.
    pub async fn append_new(&mut self, calls: Vec<(Digest, Call)>) -> Result<usize> {
        self.reserve(calls.iter().map(|(_, call)| call.touches.len()).sum()).await?;
        let (delegation, ids) = (self.context.id, Vec::from_iter(calls.iter().map(|(id, _)| *id)));
        let has_room = self.counted.as_ref().is_none_or(|size| size.reported_ids < MOST_EVENTS);
        let mut new = match has_room {
            true => store::reports::claim_ids(&mut self.conn, delegation, &ids).await?,
            false => store::reports::unknown_ids(&mut self.conn, delegation, &ids).await?,
        };
        let calls = calls.into_iter().filter(|(id, _)| new.remove(id));
        let calls: Vec<_> = calls.map(|(_, call)| call).collect();
        let accepted = calls.len();
        self.append(calls).await.map(|()| accepted)
    }

    /// What there is no room for is only counted.
    pub async fn append(&mut self, calls: Vec<Call>) -> Result<()> {
        let (delegation, snapshot) = (self.context.id, &*self.snapshot);
        let is_leak = |call: &Call| call.touches.iter().any(|touch| touch.is_outside(snapshot));
        let names = match calls.iter().any(is_leak) {
            true => store::activity::names(&mut self.conn, delegation).await?,
            false => Vec::new(),
        };
        let leaks = calls.iter().flat_map(|call| call.leaks(snapshot));
        self.leaks.extend(leaks.take(LEAKS_TOLD - self.leaks.len()).map(str::to_owned));
        let mut room = Room::new(snapshot, self.events, names);
        let mut calls = calls.into_iter().peekable();
        while calls.peek().is_some() {
            let (mut records, mut rows) = (Vec::new(), 0);
            while let Some(mut call) = calls.next_if(|_| rows < ROWS_PER_STATEMENT) {
                if call.channel == Channel::Look {
                    call.touches.iter_mut().for_each(|touch| room.admit_look(touch));
                    store::activity::insert_look(&mut self.conn, delegation, &call).await?;
                } else {
                    call.touches.iter_mut().for_each(|touch| room.admit(touch));
                }
                rows += call.touches.len();
                records.push(ActivityRecord { delegation, call });
            }
            store::activity::insert(&mut self.conn, &records.iter().collect::<Vec<_>>()).await?;
            self.has_grown = true;
        }
        Ok(())
    }

    /// Takes the delegation's row, which puts this after or before a status and the expiry of its
    /// timeline. Do so only when little is left to do, since a cancellation waits from here on.
    pub async fn lock_delegation(&mut self) -> Result<()> {
        let status = store::statuses::lock(&mut self.conn, self.context.id).await?;
        status.map(drop).ok_or_else(|| self.context.gone())
    }

    pub async fn commit(mut self) -> Result<()> {
        let delegation = self.context.id;
        self.lock_delegation().await?;
        if self.has_grown {
            store::activity::expire_again(&mut self.conn, delegation).await?;
        }
        self.announce_leaks().await?;
        self.conn.commit().await?;
        if let Some(size) = self.counted {
            let rows = size.events.max(size.reported_ids) + self.events;
            self.content.note_record_size(delegation, rows);
        }
        Ok(())
    }

    async fn announce_leaks(&mut self) -> store::Result<()> {
        let (delegation, actor) = (self.context.id, self.context.principal.actor());
        if self.leaks.is_empty() || !store::feed::claim_leak(&mut self.conn, delegation).await? {
            return Ok(());
        }
        let event = |Subject { run, agent, .. }| {
            let skills = self.leaks.iter().cloned().collect();
            EventData::DelegationLeaked { delegation, run, agent, skills }
        };
        feed::publish_about(&mut self.conn, &[delegation], actor, event).await
    }
}

/// What a call did with one name, given how it ended.
pub fn touch<T>(name: &str, path: Option<&str>, outcome: &Result<T>) -> Touch {
    Touch::new(name, path, outcome.as_ref().err().map(|error| error.code.as_str()))
}
