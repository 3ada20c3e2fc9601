//! Files that several commands may use at once, and that a kill must leave whole.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::Path;

/// Starts the name of a file that `replace` has not finished.
pub const UNFINISHED: &str = ".skillhold-new-";

/// Replaces a file in one step, or the file that it links to.
pub fn replace(path: &Path, content: &[u8], mode: u32) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().unwrap_or(Path::new("."));
    let mut new = tempfile::NamedTempFile::with_prefix_in(UNFINISHED, folder)?;
    new.write_all(content)?;
    new.as_file().set_permissions(Permissions::from_mode(mode))?;
    new.as_file().sync_all()?;
    new.persist(path)?;
    Ok(())
}

/// Waits for a lock, which is held until the file is dropped or the process ends.
pub async fn lock(path: &Path) -> io::Result<File> {
    let file = File::options().create(true).append(true).open(path)?;
    tokio::task::spawn_blocking(move || file.lock().map(|()| file)).await?
}

pub fn create_private_folder(path: &Path) -> io::Result<()> {
    fs::DirBuilder::new().recursive(true).mode(0o700).create(path)
}
