//! Finds the library's skill that a caller means.

use crate::base::ErrorCode;
use crate::domain::library::{Library, Located, Lookup};
use crate::service::error::{Error, Result};
use crate::wire::SkillChoice;

/// The skill that a caller means, if it may be served.
pub fn choose<'a>(library: &'a Library, name: &str, choice: &SkillChoice) -> Result<Located<'a>> {
    let skill = match library.lookup_at(name, choice.pack.as_deref(), choice.path.as_deref()) {
        Lookup::Found(skill) => skill,
        Lookup::Contested(tied) => {
            return Err(Error::of(vec![Lookup::contest(name, &tied)]));
        }
        Lookup::Absent => {
            let cause = match (&choice.pack, &choice.path) {
                (None, None) => library.absence(name, true),
                (pack, path) => library.misplaced(name, pack.as_deref(), path.as_deref()),
            };
            return Err(Error::new(ErrorCode::SkillNotFound, cause.message));
        }
    };
    library
        .revocations
        .check(name, &skill.entry.revision)
        .map_err(|revoked| Error::of(vec![*revoked]))?;
    Ok(skill)
}
