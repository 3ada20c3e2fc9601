//! Finds the files that were links before git, on Windows, saved each as the text of its target.

use std::collections::BTreeMap;

use super::tree::Tree;
use crate::base::ByteSize;
use crate::domain::pack::{ArchiveError, paths};
use crate::domain::skill::{is_markdown, is_skill_md};

/// Each such file's target, by its path.
pub fn find(tree: &Tree) -> Result<BTreeMap<String, String>, ArchiveError> {
    let mut links = BTreeMap::new();
    for node in tree.nodes() {
        let Some(bytes) = tree.read(node, ByteSize(paths::LONGEST as u64))? else { continue };
        let Ok(text) = str::from_utf8(&bytes) else { continue };
        // Git ends the line with nothing. An editor may, and a path is no skill either way.
        let is_skill = is_skill_md(paths::split(&node.path).1);
        let target = if is_skill { text.trim_end() } else { text };
        if !target.contains(char::is_control) && was_link(tree, &node.path, target) {
            links.insert(node.path.clone(), target.replace('\\', "/"));
        }
    }
    Ok(links)
}

/// A file may hold a path as its real content, as a setting or a test's input does. So it takes
/// more than a path that exists.
fn was_link(tree: &Tree, path: &str, target: &str) -> bool {
    let (folder, name) = paths::split(path);
    let climbs = target.starts_with("../") || target.starts_with("..\\");
    let are_documents = is_markdown(name) && is_markdown(target);
    if !climbs && !are_documents {
        return false;
    }
    let has_own_name = target.rsplit(['/', '\\']).next() == Some(name);
    let Some(found) = paths::join(folder, target).filter(|joined| {
        joined != path && (tree.get(joined).is_some() || tree.may_hold(&format!("{joined}/")))
    }) else {
        let is_only_a_path = is_skill_md(name) && (climbs || !target.contains(' '));
        return are_documents && (is_only_a_path || (climbs && has_own_name));
    };
    let leaves_skill = tree.owner(path).is_none_or(|skill| !found.starts_with(skill));
    are_documents || has_own_name || (leaves_skill && !path.starts_with(&format!("{found}/")))
}
