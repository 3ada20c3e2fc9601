//! Takes a request apart, so that its records can be decoded one at a time, or not at all.
//!
//! Logs, traces and metrics are wrapped alike: a request has a group for each resource, which has a
//! group for each scope, which has the records. A group's first field is its resource or its scope.

use bytes::Bytes;
use prost::Message;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::{Encoding, LARGEST_RECORD, Result, Signal, TelemetryError};
use crate::base::text;

#[derive(Message)]
struct ProtobufRequest {
    #[prost(bytes = "bytes", repeated, tag = "1")]
    groups: Vec<Bytes>,
}

#[derive(Message)]
struct ProtobufRequestCount {
    #[prost(message, repeated, tag = "1")]
    groups: Vec<()>,
}

#[derive(Message)]
struct ProtobufGroup {
    #[prost(bytes = "bytes", repeated, tag = "1")]
    first: Vec<Bytes>,
    #[prost(bytes = "bytes", repeated, tag = "2")]
    second: Vec<Bytes>,
}

/// Checks that a group's parts are messages, and counts them, in no memory.
#[derive(Message)]
struct ProtobufCount {
    #[prost(message, repeated, tag = "1")]
    first: Vec<()>,
    #[prost(message, repeated, tag = "2")]
    second: Vec<()>,
}

#[derive(Deserialize)]
struct JsonGroup<T> {
    #[serde(alias = "resource", rename = "scope")]
    head: Option<T>,
    #[serde(rename = "resourceLogs", alias = "scopeLogs", alias = "logRecords")]
    #[serde(alias = "resourceSpans", alias = "scopeSpans", alias = "spans")]
    #[serde(alias = "resourceMetrics", alias = "scopeMetrics", alias = "metrics")]
    members: Option<Vec<T>>,
}

/// Which signal a request is of.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct JsonRequest {
    resource_logs: Option<IgnoredAny>,
    resource_spans: Option<IgnoredAny>,
    resource_metrics: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct JsonRecord {
    #[serde(rename = "attributes")]
    _attributes: Option<Vec<IgnoredAny>>,
}

impl Encoding {
    /// A request's groups. Their number is taken from `room`.
    pub(super) fn resources(
        self,
        request: Bytes,
        signal: Signal,
        room: &mut usize,
    ) -> Result<Vec<Bytes>> {
        if self == Self::Protobuf {
            take(room, ProtobufRequestCount::decode(request.clone())?.groups.len())?;
            return Ok(ProtobufRequest::decode(request)?.groups);
        }
        let json = String::from_utf8(request.into())
            .map_err(|_| TelemetryError::Malformed("it is not UTF-8".to_owned()))?;
        let json = Bytes::from(text::mend_surrogates(json));
        let JsonRequest { resource_logs, resource_spans, resource_metrics } = json_object(&json)?;
        let lists = [
            (Signal::Logs, resource_logs),
            (Signal::Traces, resource_spans),
            (Signal::Metrics, resource_metrics),
        ];
        if lists.iter().any(|(other, list)| list.is_some() && *other != signal) {
            return Err(TelemetryError::Malformed("it is of another signal".to_owned()));
        }
        Ok(self.open(&json, room)?.1)
    }

    /// A group's resource or scope, which is empty if it has none, and its members.
    pub(super) fn open(self, group: &Bytes, room: &mut usize) -> Result<(Bytes, Vec<Bytes>)> {
        if self == Self::Protobuf {
            let counted = ProtobufCount::decode(group.clone())?;
            take(room, counted.first.len() + counted.second.len())?;
            let ProtobufGroup { mut first, second } = ProtobufGroup::decode(group.clone())?;
            return Ok((first.pop().unwrap_or_default(), second));
        }
        let counted: JsonGroup<IgnoredAny> = json_object(group)?;
        take(room, counted.members.map_or(0, |members| members.len()))?;
        let JsonGroup { head, members } = json_object(group)?;
        let slice = |part: &RawValue| group.slice_ref(part.get().as_bytes());
        Ok((
            head.map(slice).unwrap_or_default(),
            members.into_iter().flatten().map(slice).collect(),
        ))
    }

    /// Checks a record's outline. In protobuf, `open` has done so.
    pub(super) fn check_record(self, record: &[u8]) -> Result<()> {
        match self {
            Self::Protobuf => Ok(()),
            Self::Json => json_object::<JsonRecord>(record).map(drop),
        }
    }

    pub(super) fn decode_if_small<T>(self, message: Bytes) -> Result<Option<T>>
    where
        T: Message + DeserializeOwned + Default,
    {
        if message.is_empty() || message.len() > LARGEST_RECORD {
            return Ok(None);
        }
        match self {
            Self::Protobuf => Ok(Some(T::decode(message)?)),
            Self::Json => Ok(Some(serde_json::from_value(plain_fields(json_object(&message)?))?)),
        }
    }
}

fn take(room: &mut usize, count: usize) -> Result<()> {
    *room = room.checked_sub(count).ok_or(TelemetryError::TooManyRecords)?;
    Ok(())
}

/// serde would fill a struct from an array too.
fn json_object<'a, T: Deserialize<'a>>(json: &'a [u8]) -> Result<T> {
    if !json.trim_ascii_start().starts_with(b"{") {
        return Err(TelemetryError::Malformed("a JSON object is missing".to_owned()));
    }
    Ok(serde_json::from_slice(json)?)
}

/// Keeps only what a rule reads. `opentelemetry-proto` refuses some JSON that is sound, such as a
/// null, a count in quotes, an empty `arrayValue` or a `doubleValue` of `"NaN"`.
fn plain_fields(mut message: Map<String, Value>) -> Value {
    let is_plain = |value: &Value| {
        ["stringValue", "intValue", "boolValue"].iter().any(|kind| value.get(kind).is_some())
    };
    message.retain(|name, value| match name.as_str() {
        "body" => is_plain(value),
        "attributes"
        | "name"
        | "eventName"
        | "status"
        | "traceId"
        | "spanId"
        | "timeUnixNano"
        | "observedTimeUnixNano"
        | "startTimeUnixNano" => !value.is_null(),
        _ => false,
    });
    if let Some(Value::Object(status)) = message.get_mut("status") {
        status.retain(|name, value| name == "code" && !value.is_null());
    }
    if let Some(Value::Array(attributes)) = message.get_mut("attributes") {
        attributes.retain(|attribute| is_plain(&attribute["value"]));
    }
    message.into()
}

impl From<prost::DecodeError> for TelemetryError {
    fn from(error: prost::DecodeError) -> Self {
        Self::Malformed(error.to_string())
    }
}

impl From<serde_json::Error> for TelemetryError {
    fn from(error: serde_json::Error) -> Self {
        // serde's own words for a wrong value quote it.
        Self::Malformed(match error.is_data() {
            true => "a field has a value of the wrong type".to_owned(),
            false => format!("it is not JSON ({error})"),
        })
    }
}
