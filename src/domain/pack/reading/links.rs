//! Puts a copy in the place of each link that a skill needs.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::Limits;
use crate::domain::pack::files::reach::{self, Reached};
use crate::domain::pack::files::scope::Scope;
use crate::domain::pack::files::tree::{Node, NodeKind, Tree, Usage};
use crate::domain::pack::{ArchiveError, paths};
use crate::domain::skill::is_skill_md;

/// Outside skills, these are the only files whose content is read.
pub const MANIFESTS: [&str; 6] =
    ["pack.yaml", "pack.yml", "profile.yml", "profile.yaml", "plugin.json", "marketplace.json"];

/// A link that has become a copy.
pub struct Copied {
    pub path: String,
    /// Its target, if it had been saved as text.
    pub text: Option<String>,
}

/// Copies the links in skills, to skills and to manifests. Any other link is left, and reported as
/// skipped: no worker could read it, and copying it would change the digest of every repository
/// that has a `CLAUDE.md` linked to its `AGENTS.md`.
pub fn expand(
    tree: &mut Tree,
    scope: &Scope,
    limits: &Limits,
) -> Result<Vec<Copied>, ArchiveError> {
    let is_link = |node: &&Node| tree.link_target(node).is_some();
    let links: Vec<_> = tree.nodes().iter().filter(is_link).collect();
    if links.is_empty() {
        return Ok(Vec::new());
    }
    let wider = &scope.without_include();
    let to_skills = links_to_skills(tree, wider, &links);
    let mut copier = Copier {
        tree,
        scope,
        limits,
        usage: tree.usage.clone(),
        skill_start: None,
        open: Vec::new(),
        copies: Vec::new(),
        originals: BTreeMap::new(),
    };
    let mut copied = Vec::new();
    for link in links {
        let mut holders = paths::ancestors(&link.path).filter(|it| tree.owner(it) == Some(it));
        let is_in_skill = holders.any(|skill| scope.looks_in(skill) && scope.takes(skill));
        let brings_skills =
            to_skills.contains(link.path.as_str()) && scope.overlaps(&format!("{}/", link.path));
        if is_in_skill || brings_skills || MANIFESTS.contains(&paths::split(&link.path).1) {
            copier.skill_start = is_in_skill.then(|| copier.usage.clone());
            copier.scope = if is_in_skill { scope } else { wider };
            copier.copy_link(link, link.path.clone())?;
            let text = tree.text_links.get(&link.path).cloned();
            copied.push(Copied { path: link.path.clone(), text });
        }
    }
    let added = copier.copies;
    (tree.usage, tree.originals) = (copier.usage, copier.originals);
    tree.replace(&copied.iter().map(|link| link.path.clone()).collect(), added);
    Ok(copied)
}

/// The paths of the links that lead to a folder with skills, also by way of further links.
fn links_to_skills<'a>(tree: &'a Tree, scope: &Scope, links: &[&'a Node]) -> BTreeSet<&'a str> {
    let mut by_target = BTreeMap::<String, Vec<&str>>::new();
    for link in links {
        if let Ok(Reached { path, file: None, withheld: None }) =
            reach::target_of(tree, scope, link)
            && !link.path.starts_with(&path)
        {
            by_target.entry(path).or_default().push(&link.path);
        }
    }
    let (mut found, mut places) = (BTreeSet::new(), Vec::from_iter(tree.skills_in("")));
    while let Some(place) = places.pop() {
        for link in paths::ancestors(place).filter_map(|folder| by_target.remove(folder)).flatten()
        {
            found.insert(link);
            places.push(link);
        }
    }
    found
}

struct Copier<'a> {
    tree: &'a Tree,
    scope: &'a Scope,
    limits: &'a Limits,
    usage: Usage,
    /// The usage before the link that is being copied, if that lies in a skill.
    skill_start: Option<Usage>,
    /// The links whose folders are being copied, outermost first.
    open: Vec<&'a str>,
    copies: Vec<Node>,
    originals: BTreeMap<String, String>,
}

impl<'a> Copier<'a> {
    fn copy_link(&mut self, link: &'a Node, to: String) -> Result<(), ArchiveError> {
        let mut target = reach::target_of(self.tree, self.scope, link);
        // What a skill holds already is not left out by a pattern.
        let owner = self.tree.owner(&link.path);
        let is_own = |reached: &Reached| owner.is_some_and(|skill| reached.path.starts_with(skill));
        let is_own = target.as_ref().is_ok_and(is_own);
        if let Ok(reached) = &mut target {
            reached.withheld.take_if(|reason| is_own && reach::is_excluded(reason));
        }
        let folder = match target {
            Err(fault) | Ok(Reached { withheld: Some(fault), .. }) => {
                return self.push(to, NodeKind::BrokenLink(fault));
            }
            Ok(Reached { file: Some(file), .. }) => return self.push(to, file.kind.clone()),
            Ok(Reached { path, .. }) => path,
        };
        self.open.push(&link.path);
        let outcome = match self.open.iter().any(|open| open.starts_with(&folder)) {
            true => self.push(to, NodeKind::BrokenLink(reach::LOOPS)),
            false => self.copy_folder(&folder, &to, is_own),
        };
        self.open.pop();
        outcome
    }

    fn copy_folder(&mut self, folder: &str, to: &str, is_own: bool) -> Result<(), ArchiveError> {
        for node in self.tree.below(folder) {
            // The skill will be rejected as too large, and the others need the room.
            let start = self.skill_start.as_ref();
            if start.is_some_and(|start| self.usage.outgrows_skill(start, self.limits)) {
                return self.push(format!("{to}/…"), NodeKind::Oversize);
            }
            let path = format!("{to}/{}", &node.path[folder.len()..]);
            if path.matches('/').count() > self.limits.max_depth || path.len() > 2 * paths::LONGEST
            {
                let fault = "its copy would lie too deep (--max-depth)";
                return self.push(to.to_owned(), NodeKind::BrokenLink(fault));
            }
            if is_skill_md(paths::split(&path).1) {
                let [copy, original] = [&path, &node.path].map(|path| paths::split(path).0.into());
                self.originals.insert(copy, original);
            }
            let withheld = reach::withheld_below(self.tree, self.scope, folder, node);
            match withheld.filter(|reason| !(is_own && reach::is_excluded(reason))) {
                // A folder of skills is as good without those that were left out.
                Some(reason) if reach::is_excluded(reason) && self.skill_start.is_none() => {
                    self.usage.add_entry(self.limits)?
                }
                Some(reason) => self.push(path, NodeKind::BrokenLink(reason))?,
                None if self.tree.link_target(node).is_some() => self.copy_link(node, path)?,
                None => self.push(path, node.kind.clone())?,
            }
        }
        Ok(())
    }

    fn push(&mut self, path: String, kind: NodeKind) -> Result<(), ArchiveError> {
        self.usage.add_copy(&kind, self.limits)?;
        self.copies.push(Node { path, kind });
        Ok(())
    }
}
