//! Finds what each skill of an upload needs, and what it lacks.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::sync::Arc;

use rayon::prelude::*;

use super::pointers::{Pointer, Site, Target};
use crate::base::{ByteSize, Diagnostic, DiagnosticCode, Digest, Name, text};
use crate::domain::pack::analysis::{Analysis, Gap};
use crate::domain::pack::files::lfs;
use crate::domain::pack::files::omissions::submodule_skipped;
use crate::domain::pack::files::scope::Scope;
use crate::domain::pack::files::tree::Tree;
use crate::domain::pack::layout::groups::Group;
use crate::domain::pack::{ArchiveError, Entry, paths};
use crate::domain::skill::{
    Encoding, MOST_REQUIRED, Requirements, Revision, SKILL_MD, is_skill_md, listed_dependencies,
    prefixed_names,
};

/// Larger files are not looked into. It is no setting, so that every replica finds the same.
pub const LARGEST_ANALYSED: ByteSize = ByteSize(1 << 20);
/// The prefix that harnesses give to the skills that Skillhold hands them.
pub const OWN_PREFIX: &str = "skillhold";
/// How many gaps of one code a skill's report names.
const MOST_WARNINGS: usize = 5;
const MOST_GAPS: usize = 50;

pub struct Analyser<'a> {
    pub tree: &'a Tree,
    pub scope: &'a Scope,
    pub pack: &'a Name,
    pub neighbours: Neighbours<'a>,
    /// What `pack.yaml` declares, by skill.
    pub declared: &'a BTreeMap<Name, Requirements>,
    pub aliases: &'a BTreeMap<String, Name>,
}

/// The version's skills, as a skill's text may refer to them.
pub struct Neighbours<'a> {
    entries: &'a [Entry],
    groups: &'a [Group],
    /// By folder, or by the path of a one-file skill.
    by_place: BTreeMap<&'a str, &'a Entry>,
    one_file_skills: BTreeSet<String>,
    plugins: BTreeSet<Name>,
    /// A copy of a plugin's skill counts as the plugin's too, since it may win the name.
    plugins_of: BTreeMap<(&'a str, Digest), BTreeSet<Name>>,
}

/// One skill's analysis, while it is being made.
#[derive(Default)]
struct Findings {
    analysis: Analysis,
    warnings: Vec<Diagnostic>,
}

impl Analyser<'_> {
    /// The analysis of each entry, in order, with its warnings.
    pub fn analyse(
        &self,
        revisions: &BTreeMap<Digest, Arc<Revision>>,
    ) -> Result<Vec<(Analysis, Vec<Diagnostic>)>, ArchiveError> {
        let neighbours @ Neighbours { entries, .. } = &self.neighbours;
        let names = entries.iter().map(|entry| entry.name.clone()).collect();
        let analyse = |entry: &Entry| {
            let mut found = Findings::default();
            if let Some(revision) = revisions.get(&entry.revision) {
                self.read_files(entry, revision, &mut found)?;
                self.read_text(entry, revision, &mut found)?;
            }
            let Findings { mut analysis, warnings } = found;
            analysis.plugins = neighbours.plugins_of(entry);
            let current = |name: Name| self.aliases.get(name.as_str()).cloned().unwrap_or(name);
            analysis.requires.skills = analysis.requires.skills.into_iter().map(current).collect();
            analysis.requires.skills.remove(&entry.name);
            analysis.meant.remove(&entry.name);
            analysis.mentioned.remove(&entry.name);
            analysis.mentioned.retain(|name| !analysis.requires.skills.contains(name));
            analysis.settle(&names);
            Ok((analysis, warnings.into_iter().map(|found| found.skill(&entry.name)).collect()))
        };
        entries.par_iter().map(analyse).collect()
    }

    /// A digest of all that a skill's entry depends on, besides its own files and the revisions of
    /// the skills that it calls for. `settings` are the options and the limits.
    pub fn surroundings(&self, settings: impl Debug) -> Digest {
        let Self { pack, neighbours, declared, aliases, .. } = self;
        let Neighbours { entries, groups, .. } = *neighbours;
        let release = env!("CARGO_PKG_VERSION");
        let mut all = format!("{:?}", (release, settings, pack, groups, declared, aliases));
        self.tree.write_layout(&mut all);
        for Entry { path, name, .. } in entries {
            let mark = if neighbours.has_outside_plugins(name) { "\0+" } else { "\0-" };
            all.extend([path, "\0", name, mark]);
        }
        Digest::of(all)
    }

    /// Looks at the files as bytes: for LFS pointers, submodules and line ends.
    fn read_files(
        &self,
        entry: &Entry,
        revision: &Revision,
        found: &mut Findings,
    ) -> Result<(), ArchiveError> {
        let folder = paths::split(&entry.path).0;
        let mut with_lf = revision.files.clone();
        for file in with_lf.iter_mut().filter(|file| file.size <= LARGEST_ANALYSED.0) {
            let bytes = self.tree.contents.get(&file.sha256).map_err(ArchiveError::Scratch)?;
            if lfs::is_pointer(&bytes) {
                let path = format!("{folder}{}", file.path);
                found.add_gap(&file.path, None, || lfs::pointer_warning().path(&path));
            }
            if memchr::memmem::find(&bytes, b"\r\n").is_some() && !bytes.contains(&0) {
                file.sha256 = Digest::of(without_crlf(&bytes));
            }
        }
        found.analysis.lf_revision =
            (with_lf != revision.files).then(|| Revision::digest_of(&with_lf));
        if is_skill_md(paths::split(&entry.path).1) {
            let home = self.tree.originals.get(folder).map_or(folder, String::as_str);
            for path in self.tree.omissions.submodules(home) {
                found.add_gap(&path[home.len()..], None, || submodule_skipped(path));
            }
        }
        Ok(())
    }

    fn read_text(
        &self,
        entry: &Entry,
        revision: &Revision,
        found: &mut Findings,
    ) -> Result<(), ArchiveError> {
        let neighbours = &self.neighbours;
        found.analysis.requires = Requirements::of_frontmatter(&revision.frontmatter);
        self.declared.get(&entry.name).iter().for_each(|more| found.analysis.requires.extend(more));
        let is_prefix = |prefix: &str| {
            [self.pack, OWN_PREFIX].contains(&prefix) || neighbours.plugins.contains(prefix)
        };
        for listed in listed_dependencies(&revision.frontmatter) {
            let prefixed = listed.split_once(':').filter(|(prefix, _)| is_prefix(prefix));
            if let Ok(name) = prefixed.map_or(listed, |(_, name)| name).parse() {
                found.mention(name);
            }
        }

        let site = Site::new(self.tree, self.scope, &neighbours.one_file_skills, &entry.path);
        for (node, at_home) in site.documents().filter(|(node, _)| !is_for_people(&node.path)) {
            let Some(bytes) = self.tree.read(node, LARGEST_ANALYSED)? else { continue };
            let is_main = node.path == entry.path;
            let encoding = if is_main { revision.encoding } else { Encoding::detect(&bytes) };
            let source = encoding.decode(&bytes);
            // A description names the skills to use in its place as often as those that it uses.
            let body = if is_main { source.get(revision.body.clone()) } else { Some(&*source) };
            for (prefix, name) in prefixed_names(body.unwrap_or_default(), is_prefix) {
                let of_plugin = neighbours.named(&name).find(|(_, of)| of.contains(prefix));
                let is_plugins_only = prefix != self.pack.as_str() && prefix != OWN_PREFIX;
                match of_plugin {
                    Some((revision, _)) => found.mention_copy(&name, revision, neighbours),
                    // Only other plugins have such a skill, so the text means a command.
                    None if is_plugins_only && !neighbours.has_outside_plugins(&name) => {}
                    None => found.mention(name),
                }
            }
            for pointer in site.pointers(&at_home, &source) {
                found.add_pointer(pointer, &source, &node.path, is_main, neighbours);
            }
        }
        Ok(())
    }
}

impl Findings {
    fn mention(&mut self, name: Name) {
        if self.analysis.mentioned.len() < MOST_REQUIRED {
            self.analysis.mentioned.insert(name);
        }
    }

    /// The same, where the text says which of a name's skills it means.
    fn mention_copy(&mut self, name: &Name, revision: Digest, neighbours: &Neighbours) {
        self.mention(name.clone());
        if self.analysis.mentioned.contains(name) && neighbours.named(name).nth(1).is_some() {
            self.analysis.meant.entry(name.clone()).or_default().insert(revision);
        }
    }

    fn add_pointer(
        &mut self,
        Pointer { reference, target }: Pointer,
        source: &str,
        file: &str,
        is_main: bool,
        neighbours: &Neighbours,
    ) {
        const COPY_IT: &str = "Copy the file into the skill.";
        let (skill, advice) = match target {
            Target::Own(_) => return,
            Target::Skill { skill, .. } => match neighbours.by_place.get(skill.as_str()) {
                Some(other) => return self.mention_copy(&other.name, other.revision, neighbours),
                None => {
                    let advice = "It leads into a skill that this version lacks.";
                    (paths::folder_name(&skill).parse().ok(), advice.to_owned())
                }
            },
            Target::Loose(reached) => match reached.withheld {
                Some(reason) => (None, format!("It is never gathered, since {reason}.")),
                None => (None, format!("{COPY_IT} `gather` (--gather) does so at import.")),
            },
            // In other files such links are often samples, for the project that the worker is in.
            Target::Absent if !is_main => return,
            Target::Absent => (sibling(&reference.path), COPY_IT.to_owned()),
        };
        skill.iter().cloned().for_each(|name| self.mention(name));
        let has_name = |name: &Name| neighbours.has(name);
        if skill.as_ref().is_some_and(has_name) {
            return self.add_quiet_gap(&source[reference.span], skill);
        }
        let (start, written) = (reference.span.start, &source[reference.span]);
        self.add_gap(written, skill, || {
            let message = format!(
                "The link to {} leaves the skill's folder, so a worker cannot follow it. {advice}",
                text::quote(written)
            );
            let line = source[..start].matches('\n').count() + 1;
            Diagnostic::new(DiagnosticCode::SkillLinkOutside, message).path(file).line(line)
        });
    }

    fn add_gap(&mut self, path: &str, skill: Option<Name>, warning: impl FnOnce() -> Diagnostic) {
        let before = self.analysis.gaps.len();
        self.add_quiet_gap(path, skill);
        if self.analysis.gaps.len() > before {
            let warning = warning();
            if self.warnings.iter().filter(|other| other.code == warning.code).count()
                < MOST_WARNINGS
            {
                self.warnings.push(warning);
            }
        }
    }

    fn add_quiet_gap(&mut self, path: &str, skill: Option<Name>) {
        let (gaps, gap) = (&mut self.analysis.gaps, Gap { path: text::clean(path, 200), skill });
        if gaps.len() < MOST_GAPS && !gaps.contains(&gap) {
            gaps.push(gap);
        }
    }
}

impl<'a> Neighbours<'a> {
    pub fn of(entries: &'a [Entry], groups: &'a [Group]) -> Self {
        let by_place: BTreeMap<_, _> =
            entries.iter().map(|entry| (paths::skill_place(&entry.path), entry)).collect();
        let mut plugins_of: BTreeMap<_, BTreeSet<Name>> = entries
            .iter()
            .map(|entry| ((entry.name.as_str(), entry.revision), BTreeSet::new()))
            .collect();
        let mut plugins = BTreeSet::new();
        for group in groups.iter().filter(|group| group.is_plugin()) {
            let Ok(id) = group.id.parse::<Name>() else { continue };
            for entry in group.skills().filter_map(|path| by_place.get(paths::skill_place(path))) {
                plugins_of.entry((&entry.name, entry.revision)).or_default().insert(id.clone());
            }
            plugins.insert(id);
        }
        let is_one_file = |place: &&&str| place.ends_with(".md");
        let one_file_skills =
            by_place.keys().filter(is_one_file).map(|&path| path.into()).collect();
        Self { entries, groups, by_place, one_file_skills, plugins, plugins_of }
    }

    fn plugins_of(&self, entry: &Entry) -> BTreeSet<Name> {
        self.plugins_of.get(&(&*entry.name, entry.revision)).cloned().unwrap_or_default()
    }

    /// Each revision that a name has, with its plugins.
    fn named<'s>(&'s self, name: &'s str) -> impl Iterator<Item = (Digest, &'s BTreeSet<Name>)> {
        let plugins_of: &BTreeMap<(&'s str, Digest), _> = &self.plugins_of;
        let copies = plugins_of.range((name, Digest::from_bytes([0; 32]))..);
        copies
            .take_while(move |((other, _), _)| *other == name)
            .map(|((_, revision), of)| (*revision, of))
    }

    fn has(&self, name: &str) -> bool {
        self.named(name).next().is_some()
    }

    fn has_outside_plugins(&self, name: &str) -> bool {
        self.named(name).any(|(_, plugins)| plugins.is_empty())
    }
}

/// The skill that a path such as `../other/SKILL.md` would lead into, if it lay beside this one.
fn sibling(path: &str) -> Option<Name> {
    let rest = path.trim_start_matches("./").strip_prefix("../")?;
    let folder = match rest.strip_suffix(SKILL_MD) {
        Some(folder) => paths::folder_name(folder),
        None => rest.split('/').next()?,
    };
    folder.parse().ok()
}

/// Files that tell of a skill, and that it does not hand to a worker.
fn is_for_people(path: &str) -> bool {
    let name = paths::split(path).1.to_ascii_uppercase();
    ["README.MD", "CHANGELOG.MD", "CONTRIBUTING.MD", "LICENSE.MD"].contains(&name.as_str())
}

fn without_crlf(bytes: &[u8]) -> Vec<u8> {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let parts = lines.flat_map(|line| match line.strip_suffix(b"\r\n") {
        Some(text) => [text, b"\n"],
        None => [line, b""],
    });
    parts.collect::<Vec<_>>().concat()
}
