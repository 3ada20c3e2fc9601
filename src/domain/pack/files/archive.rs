//! Unpacks zip, tar and tar.gz while they stream in. Nothing is written to a path from the archive.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom};

use flate2::bufread::GzDecoder;

use super::omissions::{OMISSION_RECORD, Omission, REMOVAL_RECORD};
use super::tree::Tree;
use super::tree_builder::{ArchiveItem, TreeBuilder};
use crate::base::Limits;
use crate::domain::pack::{ArchiveError, paths};
use crate::domain::skill::Encoding;

const TAR_BLOCK: u64 = 512;
/// The tar crate holds long names and pax records in memory, so they need a bound of their own.
const TAR_HEADERS: u64 = 1 << 20;
const ZIP_IN_MEMORY: usize = 16 << 20;

#[derive(Clone, Copy)]
pub enum Format {
    Zip,
    Tar,
    TarGz,
    /// One that is not read, by its name.
    Other(&'static str),
}

/// Tells the format by the first bytes, and hands back a reader that still starts with them.
pub fn sniff(mut input: impl Read) -> io::Result<(Option<Format>, impl Read)> {
    let mut head = Vec::new();
    input.by_ref().take(TAR_BLOCK).read_to_end(&mut head)?;
    let format = match head.as_slice() {
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] | [b'P', b'K', 7, 8, ..] => {
            Some(Format::Zip)
        }
        [0x1f, 0x8b, ..] => Some(Format::TarGz),
        block if is_tar_header(block) => Some(Format::Tar),
        [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Some(Format::Other("xz")),
        [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, 0x41 | 0x72, ..] => {
            Some(Format::Other("bzip2 (bz2)"))
        }
        [0x28, 0xb5, 0x2f, 0xfd, ..] => Some(Format::Other("zstd")),
        [0x04, 0x22, 0x4d, 0x18, ..] => Some(Format::Other("lz4")),
        [b'L', b'Z', b'I', b'P', 1, ..] => Some(Format::Other("lzip")),
        [0x5d, 0, 0, ..] => Some(Format::Other("lzma")),
        [b'7', b'z', 0xbc, 0xaf, ..] => Some(Format::Other("7z")),
        [b'R', b'a', b'r', b'!', 0x1a, ..] => Some(Format::Other("RAR")),
        _ => None,
    };
    Ok((format, Cursor::new(head).chain(input)))
}

/// `encoding` is that of the names which are not UTF-8.
pub fn unpack(
    input: impl Read,
    encoding: Option<Encoding>,
    limits: &Limits,
) -> Result<Tree, ArchiveError> {
    unpack_into(input, TreeBuilder::new(encoding, limits), limits)
}

pub fn unpack_into(
    input: impl Read,
    mut tree: TreeBuilder,
    limits: &Limits,
) -> Result<Tree, ArchiveError> {
    let room = Cell::new(Some(limits.max_upload.0));
    let outcome = sniff(Metered { input, room: &room }).map_err(ArchiveError::from).and_then(
        |(format, input)| match format.ok_or(ArchiveError::Unrecognised)? {
            Format::Zip => unpack_zip(input, &mut tree, limits),
            Format::Tar => unpack_tar(BufReader::new(input), &mut tree, limits),
            Format::TarGz => unpack_tar(BufReader::new(Gzip::new(input)), &mut tree, limits),
            Format::Other(name) => Err(ArchiveError::OtherCompression(name)),
        },
    );
    if room.get().is_none() {
        return Err(ArchiveError::OverLimit(format!(
            "The upload is over the limit of {} (--max-upload). Split it into several packs.",
            limits.max_upload
        )));
    }
    outcome.and_then(|()| tree.finish())
}

fn is_tar_header(block: &[u8]) -> bool {
    if block.len() as u64 != TAR_BLOCK {
        return false;
    }
    let mut header = tar::Header::from_byte_slice(block).clone();
    let written = header.cksum().ok();
    header.set_cksum();
    written == header.cksum().ok() || block.iter().all(|&byte| byte == 0)
}

fn unpack_tar(
    input: impl Read,
    tree: &mut TreeBuilder,
    limits: &Limits,
) -> Result<(), ArchiveError> {
    let room = Cell::new(Some(TAR_HEADERS));
    let mut archive = tar::Archive::new(Metered { input, room: &room });
    let mut most_position = limits.max_unpacked.0;
    for entry in archive.entries()? {
        let mut entry = entry?;
        // Headers are not files, yet they must not unpack without end either.
        most_position = most_position.saturating_add(8 * TAR_BLOCK);
        if entry.raw_file_position() > most_position {
            return Err(ArchiveError::too_large_unpacked(limits));
        }
        let kind = entry.header().entry_type();
        if !kind.is_pax_global_extensions() {
            room.set(Some(u64::MAX));
            let (mut omission, mut is_removal) = (None, false);
            for record in entry.pax_extensions()?.into_iter().flatten().flatten() {
                // The tar crate would give such a file a made-up path, and its map for content.
                if record.key_bytes().starts_with(b"GNU.sparse.") {
                    let fault = "it has a file that was packed with `--sparse`";
                    return Err(ArchiveError::Unreadable(fault.to_owned()));
                }
                is_removal |= record.key_bytes() == REMOVAL_RECORD.as_bytes();
                if record.key_bytes() == OMISSION_RECORD.as_bytes() {
                    omission = Omission::parse(record.value_bytes());
                }
            }
            let path = entry.path_bytes().into_owned();
            let item = if kind.is_file() || kind.is_contiguous() || kind.is_gnu_sparse() {
                let executable = entry.header().mode().is_ok_and(|mode| mode & 0o100 != 0);
                ArchiveItem::File {
                    content: Whole { left: entry.size(), input: &mut entry },
                    executable,
                }
            } else if kind.is_dir() && is_removal {
                ArchiveItem::Removed
            } else if kind.is_dir() {
                omission.map_or(ArchiveItem::Folder, ArchiveItem::Omitted)
            } else {
                let target = entry.link_name_bytes().unwrap_or_default().into_owned();
                match kind.is_hard_link() {
                    true => ArchiveItem::HardLink(target),
                    false => ArchiveItem::Symlink(target),
                }
            };
            tree.add(&path, item)?;
        }
        room.set(Some(TAR_HEADERS));
    }

    // Reading on makes gzip check its sum, and shows a tar that was cut between two files.
    room.set(Some(limits.max_unpacked.0));
    if io::copy(&mut archive.into_inner(), &mut io::sink())? == 0 {
        return Err(ArchiveError::Unreadable("it stops before tar's end marker".to_owned()));
    }
    Ok(())
}

fn unpack_zip(
    mut input: impl Read,
    tree: &mut TreeBuilder,
    limits: &Limits,
) -> Result<(), ArchiveError> {
    // A zip's index is at its end, so all of it must arrive first.
    let mut file = tempfile::spooled_tempfile(ZIP_IN_MEMORY);
    let mut chunk = vec![0; 64 << 10];
    while let length @ 1.. = input.read(&mut chunk)? {
        io::Write::write_all(&mut file, &chunk[..length]).map_err(ArchiveError::Scratch)?;
    }
    if zip64_entries(&mut file)? > limits.max_entries as u64 {
        return Err(ArchiveError::too_many_entries(limits));
    }

    let mut archive = zip::ZipArchive::new(BufReader::new(file))?;
    tree.omissions.has_hidden_entries = archive.has_duplicate_names();
    for position in 0..archive.len() {
        let mut entry = archive.by_index(position)?;
        let path = entry.name_raw().to_owned();
        let executable = entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0);
        let item = if entry.is_symlink() {
            let mut target = Vec::new();
            entry.by_ref().take(paths::LONGEST as u64 + 1).read_to_end(&mut target)?;
            ArchiveItem::Symlink(target)
        } else {
            ArchiveItem::File { content: entry, executable }
        };
        tree.add(&path, item)?;
    }
    Ok(())
}

/// The count that a zip64 end record claims, read before the zip crate holds the whole index.
fn zip64_entries(file: &mut (impl Read + Seek)) -> io::Result<u64> {
    let length = file.seek(SeekFrom::End(0))?;
    file.seek(SeekFrom::Start(length.saturating_sub(66 << 10)))?;
    let mut tail = Vec::new();
    file.read_to_end(&mut tail)?;
    // The record is 56 bytes long, and its locator follows it.
    let record = tail
        .windows(60)
        .rfind(|bytes| bytes.starts_with(b"PK\x06\x06") && bytes.ends_with(b"PK\x06\x07"));
    Ok(record.and_then(|record| record[32..40].try_into().ok()).map_or(0, u64::from_le_bytes))
}

/// Fails once more is read than `room` allows, and then leaves `None` there.
struct Metered<'a, R> {
    input: R,
    room: &'a Cell<Option<u64>>,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.room.set(self.room.get().and_then(|room| room.checked_sub(length as u64)));
        self.room
            .get()
            .map(|_| length)
            .ok_or_else(|| io::Error::other("a header or trailer is too long"))
    }
}

/// Fails where the tar crate would end a cut-off file quietly.
struct Whole<R> {
    input: R,
    left: u64,
}

impl<R: Read> Read for Whole<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        if length == 0 && self.left > 0 && !buffer.is_empty() {
            return Err(io::Error::other("it stops in the middle of a file"));
        }
        self.left = self.left.saturating_sub(length as u64);
        Ok(length)
    }
}

/// Reads every gzip member, and ignores the padding that BSD tar writes after the last.
struct Gzip<R>(Option<GzDecoder<BufReader<R>>>);

impl<R: Read> Gzip<R> {
    fn new(input: R) -> Self {
        Self(Some(GzDecoder::new(BufReader::with_capacity(64 << 10, input))))
    }
}

impl<R: Read> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let length = member.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            let has_next = member.get_mut().fill_buf()?.starts_with(&[0x1f]);
            self.0 = self
                .0
                .take()
                .filter(|_| has_next)
                .map(|member| GzDecoder::new(member.into_inner()));
        }
        Ok(0)
    }
}
