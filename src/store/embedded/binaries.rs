//! Finds the PostgreSQL programs: where we are told, on the system, or by download.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tokio::process::Command;

use super::download::{self, DEFAULT_MIRROR};

const OLDEST: u32 = 15;
const INSTALL: &str = "install PostgreSQL 15 or later (`sudo apt-get install postgresql`, \
    `sudo dnf install postgresql-server` or `brew install postgresql@17`), name its programs with \
    --postgres-bin, or set DATABASE_URL";

/// Folders that hold one installation for each version, and the start of those installations'
/// names.
const HOMES: [(&str, &str); 5] = [
    ("/usr/lib/postgresql", ""),
    ("/usr", "pgsql-"),
    ("/opt/homebrew/opt", "postgresql"),
    ("/usr/local/opt", "postgresql"),
    ("/Applications/Postgres.app/Contents/Versions", ""),
];

/// Where the PostgreSQL programs come from.
#[derive(Clone, Debug)]
pub struct Source {
    /// A folder with `postgres` and `initdb`. Nothing else is tried if it is given.
    pub bin: Option<PathBuf>,
    /// Look for an installed PostgreSQL before downloading one.
    pub search_system: bool,
    pub mirror: String,
}

impl Default for Source {
    fn default() -> Self {
        Self { bin: None, search_system: true, mirror: DEFAULT_MIRROR.to_owned() }
    }
}

/// The major version that made a cluster, and that alone can open it.
pub fn major_of_cluster(cluster: &Path) -> Option<u32> {
    std::fs::read_to_string(cluster.join("PG_VERSION")).ok()?.trim().parse().ok()
}

pub async fn find(source: &Source, data_dir: &Path, needed: Option<u32>) -> Result<PathBuf> {
    let fits = |major: u32| needed.map_or(major >= OLDEST, |needed| major == needed);
    let wanted = needed.map_or(format!("{OLDEST} or later"), |needed| {
        format!("{needed}, which made this data directory")
    });
    if let Some(bin) = &source.bin {
        let major = major_of(bin)
            .await
            .with_context(|| format!("--postgres-bin {} is of no use", bin.display()))?;
        if !fits(major) {
            bail!("--postgres-bin {} holds PostgreSQL {major}; it must be {wanted}", bin.display());
        }
        return Ok(bin.canonicalize()?);
    }

    let downloads = data_dir.join("downloads");
    let mut candidates = if source.search_system { system_folders() } else { Vec::new() };
    candidates.extend(installations(&downloads, "postgresql-"));
    for bin in candidates {
        if major_of(&bin).await.is_ok_and(fits) {
            return Ok(bin.canonicalize()?);
        }
    }

    let not_found = || format!("found no PostgreSQL {wanted}; {INSTALL}");
    if !fits(download::MAJOR) {
        bail!(not_found());
    }
    let bin = download::fetch(&source.mirror, &downloads).await.with_context(not_found)?;
    major_of(&bin)
        .await
        .context("the downloaded PostgreSQL does not run here")
        .with_context(not_found)?;
    Ok(bin)
}

fn system_folders() -> Vec<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let homes = HOMES.iter().flat_map(|(home, prefix)| installations(Path::new(home), prefix));
    std::env::split_paths(&path).chain(homes).collect()
}

/// The `bin` folders of the PostgreSQL installations in `home`, newest first.
fn installations(home: &Path, prefix: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(home).into_iter().flatten().flatten();
    let matching = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix));
    let mut folders: Vec<_> = matching.map(|entry| entry.path().join("bin")).collect();
    folders.sort_by(|a, b| b.cmp(a));
    folders
}

async fn major_of(bin: &Path) -> Result<u32> {
    if !bin.join("initdb").is_file() {
        bail!("it holds no `initdb`");
    }
    let output = Command::new(bin.join("postgres"))
        .arg("--version")
        .output()
        .await
        .context("cannot run its `postgres`")?;
    // As in "postgres (PostgreSQL) 15.18 (Debian 15.18-0+deb12u1)".
    let version = String::from_utf8_lossy(&output.stdout);
    let digits = version.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty());
    let major = digits.and_then(|digits| digits.parse().ok());
    major.with_context(|| {
        format!("`postgres --version` says: {}", String::from_utf8_lossy(&output.stderr).trim())
    })
}
