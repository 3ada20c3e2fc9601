//! Gathers skills from the user's own machine into an archive, so that one reader serves them all.

mod folder;

pub use folder::Folder;
