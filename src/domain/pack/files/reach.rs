//! Follows a path through an upload, as a file system would. It looks at nothing but the tree, so
//! it cannot leave the upload.

use super::omissions::Omission;
use super::scope::Scope;
use super::tree::{Node, NodeKind, Tree};
use crate::domain::pack::paths;
use crate::domain::skill::is_private;

/// A path that takes more steps than this is taken to loop.
const MOST_STEPS: usize = 256;

pub const LOOPS: &str = "it leads in a circle";
const LEAVES: &str = "it leads out of the upload";
const DANGLES: &str = "the upload lacks what it leads to";
const PRIVATE: &str = "it leads to what is named like a secret";
const EXCLUDED: &str = "it leads to what `include` or `exclude` leaves out";

/// Where a path ends.
pub struct Reached<'a> {
    /// A folder's has its `/`.
    pub path: String,
    /// `None` for a folder, and for what was omitted.
    pub file: Option<&'a Node>,
    /// Why it must not be copied, as the end of a sentence.
    pub withheld: Option<&'static str>,
}

/// Follows `path` from `folder`. The error is the end of a sentence.
pub fn follow<'a>(
    tree: &'a Tree,
    scope: &Scope,
    folder: &str,
    path: &str,
) -> Result<Reached<'a>, &'static str> {
    let (mut here, mut ahead, mut withheld) = (folder.to_owned(), segments(path)?, None);
    for _ in 0..MOST_STEPS {
        let Some(segment) = ahead.pop() else {
            let withheld = withheld.or(scope.withholds(tree, &here).then_some(EXCLUDED));
            return Ok(Reached { path: here, file: None, withheld });
        };
        if segment == ".." {
            let parent = here.strip_suffix('/').ok_or(LEAVES)?;
            here.truncate(paths::split(parent).0.len());
            continue;
        }
        let start = here.len();
        here.push_str(&segment);
        withheld = withheld.or(is_private(&segment).then_some(PRIVATE));
        if let Some(node) = tree.get(&here) {
            match (tree.link_target(node), &node.kind) {
                (Some(target), _) => ahead.extend(segments(target)?),
                (_, NodeKind::BrokenLink(fault)) => return Err(fault),
                _ if !ahead.is_empty() => return Err(DANGLES),
                _ => {
                    let withheld = withheld.or(scope.withholds(tree, &here).then_some(EXCLUDED));
                    return Ok(Reached { path: here, file: Some(node), withheld });
                }
            }
            here.truncate(start);
            continue;
        }
        here.push('/');
        if tree.below(&here).is_empty() {
            here.pop();
            let withheld = Some(why_omitted(tree.omissions.get(&here).ok_or(DANGLES)?));
            return Ok(Reached { path: here, file: None, withheld });
        }
    }
    Err(LOOPS)
}

/// Follows a link from its own folder.
pub fn target_of<'a>(
    tree: &'a Tree,
    scope: &Scope,
    link: &Node,
) -> Result<Reached<'a>, &'static str> {
    follow(tree, scope, paths::split(&link.path).0, tree.link_target(link).unwrap_or_default())
}

/// Why a node below a folder that is being copied must not be.
pub fn withheld_below(
    tree: &Tree,
    scope: &Scope,
    folder: &str,
    node: &Node,
) -> Option<&'static str> {
    let excluded = scope.withholds(tree, &node.path).then_some(EXCLUDED);
    excluded.or(node.path[folder.len()..].split('/').any(is_private).then_some(PRIVATE))
}

pub fn is_excluded(reason: &str) -> bool {
    reason == EXCLUDED
}

fn why_omitted(omission: Omission) -> &'static str {
    match omission {
        Omission::Clutter => "it leads to what is skipped as clutter",
        Omission::Ignored => "it leads to what a `.gitignore` ignores",
        Omission::Submodule => "it leads into a submodule that is not here",
    }
}

/// The steps of a path, the last first.
fn segments(path: &str) -> Result<Vec<String>, &'static str> {
    if path.is_empty() {
        return Err("it is a device or a pipe, or came without its target");
    }
    if paths::is_absolute(path) {
        return Err(LEAVES);
    }
    let steps = path.split(['/', '\\']).filter(|segment| !matches!(*segment, "" | "."));
    let steps: Vec<_> = steps.take(MOST_STEPS).map(paths::composed).collect();
    Ok(steps.into_iter().rev().collect())
}
