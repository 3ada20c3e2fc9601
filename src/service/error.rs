//! Why a request is refused. What the caller is told and what is logged are kept apart.

use std::fmt::{self, Display};

use crate::base::{Code, Diagnostic, DiagnosticCode, ErrorCode, ErrorKind, text};
use crate::cache;
use crate::capacity::{Limit, Refused};
use crate::domain::library::Effect;
use crate::domain::pack::ArchiveError;
use crate::store::DatabaseError;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
pub struct Details {
    pub kind: ErrorKind,
    pub code: Code,
    pub detail: String,
    pub errors: Vec<Diagnostic>,
    /// What the change would have done, if it was refused for that.
    pub effect: Option<Effect>,
    pub next_seq: Option<u64>,
    /// For the log alone.
    pub cause: Option<String>,
}

impl Error {
    pub fn new(code: ErrorCode, detail: impl Into<String>) -> Self {
        Self::from_parts(code.kind(), code.into(), detail.into())
    }

    /// Speaks with the first error's code and message, and lists them all.
    pub fn of(causes: Vec<Diagnostic>) -> Self {
        match causes.iter().find(|cause| cause.is_error()) {
            Some(first) => Self::under_code_of(first, first.message.clone()).with(causes),
            None => Self::internal("a refusal has no cause"),
        }
    }

    /// Speaks with a code of its own, and points at the first of the causes.
    pub fn summing(code: ErrorCode, summary: &str, causes: Vec<Diagnostic>) -> Self {
        Self::new(code, summarise(summary, &causes)).with(causes)
    }

    /// Refuses, under the first cause's code, if there is any cause.
    pub fn unless_empty(summary: &str, causes: Vec<Diagnostic>) -> Result<()> {
        let Some(first) = causes.first() else { return Ok(()) };
        Err(Self::under_code_of(first, summarise(summary, &causes)).with(causes))
    }

    fn under_code_of(cause: &Diagnostic, detail: String) -> Self {
        let known = DiagnosticCode::parse(cause.code.as_str());
        let kind = known.map_or(ErrorKind::Invalid, DiagnosticCode::refusal_kind);
        Self::from_parts(kind, cause.code.clone(), detail)
    }

    fn from_parts(kind: ErrorKind, code: Code, detail: String) -> Self {
        Self(Box::new(Details {
            kind,
            code,
            detail,
            errors: Vec::new(),
            effect: None,
            next_seq: None,
            cause: None,
        }))
    }

    pub fn invalid_field(field: &str, advice: impl Display) -> Self {
        let message = format!("`{field}`: {advice}");
        Self::of(vec![Diagnostic::new(DiagnosticCode::FieldInvalid, message).path(field)])
    }

    /// The same answer whether the thing is absent or out of the caller's reach. `code` is one of
    /// those that end in `NotFound`.
    pub fn not_found(code: ErrorCode, id: &str) -> Self {
        let what = code.as_str().trim_end_matches("_not_found");
        let detail = format!(
            "There is no {what} {} here. Check the spelling, the workspace and the token.",
            text::quote(id)
        );
        Self::new(code, detail)
    }

    pub fn broken_body(error: std::io::Error) -> Self {
        Self::new(ErrorCode::BodyUnreadable, format!("The body broke off: {error}. Send it again."))
    }

    pub fn internal(cause: impl Display) -> Self {
        Self::new(
            ErrorCode::InternalError,
            "The server failed. Its log has the cause, under this request's id.",
        )
        .caused_by(cause)
    }

    pub fn with(mut self, errors: Vec<Diagnostic>) -> Self {
        self.0.errors = errors;
        self
    }

    pub fn with_effect(mut self, effect: Effect) -> Self {
        self.0.effect = Some(effect);
        self
    }

    /// For an interface whose users have other words for things.
    pub fn reworded(mut self, reword: impl Fn(&str) -> String) -> Self {
        self.0.detail = reword(&self.detail);
        self.0.errors.iter_mut().for_each(|cause| cause.message = reword(&cause.message));
        self
    }

    pub fn with_next_seq(mut self, next_seq: u64) -> Self {
        self.0.next_seq = Some(next_seq);
        self
    }

    pub(super) fn caused_by(mut self, cause: impl Display) -> Self {
        self.0.cause = Some(cause.to_string());
        self
    }

    pub fn as_diagnostic(&self) -> Diagnostic {
        let error = Diagnostic::new(DiagnosticCode::FieldInvalid, &self.detail);
        Diagnostic { code: self.code.clone(), ..error }
    }

    /// The same request may succeed later, or once the server is mended.
    pub fn is_transient(&self) -> bool {
        matches!(self.kind, ErrorKind::Internal | ErrorKind::Unavailable | ErrorKind::TooOften)
    }

    /// A newer release has stored what this one would misread.
    pub fn outdated() -> Self {
        Self::new(
            ErrorCode::ServerOutdated,
            "A newer Skillhold has written to the database, in a form that this version would \
             misread. Upgrade it.",
        )
    }

    pub fn read_only() -> Self {
        Self::new(
            ErrorCode::DatabaseUnavailable,
            "The database is read-only, as a standby is. Try again once its address leads to the \
             primary.",
        )
    }

    pub fn timed_out() -> Self {
        Self::new(
            ErrorCode::TimedOut,
            "The request took longer than the limit (--query-timeout). Try again, or ask for less.",
        )
    }

    pub fn concurrent_change() -> Self {
        Self::new(
            ErrorCode::ConcurrentChange,
            "Another change got in the way, and nothing was stored. Try again.",
        )
    }
}

fn summarise(summary: &str, causes: &[Diagnostic]) -> String {
    let first = causes.first().map_or_else(String::new, |first| match (&first.path, first.line) {
        (Some(path), Some(line)) => format!(" {path}:{line}: {}", first.message),
        (Some(path), None) => format!(" {path}: {}", first.message),
        (None, _) => format!(" {}", first.message),
    });
    match causes.len() {
        0 | 1 => format!("{summary}{first}"),
        count => format!("{summary}{first} That is the first of {count} causes."),
    }
}

impl std::ops::Deref for Error {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.cause.as_ref().unwrap_or(&self.detail))
    }
}

impl std::error::Error for Error {}

impl From<&sqlx::Error> for Error {
    fn from(error: &sqlx::Error) -> Self {
        use sqlx::Error::{Io, PoolClosed, PoolTimedOut, Protocol, RowNotFound, Tls};

        let state = error.as_database_error().and_then(|error| error.code()).unwrap_or_default();
        let is_lost = matches!(error, Io(_) | Tls(_) | Protocol(_) | PoolTimedOut | PoolClosed);
        let refusal = match &*state {
            "22021" => Self::new(
                ErrorCode::FieldInvalid,
                "Some text in the request holds a NUL character. Remove it.",
            ),
            "22008" => Self::new(
                ErrorCode::FieldInvalid,
                "A time in the request is out of range. Give one in RFC 3339.",
            ),
            "25006" => Self::read_only(),
            "57014" => Self::timed_out(),
            "53100" => Self::new(
                ErrorCode::StorageFull,
                "The database's disk is full, and nothing was stored. Free some space.",
            ),
            // A row that was there a moment ago has been deleted, or two transactions collided.
            "23503" | "23505" => Self::concurrent_change(),
            state if matches!(error, RowNotFound) || state.starts_with("40") => {
                Self::concurrent_change()
            }
            state if is_lost || ["08", "53", "57"].iter().any(|class| state.starts_with(class)) => {
                Self::new(
                    ErrorCode::DatabaseUnavailable,
                    "The database is not answering. Try again shortly.",
                )
            }
            _ => return Self::internal(error),
        };
        refusal.caused_by(error)
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        Self::from(&error)
    }
}

impl From<cache::Error> for Error {
    fn from(error: cache::Error) -> Self {
        match &error {
            cache::Error::Database(error) => error.clone().into(),
            cache::Error::Corrupt(..) => {
                let detail = format!(
                    "Nothing was served, since {error}. Run `skillhold verify`, and restore the \
                     database from a backup."
                );
                Self::new(ErrorCode::ContentCorrupt, detail).caused_by(error)
            }
            cache::Error::Task(_) | cache::Error::Scratch(_) => Self::internal(error),
        }
    }
}

impl From<ArchiveError> for Error {
    fn from(error: ArchiveError) -> Self {
        let code = match error {
            ArchiveError::Unrecognised
            | ArchiveError::OtherCompression(_)
            | ArchiveError::Unreadable(_)
            | ArchiveError::Unsupported(_)
            | ArchiveError::NotASkill(_) => ErrorCode::ArchiveUnreadable,
            ArchiveError::NoSuchFolder(_) => ErrorCode::NoSkillsFound,
            ArchiveError::BadOption(option, fault) => return Self::invalid_field(option, fault),
            ArchiveError::UnsafePath(_) => ErrorCode::ArchivePathUnsafe,
            ArchiveError::OverLimit(_) => ErrorCode::ArchiveTooLarge,
            ArchiveError::Scratch(ref cause) => {
                // A file of the upload's base could not be fetched.
                if let Some(own) = cause.get_ref().and_then(|inner| inner.downcast_ref::<Self>()) {
                    return own.clone();
                }
                let detail = "The server's temporary folder is full or read-only, and nothing was \
                              stored. Free some space.";
                return Self::new(ErrorCode::StorageFull, detail).caused_by(error);
            }
        };
        Self::new(code, error.to_string())
    }
}

impl From<DatabaseError> for Error {
    fn from(error: DatabaseError) -> Self {
        match error {
            DatabaseError::Sql(error) => Self::from(&*error),
            DatabaseError::Refused(refused) => refused.into(),
        }
    }
}

impl From<Refused> for Error {
    fn from(Refused { what, limit }: Refused) -> Self {
        if limit == Limit::Server {
            let detail = format!("The server has run out of {what}. Try again shortly.");
            return Self::new(ErrorCode::Overloaded, detail);
        }
        let detail = format!(
            "This {} is using its whole share of {what}. Let its other requests end, then retry.",
            limit.as_str()
        );
        Self::new(ErrorCode::OverShare, detail)
    }
}

impl From<tokio::task::JoinError> for Error {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::internal(error)
    }
}
