//! Reads skills out of files. `reader.rs` has the steps for a pack, in order.

pub mod analyser;
pub(super) mod base;
mod conversion;
pub mod custom;
mod finder;
pub mod frozen_folders;
mod gather;
mod links;
mod loose;
mod manifest;
mod notes;
mod pointers;
mod reader;
pub mod stored;
mod tidy;
