//! Gathers skills from the user's own machine into an archive, so that one reader serves them all.

mod folder;
mod git;
mod omissions;

pub use folder::{ChangedMeanwhile, Folder, Packing, Selection, Subfolder};
pub use git::{GitSettings, Repository, whole_url_for};
