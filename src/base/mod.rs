//! Small values that every other floor uses.

mod diagnostic;
mod digest;
mod limits;
mod name;
pub mod text;
pub mod yaml;

pub use diagnostic::{Diagnostic, Severity};
pub use digest::Digest;
pub use limits::{ByteSize, Limits};
pub use name::Name;
