//! Picks out of a log's rows the few that bear on skills.

use std::ops::Range;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::fields::Fields;
use super::tools::{Outcome, Request};
use crate::base::text;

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
                let has_error = data.has_non_null("error");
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
                        if first.has("content") { &first } else { &message },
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
