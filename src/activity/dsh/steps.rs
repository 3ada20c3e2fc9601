//! Picks out of a log's rows the few that bear on skills.

use std::collections::HashMap;
use std::ops::Range;

use chrono::{DateTime, Utc};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::tools::{Outcome, Request};
use crate::base::text;

/// An object whose values are parsed only when asked for, so an odd one costs nothing and spoils nothing.
#[derive(Default)]
pub struct Fields<'a>(HashMap<String, &'a RawValue>);

#[derive(Debug)]
pub enum Step {
    TurnBegan(i64),
    /// A skill tool was called, directly or from code, and its result is still to come.
    Called(Begun),
    /// A result, for the call among these `seq`s.
    Answered {
        sources: Vec<Range<u64>>,
        call_id: String,
        outcome: Outcome,
    },
    /// A call from code ended. Its row repeats the request.
    Dispatched(Begun, Outcome),
    UserInvoked(Begun),
    /// All before this is the parent's.
    SeedEnded,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Begun {
    pub call_id: String,
    pub is_nested: bool,
    pub at: Option<DateTime<Utc>>,
    pub turn: Option<i64>,
    pub request: Request,
}

impl Step {
    pub fn read(
        row: &Fields,
        format: u32,
        may_be_skill_call: impl Fn(&Range<u64>) -> bool,
    ) -> Option<Self> {
        let data = || row.object("data");
        // Compaction writes a message again in place of older ones, and that is not a new event.
        let is_new = || row.get::<Value>("surfaceOp").is_none_or(|operation| operation == "append");
        let begun = |id_field, request| {
            let (data, at) = (data(), row.get("time").and_then(DateTime::from_timestamp_millis));
            let call_id = text::clean(&data.get::<String>(id_field).unwrap_or_default(), 128);
            Begun {
                call_id,
                is_nested: id_field == "subCallId",
                at,
                turn: data.get("turn"),
                request,
            }
        };
        Some(match row.get::<String>("type")?.as_str() {
            "turn/start" => Self::TurnBegan(data().get("turn")?),
            "tool/call" => Self::Called(begun("callId", Request::read(&data())?)),
            "tool/code-dispatch-start" | "tool/ptc-dispatch-start" => {
                Self::Called(begun("subCallId", Request::read(&data())?))
            }
            "tool/code-dispatch" | "tool/ptc-dispatch" => {
                let (request, data) = (Request::read(&data())?, data());
                Self::Dispatched(
                    begun("subCallId", request),
                    Outcome::read(data.get("isError") == Some(true), &data),
                )
            }
            "tool/result" if is_new() => {
                let sources = row.sources();
                sources.iter().any(may_be_skill_call).then_some(())?;
                let (data, message) = (data(), data().object("message"));
                let first = message.first("content");
                let (own, other) =
                    if format >= 4 { (&message, &first) } else { (&first, &message) };
                let has_error = data.0.get("error").is_some_and(|error| error.get() != "null");
                let is_error =
                    has_error || own.get("isError").or(other.get("isError")) == Some(true);
                let call_id = text::clean(
                    &message.object("source").get::<String>("callId").unwrap_or_default(),
                    128,
                );
                Self::Answered {
                    sources,
                    call_id,
                    outcome: Outcome::read(
                        is_error,
                        if first.0.contains_key("content") { &first } else { &message },
                    ),
                }
            }
            "user/message" if is_new() => {
                let source = data().object("source");
                source.get::<String>("kind").filter(|kind| kind == "skill-invocation")?;
                Self::UserInvoked(begun("id", Request::load(source.get("name"))))
            }
            "session/end-seed" if data().get("inherited") == Some(true) => Self::SeedEnded,
            _ => return None,
        })
    }
}

impl<'a> Fields<'a> {
    pub fn parse(json: &'a str) -> Option<Self> {
        serde_json::from_str(json.trim_start_matches('\u{feff}')).ok().map(Self)
    }

    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        serde_json::from_str(self.0.get(key)?.get()).ok()
    }

    /// Empty if the value is absent, or is no object.
    pub fn object(&self, key: &str) -> Self {
        self.0.get(key).and_then(|value| Self::parse(value.get())).unwrap_or_default()
    }

    /// The objects in an array.
    pub fn objects(&self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        let items = self
            .0
            .get(key)
            .and_then(|value| serde_json::from_str::<Vec<&RawValue>>(value.get()).ok());
        items.into_iter().flatten().filter_map(|item| Self::parse(item.get()))
    }

    /// The events that a row stands for: one, or one for each chunk that it packs.
    pub fn seqs(&self) -> Option<Range<u64>> {
        if let Some(seq) = self.get::<u32>("seq").map(u64::from) {
            return Some(seq..seq + 1);
        }
        let (start, data) = (u64::from(self.get::<u32>("seq0")?), self.object("data"));
        let chunks =
            data.get::<Vec<serde::de::IgnoredAny>>("texts").or_else(|| data.get("args"))?;
        Some(start..start + chunks.len() as u64)
    }

    fn first(&self, key: &str) -> Self {
        self.objects(key).next().unwrap_or_default()
    }

    fn sources(&self) -> Vec<Range<u64>> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Source {
            One(u32),
            Run(u32, u32),
        }
        let range = |source| {
            let (Source::One(first @ last) | Source::Run(first, last)) = source;
            (first <= last).then(|| u64::from(first)..u64::from(last) + 1)
        };
        self.get::<Vec<Source>>("sourceEventSeqs")
            .into_iter()
            .flatten()
            .take(64)
            .filter_map(range)
            .collect()
    }
}
