//! Takes an archive's entries one by one, within the limits, and makes a tree of them.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read};

use super::contents::Fetch;
use super::omissions::{MOST_OMISSIONS, Omission, Omissions};
use super::text_links;
use super::tree::{Node, NodeKind, Tree, Usage};
use crate::base::{Limits, text};
use crate::domain::pack::{ArchiveError, Contents, paths};
use crate::domain::skill::{Encoding, FileInfo, is_skill_md};

const SMALL_FILE: u64 = 1 << 20;
/// The file by which a Python virtual environment is known, whatever its folder is called.
pub const VENV_MARKER: &str = "pyvenv.cfg";
/// The folders that Python makes beside it.
pub const VENV_FOLDERS: [&str; 9] =
    ["bin", "etc", "include", "lib", "lib64", "share", "Include", "Lib", "Scripts"];

pub struct TreeBuilder<'a> {
    limits: &'a Limits,
    /// Of the names that are not UTF-8.
    encoding: Option<Encoding>,
    nodes: Vec<Node>,
    contents: Contents,
    pub omissions: Omissions,
    usage: Usage,
    buffer: Vec<u8>,
    /// The files of a base that the archive has neither replaced nor removed, by path.
    inherited: BTreeMap<&'a str, &'a FileInfo>,
}

/// What an archive says that an entry is.
pub enum ArchiveItem<R> {
    File {
        content: R,
        executable: bool,
    },
    Folder,
    /// With a target that starts at the link's own folder.
    Symlink(Vec<u8>),
    /// With a target that starts at the archive's root.
    HardLink(Vec<u8>),
    Omitted(Omission),
    /// A file of the base that the upload does not have.
    Removed,
}

impl<'a> TreeBuilder<'a> {
    pub fn new(encoding: Option<Encoding>, limits: &'a Limits) -> Self {
        let (nodes, contents, omissions, usage, buffer, inherited) = Default::default();
        Self { limits, encoding, nodes, contents, omissions, usage, buffer, inherited }
    }

    /// Has the archive be a difference from these files.
    pub fn inherit(&mut self, files: &'a [FileInfo], fetch: Fetch) {
        self.inherited = files.iter().map(|file| (file.path.as_str(), file)).collect();
        self.contents.source = Some(fetch);
    }

    pub fn add(&mut self, raw: &[u8], item: ArchiveItem<impl Read>) -> Result<(), ArchiveError> {
        let (written, is_guess) = paths::decode(raw, self.encoding);
        let path = paths::normalise(&written);
        if let (ArchiveItem::Omitted(omission), Some(path)) = (&item, &path)
            && self.omissions.add(path, *omission)
        {
            return Ok(());
        }
        if let (ArchiveItem::Removed, Some(path)) = (&item, &path)
            && self.inherited.remove(path.as_str()).is_some()
        {
            return Ok(());
        }
        self.usage.add_entry(self.limits)?;
        if matches!(&*written, "/" | "\\") {
            self.omissions.add_clutter("", "/", 1);
            return self.discard(item);
        }
        let mut path = path.ok_or_else(|| ArchiveError::UnsafePath(text::quote(&written)))?;
        let is_folder =
            matches!(item, ArchiveItem::Folder | ArchiveItem::Omitted(_) | ArchiveItem::Removed);
        if is_folder || path.is_empty() || written.ends_with(['/', '\\']) {
            return self.discard(item);
        }
        if let Some((clutter, kind)) = paths::clutter_in(&path) {
            self.omissions.add_clutter(clutter, kind, 1);
            return self.discard(item);
        }
        self.check_size(&path)?;
        if is_guess {
            self.omissions.add_guessed_name(&path);
        }

        let target = |raw: &[u8]| match raw.len() {
            0..=paths::LONGEST => paths::decode(raw, self.encoding).0.into_owned(),
            _ => String::new(),
        };
        let kind = match item {
            ArchiveItem::File { content, executable } => self.keep(content, executable)?,
            ArchiveItem::Symlink(raw) => NodeKind::Link(target(&raw)),
            ArchiveItem::HardLink(raw) => match paths::normalise(&target(&raw)) {
                Some(file) if !file.is_empty() => NodeKind::Link(paths::relative(&path, &file)),
                _ => NodeKind::Link("/".to_owned()),
            },
            ArchiveItem::Folder | ArchiveItem::Omitted(_) | ArchiveItem::Removed => return Ok(()),
        };
        self.inherited.remove(path.as_str());
        path.shrink_to_fit();
        self.nodes.push(Node { path, kind });
        Ok(())
    }

    pub fn finish(mut self) -> Result<Tree, ArchiveError> {
        self.add_inherited()?;
        self.drop_virtual_environments();
        let mut tree = Tree::new(self.nodes, self.contents, self.omissions, self.usage);
        note_submodules(&mut tree, self.limits)?;
        tree.fetch(|_, node| node.kind.size() <= paths::LONGEST as u64)?;
        tree.text_links = text_links::find(&tree)?;
        Ok(tree)
    }

    /// They count against the limits as if they had been sent.
    fn add_inherited(&mut self) -> Result<(), ArchiveError> {
        for file in std::mem::take(&mut self.inherited).into_values() {
            let FileInfo { sha256, size, executable, .. } = *file;
            let kind = NodeKind::File { sha256, size, executable };
            self.usage.add_copy(&kind, self.limits)?;
            self.check_size(&file.path)?;
            let kind = if size > self.limits.max_skill.0 { NodeKind::Oversize } else { kind };
            self.nodes.push(Node { path: file.path.clone(), kind });
        }
        Ok(())
    }

    fn check_size(&self, path: &str) -> Result<(), ArchiveError> {
        if path.matches('/').count() > self.limits.max_depth {
            return Err(ArchiveError::OverLimit(format!(
                "{} lies deeper than the limit of {} folders (--max-depth). Flatten the archive.",
                text::quote(path),
                self.limits.max_depth
            )));
        }
        if path.len() > 2 * paths::LONGEST {
            return Err(ArchiveError::OverLimit(format!(
                "The path {} is far over the limit of {} bytes. Shorten it.",
                text::quote(path),
                paths::LONGEST
            )));
        }
        Ok(())
    }

    /// One that was made in a folder with skills takes only its own subfolders with it. One in a
    /// skill's own folder stays, since those cannot be told from the skill's.
    fn drop_virtual_environments(&mut self) {
        let folders_with = |is_wanted: &dyn Fn(&str) -> bool| -> BTreeSet<String> {
            let files = self.nodes.iter().map(|node| paths::split(&node.path));
            files.filter(|(_, name)| is_wanted(name)).map(|(folder, _)| folder.into()).collect()
        };
        let mut environments = folders_with(&|name| name == VENV_MARKER);
        environments.remove("");
        if environments.is_empty() {
            return;
        }
        let skills = folders_with(&is_skill_md);
        let mut dropped = &environments - &skills;
        let subfolders =
            dropped.iter().flat_map(|one| VENV_FOLDERS.map(|it| format!("{one}{it}/")));
        let subfolders: BTreeSet<_> = subfolders.collect();
        let is_installed =
            |skill: &&String| paths::ancestors(skill).any(|f| subfolders.contains(f));
        for skill in skills.iter().filter(|skill| !is_installed(skill)) {
            for folder in paths::ancestors(skill) {
                dropped.remove(folder);
            }
        }
        self.nodes.retain(|node| {
            let is_dropped =
                |folder: &&str| dropped.contains(*folder) || subfolders.contains(*folder);
            let found = paths::ancestors(&node.path).find(is_dropped);
            found.iter().for_each(|folder| {
                self.omissions.add_clutter(folder.trim_end_matches('/'), "virtual environments", 1)
            });
            found.is_none()
        });
    }

    fn keep(&mut self, mut content: impl Read, executable: bool) -> Result<NodeKind, ArchiveError> {
        self.buffer.clear();
        let most = self.limits.max_skill.0.min(self.limits.max_unpacked.0);
        let mut limited = content.by_ref().take(most.saturating_add(1));
        // Growing by doubling would hold a large file three times over. Room that is never written
        // to costs nothing.
        if limited.by_ref().take(SMALL_FILE).read_to_end(&mut self.buffer)? as u64 == SMALL_FILE {
            let _ = self.buffer.try_reserve_exact(limited.limit() as usize);
            limited.read_to_end(&mut self.buffer)?;
        }
        let size = self.buffer.len() as u64;
        self.usage.add_bytes(size, self.limits)?;
        if size > most {
            self.discard(ArchiveItem::File { content, executable })?;
            return Ok(NodeKind::Oversize);
        }
        let sha256 = self.contents.insert(&self.buffer).map_err(ArchiveError::Scratch)?;
        Ok(NodeKind::File { sha256, size, executable })
    }

    /// Reads past an entry. Its real size counts, since headers can lie.
    fn discard(&mut self, item: ArchiveItem<impl Read>) -> Result<(), ArchiveError> {
        let ArchiveItem::File { content, .. } = item else { return Ok(()) };
        let room = self.usage.bytes_left(self.limits);
        let size = io::copy(&mut content.take(room.saturating_add(1)), &mut io::sink())?;
        self.usage.add_bytes(size, self.limits)
    }
}

/// A repository's download has its `.gitmodules`, and nothing in the folders that it names.
pub fn note_submodules(tree: &mut Tree, limits: &Limits) -> Result<(), ArchiveError> {
    let mut absent = Vec::new();
    for node in tree.nodes().iter().filter(|node| paths::split(&node.path).1 == ".gitmodules") {
        let Some(bytes) = tree.read(node, limits.max_frontmatter)? else { continue };
        let source = String::from_utf8_lossy(&bytes);
        let settings = source.lines().filter_map(|line| line.split_once('='));
        let named = settings.filter(|(key, _)| key.trim() == "path").filter_map(|(_, path)| {
            paths::join(paths::split(&node.path).0, path.trim().trim_matches('"'))
        });
        absent.extend(named.filter(|path| !path.is_empty() && !tree.may_hold(&format!("{path}/"))));
        absent.truncate(MOST_OMISSIONS);
    }
    for path in absent {
        tree.omissions.add(&path, Omission::Submodule);
    }
    Ok(())
}
