//! Works out what the paths in a skill's text lead to.

use std::collections::BTreeSet;

use crate::domain::pack::files::reach::{self, Reached};
use crate::domain::pack::files::scope::Scope;
use crate::domain::pack::files::tree::{Node, Tree};
use crate::domain::pack::layout::plugins;
use crate::domain::pack::paths;
use crate::domain::skill::{Base, Reach, Reference, is_markdown, is_skill_md, references};

/// One skill in its upload.
pub struct Site<'a> {
    pub tree: &'a Tree,
    scope: &'a Scope,
    one_file_skills: &'a BTreeSet<String>,
    /// The path of the skill's own file.
    pub skill_md: &'a str,
    /// `None` for a one-file skill.
    pub folder: Option<&'a str>,
    /// Where its author put it: its folder, or the one that a link copied it from.
    pub home: &'a str,
}

/// A path that a worker cannot follow as it is written.
pub struct Pointer<'a> {
    pub reference: Reference,
    pub target: Target<'a>,
}

pub enum Target<'a> {
    /// One of the skill's own files, by a way that leaves its folder.
    Own(String),
    /// Something in another skill, with that skill's folder or its one file.
    Skill { skill: String, path: String },
    /// A file or a folder in no skill.
    Loose(Reached<'a>),
    /// A link that leaves the folder, and leads to nothing that a skill could hold.
    Absent,
}

impl<'a> Site<'a> {
    pub fn new(
        tree: &'a Tree,
        scope: &'a Scope,
        one_file_skills: &'a BTreeSet<String>,
        skill_md: &'a str,
    ) -> Self {
        let (place, name) = paths::split(skill_md);
        let home = tree.originals.get(place).map_or(place, String::as_str);
        let folder = is_skill_md(name).then_some(place);
        Self { tree, scope, one_file_skills, skill_md, folder, home }
    }

    /// The skill's Markdown, less that of skills nested in it. Each comes with its path at home.
    pub fn documents(&self) -> impl Iterator<Item = (&'a Node, String)> {
        let nodes = match self.folder {
            Some(folder) => self.tree.below(folder),
            None => self.tree.get(self.skill_md).map_or(&[][..], std::slice::from_ref),
        };
        let place = paths::split(self.skill_md).0;
        let is_own = move |node: &&Node| {
            is_markdown(&node.path) && self.tree.owner(&node.path) == self.folder
        };
        nodes
            .iter()
            .filter(is_own)
            .map(move |node| (node, format!("{}{}", self.home, &node.path[place.len()..])))
    }

    /// The pointers in the text of the file at `path`, in order.
    pub fn pointers(&self, path: &str, text: &str) -> Vec<Pointer<'a>> {
        let reach = if self.holds(path) { Reach::Outward } else { Reach::Any };
        let (mut found, mut done) = (Vec::new(), 0);
        for reference in references(text, reach) {
            if reference.span.start < done {
                continue;
            }
            let folder = paths::split(path).0;
            let target = match self.resolve(folder, &reference) {
                Some((start, reached)) => {
                    done = reference.span.end;
                    self.classify(start, &reference, reached)
                }
                None => None,
            };
            let is_dead = reference.is_link && done <= reference.span.start;
            let target =
                target.or((is_dead && self.leaves(folder, &reference)).then_some(Target::Absent));
            found.extend(target.map(|target| Pointer { reference, target }));
        }
        found
    }

    /// Whether a path lies in the skill's home.
    pub fn holds(&self, path: &str) -> bool {
        self.folder.is_some() && path.starts_with(self.home)
    }

    /// The first folder from which the reference leads somewhere, and where that is.
    fn resolve<'s>(
        &'s self,
        folder: &'s str,
        reference: &Reference,
    ) -> Option<(&'s str, Reached<'a>)> {
        let from = |start: &'s str| {
            Some((start, reach::follow(self.tree, self.scope, start, &reference.path).ok()?))
        };
        let plugin = || plugins::root_of(self.tree, self.home);
        match reference.base {
            Base::Skill => from(self.home),
            Base::Plugin => plugin().and_then(from).or_else(|| {
                let outward: Vec<_> = paths::ancestors(self.home).collect();
                outward.into_iter().rev().find_map(from)
            }),
            // A skill's other files often speak as if they were its `SKILL.md`.
            Base::Here => from(folder)
                .or_else(|| (self.holds(folder) && !reference.is_link).then(|| from(self.home))?)
                .or_else(|| {
                    let tops = || plugin().into_iter().chain([self.tree.wrapper(), ""]);
                    let files = reference.may_start_at_top().then(tops)?.filter_map(from);
                    files.into_iter().find(|(_, reached)| reached.file.is_some())
                }),
        }
    }

    /// `None` for what a worker can follow, and for what is not worth a word.
    fn classify(
        &self,
        start: &str,
        reference: &Reference,
        reached: Reached<'a>,
    ) -> Option<Target<'a>> {
        let path = &reached.path;
        if self.holds(path) || path == self.skill_md {
            let is_direct = reference.base != Base::Plugin
                && self.holds(start)
                && !self.leaves(start, reference);
            return (!is_direct).then_some(Target::Own(reached.path));
        }
        let is_folder = path.is_empty() || path.ends_with('/');
        let surrounds = is_folder && self.home.starts_with(path.as_str());
        let one_file = self.one_file_skills.get(path).map(String::as_str);
        match one_file.or(self.tree.owner(path)) {
            _ if surrounds && !reference.is_link => None,
            Some(skill) => Some(Target::Skill { skill: skill.to_owned(), path: reached.path }),
            None if surrounds || (is_folder && self.tree.skills_in(path).next().is_some()) => {
                reference.is_link.then_some(Target::Absent)
            }
            None => Some(Target::Loose(reached)),
        }
    }

    /// Whether a reference climbs above the skill's folder on its way from `start`.
    fn leaves(&self, start: &str, reference: &Reference) -> bool {
        let depth = start.strip_prefix(self.home).map_or(0, |rest| rest.matches('/').count());
        let step = |depth: usize, segment| match segment {
            ".." => depth.checked_sub(1),
            "." | "" => Some(depth),
            _ => Some(depth + 1),
        };
        reference.base == Base::Plugin || reference.path.split('/').try_fold(depth, step).is_none()
    }

    pub fn scope(&self) -> &'a Scope {
        self.scope
    }
}
