//! Turns an archive into a pack version. One reader serves every way that skills arrive.

mod analysis;
mod draft;
mod entry;
mod error;
mod files;
mod history;
mod layout;
mod options;
mod paths;
mod reading;
mod source;
mod upload;
mod version;
mod zip_writer;

pub use analysis::Analysis;
pub use draft::Draft;
pub use entry::{Entry, Outcome, SkillReport, place_file, place_files};
pub use error::ArchiveError;
pub use files::contents::{Contents, Fetch, in_batches, in_fetches};
pub use files::omissions::{MOST_OMISSIONS, OMISSION_RECORD, Omission, REMOVAL_RECORD};
pub use files::tree_builder::{VENV_FOLDERS, VENV_MARKER};
pub use history::PastRevision;
pub use layout::subagents::subagent_of;
pub use options::ImportOptions;
pub use paths::{clutter_in, decode as decode_name, is_clutter, stored_path};
pub use reading::analyser::OWN_PREFIX;
pub use reading::base::{BaseFiles, BaseVersion};
pub use reading::custom::{CUSTOM, read_custom};
pub use reading::frozen_folders::FrozenFolders;
pub use reading::stored::StoredFiles;
pub use source::{PackSource, Updates, reference_fault};
pub use version::{ChangeItem, Changes, Definitions, LostSkills, PackVersion, version_fault};
pub use zip_writer::ZipWriter;
