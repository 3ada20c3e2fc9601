//! The bundles and agents that a pack's folders and other tools' manifests imply.

pub mod groups;
pub mod plugins;
pub mod subagents;
