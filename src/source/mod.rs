//! Gathers skills from the user's own machine into an archive, so that one reader serves them all.

mod folder;
mod git;

pub use folder::{Folder, Packing, Selection};
pub use git::Repository;
