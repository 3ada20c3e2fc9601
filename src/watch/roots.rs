//! The folders in which agents look for skills.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Watch;
use crate::domain::pack::ImportOptions;

/// A watch for each, ranked as DeepSeek Harness ranks them. Rank 300 is for the folders that a user
/// adds.
pub fn standard_roots(bundled: Option<&Path>, options: &ImportOptions) -> Result<Vec<Watch>> {
    let here = std::env::current_dir()?;
    let project = here.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(&here);
    let home = dirs::home_dir().context("there is no home folder; set HOME")?;
    let dsh_home = std::env::var_os("DSH_HOME")
        .filter(|path| !path.is_empty())
        .map_or_else(|| home.join(".dsh"), PathBuf::from);
    let roots = [
        ("project-dsh", 100, Some(project.join(".dsh/skills"))),
        ("project-agents", 200, Some(project.join(".agents/skills"))),
        ("user-dsh", 400, Some(dsh_home.join("skills"))),
        ("user-agents", 500, Some(home.join(".agents/skills"))),
        ("bundled", 600, bundled.map(Path::to_owned)),
    ];

    let mut watches = Vec::new();
    for (pack, rank, path) in roots {
        let Some(path) = path else { continue };
        let options = ImportOptions { shallow: true, subdir: None, ..options.clone() };
        let (path, without) =
            (std::path::absolute(path)?, (pack == "user-dsh").then_some(".system"));
        watches.push(Watch::of_folder(pack.parse()?, Some(rank), path, options, without));
    }
    Ok(watches)
}
