//! Builds and reads archives. Names are written raw, so that tests can hold names that tools would
//! refuse.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use sha2::{Digest, Sha256};

const LINK: u32 = 0o120_777;

/// Each entry's name, content and Unix mode.
#[derive(Clone, Default)]
pub struct Files(Vec<(Vec<u8>, Vec<u8>, u32)>);

impl Files {
    /// A folder for each name, with a plain `SKILL.md`.
    pub fn skills(names: &[&str]) -> Self {
        names
            .iter()
            .fold(Self::default(), |files, name| files.skill(name, &format!("Body of {name}.")))
    }

    pub fn skill(self, name: &str, body: &str) -> Self {
        self.file(format!("{name}/SKILL.md"), skill_md(name, body))
    }

    pub fn described(self, name: &str, description: &str, body: &str) -> Self {
        self.file(
            format!("{name}/SKILL.md"),
            format!("---\nname: {name}\ndescription: \"{description}\"\n---\n{body}\n"),
        )
    }

    /// A skill with these further lines of frontmatter.
    pub fn gated(self, name: &str, lines: &str) -> Self {
        self.file(
            format!("{name}/SKILL.md"),
            format!("---\nname: {name}\ndescription: About {name}.\n{lines}\n---\nBody.\n"),
        )
    }

    pub fn file(self, path: impl AsRef<[u8]>, content: impl AsRef<[u8]>) -> Self {
        self.entry(path, content, 0o100_644)
    }

    pub fn executable(self, path: &str, content: &str) -> Self {
        self.entry(path, content, 0o100_755)
    }

    pub fn link(self, path: &str, target: &str) -> Self {
        self.entry(path, target, LINK)
    }

    pub fn wrapped(self, folder: &str) -> Self {
        Self(
            self.0
                .into_iter()
                .map(|(path, content, mode)| ([folder.as_bytes(), &path].concat(), content, mode))
                .collect(),
        )
    }

    fn entry(mut self, path: impl AsRef<[u8]>, content: impl AsRef<[u8]>, mode: u32) -> Self {
        self.0.push((path.as_ref().to_vec(), content.as_ref().to_vec(), mode));
        self
    }

    pub fn tar(&self) -> Vec<u8> {
        let mut tar = tar::Builder::new(Vec::new());
        for (path, content, mode) in &self.0 {
            if path.len() > 100 {
                tar.append_pax_extensions([("path", &path[..])]).unwrap();
            }
            let mut header = tar::Header::new_ustar();
            if *mode == LINK {
                header.set_link_name_literal(content).unwrap();
            }
            let content: &[u8] = if *mode == LINK { &[] } else { content };
            let short = &path[..path.len().min(100)];
            header.as_old_mut().name[..short.len()].copy_from_slice(short);
            header.set_entry_type(if *mode == LINK {
                tar::EntryType::Symlink
            } else {
                tar::EntryType::Regular
            });
            header.set_mode(mode & 0o777);
            header.set_size(content.len() as u64);
            header.set_cksum();
            tar.append(&header, content).unwrap();
        }
        tar.into_inner().unwrap()
    }

    pub fn tar_gz(&self) -> Vec<u8> {
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        gzip.write_all(&self.tar()).unwrap();
        gzip.finish().unwrap()
    }

    /// Stored entries, with the UTF-8 flag off.
    pub fn zip(&self) -> Vec<u8> {
        let (mut entries, mut index) = (Vec::new(), Vec::new());
        for (path, content, mode) in &self.0 {
            let mut crc = flate2::Crc::new();
            crc.update(content);
            let size = (content.len() as u32).to_le_bytes();
            let common = [
                &[20, 0, 0, 0, 0, 0, 0, 0, 0x21, 0][..],
                &crc.sum().to_le_bytes(),
                &size,
                &size,
                &(path.len() as u16).to_le_bytes(),
                &[0, 0],
            ]
            .concat();
            let offset = (entries.len() as u32).to_le_bytes();
            entries.extend([b"PK\x03\x04", &common[..], path, content].concat());
            index.extend(
                [
                    &b"PK\x01\x02\x14\x03"[..],
                    &common,
                    &[0; 6],
                    &(mode << 16).to_le_bytes(),
                    &offset,
                    path,
                ]
                .concat(),
            );
        }
        let count = (self.0.len() as u16).to_le_bytes();
        let end = [
            &b"PK\x05\x06\0\0\0\0"[..],
            &count,
            &count,
            &(index.len() as u32).to_le_bytes(),
            &(entries.len() as u32).to_le_bytes(),
            &[0, 0],
        ]
        .concat();
        [entries, index, end].concat()
    }

    pub fn write_to(&self, folder: &Path) {
        for (path, content, mode) in &self.0 {
            let path = folder.join(str::from_utf8(path).unwrap());
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            if *mode == LINK {
                std::os::unix::fs::symlink(str::from_utf8(content).unwrap(), path).unwrap();
            } else {
                std::fs::write(&path, content).unwrap();
                std::fs::set_permissions(&path, PermissionsExt::from_mode(mode & 0o777)).unwrap();
            }
        }
    }
}

pub fn skill_md(name: &str, body: &str) -> String {
    format!("---\nname: {name}\ndescription: About {name}.\n---\n{body}\n")
}

pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// Each file's content, and whether it is executable.
pub fn unzip(bytes: &[u8]) -> BTreeMap<String, (Vec<u8>, bool)> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let read = |position| {
        let mut file = archive.by_index(position).unwrap();
        let mut content = Vec::new();
        file.read_to_end(&mut content).unwrap();
        (file.name().unwrap().into_owned(), (content, file.unix_mode().unwrap() & 0o100 != 0))
    };
    (0..zip::ZipArchive::new(Cursor::new(bytes)).unwrap().len()).map(read).collect()
}
