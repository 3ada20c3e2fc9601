//! The steps from an archive to a draft, in order.

use std::collections::{BTreeSet, HashSet};
use std::io::Read;

use rayon::prelude::*;

use super::analyser::{Analyser, Neighbours};
use super::base::{BaseVersion, Unchanged, nodes_of};
use super::finder::{Candidate, Finder};
use super::links::{self, Copied};
use super::manifest::Manifest;
use super::notes::Notes;
use super::{conversion, gather, loose, tidy};
use crate::base::{Diagnostic, DiagnosticCode, Limits, Name, text};
use crate::domain::pack::files::archive;
use crate::domain::pack::files::scope::Scope;
use crate::domain::pack::files::tree::{Node, Tree};
use crate::domain::pack::files::tree_builder::TreeBuilder;
use crate::domain::pack::layout::groups::{self, Roster};
use crate::domain::pack::layout::{plugins, subagents};
use crate::domain::pack::upload::Upload;
use crate::domain::pack::{ArchiveError, Draft, ImportOptions, paths};
use crate::domain::skill::is_skill_md;

impl Draft {
    /// Reads an archive. `pack` stands for the folder of a skill at its root.
    pub fn read(
        input: impl Read,
        pack: &Name,
        options: &ImportOptions,
        limits: &Limits,
    ) -> Result<Self, ArchiveError> {
        Self::read_on(None, input, pack, options, limits)
    }

    /// With a `base`, the archive holds only what differs from that. The draft is the same as that
    /// of a whole upload.
    pub fn read_on(
        base: Option<&BaseVersion>,
        input: impl Read,
        pack: &Name,
        options: &ImportOptions,
        limits: &Limits,
    ) -> Result<Self, ArchiveError> {
        let mut builder = TreeBuilder::new(options.encoding, limits);
        if let Some(base) = base {
            builder.inherit(&base.files.list, base.fetch.clone());
        }
        let mut tree = archive::unpack_into(input, builder, limits)?;
        let scope = Scope::new(&tree, options)?;
        let (wrapper, upload) = (tree.wrapper().to_owned(), Upload::of(&tree));
        let copied = links::expand(&mut tree, &scope, limits)?;
        if let Some(subdir) = &options.subdir
            && tree.below(scope.top(&tree)).is_empty()
        {
            return Err(ArchiveError::NoSuchFolder(text::quote(subdir)));
        }
        let reading = Reading { scope: &scope, pack, options, limits };
        let mut draft = match base.map(|base| reading.changes(&mut tree, base)).transpose()? {
            Some(Some(draft)) => draft,
            _ => reading.everything(&mut tree)?,
        };
        draft.diagnostics.extend(copied.iter().filter_map(saved_as_text).take(loose::MOST_NAMED));
        tree.contents.source = None;
        let links = copied.into_iter().map(|link| link.path).collect();
        Ok(Self {
            wrapper,
            options: options.clone(),
            upload,
            contents: tree.contents,
            links,
            ..draft
        })
    }
}

/// How a tree is to be read.
#[derive(Clone, Copy)]
struct Reading<'a> {
    scope: &'a Scope,
    pack: &'a Name,
    options: &'a ImportOptions,
    limits: &'a Limits,
}

impl Reading<'_> {
    fn everything(self, tree: &mut Tree) -> Result<Draft, ArchiveError> {
        tree.fetch(|_, _| true)?;
        let notes = change_bytes(tree, self.scope, self.options, self.limits)?;
        Reader { tree, reading: self, unchanged: &Unchanged::new() }.read(notes)
    }

    /// Reads only the skills that have changed. `None` if that will not do, since what surrounds
    /// the others has changed too, or an option needs their text.
    fn changes(self, tree: &mut Tree, base: &BaseVersion) -> Result<Option<Draft>, ArchiveError> {
        let ImportOptions { encoding, gather, tidy_names, .. } = *self.options;
        if encoding.is_some() || gather || tidy_names || base.surroundings.is_none() {
            return Ok(None);
        }
        let unchanged = &base.unchanged_in(tree);
        let all = base.version.entries().iter().map(|entry| entry.path.as_str());
        let changed = all.filter(|path| !unchanged.contains_key(path));
        let changed = changed.flat_map(|path| nodes_of(tree, path)).map(|node| node.path.clone());
        let changed = HashSet::<_>::from_iter(changed);
        tree.fetch(|tree, Node { path, .. }| {
            changed.contains(path)
                || links::MANIFESTS.contains(&paths::split(path).1)
                || subagents::is_placed(tree, path)
        })?;
        let draft = Reader { tree, reading: self, unchanged }.read(Notes::default())?;
        Ok((draft.surroundings == base.surroundings).then_some(draft))
    }
}

/// The two options that change what is stored.
fn change_bytes(
    tree: &mut Tree,
    scope: &Scope,
    options: &ImportOptions,
    limits: &Limits,
) -> Result<Notes, ArchiveError> {
    let mut notes = Notes::default();
    if options.encoding.is_none() && !options.gather {
        return Ok(notes);
    }
    let aliases = Default::default();
    let candidates = Finder::new(tree, scope, &aliases, limits).candidates()?;
    // A nested skill is changed as its original is, whether or not it is imported by itself, so
    // that revoking the one still withholds the other.
    let taken = candidates.iter().filter(|found| scope.takes(found.place()));
    let files = taken.flat_map(|found| {
        let nested = found.nodes.iter().filter(|node| is_skill_md(paths::split(&node.path).1));
        std::iter::once(found.skill_md).chain(nested)
    });
    let mut places = HashSet::new();
    let files = files.filter(|node| places.insert(paths::skill_place(&node.path)));
    let skills: Vec<_> = files.map(|node| node.path.clone()).collect();
    let one_file = candidates.iter().map(Candidate::place).filter(|place| place.ends_with(".md"));
    let one_file_skills = one_file.map(str::to_owned).collect();
    if let Some(encoding) = options.encoding {
        conversion::convert(tree, &skills, encoding, limits, &mut notes)?;
    }
    if options.gather {
        gather::gather(tree, scope, &skills, &one_file_skills, limits, &mut notes)?;
    }
    Ok(notes)
}

struct Reader<'a> {
    tree: &'a Tree,
    reading: Reading<'a>,
    unchanged: &'a Unchanged<'a>,
}

impl Reader<'_> {
    fn read(&self, notes: Notes) -> Result<Draft, ArchiveError> {
        let (tree, Reading { scope, pack, options, limits }) = (self.tree, self.reading);
        let mut manifest = Manifest::read(tree, scope, options.encoding, limits)?;
        let mut draft = Draft::default();
        let no_aliases = Default::default();
        let mut candidates = Finder::new(tree, scope, &no_aliases, limits).candidates()?;
        let kept = tree.nodes().iter().filter(|node| scope.keeps(&node.path));
        let subagents = subagents::find(tree, kept, options, limits)?;
        // An archive of `agents/` alone looks like a folder of one-file skills.
        let agent_files: BTreeSet<_> = subagents.iter().map(|found| &found.path).collect();
        let is_agent = |candidate: &Candidate| {
            let path = &candidate.skill_md.path;
            agent_files.contains(path) && !is_skill_md(paths::split(path).1)
        };
        candidates.retain(|candidate| !(options.agents && is_agent(candidate)));
        let passed_over = subagents.len() - candidates.iter().filter(|c| is_agent(c)).count();

        let roster = Roster::new(tree, scope, candidates.iter().map(|c| c.skill_md.path.as_str()));
        let (taken, left_out): (Vec<_>, Vec<_>) =
            candidates.into_iter().partition(|candidate| scope.takes(candidate.place()));
        self.judge(&taken, &mut draft, &mut manifest, notes)?;

        let in_scope = left_out.iter().filter(|c| c.place().starts_with(scope.top(tree)));
        let in_skills = taken.iter().chain(in_scope).flat_map(|candidate| candidate.nodes);
        let in_skills: HashSet<_> = in_skills.map(|node| node.path.as_str()).collect();
        let is_loose = |path: &str| {
            !in_skills.contains(path) && (scope.keeps(path) || manifest.files.contains(path))
        };
        draft.loose_files = loose::keep(tree, scope, is_loose, &mut draft.diagnostics);
        draft.diagnostics.extend((!left_out.is_empty()).then(|| skills_left_out(&left_out)));
        manifest.check_names(&draft.entries);
        draft.diagnostics.append(&mut manifest.diagnostics);

        draft.groups = plugins::plugin_groups(tree, &roster, limits, &mut draft.diagnostics)?;
        draft.groups.extend(groups::folder_groups(tree, &roster));
        groups::sort(&mut draft.groups);
        match options.agents {
            true => draft.subagents = subagents,
            false if passed_over > 0 => draft.diagnostics.push(subagents::passed_over(passed_over)),
            false => {}
        }
        let neighbours = Neighbours::of(&draft.entries, &draft.groups);
        let (declared, aliases) = (&manifest.requirements, &manifest.definitions.aliases);
        let analyser = Analyser { tree, scope, pack, neighbours, declared, aliases };
        let surroundings = Some(analyser.surroundings((options, limits)));
        let analyses = analyser.analyse(&draft.revisions)?;
        for (entry, (analysis, warnings)) in draft.entries.iter_mut().zip(analyses) {
            if !self.unchanged.contains_key(entry.path.as_str()) {
                entry.analysis = analysis;
                entry.diagnostics.extend(warnings);
            }
        }
        let Manifest { version: declared_version, description, definitions, .. } = manifest;
        Ok(Draft { declared_version, description, definitions, surroundings, ..draft })
    }

    /// Accepts or rejects each skill.
    fn judge(
        &self,
        candidates: &[Candidate],
        draft: &mut Draft,
        manifest: &mut Manifest,
        mut notes: Notes,
    ) -> Result<(), ArchiveError> {
        let (tree, Reading { scope, pack, options, limits }) = (self.tree, self.reading);
        let aliases = &mut manifest.definitions.aliases;
        let mut tidied = Default::default();
        if options.tidy_names {
            let finder = Finder::new(tree, scope, aliases, limits);
            tidied = tidy::tidy_names(&finder, candidates, pack, &mut notes)?;
            aliases.extend(tidied.clone());
        }
        let finder = Finder::new(tree, scope, aliases, limits);
        let judge = |candidate: &Candidate| {
            let path = candidate.skill_md.path.as_str();
            let judge = || finder.judge(candidate, candidate.folder_or(pack), notes.of(path));
            (!self.unchanged.contains_key(path)).then(judge)
        };
        let verdicts: Vec<_> = candidates.par_iter().map(judge).collect();
        for (Candidate { skill_md, nodes, .. }, verdict) in candidates.iter().zip(verdicts) {
            let Some(verdict) = verdict else {
                draft.entries.push(self.unchanged[skill_md.path.as_str()].clone());
                draft.unchanged_files.extend(nodes.iter().filter_map(|node| node.file(&node.path)));
                continue;
            };
            match verdict? {
                Ok((entry, revision)) => draft.add(entry, revision.into()),
                Err(report) => draft.rejected.push(*report),
            }
        }
        draft.diagnostics.extend(tidied.iter().map(|(old, new)| tidy::tidied(old, new)));
        Ok(())
    }
}

fn skills_left_out(skills: &[Candidate]) -> Diagnostic {
    let message =
        format!("Skills that `subdir`, `include` or `exclude` left out: {}.", skills.len(),);
    Diagnostic::new(DiagnosticCode::SkillsLeftOut, message)
}

fn saved_as_text(link: &Copied) -> Option<Diagnostic> {
    let message = format!(
        "This file holds only the path {}, as a link does in a checkout on Windows. It was read \
         as that link.",
        text::quote(link.text.as_ref()?)
    );
    let path = text::clean(&link.path, paths::LONGEST);
    Some(Diagnostic::new(DiagnosticCode::LinkSavedAsText, message).path(&path))
}

#[cfg(test)]
mod difference_tests;
#[cfg(test)]
mod tests;
