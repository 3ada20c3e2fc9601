//! Reads a log, or its header and a later part, as it streams in: plain or in zstd frames, whole or
//! torn.

use std::collections::HashSet;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::ops::Range;

use super::fields::Fields;
use super::steps::Step;
use crate::base::{ByteSize, Limits, text};

pub const ZSTD_MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];
const NEWEST_FORMAT: u32 = 4;
const LONGEST_LINE: ByteSize = ByteSize(64 << 20);
/// The largest zstd window, as a power of two: 16 MiB. No ordinary compression level needs more.
const LARGEST_WINDOW_LOG: u32 = 24;
/// The most steps in one part. With the limit on a line, this bounds a request's memory.
const MOST_STEPS: usize = 200_000;

#[derive(Debug, thiserror::Error)]
pub enum LogError {
    #[error(
        "This is not a DeepSeek Harness log: {0}. Send the session's file as it lies on disk, or \
         its first line and a later part."
    )]
    Invalid(String),
    #[error(
        "The log has format {0}, and this server reads formats 0 to {NEWEST_FORMAT}. Upgrade \
         Skillhold, or report events instead."
    )]
    Unsupported(u32),
    #[error("The log is over the limit of {0}. Send it in parts, each after the first line.")]
    OverLimit(String),
    #[error("The log has a line over the limit of {LONGEST_LINE}. Report its events instead.")]
    LineTooLong,
    #[error(
        "The log is compressed with a window over the limit of 16 MiB. Compress it without \
         `--long` or `--ultra`."
    )]
    WindowTooLarge,
}

#[derive(Debug)]
pub struct LogHeader {
    pub session_id: String,
    pub format: u32,
    /// A fork's first events are its parent's. Early formats count them here.
    pub seed_length: Option<u64>,
    /// Later formats say only that there are some, and mark their end.
    pub is_seeded: bool,
}

/// The part of a log that one request held.
#[derive(Debug)]
pub struct Part {
    pub header: LogHeader,
    /// The stretches of `seq` that it covers, in the order in which they came.
    pub(super) runs: Vec<Range<u64>>,
    pub(super) steps: Vec<(u64, Step)>,
    /// How many names the calls have beyond their first. They count towards `MOST_STEPS`.
    further_names: usize,
}

impl Part {
    pub fn read(input: impl Read, limits: &Limits) -> Result<Self, LogError> {
        let mut lines = Lines::new(input, limits.max_log)?;
        let mut part = Self {
            header: LogHeader::read(&mut lines)?,
            runs: Vec::new(),
            steps: Vec::new(),
            further_names: 0,
        };
        let mut lines = lines.rest()?;
        let (mut calls, mut torn) = (HashSet::new(), None);
        while let Some(line) = lines.next()? {
            // Only the last line may be torn.
            if let Some(number) = torn {
                return Err(LogError::Invalid(format!("line {number} is not a JSON object")));
            }
            match Fields::parse(&line) {
                Some(row) if row.get::<String>("type").as_deref() == Some("session") => {
                    return Err(LogError::Invalid(format!(
                        "line {} starts a second session",
                        lines.number
                    )));
                }
                Some(row) => part.add(&row, &mut calls),
                None => torn = Some(lines.number),
            }
            if part.steps.len() + part.runs.len() + part.further_names > MOST_STEPS {
                return Err(LogError::OverLimit(format!(
                    "{MOST_STEPS} skill events in one request"
                )));
            }
        }
        Ok(part)
    }

    pub fn session_id_of(input: impl Read) -> Result<String, LogError> {
        Ok(LogHeader::read(&mut Lines::new(input, LONGEST_LINE)?)?.session_id)
    }

    /// `calls` has the `seq` of each skill call so far, so that other tools' results can be
    /// dropped.
    fn add(&mut self, row: &Fields, calls: &mut HashSet<u64>) {
        let Some(seqs) = row.seqs() else { return };
        match self.runs.last_mut() {
            Some(run) if run.end == seqs.start => run.end = seqs.end,
            _ => self.runs.push(seqs.clone()),
        }
        let run_start = self.runs.last().map_or(0, |run| run.start);
        let may_be_skill_call = |sources: &Range<u64>| {
            sources.start < run_start
                || sources.end - sources.start > 64
                || sources.clone().any(|seq| calls.contains(&seq))
        };
        if let Some(step) = Step::read(row, self.header.format, may_be_skill_call) {
            if matches!(step, Step::Called(_)) {
                calls.insert(seqs.start);
            }
            if let Step::Called(begun) | Step::Dispatched(begun, _) = &step {
                self.further_names += begun.request.name_count().saturating_sub(1);
            }
            self.steps.push((seqs.start, step));
        }
    }
}

impl LogHeader {
    fn read(lines: &mut Lines) -> Result<Self, LogError> {
        let line = lines.next()?.unwrap_or_default();
        let read = |row: Fields| {
            row.get::<String>("type").filter(|kind| kind == "session")?;
            let is_seeded = row.get("isSeeded").unwrap_or(false);
            Some(Self {
                session_id: row.get("id")?,
                format: row.get("version")?,
                seed_length: row.get("seedLength"),
                is_seeded,
            })
        };
        match Fields::parse(&line).and_then(read) {
            Some(header) if header.format > NEWEST_FORMAT => {
                Err(LogError::Unsupported(header.format))
            }
            header => header.ok_or_else(|| {
                LogError::Invalid("its first line is not a session's header".to_owned())
            }),
        }
    }
}

struct Lines<'a> {
    input: Box<dyn BufRead + 'a>,
    is_compressed: bool,
    limit: ByteSize,
    room: u64,
    number: usize,
}

impl<'a> Lines<'a> {
    fn new(input: impl Read + 'a, limit: ByteSize) -> Result<Self, LogError> {
        // Frames that unpack to nothing must not be read without end either.
        let input =
            Box::new(BufReader::with_capacity(64 << 10, input.take(limit.0.saturating_mul(2))));
        Self { input, is_compressed: false, limit, room: limit.0, number: 0 }.rest()
    }

    /// Unpacks from here on if a frame starts here, as it may after a plain header line.
    fn rest(mut self) -> Result<Self, LogError> {
        if self.is_compressed {
            return Ok(self);
        }
        let mut head = Vec::new();
        self.input.by_ref().take(4).read_to_end(&mut head).map_err(unreadable)?;
        let is_compressed = head == ZSTD_MAGIC;
        let input = Cursor::new(head).chain(self.input);
        let input: Box<dyn BufRead> = match is_compressed {
            true => {
                let mut frames = zstd::Decoder::with_buffer(input).map_err(unreadable)?;
                frames.window_log_max(LARGEST_WINDOW_LOG).map_err(unreadable)?;
                Box::new(BufReader::with_capacity(64 << 10, frames))
            }
            false => Box::new(input),
        };
        Ok(Self { input, is_compressed, ..self })
    }

    /// The next line that is not blank.
    fn next(&mut self) -> Result<Option<String>, LogError> {
        loop {
            let mut line = Vec::new();
            let most = self.room.min(LONGEST_LINE.0);
            match self.input.by_ref().take(most + 1).read_until(b'\n', &mut line) {
                // The last frame is torn. What it gave before that stands.
                Err(error)
                    if self.is_compressed && error.kind() == io::ErrorKind::UnexpectedEof =>
                {
                    self.input = Box::new(io::empty())
                }
                Err(error) => return Err(unreadable(error)),
                Ok(_) => {}
            }
            match line.len() as u64 {
                0 => return Ok(None),
                length if length > self.room => {
                    return Err(LogError::OverLimit(format!(
                        "{} unpacked (--max-log)",
                        self.limit
                    )));
                }
                length if length > most => {
                    return Err(LogError::LineTooLong);
                }
                length => self.room -= length,
            }
            self.number += 1;
            // JSON allows no raw control character, and as a space each is harmless anywhere.
            line.iter_mut().filter(|byte| **byte < b' ').for_each(|byte| *byte = b' ');
            let line = String::from_utf8(line)
                .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
            if !text::trim(&line).is_empty() {
                return Ok(Some(text::mend_surrogates(line)));
            }
        }
    }
}

fn unreadable(error: io::Error) -> LogError {
    // The crate gives zstd's errors as text alone.
    let fault = text::clean(&error.to_string(), 200);
    if fault.contains("too much memory") {
        LogError::WindowTooLarge
    } else {
        LogError::Invalid(fault)
    }
}
