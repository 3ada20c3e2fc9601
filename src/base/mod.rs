//! Small values that every other layer uses.

mod allowlist;
mod cached_json;
mod codes;
mod diagnostic;
mod digest;
mod limits;
mod name;
mod prefix;
pub mod text;
pub mod time;
mod tuning;
pub mod urls;
pub mod yaml;

pub use allowlist::{AllowedPrefix, Allowlist, Callee};
pub use cached_json::CachedJson;
pub use codes::{Code, DiagnosticCode, ErrorCode, ErrorKind, Severity};
pub use diagnostic::Diagnostic;
pub use digest::Digest;
pub use limits::{ByteSize, Limits};
pub use name::Name;
pub use prefix::Prefix;
pub use tuning::{Tuning, parse_timeout};

/// Property tests run the same cases every time.
#[cfg(test)]
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(7420);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
