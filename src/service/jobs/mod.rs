//! Background work, queued in PostgreSQL so that one replica does it and a crash does not lose it.

mod job;
mod runner;

pub use job::Job;
pub use runner::JobRunner;
