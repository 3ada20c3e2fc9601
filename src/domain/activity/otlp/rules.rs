//! What each harness sends when it uses a skill. docs/telemetry.md leads to the same in words.

use std::borrow::Cow;

use chrono::{DateTime, Utc};
use opentelemetry_proto::tonic::common::v1::InstrumentationScope;
use opentelemetry_proto::tonic::logs::v1::LogRecord;
use opentelemetry_proto::tonic::resource::v1::Resource;
use opentelemetry_proto::tonic::trace::v1::Span;
use serde::Deserialize;

use super::Signal;
use super::attributes::{Attributes, as_text};
use crate::base::{Digest, Name, text};
use crate::domain::activity::{EventKind, Touch};
use crate::domain::delegation::Invoker;
use crate::domain::pack::OWN_PREFIX;
use crate::domain::skill::SKILL_MD;

const CLAUDE_EVENT: &str = "skill_activated";
const CODEX_EVENT: &str = "codex.skill_invocation";
const GEMINI_EVENT: &str = "gemini_cli.tool_call";
const GEMINI_TOOL: &str = "activate_skill";
const GEN_AI_SKILL: &str = "gen_ai.skill.name";

/// What Claude Code sends in place of a name that it keeps back.
const HIDDEN_NAME: &str = "custom_skill";
const MOST_WORDS: usize = 5;

/// How known harnesses begin their `service.name`, and the names of their instrumentation scopes.
/// Users can change only the first.
const SERVICES: [&str; 3] = ["claude-code", "codex", "gemini-cli"];
const SCOPES: [&str; 4] =
    ["com.anthropic.claude_code", "codex_otel", "gemini-cli", "gcp.vertex.agent"];

/// One use of a skill.
#[derive(Debug)]
pub struct SkillEvent {
    /// The same however often, and in whichever encoding, the event is sent.
    pub id: Digest,
    pub at: Option<DateTime<Utc>>,
    pub kind: EventKind,
    pub invoker: Invoker,
    pub touch: Touch,
}

/// What a rule finds in a record.
struct Found<'a> {
    name: Option<Cow<'a, str>>,
    path: Option<Cow<'a, str>>,
    is_by_user: bool,
    has_failed: bool,
    /// What tells it from the other events of its name, if the harness gives that.
    key: Option<String>,
}

pub fn is_known_service(resource: &Resource) -> bool {
    let name = Attributes(&resource.attributes).get("service.name").unwrap_or_default();
    SERVICES.iter().any(|start| name.starts_with(start))
}

pub fn is_known_scope(scope: &InstrumentationScope) -> bool {
    SCOPES.iter().any(|start| scope.name.starts_with(start))
}

/// Judges a record that has not been decoded. Both encodings hold these words as they are.
pub fn may_be_skill_event(signal: Signal, record: &[u8]) -> bool {
    let words: &[&str] = match signal {
        Signal::Logs => &[CLAUDE_EVENT, CODEX_EVENT, GEMINI_TOOL],
        Signal::Traces => &[GEN_AI_SKILL],
        Signal::Metrics => &[],
    };
    words.iter().any(|word| memchr::memmem::find(record, word.as_bytes()).is_some())
}

pub fn of_log(log: &LogRecord) -> Option<SkillEvent> {
    let attributes = Attributes(&log.attributes);
    let own_name = || Some(Cow::from(&log.event_name)).filter(|name| !name.is_empty());
    let event =
        attributes.get("event.name").or_else(own_name).or_else(|| as_text(log.body.as_ref()))?;
    let found = match event.trim_start_matches("claude_code.") {
        CLAUDE_EVENT => claude_code(attributes),
        CODEX_EVENT => codex(attributes),
        GEMINI_EVENT if attributes.is("function_name", GEMINI_TOOL) => gemini(attributes),
        _ => return None,
    };
    let times = [log.time_unix_nano, log.observed_time_unix_nano];
    Some(found.into_event(times.into_iter().find(|time| *time > 0).unwrap_or_default()))
}

/// OpenTelemetry's convention for generative AI, which Google ADK follows.
pub fn of_span(span: &Span) -> Option<SkillEvent> {
    let attributes = Attributes(&span.attributes);
    let is_error =
        span.status.as_ref().is_some_and(|it| it.code().as_str_name() == "STATUS_CODE_ERROR");
    let ids = || text::json(&(&span.trace_id, &span.span_id));
    let found = Found {
        name: Some(attributes.get(GEN_AI_SKILL)?),
        path: attributes.get("gen_ai.skill.resource.name"),
        is_by_user: false,
        has_failed: is_error || attributes.get("error.type").is_some(),
        key: (!span.span_id.is_empty()).then(ids),
    };
    Some(found.into_event(span.start_time_unix_nano))
}

fn claude_code(attributes: Attributes) -> Found {
    Found {
        name: attributes.get("skill.name"),
        path: None,
        is_by_user: attributes.is("invocation_trigger", "user-slash"),
        has_failed: false,
        // A resumed session counts from the start again.
        key: key(attributes, &["event.sequence", "session.id", "prompt.id", "event.timestamp"]),
    }
}

fn codex(attributes: Attributes) -> Found {
    let parts = ["turn.id", "conversation.id", "skill.invocation_type", "event.timestamp"];
    Found {
        name: attributes.get("skill.name"),
        path: None,
        is_by_user: attributes.is("skill.invocation_type", "explicit"),
        has_failed: false,
        key: key(attributes, &parts),
    }
}

fn gemini(attributes: Attributes) -> Found {
    #[derive(Deserialize)]
    struct Arguments {
        name: String,
    }
    let arguments = attributes.get("function_args").unwrap_or_default();
    Found {
        name: serde_json::from_str(&arguments).ok().map(|Arguments { name }| name.into()),
        path: None,
        is_by_user: false,
        has_failed: attributes.is("success", "false"),
        key: key(attributes, &["event.timestamp", "session.id", "prompt_id"]),
    }
}

/// The values of some attributes, if the first of them is there.
fn key(attributes: Attributes, names: &[&str]) -> Option<String> {
    let values: Vec<_> = names.iter().map(|name| attributes.get(name)).collect();
    values.first()?.is_some().then(|| text::json(&values))
}

impl Found<'_> {
    /// `time` is in nanoseconds since 1970, or 0.
    fn into_event(self, time: u64) -> SkillEvent {
        let Self { name, path, is_by_user, has_failed, key } = self;
        let key = key.unwrap_or_else(|| time.to_string());
        let id = Digest::of(text::json(&(key, &name, &path)));

        let name = name.as_deref().map(text::trim).unwrap_or_default();
        let own = name.strip_prefix(OWN_PREFIX).and_then(|rest| rest.strip_prefix(':'));
        let name = own.unwrap_or(name);
        // What a failed call asked for is the model's own text. A host's skill may have a looser
        // name than ours can, but no address or sentence.
        let is_loose_name = name.chars().all(|c| c.is_alphanumeric() || "-_.:/ ".contains(c))
            && name.split(' ').count() <= MOST_WORDS;
        let is_kept = if has_failed { name.parse::<Name>().is_ok() } else { is_loose_name };
        let is_kept = is_kept && name != HIDDEN_NAME;
        let is_read = path.as_deref().is_some_and(|path| path != SKILL_MD);
        SkillEvent {
            id,
            at: i64::try_from(time).ok().filter(|at| *at > 0).map(DateTime::from_timestamp_nanos),
            kind: if is_read { EventKind::Read } else { EventKind::Load },
            invoker: if is_by_user { Invoker::User } else { Invoker::Model },
            touch: Touch::new(
                if is_kept { name } else { "" },
                path.as_deref().filter(|_| !has_failed),
                has_failed.then_some(Touch::REPORTED_FAILURE),
            ),
        }
    }
}

impl SkillEvent {
    pub(super) fn has_hidden_name(&self) -> bool {
        self.touch.skill().is_none() && self.touch.refusal().is_none()
    }
}
