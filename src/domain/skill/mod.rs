//! Reads one skill as people really write it. Nothing here changes a stored byte.

mod document;
mod encoding;
mod fence;
mod frontmatter;
mod lines;
mod links;
mod mend;
mod revision;
mod risks;

pub use document::{Document, Invocation, LONGEST_DESCRIPTION};
pub use encoding::Encoding;
pub use links::links_outside;
pub use mend::mend;
pub use revision::{FileInfo, Revision, SKILL_MD, changed_files, is_skill_md, listing_digest};
pub use risks::{Risk, Risks};
