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

/// A file that holds one word, such as a version, often has a neighbour of that name. So it takes
/// more than a path that exists.
fn was_link(tree: &Tree, path: &str, target: &str) -> bool {
    let (folder, name) = paths::split(path);
    let climbs = target.starts_with("../") || target.starts_with("..\\");
    let are_documents = is_markdown(name) && is_markdown(target);
    if !climbs && !are_documents {
        return false;
    }
    let exists = paths::join(folder, target).is_some_and(|joined| {
        joined != path && (tree.get(&joined).is_some() || tree.may_hold(&format!("{joined}/")))
    });
    let has_own_name = target.rsplit(['/', '\\']).next() == Some(name);
    let is_only_a_path = !target.contains(' ') && is_skill_md(name) && are_documents;
    exists || (climbs && has_own_name) || is_only_a_path
}
