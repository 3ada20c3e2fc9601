//! The codes that programs tell refusals and diagnostics apart by.

mod diagnostics;
mod errors;
#[cfg(test)]
mod page;
mod table;

use std::borrow::Cow;
use std::fmt;

pub use diagnostics::{DiagnosticCode, Severity};
pub use errors::{ErrorCode, ErrorKind};
use serde::{Deserialize, Serialize};

/// A code as it is sent and stored. It is any string, since a newer release may have written it.
///
/// It can be made from, and compared with, the two enums alone. It sorts by name, which the
/// digests of stored provenances depend on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Code(Cow<'static, str>);

impl Code {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_any_of<C>(&self, codes: &[C]) -> bool
    where
        Self: PartialEq<C>,
    {
        codes.iter().any(|code| self == code)
    }

    /// For a refusal that the web framework makes, which is named after its HTTP status.
    pub fn of_status_title(title: &str) -> Self {
        Self(title.to_lowercase().replace(' ', "_").into())
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

macro_rules! known_codes {
    ($($codes:ty),+) => {$(
        impl From<$codes> for Code {
            fn from(code: $codes) -> Self {
                Self(code.as_str().into())
            }
        }

        impl PartialEq<$codes> for Code {
            fn eq(&self, code: &$codes) -> bool {
                self.0 == code.as_str()
            }
        }
    )+};
}

known_codes!(ErrorCode, DiagnosticCode);
