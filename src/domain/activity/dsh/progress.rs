//! How far a delegation's log has been read. Any cutting of a log into parts comes to the same
//! calls.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::Part;
use super::steps::{Begun, Step};
use super::tools::Outcome;
use crate::domain::activity::{Call, Channel};
use crate::domain::delegation::Invoker;

/// The most calls that wait for their results from one request to the next.
const MOST_WAITING: usize = 1000;

/// Stored between requests.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    format: u32,
    pub next_seq: u64,
    turn: Option<i64>,
    /// Still inside the events that a fork inherited, in the formats that end them with a marker.
    is_in_seed: bool,
    /// Where the fork's own events begin, in the formats that count them.
    #[serde(default)]
    seed_length: u64,
    /// Skill calls that have no result yet, by `seq`.
    waiting: BTreeMap<u64, Begun>,
    /// Set once some of those were dropped, for being too many.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    has_forgotten: bool,
}

/// What one part of a log adds to the record.
#[derive(Debug, Default)]
pub struct Advance {
    /// What was recorded from the log before no longer stands.
    pub replaces: bool,
    pub calls: Vec<Call>,
    pub duplicates: usize,
    pub next_seq: u64,
}

/// The part does not reach back to this `seq`, which is the first that is missing.
#[derive(Debug)]
pub struct Gap(pub u64);

impl Progress {
    pub fn is_complete(&self) -> bool {
        let has_all_results = self.waiting.is_empty() && !self.has_forgotten;
        has_all_results && !self.is_in_seed && self.next_seq >= self.seed_length
    }

    /// `progress` is `None` before the first part. After a gap it is as it was.
    pub fn advance(
        progress: &mut Option<Self>,
        part: Part,
        actor: &str,
        now: DateTime<Utc>,
    ) -> Result<Advance, Gap> {
        let header = &part.header;
        let fresh = Self {
            format: header.format,
            is_in_seed: header.is_seeded && header.seed_length.is_none(),
            seed_length: header.seed_length.unwrap_or(0),
            ..Self::default()
        };
        // Migrating a log renumbers it, so only the highest format counts.
        let (mut state, replaces) = match progress.clone() {
            Some(state) if state.format > header.format => {
                let duplicates = part.steps.iter().filter(|(_, step)| begins_call(step)).count();
                return Ok(Advance { duplicates, next_seq: state.next_seq, ..Advance::default() });
            }
            Some(state) if state.format == header.format => (state, false),
            Some(_) if part.runs.is_empty() => return Ok(Advance::default()),
            earlier => (fresh, earlier.is_some()),
        };
        let known = state.next_seq;
        let end = part
            .runs
            .iter()
            .try_fold(known, |next, run| (run.start <= next).then(|| next.max(run.end)))
            .ok_or(Gap(known))?;

        let mut advance = Advance { replaces, next_seq: end, ..Advance::default() };
        let marked = part
            .steps
            .iter()
            .filter(|(_, step)| matches!(step, Step::SeedEnded))
            .map(|(seq, _)| *seq)
            .max();
        let own_from = header.seed_length.max(marked).unwrap_or(0);
        for (seq, step) in part.steps.into_iter().filter(|(seq, _)| *seq >= own_from) {
            if seq < state.next_seq {
                advance.duplicates += usize::from(begins_call(&step));
                continue;
            }
            state.next_seq = seq + 1;
            if matches!(step, Step::SeedEnded) {
                // An ancestor's marker may have come first, in an earlier part.
                (state.is_in_seed, state.turn, advance.replaces) = (false, None, true);
                state.waiting.clear();
                state.has_forgotten = false;
            } else if let Some((seq, begun, outcome, invoker)) = state.take(seq, step) {
                let at = begun.at.filter(|at| at.timestamp() >= 0).map_or(now, |at| at.min(now));
                let (id, kind, touches) =
                    (format!("log-{seq}"), begun.request.kind, begun.request.touches(&outcome));
                advance.calls.push(Call {
                    id,
                    at,
                    channel: Channel::Log,
                    actor: actor.to_owned(),
                    kind,
                    invoker: Some(invoker),
                    turn: begun.turn,
                    touches,
                });
            }
        }
        while state.waiting.len() > MOST_WAITING {
            state.waiting.pop_first();
            state.has_forgotten = true;
        }
        *progress = Some(Self { next_seq: end, ..state });
        Ok(advance)
    }

    /// Returns the call that a step ends, if it ends one, under the `seq` at which it began.
    fn take(&mut self, seq: u64, step: Step) -> Option<(u64, Begun, Outcome, Invoker)> {
        let in_turn = |begun: Begun| Begun { turn: begun.turn.or(self.turn), ..begun };
        match step {
            _ if self.is_in_seed => {}
            Step::TurnBegan(turn) => self.turn = Some(turn),
            Step::Called(begun) => drop(self.waiting.insert(seq, in_turn(begun))),
            Step::UserInvoked(begun) => {
                return Some((seq, in_turn(begun), Outcome::default(), Invoker::User));
            }
            Step::Dispatched(begun, outcome) => {
                let start = self
                    .waiting
                    .iter()
                    .rfind(|(_, start)| start.is_nested && start.call_id == begun.call_id)
                    .map(|(seq, _)| *seq);
                let begun = in_turn(begun);
                start.and_then(|start| self.waiting.remove(&start));
                return Some((start.unwrap_or(seq), begun, outcome, Invoker::Model));
            }
            Step::Answered { sources, call_id, outcome } => {
                // Call ids repeat, so they only choose among the calls that the result points at.
                let calls = sources
                    .into_iter()
                    .flat_map(|sources| self.waiting.range(sources))
                    .filter(|(_, begun)| !begun.is_nested);
                let start = *calls.min_by_key(|(_, begun)| begun.call_id != call_id)?.0;
                return Some((start, self.waiting.remove(&start)?, outcome, Invoker::Model));
            }
            Step::SeedEnded => {}
        }
        None
    }
}

fn begins_call(step: &Step) -> bool {
    matches!(
        step,
        Step::Called(Begun { is_nested: false, .. }) | Step::Dispatched(..) | Step::UserInvoked(_)
    )
}
