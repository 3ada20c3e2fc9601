//! Tells the reader of a tar what its source has and the tar does not.

use std::io::{self, Write};
use std::path::Path;

use tar::{Builder, EntryType, Header};

use crate::domain::pack::{OMISSION_RECORD, Omission, REMOVAL_RECORD};

pub fn append_omission(
    tar: &mut Builder<impl Write>,
    path: &Path,
    omission: Omission,
) -> io::Result<()> {
    append_marker(tar, path, (OMISSION_RECORD, omission.as_str()))
}

/// In a difference, takes a file of its base out.
pub fn append_removal(tar: &mut Builder<impl Write>, path: &str) -> io::Result<()> {
    append_marker(tar, Path::new(path), (REMOVAL_RECORD, "true"))
}

fn append_marker(
    tar: &mut Builder<impl Write>,
    path: &Path,
    (key, value): (&str, &str),
) -> io::Result<()> {
    tar.append_pax_extensions([(key, value.as_bytes())])?;
    let mut header = Header::new_gnu();
    header.set_entry_type(EntryType::Directory);
    header.set_mode(0o755);
    header.set_size(0);
    tar.append_data(&mut header, path, io::empty())
}
