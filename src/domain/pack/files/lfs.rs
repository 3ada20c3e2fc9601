//! The small text that Git LFS commits in the place of a file.

use crate::base::{Diagnostic, DiagnosticCode};

pub fn is_pointer(bytes: &[u8]) -> bool {
    let versions: [&[u8]; 2] =
        [b"version https://git-lfs.github.com/spec/", b"version https://hawser.github.com/spec/"];
    bytes.len() < 1024 && versions.iter().any(|version| bytes.starts_with(version))
}

pub fn pointer_warning() -> Diagnostic {
    let message = "This is a Git LFS pointer, and not the file that it stands for. Run `git lfs \
                   pull` in a checkout, and push that folder.";
    Diagnostic::new(DiagnosticCode::SkillLfsPointer, message)
}
