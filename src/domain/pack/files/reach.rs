//! Follows a path through an upload, as a file system would. It looks at nothing but the tree, so
//! it cannot leave the upload.

use super::omissions::Omission;
use super::scope::Scope;
use super::tree::{Node, NodeKind, Tree};
use crate::domain::pack::paths;
use crate::domain::skill::is_private;

/// A path that takes more steps than this, with those of the links on its way, is taken to loop.
const MOST_STEPS: usize = 100;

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
    let (mut here, mut ahead, mut withheld) = (folder.to_owned(), Vec::new(), None);
    let mut steps_left = MOST_STEPS;
    add_steps(&mut ahead, path, &mut steps_left)?;
    while let Some(segment) = ahead.pop() {
        if segment == ".." {
            let parent = here.strip_suffix('/').ok_or(LEAVES)?;
            here.truncate(paths::split(parent).0.len());
            continue;
        }
        let start = here.len();
        here.push_str(&paths::composed(segment));
        withheld = withheld.or(is_private(segment).then_some(PRIVATE)).or(ignored(tree, &here));
        if let Some(node) = tree.get(&here) {
            match (tree.link_target(node), &node.kind) {
                (Some(target), _) => add_steps(&mut ahead, target, &mut steps_left)?,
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
    let withheld = withheld.or(scope.withholds(tree, &here).then_some(EXCLUDED));
    Ok(Reached { path: here, file: None, withheld })
}

/// Follows a link from its own folder.
pub fn target_of<'a>(
    tree: &'a Tree,
    scope: &Scope,
    link: &Node,
) -> Result<Reached<'a>, &'static str> {
    follow(tree, scope, paths::split(&link.path).0, tree.link_target(link).unwrap_or_default())
}

/// Why a node below a folder that is being copied must not be. No pattern takes a file out of a
/// skill that is copied whole.
pub fn withheld_below(
    tree: &Tree,
    scope: &Scope,
    folder: &str,
    node: &Node,
) -> Option<&'static str> {
    let mut folders = paths::ancestors(&node.path).filter(|inner| inner.starts_with(folder));
    let is_whole_skill = |inner: &str| tree.owner(inner) == Some(inner) && scope.selects(inner);
    let is_excluded = scope.withholds(tree, &node.path) && !folders.clone().any(is_whole_skill);
    let is_secret = node.path[folder.len()..].split('/').any(is_private);
    is_secret
        .then_some(PRIVATE)
        .or(ignored(tree, &node.path))
        .or_else(|| folders.find_map(|inner| ignored(tree, inner.trim_end_matches('/'))))
        .or(is_excluded.then_some(EXCLUDED))
}

/// For a path that was sent, though git ignores it by a rule from outside the upload.
fn ignored(tree: &Tree, path: &str) -> Option<&'static str> {
    tree.omissions.get(path).filter(|kind| *kind == Omission::IgnoredButSent).map(why_omitted)
}

pub fn is_excluded(reason: &str) -> bool {
    reason == EXCLUDED
}

fn why_omitted(omission: Omission) -> &'static str {
    match omission {
        Omission::Clutter => "it leads to what is skipped as clutter",
        Omission::Ignored => "it leads to what a `.gitignore` ignores",
        Omission::IgnoredButSent => "it leads to what git ignores",
        Omission::Submodule => "it leads into a submodule that is not here",
    }
}

/// Puts a path's steps before those that lie `ahead`, which has the next one last.
fn add_steps<'a>(
    ahead: &mut Vec<&'a str>,
    path: &'a str,
    steps_left: &mut usize,
) -> Result<(), &'static str> {
    if path.is_empty() {
        return Err("it is a device or a pipe, or came without its target");
    }
    if paths::is_absolute(path) {
        return Err("it is absolute, and so leads out of the upload");
    }
    for step in path.rsplit(['/', '\\']) {
        *steps_left = steps_left.checked_sub(1).ok_or(LOOPS)?;
        ahead.extend((!matches!(step, "" | ".")).then_some(step));
    }
    Ok(())
}
