//! The files outside every skill, and what is said of all that is not kept.

use crate::base::{Diagnostic, DiagnosticCode, text};
use crate::domain::pack::files::omissions::{skill_ignored, submodule_skipped};
use crate::domain::pack::files::reach;
use crate::domain::pack::files::scope::Scope;
use crate::domain::pack::files::tree::{Node, NodeKind, Tree};
use crate::domain::pack::paths;
use crate::domain::skill::FileInfo;

/// Things that are left out are named up to this many of a kind, and then counted.
pub const MOST_NAMED: usize = 50;
const ARCHIVE_ENDINGS: [&str; 10] =
    [".skill", ".zip", ".tar", ".tar.gz", ".tgz", ".tar.xz", ".tar.bz2", ".tar.zst", ".7z", ".rar"];

pub fn keep(
    tree: &Tree,
    scope: &Scope,
    is_loose: impl Fn(&str) -> bool,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<FileInfo> {
    let nodes: Vec<_> = tree.nodes().iter().filter(|node| is_loose(&node.path)).collect();
    let file = |node: &Node| node.file(&node.path).filter(|file| paths::is_storable(&file.path));
    let mut files: Vec<_> = nodes.iter().filter_map(|node| file(node)).collect();
    files.dedup_by(|a, b| a.path == b.path);

    let unkept = nodes.iter().filter(|node| file(node).is_none());
    name_some(diagnostics, unkept, |node| not_kept(tree, scope, node));
    let archives = nodes.iter().filter(|node| is_archive(node));
    name_some(diagnostics, archives, |node| not_opened(&node.path));
    let submodules = tree.omissions.submodules("");
    name_some(
        diagnostics,
        submodules.filter(|path| scope.overlaps(&format!("{path}/"))),
        submodule_skipped,
    );
    let ignored = tree.omissions.ignored_skills();
    name_some(diagnostics, ignored.filter(|path| scope.takes(paths::split(path).0)), skill_ignored);
    diagnostics.extend(tree.omissions.diagnostics());
    files
}

fn name_some<T>(
    diagnostics: &mut Vec<Diagnostic>,
    mut items: impl Iterator<Item = T>,
    describe: impl Fn(T) -> Diagnostic,
) {
    diagnostics.extend(items.by_ref().take(MOST_NAMED).map(&describe));
    if let Some(next) = items.next() {
        let message = format!("The same goes for {} more.", 1 + items.count());
        diagnostics.push(Diagnostic { message, path: None, ..describe(next) });
    }
}

fn not_kept(tree: &Tree, scope: &Scope, node: &Node) -> Diagnostic {
    let fault = match &node.kind {
        NodeKind::BrokenLink(fault) => Some(*fault),
        NodeKind::Link(_) => {
            reach::target_of(tree, scope, node).map_or_else(Some, |reached| reached.withheld)
        }
        NodeKind::File { .. } | NodeKind::Oversize => {
            let message = "This file is in no skill, and is too large or too oddly named to keep.";
            return at(&node.path, DiagnosticCode::FileSkipped, message.to_owned());
        }
    };
    let message = format!(
        "This link was not followed, since {}. Put a copy in its place if it is needed.",
        fault.unwrap_or("it is in no skill and brings none")
    );
    at(&node.path, DiagnosticCode::LinkSkipped, message)
}

fn is_archive(node: &Node) -> bool {
    let name = paths::split(&node.path).1.to_ascii_lowercase();
    matches!(node.kind, NodeKind::File { .. } | NodeKind::Oversize)
        && ARCHIVE_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

fn not_opened(path: &str) -> Diagnostic {
    let message = format!(
        "{} is an archive inside the upload, and was not opened. If it holds skills, unpack it or \
         push it by itself.",
        text::quote(path)
    );
    at(path, DiagnosticCode::ArchiveNotOpened, message)
}

fn at(path: &str, code: DiagnosticCode, message: String) -> Diagnostic {
    Diagnostic::new(code, message).path(&text::clean(path, paths::LONGEST))
}
