//! Paths inside an archive: always relative, with `/`, in NFC.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::domain::skill::{Encoding, is_skill_md};

/// The longest path, in bytes. A longer one would not fit a PostgreSQL index, nor many a worker's
/// disk.
pub const LONGEST: usize = 1024;

const CLUTTER: [&str; 8] = [
    ".git",
    "node_modules",
    ".venv",
    "__pycache__",
    "__MACOSX",
    ".DS_Store",
    "Thumbs.db",
    "Icon\r",
];

/// The upper half of code page 437, which zip tools used before UTF-8.
const CP437: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡\
                     «»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·\
                     √ⁿ²■\u{a0}";

/// A name, and whether reading it took a guess. Valid UTF-8 wins whatever the archive's flag says.
pub fn decode(raw: &[u8], given: Option<Encoding>) -> (Cow<'_, str>, bool) {
    let legacy = || Encoding::decode_surely(raw, given.filter(|given| given.is_legacy()));
    match str::from_utf8(raw).ok().map(Cow::from).or_else(legacy) {
        Some(name) => (name, false),
        None => (guess(raw), true),
    }
}

/// GB18030, else code page 437. Names are part of a revision's digest, so this guess stays as it
/// was released.
fn guess(raw: &[u8]) -> Cow<'_, str> {
    // `références` is valid GB18030 too, but a Chinese name seldom has only these bytes.
    let is_western = raw.iter().all(|byte| matches!(byte, 0..=0xa5 | 0xe1));
    let chinese = encoding_rs::GB18030.decode_without_bom_handling_and_without_replacement(raw);
    chinese.filter(|_| !is_western).unwrap_or_else(|| {
        let upper = |byte: u8| CP437.chars().nth(usize::from(byte).checked_sub(128)?);
        raw.iter().map(|&byte| upper(byte).unwrap_or(char::from(byte))).collect()
    })
}

/// `None` for a path that is absolute or climbs out with `..`.
pub fn normalise(path: &str) -> Option<String> {
    let segments: Vec<_> =
        path.split(['/', '\\']).filter(|segment| !matches!(*segment, "" | ".")).collect();
    (!is_absolute(path) && !segments.contains(&"..")).then(|| composed(&segments.join("/")))
}

/// The path that a name in an archive has in a pack, if no `encoding` is given.
pub fn stored_path(raw: &[u8]) -> Option<String> {
    normalise(&decode(raw, None).0)
}

pub fn is_absolute(path: &str) -> bool {
    let has_drive =
        matches!(path.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic());
    has_drive || path.starts_with(['/', '\\'])
}

/// In NFC.
pub fn composed(path: &str) -> String {
    if path.is_ascii() { path.to_owned() } else { path.nfc().collect() }
}

/// Has no closing `/`. `None` if `relative` is absolute, or climbs out of the archive.
pub fn join(folder: &str, relative: &str) -> Option<String> {
    let mut segments: Vec<_> = folder.split('/').filter(|segment| !segment.is_empty()).collect();
    for segment in relative.trim().split(['/', '\\']) {
        match segment {
            ".." => segments.truncate(segments.len().checked_sub(1)?),
            "." | "" => {}
            segment => segments.push(segment),
        }
    }
    normalise(&segments.join("/")).filter(|_| !relative.starts_with('/'))
}

/// The way to `target` from the folder that `from` is, or lies in.
pub fn relative(from: &str, target: &str) -> String {
    let shared = ancestors(from).take_while(|folder| target.starts_with(folder)).last();
    let shared = shared.map_or(0, str::len);
    let way = "../".repeat(from[shared..].matches('/').count()) + &target[shared..];
    if way.is_empty() { "./".to_owned() } else { way }
}

/// With a closing `/`, unless it is the root.
pub fn as_folder(path: &str) -> String {
    if path.is_empty() { String::new() } else { format!("{path}/") }
}

/// The folder of the skill whose own file this is, or that file if it is all of the skill.
pub fn skill_place(skill_md: &str) -> &str {
    let (folder, name) = split(skill_md);
    if is_skill_md(name) { folder } else { skill_md }
}

/// The clutter that a path is or lies in: its own path, and its kind.
pub fn clutter_in(path: &str) -> Option<(&str, &'static str)> {
    let mut end = 0;
    path.split('/').find_map(|segment| {
        end += segment.len() + 1;
        let listed = CLUTTER.into_iter().find(|clutter| *clutter == segment).map(str::trim_end);
        Some((&path[..end - 1], listed.or(segment.starts_with("._").then_some("._*"))?))
    })
}

pub fn is_clutter(path: &str) -> bool {
    clutter_in(path).is_some()
}

pub fn is_storable(path: &str) -> bool {
    path.len() <= LONGEST && !path.contains(char::is_control)
}

/// The folder with its closing `/`, which is empty at the root, and the file's name.
pub fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

/// The last segment of a folder that ends in `/`.
pub fn folder_name(folder: &str) -> &str {
    split(folder.trim_end_matches('/')).1
}

/// The folders that hold a path, from the root inward.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::once("").chain(path.match_indices('/').map(|(slash, _)| &path[..=slash]))
}

/// Orders the copies of one name: fewest segments, then shortest, then by bytes.
pub fn precedence(path: &str) -> (usize, usize, &str) {
    (path.matches('/').count(), path.len(), path)
}

/// The ending of a folder that is a bundle.
pub const BUNDLE_FOLDER: &str = ".skills";
