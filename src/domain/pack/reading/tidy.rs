//! Makes an alias for each invalid name, when asked to.

use std::collections::{BTreeMap, BTreeSet};

use super::finder::{Candidate, Finder};
use super::notes::Notes;
use crate::base::{Diagnostic, DiagnosticCode, Name, text};
use crate::domain::pack::ArchiveError;

/// The new aliases. A skill whose tidy name is taken gets an error in `notes` instead.
pub fn tidy_names(
    finder: &Finder,
    candidates: &[Candidate],
    pack: &Name,
    notes: &mut Notes,
) -> Result<BTreeMap<String, Name>, ArchiveError> {
    // A skill called by an alias's old name would refuse the whole pack.
    let mut taken: BTreeSet<String> = finder.aliases.keys().cloned().collect();
    let mut wanted = BTreeMap::<Name, Vec<(String, &str)>>::new();
    for candidate in candidates {
        let Some(document) = finder.document(candidate.skill_md)? else { continue };
        let folder = candidate.folder_or(pack);
        let (name, how) = document.name(folder, finder.aliases);
        let has_alias = how.is_some_and(|how| how.code == DiagnosticCode::SkillAliasUsed);
        match document.tidied_name(folder).filter(|_| !has_alias) {
            Some((old, new)) => {
                wanted.entry(new).or_default().push((old.to_owned(), &candidate.skill_md.path))
            }
            None => taken.extend(name.map(|name| name.to_string())),
        }
    }

    let mut aliases = BTreeMap::new();
    for (new, skills) in wanted {
        let is_free =
            !taken.contains(new.as_str()) && skills.iter().all(|(old, _)| *old == skills[0].0);
        for (old, path) in skills {
            if is_free {
                aliases.insert(old, new.clone());
                continue;
            }
            let message = format!(
                "Tidying {} gives `{new}`, which another skill or alias has too. Rename one, or \
                 give this one an alias in pack.yaml.",
                text::quote(&old)
            );
            notes.add(path, Diagnostic::new(DiagnosticCode::SkillNameInvalid, message));
        }
    }
    Ok(aliases)
}

pub fn tidied(old: &str, new: &Name) -> Diagnostic {
    let message = format!("{} is imported as `{new}`.", text::quote(old));
    Diagnostic::new(DiagnosticCode::NameTidied, message).skill(new)
}
