//! The files of an upload, and what a path among them leads to.

pub mod archive;
pub mod contents;
pub mod lfs;
pub mod omissions;
pub mod reach;
pub mod scope;
mod text_links;
pub mod tree;
pub mod tree_builder;
