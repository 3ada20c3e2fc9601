//! Why a request is refused. What the caller is told and what is logged are kept apart.

use std::fmt::{self, Display};

use crate::base::{Diagnostic, text};
use crate::cache;
use crate::domain::pack::ArchiveError;
use crate::identity::Rejection;
use crate::wire::BrokenAgent;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
pub struct Details {
    pub kind: Kind,
    pub code: String,
    pub detail: String,
    pub errors: Vec<Diagnostic>,
    pub broken_agents: Vec<BrokenAgent>,
    pub next_seq: Option<u64>,
    /// For the log alone.
    pub cause: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Unreadable,
    Unauthenticated,
    Forbidden,
    NotFound,
    Conflict,
    Gone,
    Stale,
    OverLimit,
    Invalid,
    TooOften,
    Internal,
    Unavailable,
}

impl Error {
    pub fn new(kind: Kind, code: &str, detail: impl Into<String>) -> Self {
        let (code, detail) = (code.to_owned(), detail.into());
        Self(Box::new(Details {
            kind,
            code,
            detail,
            errors: Vec::new(),
            broken_agents: Vec::new(),
            next_seq: None,
            cause: None,
        }))
    }

    /// Speaks with the first error's code and message, and lists them all.
    pub fn of(kind: Kind, errors: Vec<Diagnostic>) -> Self {
        match errors.iter().find(|diagnostic| diagnostic.is_error()) {
            Some(first) => Self::new(kind, &first.code, &first.message).with(errors),
            None => Self::internal("a refusal has no cause"),
        }
    }

    /// Speaks with a code of its own, and points at the first of the causes.
    pub fn summing(kind: Kind, code: &str, summary: &str, errors: Vec<Diagnostic>) -> Self {
        let first =
            errors.first().map_or_else(String::new, |first| match (&first.path, first.line) {
                (Some(path), Some(line)) => format!(" {path}:{line}: {}", first.message),
                (Some(path), None) => format!(" {path}: {}", first.message),
                (None, _) => format!(" {}", first.message),
            });
        let rest = if errors.len() > 1 {
            format!(" That is the first of {} causes.", errors.len())
        } else {
            String::new()
        };
        Self::new(kind, code, format!("{summary}{first}{rest}")).with(errors)
    }

    /// Refuses, under the first cause's code, if there is any cause.
    pub fn unless_empty(kind: Kind, summary: &str, causes: Vec<Diagnostic>) -> Result<()> {
        match causes.first().map(|cause| cause.code.clone()) {
            Some(code) => Err(Self::summing(kind, &code, summary, causes)),
            None => Ok(()),
        }
    }

    pub fn invalid_field(field: &str, advice: impl Display) -> Self {
        let message = format!("`{field}`: {advice}");
        Self::of(Kind::Invalid, vec![Diagnostic::error("field_invalid", message).path(field)])
    }

    /// The same answer whether the thing is absent or out of the caller's reach.
    pub fn not_found(what: &str, id: &str) -> Self {
        let detail = format!(
            "There is no {what} {} here. Check the spelling, the workspace and the token.",
            text::quote(id)
        );
        Self::new(Kind::NotFound, &format!("{what}_not_found"), detail)
    }

    pub fn internal(cause: impl Display) -> Self {
        Self::new(
            Kind::Internal,
            "internal_error",
            "The server failed. Its log has the cause, under this request's id.",
        )
        .caused_by(cause)
    }

    pub fn with(mut self, errors: Vec<Diagnostic>) -> Self {
        self.0.errors = errors;
        self
    }

    pub fn with_broken_agents(mut self, agents: Vec<BrokenAgent>) -> Self {
        self.0.broken_agents = agents;
        self
    }

    pub fn with_next_seq(mut self, next_seq: u64) -> Self {
        self.0.next_seq = Some(next_seq);
        self
    }

    fn caused_by(mut self, cause: impl Display) -> Self {
        self.0.cause = Some(cause.to_string());
        self
    }

    /// The same request may succeed later, or once the server is mended.
    pub fn is_servers_fault(&self) -> bool {
        matches!(self.kind, Kind::Internal | Kind::Unavailable)
    }

    /// A newer release has stored what this one would misread.
    pub fn outdated() -> Self {
        Self::unavailable(
            "server_outdated",
            "A newer Skillhold has written to the database, in a form that this version would misread. Upgrade it.",
        )
    }

    pub fn timed_out() -> Self {
        Self::unavailable(
            "timed_out",
            "The request took longer than the limit (--query-timeout). Try again, or ask for less.",
        )
    }

    pub fn overloaded() -> Self {
        Self::unavailable("overloaded", "Too much work is queued. Try again shortly.")
    }

    fn unavailable(code: &str, detail: &str) -> Self {
        Self::new(Kind::Unavailable, code, detail)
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
                Kind::Invalid,
                "field_invalid",
                "Some text in the request holds a NUL character. Remove it.",
            ),
            "22008" => Self::new(
                Kind::Invalid,
                "field_invalid",
                "A time in the request is out of range. Give one in RFC 3339.",
            ),
            "57014" => Self::timed_out(),
            "53100" => Self::unavailable(
                "storage_full",
                "The database's disk is full, and nothing was stored. Free some space.",
            ),
            // A row that was there a moment ago has been deleted, or two transactions collided.
            state
                if matches!(error, RowNotFound) || state == "23503" || state.starts_with("40") =>
            {
                Self::unavailable(
                    "concurrent_change",
                    "Another change got in the way, and nothing was stored. Try again.",
                )
            }
            state
                if is_lost
                    || ["08", "25006", "53", "57"].iter().any(|class| state.starts_with(class)) =>
            {
                Self::unavailable(
                    "database_unavailable",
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
            cache::Error::Database(error) => Self::from(&**error),
            cache::Error::Busy => Self::overloaded(),
            cache::Error::Corrupt(..) => {
                let detail = format!(
                    "Nothing was served, since {error}. Run `skillhold verify`, and restore the database from a backup."
                );
                Self::new(Kind::Internal, "content_corrupt", detail).caused_by(error)
            }
            cache::Error::Task(_) | cache::Error::Index(_) => Self::internal(error),
        }
    }
}

impl From<Rejection> for Error {
    fn from(rejection: Rejection) -> Self {
        match &rejection {
            Rejection::Invalid(_) => {
                Self::new(Kind::Unauthenticated, "unauthenticated", rejection.to_string())
            }
            Rejection::NoRole => Self::new(Kind::Forbidden, "forbidden", rejection.to_string()),
            Rejection::NoKeys(cause) => {
                Self::unavailable("issuer_unavailable", &rejection.to_string()).caused_by(cause)
            }
        }
    }
}

impl From<ArchiveError> for Error {
    fn from(error: ArchiveError) -> Self {
        let (kind, code) = match error {
            ArchiveError::Unrecognised
            | ArchiveError::Unreadable(_)
            | ArchiveError::Unsupported(_)
            | ArchiveError::NotASkill(_) => (Kind::Unreadable, "archive_unreadable"),
            ArchiveError::UnsafePath(_) => (Kind::Invalid, "archive_path_unsafe"),
            ArchiveError::OverLimit(_) => (Kind::OverLimit, "archive_too_large"),
            ArchiveError::Scratch(_) => {
                let detail = "The server's temporary folder is full or read-only, and nothing was stored. Free some space.";
                return Self::unavailable("storage_full", detail).caused_by(error);
            }
        };
        Self::new(kind, code, error.to_string())
    }
}
