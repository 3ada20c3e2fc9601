//! The pack that a new installation starts with.

use anyhow::Result;

use crate::domain::pack::{ImportOptions, ZipWriter};
use crate::service::access::AccessService;
use crate::service::library::LibraryService;
use crate::wire::{ChangeOptions, UploadOptions};

const STARTER_RANK: i32 = 900;

macro_rules! embed {
    ($($path:literal),* $(,)?) => {
        [$(($path, include_str!(concat!("../../../starter/", $path)))),*]
    };
}

const STARTER: [(&str, &str); 7] = embed![
    "pack.yaml",
    "skills/code-review/SKILL.md",
    "skills/code-review/references/checklist.md",
    "skills/commit-messages/SKILL.md",
    "skills/debugging/SKILL.md",
    "skills/handoff-notes/SKILL.md",
    "skills/writing-tests/SKILL.md",
];

/// An ordinary upload, so replicas that start together can all do it.
pub async fn seed_starter(access: &AccessService, library: &LibraryService) -> Result<()> {
    let mut zip = ZipWriter::default();
    for (path, text) in STARTER {
        zip.add(path, text.as_bytes(), false)?;
    }
    let mut archive = Vec::new();
    std::io::copy(&mut zip.finish()?.0, &mut archive)?;
    let scope = access.enter_as_server("skillhold", "default").await?;
    let scope = scope.for_change(ChangeOptions::default());
    let options = UploadOptions { rank: Some(STARTER_RANK), ..UploadOptions::default() };
    library
        .upload_version(&scope, "starter", options, ImportOptions::default(), &archive[..])
        .await?;
    Ok(())
}
