//! Finds the skill events in an OpenTelemetry (OTLP) export request, and keeps nothing else of it.

mod attributes;
mod envelope;
mod rules;
#[cfg(test)]
mod tests;

use std::io::Read;

use bytes::Bytes;
use flate2::read::MultiGzDecoder;
use opentelemetry_proto::tonic::common::v1::InstrumentationScope;
use opentelemetry_proto::tonic::resource::v1::Resource;
pub use rules::SkillEvent;

use crate::base::ByteSize;

/// The most that a request may unpack to.
pub const LARGEST_REQUEST: ByteSize = ByteSize(32 << 20);
/// A decoded message takes up to a hundred times its size, so a larger one is not decoded.
const LARGEST_RECORD: usize = 2 << 20;
/// The most resources, scopes and records in a request, together.
const MOST_PARTS: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Logs,
    Traces,
    Metrics,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Json,
    Protobuf,
}

/// What a request's path and headers say of its body.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub signal: Signal,
    pub encoding: Encoding,
    pub is_gzip: bool,
}

/// All that is kept of a request.
#[derive(Debug, Default)]
pub struct Telemetry {
    /// It is from a harness that tells of every skill that it loads.
    pub is_from_known_harness: bool,
    pub events: Vec<SkillEvent>,
    /// Records that may be skill events, and are too large to read.
    pub unread: usize,
}

/// No message quotes the request, which may hold prompts.
#[derive(Debug, thiserror::Error)]
pub enum TelemetryError {
    #[error("The body cannot be read: {0}. Check `Content-Encoding`, and send it again.")]
    Unreadable(#[from] std::io::Error),
    #[error("The body is not an OTLP export request: {0}. Check `Content-Type` and the route.")]
    Malformed(String),
    #[error("The body unpacks to over {LARGEST_REQUEST}. Send smaller batches.")]
    TooLarge,
    #[error("The body has over {MOST_PARTS} records. Send smaller batches.")]
    TooManyRecords,
}

type Result<T> = std::result::Result<T, TelemetryError>;

impl Telemetry {
    pub fn read(body: impl Read, format: Format) -> Result<Self> {
        let Format { signal, encoding, is_gzip } = format;
        let request = if is_gzip { whole(MultiGzDecoder::new(body)) } else { whole(body) }?;
        let (mut telemetry, mut room) = (Self::default(), MOST_PARTS);
        for group in encoding.resources(request, signal, &mut room)? {
            let (resource, groups) = encoding.open(&group, &mut room)?;
            let resource: Resource = encoding.decode_if_small(resource)?.unwrap_or_default();
            telemetry.is_from_known_harness |= rules::is_known_service(&resource);
            for group in groups {
                let (scope, records) = encoding.open(&group, &mut room)?;
                let scope: Option<InstrumentationScope> = encoding.decode_if_small(scope)?;
                telemetry.is_from_known_harness |=
                    scope.as_ref().is_some_and(rules::is_known_scope);
                for record in records {
                    encoding.check_record(&record)?;
                    telemetry.add(record, signal, encoding)?;
                }
            }
        }
        Ok(telemetry)
    }

    /// Whether some load may be missing from `events`, or be there without its name.
    pub fn is_incomplete(&self) -> bool {
        self.unread > 0 || self.events.iter().any(SkillEvent::has_hidden_name)
    }

    fn add(&mut self, record: Bytes, signal: Signal, encoding: Encoding) -> Result<()> {
        if !rules::may_be_skill_event(signal, &record) {
            return Ok(());
        }
        let event = match signal {
            Signal::Logs => encoding.decode_if_small(record)?.map(|log| rules::of_log(&log)),
            Signal::Traces => encoding.decode_if_small(record)?.map(|span| rules::of_span(&span)),
            Signal::Metrics => return Ok(()),
        };
        self.unread += usize::from(event.is_none());
        self.events.extend(event.flatten());
        Ok(())
    }
}

fn whole(body: impl Read) -> Result<Bytes> {
    let mut bytes = Vec::new();
    body.take(LARGEST_REQUEST.0 + 1).read_to_end(&mut bytes)?;
    (bytes.len() as u64 <= LARGEST_REQUEST.0).then(|| bytes.into()).ok_or(TelemetryError::TooLarge)
}
