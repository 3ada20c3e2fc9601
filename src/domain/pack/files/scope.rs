//! The part of an upload that `subdir`, `include`, `exclude` and `shallow` choose.

use ignore::gitignore::Gitignore;

use super::tree::Tree;
use crate::base::text;
use crate::domain::pack::options::matcher;
use crate::domain::pack::{ArchiveError, ImportOptions, paths};

/// The default chooses everything.
#[derive(Clone, Default)]
pub struct Scope {
    /// With its `/`, or empty.
    subdir: String,
    /// The folders that patterns may start from.
    bases: Vec<String>,
    include: Option<Gitignore>,
    exclude: Option<Gitignore>,
    is_shallow: bool,
}

impl Scope {
    pub fn new(tree: &Tree, options: &ImportOptions) -> Result<Self, ArchiveError> {
        if let Some((option, fault)) = options.fault() {
            return Err(ArchiveError::BadOption(option, fault));
        }
        let wrapper = tree.wrapper();
        let subdir = match options.subdir.as_deref().and_then(paths::normalise) {
            Some(subdir) if !subdir.is_empty() => [subdir.clone(), format!("{wrapper}{subdir}")]
                .into_iter()
                .map(|path| path + "/")
                .find(|folder| tree.may_hold(folder))
                .ok_or_else(|| ArchiveError::NoSuchFolder(text::quote(&subdir)))?,
            _ => String::new(),
        };

        let mut bases = vec![wrapper.to_owned()];
        bases.extend(Some(subdir.clone()).filter(|subdir| !subdir.is_empty()));
        // A lone `skills/` looks like a wrapper, and its owner will name it.
        let names_wrapper = |pattern: &String| {
            let first = pattern.trim_start_matches(['!', '/']).trim_start_matches("./");
            first.split('/').next() == Some(paths::folder_name(wrapper))
        };
        if options.include.iter().chain(&options.exclude).any(names_wrapper) {
            bases.push(String::new());
        }
        let [include, exclude] = [&options.include, &options.exclude]
            .map(|patterns| matcher(patterns).ok().filter(|_| !patterns.is_empty()));
        Ok(Self { subdir, bases, include, exclude, is_shallow: options.shallow })
    }

    /// The folder that stands for the pack's top level.
    pub fn top<'a>(&'a self, tree: &'a Tree) -> &'a str {
        if self.subdir.is_empty() { tree.wrapper() } else { &self.subdir }
    }

    /// Whether a `SKILL.md` in this folder makes a skill at all.
    pub fn looks_in(&self, folder: &str) -> bool {
        let depth = folder.strip_prefix(&self.subdir).unwrap_or(folder).matches('/').count();
        !self.is_shallow || depth == 1 || (!self.subdir.is_empty() && folder == self.subdir)
    }

    /// Whether the skill in this folder, or in this one file, is imported.
    pub fn takes(&self, skill: &str) -> bool {
        skill.starts_with(&self.subdir) && self.selects(skill)
    }

    /// Whether a path outside every skill is part of the version.
    pub fn keeps(&self, path: &str) -> bool {
        path.starts_with(&self.subdir) && !self.excludes(path)
    }

    /// Whether something that is kept may lie in this folder.
    pub fn overlaps(&self, folder: &str) -> bool {
        self.subdir.starts_with(folder) || self.keeps(folder)
    }

    /// Whether a path must not be copied, since it or its skill was left out by a pattern.
    pub fn withholds(&self, tree: &Tree, path: &str) -> bool {
        let is_left_out = |skill: &str| !skill.is_empty() && !self.selects(skill);
        self.excludes(path) || (self.include.is_some() && tree.owner(path).is_some_and(is_left_out))
    }

    /// The same, for a link that stands for skills. `include` chooses among such links, and says
    /// nothing of where they lead.
    pub fn without_include(&self) -> Self {
        Self { include: None, ..self.clone() }
    }

    /// Whether the patterns let a skill pass.
    pub fn selects(&self, skill: &str) -> bool {
        // A one-file skill goes by its name too.
        let stem = skill.strip_suffix(".md").map(|stem| format!("{stem}/"));
        let matches = |patterns: &Gitignore| {
            std::iter::once(skill).chain(stem.as_deref()).any(|path| self.matches(patterns, path))
        };
        self.include.as_ref().is_none_or(matches) && !self.exclude.as_ref().is_some_and(matches)
    }

    fn excludes(&self, path: &str) -> bool {
        self.exclude.as_ref().is_some_and(|patterns| self.matches(patterns, path))
    }

    fn matches(&self, patterns: &Gitignore, path: &str) -> bool {
        let spellings = self.bases.iter().filter_map(|base| path.strip_prefix(base.as_str()));
        let verdicts: Vec<_> = spellings
            .filter(|spelling| !spelling.is_empty())
            .map(|spelling| {
                let is_folder = spelling.ends_with('/');
                patterns.matched_path_or_any_parents(spelling.trim_end_matches('/'), is_folder)
            })
            .collect();
        verdicts.iter().any(|verdict| verdict.is_ignore())
            && !verdicts.iter().any(|verdict| verdict.is_whitelist())
    }
}
