//! Reads one skill as people really write it. Nothing here changes a stored byte.

mod document;
mod encoding;
mod fence;
mod frontmatter;
mod invocation;
mod lines;
mod mend;
mod references;
mod requirements;
mod revision;
mod risks;
mod secrets;

pub use document::{Document, LONGEST_DESCRIPTION};
pub use encoding::Encoding;
pub use invocation::{CODEX_POLICY_FILES, Invocation};
pub use mend::mend;
pub use references::{Base, Reach, Reference, is_markdown, references};
pub use requirements::{
    MOST_REQUIRED, Requirements, list_items, listed_dependencies, prefixed_names, skill_name,
    tool_names,
};
pub use revision::{FileInfo, Revision, SKILL_MD, changed_files, is_skill_md, listing_digest};
pub use risks::{Risk, Risks};
pub use secrets::is_private;
