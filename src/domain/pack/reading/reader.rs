//! The steps from an archive to a draft, in order.

use std::collections::{BTreeSet, HashSet};
use std::io::Read;

use rayon::prelude::*;

use super::analyser::Analyser;
use super::finder::{Candidate, Finder};
use super::links::{self, Copied};
use super::manifest::Manifest;
use super::notes::Notes;
use super::{conversion, gather, loose, tidy};
use crate::base::{Diagnostic, DiagnosticCode, Limits, Name, text};
use crate::domain::pack::files::archive;
use crate::domain::pack::files::scope::Scope;
use crate::domain::pack::files::tree::Tree;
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
        let mut tree = archive::unpack(input, options.encoding, limits)?;
        let scope = Scope::new(&tree, options)?;
        let mut draft = Self {
            wrapper: tree.wrapper().to_owned(),
            options: options.clone(),
            upload: Upload::of(&tree),
            ..Self::default()
        };
        let copied = links::expand(&mut tree, &scope, limits)?;
        if let Some(subdir) = &options.subdir
            && tree.below(scope.top(&tree)).is_empty()
        {
            return Err(ArchiveError::NoSuchFolder(text::quote(subdir)));
        }
        let notes = change_bytes(&mut tree, &scope, options, limits)?;
        let mut manifest = Manifest::read(&tree, &scope, options.encoding, limits)?;
        let reader = Reader { tree: &tree, scope: &scope, pack, options, limits };
        reader.read(&mut draft, &mut manifest, notes)?;
        draft.diagnostics.extend(copied.iter().filter_map(saved_as_text).take(loose::MOST_NAMED));

        Ok(Self {
            declared_version: manifest.version,
            description: manifest.description,
            definitions: manifest.definitions,
            contents: tree.contents,
            links: copied.into_iter().map(|link| link.path).collect(),
            ..draft
        })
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
    scope: &'a Scope,
    pack: &'a Name,
    options: &'a ImportOptions,
    limits: &'a Limits,
}

impl Reader<'_> {
    fn read(
        &self,
        draft: &mut Draft,
        manifest: &mut Manifest,
        notes: Notes,
    ) -> Result<(), ArchiveError> {
        let Self { tree, scope, pack, options, limits } = *self;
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
        self.judge(&taken, draft, manifest, notes)?;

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
        let (groups, declared) = (&draft.groups, &manifest.requirements);
        let aliases = &manifest.definitions.aliases;
        let analyser = Analyser { tree, scope, pack, groups, declared, aliases };
        let analyses = analyser.analyse(&draft.entries, &draft.revisions)?;
        for (entry, (analysis, warnings)) in draft.entries.iter_mut().zip(analyses) {
            entry.analysis = analysis;
            entry.diagnostics.extend(warnings);
        }
        Ok(())
    }

    /// Accepts or rejects each skill.
    fn judge(
        &self,
        candidates: &[Candidate],
        draft: &mut Draft,
        manifest: &mut Manifest,
        mut notes: Notes,
    ) -> Result<(), ArchiveError> {
        let aliases = &mut manifest.definitions.aliases;
        let mut tidied = Default::default();
        if self.options.tidy_names {
            let finder = Finder::new(self.tree, self.scope, aliases, self.limits);
            tidied = tidy::tidy_names(&finder, candidates, self.pack, &mut notes)?;
            aliases.extend(tidied.clone());
        }
        let finder = Finder::new(self.tree, self.scope, aliases, self.limits);
        let judge = |candidate: &Candidate| {
            let notes = notes.of(&candidate.skill_md.path);
            finder.judge(candidate, candidate.folder_or(self.pack), notes)
        };
        for verdict in candidates.par_iter().map(judge).collect::<Vec<_>>() {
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
mod tests;
