//! Background work, queued in PostgreSQL so that one replica does it and a crash does not lose it.

mod job;
mod requests;
mod runner;

pub use job::Job;
pub use requests::{DeliverEvents, JudgeVersion, PollSource};
pub use runner::JobRunner;
