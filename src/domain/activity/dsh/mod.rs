//! DeepSeek Harness's session logs. Only skill events leave this module; prompts and results never
//! do.

mod fields;
mod progress;
mod reader;
mod steps;
mod tools;

pub use progress::{Advance, Gap, Progress};
pub use reader::{LogError, Part, ZSTD_MAGIC};

#[cfg(test)]
mod tests;
