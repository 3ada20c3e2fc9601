//! Turns an archive into a pack version. One reader serves every way that skills arrive.

mod archive;
mod contents;
mod custom;
mod draft;
mod entry;
mod error;
mod finder;
mod frozen_folders;
mod groups;
mod manifest;
mod paths;
mod plugins;
mod tree;
mod version;
mod zip_writer;

pub use contents::Contents;
pub use custom::{CUSTOM, read_custom};
pub use draft::Draft;
pub use entry::{Entry, Outcome, SkillReport};
pub use error::ArchiveError;
pub use finder::Depth;
pub use frozen_folders::FrozenFolders;
pub use paths::skipped_as;
pub use version::{ChangeItem, Changes, Definitions, PackVersion, version_fault};
pub use zip_writer::ZipWriter;
