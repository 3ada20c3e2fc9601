//! Gathers skills from a folder or a repository into an archive, so that one reader serves both.

mod folder;
mod git;
mod omissions;

pub use folder::{ChangedMeanwhile, Folder, Packing, Selection, Subfolder};
pub use git::{GitSettings, Repository, TooLarge, repository_name, whole_url_for};
