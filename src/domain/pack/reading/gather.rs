//! Makes each skill whole, by copying into it the files that it points to outside its folder.

use std::collections::{BTreeSet, VecDeque};

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::notes::Notes;
use super::pointers::{Pointer, Site, Target};
use crate::base::{Diagnostic, DiagnosticCode, Limits, text};
use crate::domain::pack::files::reach::{self, Reached};
use crate::domain::pack::files::scope::Scope;
use crate::domain::pack::files::tree::{Node, NodeKind, Tree, Usage};
use crate::domain::pack::{ArchiveError, paths};
use crate::domain::skill::{Base, Encoding, SKILL_MD, is_markdown};

/// The folder in a skill that copies go to.
const SHARED: &str = "_shared/";
const IN_A_LINK: &AsciiSet =
    &CONTROLS.add(b' ').add(b'%').add(b'(').add(b')').add(b'#').add(b'?').add(b'"').add(b'>');

/// Gathers for the skills whose own files are at `skills`. Each is worked out from the upload as it
/// came, so that a skill comes out the same wherever else it is nested.
pub fn gather(
    tree: &mut Tree,
    scope: &Scope,
    skills: &[String],
    one_file_skills: &BTreeSet<String>,
    limits: &Limits,
    notes: &mut Notes,
) -> Result<(), ArchiveError> {
    let (mut removed, mut added) = (BTreeSet::new(), Vec::new());
    for skill_md in skills {
        let site = Site::new(tree, scope, one_file_skills, skill_md);
        let Some(gathered) = Gatherer::run(&site, limits)? else { continue };
        tree.usage = gathered.usage;
        for Edit { path, file, text } in gathered.edits {
            let kind = match text {
                Some(text) => tree.rewrite(&file, &text, limits)?,
                None => file,
            };
            added.push(Node { path, kind });
        }
        removed.extend(gathered.removed);
        let mut all = notes.take(skill_md);
        all.extend(gathered.notes);
        all.into_iter().for_each(|note| notes.add(&gathered.skill_md, note));
    }
    tree.replace(&removed, added);
    Ok(())
}

/// A file that a skill gains, or that takes the place of one of its own.
struct Edit {
    path: String,
    file: NodeKind,
    /// Its text, if references in it were rewritten.
    text: Option<String>,
}

struct Gathered {
    /// A one-file skill gains a folder, and so another path.
    skill_md: String,
    edits: Vec<Edit>,
    removed: Vec<String>,
    notes: Vec<Diagnostic>,
    usage: Usage,
}

struct Gatherer<'a> {
    site: &'a Site<'a>,
    limits: &'a Limits,
    /// The skill's home once it is gathered.
    new_home: String,
    /// The files and folders that have been queued, by their paths in the upload.
    seen: BTreeSet<String>,
    queue: VecDeque<&'a Node>,
    result: Gathered,
}

impl<'a> Gatherer<'a> {
    /// `None` if the skill stays as it is.
    fn run(site: &'a Site<'a>, limits: &'a Limits) -> Result<Option<Gathered>, ArchiveError> {
        let tree = site.tree;
        let new_folder = format!("{}/", site.skill_md.trim_end_matches(".md"));
        let (folder, new_home, skill_md) = match site.folder {
            Some(folder) => (folder, site.home, site.skill_md.to_owned()),
            None if tree.owner(&new_folder).is_some() || tree.may_hold(&new_folder) => {
                return Ok(None);
            }
            None => (&*new_folder, &*new_folder, format!("{new_folder}{SKILL_MD}")),
        };
        let (edits, removed, notes, seen, queue) = Default::default();
        let result = Gathered { skill_md, edits, removed, notes, usage: tree.usage.clone() };
        let mut gatherer = Self { site, limits, new_home: new_home.into(), seen, queue, result };

        for (node, at_home) in site.documents() {
            let is_moved = site.folder.is_none();
            let inside = if is_moved { SKILL_MD } else { &node.path[folder.len()..] };
            if let Some(text) = gatherer.rewrite(node, &at_home, inside)? {
                gatherer.result.removed.push(node.path.clone());
                gatherer.add(format!("{folder}{inside}"), node, Some(text));
            }
        }
        if site.folder.is_none() && gatherer.queue.is_empty() {
            return Ok(None);
        }
        while let Some(node) = gatherer.queue.pop_front() {
            let inside = gatherer.place_of(&node.path);
            let text = gatherer.rewrite(node, &node.path, &inside)?;
            let message = format!("{} was copied into the skill.", text::quote(&node.path));
            gatherer.note(DiagnosticCode::SkillGathered, &format!("{folder}{inside}"), message);
            gatherer.add(format!("{folder}{inside}"), node, text);
        }
        Ok(Some(gatherer.result))
    }

    /// Queues what a file points to. Returns its text for its place `inside` the skill, if that
    /// differs.
    fn rewrite(
        &mut self,
        node: &Node,
        at_home: &str,
        inside: &str,
    ) -> Result<Option<String>, ArchiveError> {
        let Some(bytes) = self.site.tree.read(node, self.limits.max_skill_md)? else {
            return Ok(None);
        };
        let Some(source) = Encoding::decode_surely(&bytes, None) else { return Ok(None) };
        let new_path = format!("{}{inside}", self.new_home);
        let (mut rewritten, mut done) = (String::new(), 0);
        for Pointer { reference, target } in self.site.pointers(at_home, &source) {
            let new_target = match target {
                Target::Own(_) if self.site.folder.is_none() => self.result.skill_md.clone(),
                Target::Own(path) => path,
                Target::Skill { path, .. } if new_path != at_home => path,
                Target::Loose(reached) if self.enqueue(&reached, at_home)? => {
                    format!("{}{}", self.new_home, self.place_of(&reached.path))
                }
                _ => continue,
            };
            let is_right = reference.base == Base::Here
                && paths::join(paths::split(&new_path).0, &reference.path).as_deref()
                    == Some(new_target.trim_end_matches('/'));
            // A script's paths depend on where it is run from, so only prose is rewritten.
            if is_right || !is_markdown(&node.path) {
                continue;
            }
            // A variable stood in a command, and commands run in the skill's folder.
            let is_from_file = reference.base == Base::Here || reference.is_link;
            let mut path =
                paths::relative(if is_from_file { &new_path } else { &self.new_home }, &new_target);
            if !reference.path.ends_with('/') && path != "./" {
                path.truncate(path.trim_end_matches('/').len());
            }
            if reference.is_link {
                path = encode_link(&path);
            } else if source[..reference.span.start].ends_with(['"', '\''])
                && reference.base == Base::Here
                && !path.starts_with('.')
            {
                // In an `import`, a path that does not start with a dot names a package.
                path.insert_str(0, "./");
            }
            rewritten.extend([&source[done..reference.span.start], &path]);
            done = reference.span.end;
            let old = text::quote(&source[reference.span]);
            let message = format!("The reference {old} is now {}.", text::quote(&path));
            self.result.usage.add_entry(self.limits)?;
            self.note(DiagnosticCode::SkillGathered, &node.path, message);
        }
        Ok((done > 0).then(|| rewritten + &source[done..]))
    }

    /// Returns whether it may be copied.
    fn enqueue(&mut self, reached: &Reached<'a>, pointed_from: &str) -> Result<bool, ArchiveError> {
        let (tree, scope) = (self.site.tree, self.site.scope());
        if !self.seen.insert(reached.path.clone()) {
            return Ok(reached.withheld.is_none());
        }
        match (reached.withheld, reached.file) {
            // The skill's own pointers are warned of when it is analysed.
            (Some(_), _) if self.site.holds(pointed_from) => {}
            (Some(reason), _) => self.withhold(&reached.path, reason)?,
            (None, Some(file)) => self.push(file)?,
            (None, None) => {
                for node in tree.below(&reached.path) {
                    let is_link = tree.link_target(node).is_some();
                    let withheld = reach::withheld_below(tree, scope, &reached.path, node);
                    match withheld.or(is_link.then_some("it is a link")) {
                        _ if self.is_full() => break,
                        _ if !self.seen.insert(node.path.clone()) => {}
                        Some(reason) => self.withhold(&node.path, reason)?,
                        None => self.push(node)?,
                    }
                }
            }
        }
        Ok(reached.withheld.is_none())
    }

    fn push(&mut self, file: &'a Node) -> Result<(), ArchiveError> {
        if self.is_full() {
            return Ok(());
        }
        self.result.usage.add_copy(&file.kind, self.limits)?;
        self.queue.push_back(file);
        Ok(())
    }

    /// Once it is, the skill is rejected, so that the others have the upload's room.
    fn is_full(&mut self) -> bool {
        let is_full = self.result.usage.outgrows_skill(&self.site.tree.usage, self.limits);
        if is_full && self.seen.insert(String::new()) {
            let message = "With all that it points to, the skill is over the limits of one skill \
                           (--max-skill, --max-skill-files). Point to less, or `exclude` some.";
            self.note(DiagnosticCode::SkillTooLarge, self.site.skill_md, message.to_owned());
        }
        is_full
    }

    fn withhold(&mut self, path: &str, reason: &str) -> Result<(), ArchiveError> {
        let message = format!(
            "The reference to {} was not gathered, since {reason}. A worker cannot follow it.",
            text::quote(path)
        );
        self.note(DiagnosticCode::SkillLinkOutside, self.site.skill_md, message);
        self.result.usage.add_entry(self.limits)
    }

    /// Where in the skill a path of the upload is copied to.
    fn place_of(&self, path: &str) -> String {
        format!("{SHARED}{}", path.strip_prefix(self.site.tree.wrapper()).unwrap_or(path))
    }

    fn add(&mut self, path: String, node: &Node, text: Option<String>) {
        self.result.edits.push(Edit { path, file: node.kind.clone(), text });
    }

    fn note(&mut self, code: DiagnosticCode, path: &str, message: String) {
        let path = text::clean(path, paths::LONGEST);
        self.result.notes.push(Diagnostic::new(code, message).path(&path));
    }
}

/// Escapes what would end a link's destination, and leaves other alphabets readable.
fn encode_link(path: &str) -> String {
    let encode = |c: char| match c.is_ascii() {
        true => utf8_percent_encode(c.encode_utf8(&mut [0; 4]), IN_A_LINK).to_string(),
        false => c.to_string(),
    };
    path.chars().map(encode).collect()
}
