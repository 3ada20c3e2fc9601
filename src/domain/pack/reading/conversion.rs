//! Converts each `SKILL.md` to UTF-8, from the encoding that the user has named.

use std::collections::BTreeSet;

use super::notes::Notes;
use crate::base::{Diagnostic, DiagnosticCode, Limits, Severity};
use crate::domain::pack::ArchiveError;
use crate::domain::pack::files::tree::{Node, Tree};
use crate::domain::skill::Encoding;

/// `skills` are the paths of the skills' own files.
pub fn convert(
    tree: &mut Tree,
    skills: &[String],
    given: Encoding,
    limits: &Limits,
    notes: &mut Notes,
) -> Result<(), ArchiveError> {
    let (mut removed, mut added) = (BTreeSet::new(), Vec::new());
    for path in skills {
        let Some(node) = tree.get(path).cloned() else { continue };
        let Some(bytes) = tree.read(&node, limits.max_skill_md)? else { continue };
        // A mark at the start of a file knows better than an option for all files.
        let encoding = Encoding::known(&bytes, Some(given)).unwrap_or(given);
        let label = encoding.label();
        match Encoding::decode_surely(&bytes, Some(given)) {
            Some(_) if encoding.is_utf8() => {}
            Some(text) => {
                added.push(Node { kind: tree.rewrite(&node.kind, &text, limits)?, ..node });
                removed.insert(path.clone());
                let message = format!("The file was converted from {label} to UTF-8.");
                notes.add(path, Diagnostic::new(DiagnosticCode::SkillConverted, message));
                if let Some(rival) = given.rival_for(&bytes) {
                    let message = format!(
                        "The file was read as {label}, as you asked, but it looks like {rival}. \
                         Check its text; `check --fix` leaves it alone."
                    );
                    notes.add(path, Diagnostic::new(DiagnosticCode::SkillEncoding, message));
                }
            }
            None => {
                let message = format!(
                    "The file is not valid {label}, so converting it would lose text. Give its \
                     real `encoding` (--encoding), or save it as UTF-8."
                );
                let fault = Diagnostic::new(DiagnosticCode::SkillEncoding, message);
                notes.add(path, fault.severity(Severity::Error));
            }
        }
    }
    tree.replace(&removed, added);
    Ok(())
}
