//! Paths inside an archive: always relative, with `/`, in NFC.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// The longest path, in bytes. A longer one would not fit a PostgreSQL index, nor many a worker's
/// disk.
pub const LONGEST: usize = 1024;

const SKIPPED: [&str; 7] =
    [".git", "node_modules", ".venv", "__pycache__", "__MACOSX", ".DS_Store", "Thumbs.db"];

/// The upper half of code page 437, which zip tools used before UTF-8.
const CP437: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡\
                     «»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·\
                     √ⁿ²■\u{a0}";

/// Valid UTF-8 wins whatever the archive's flag says, then GB18030, then code page 437.
pub fn decode(raw: &[u8]) -> Cow<'_, str> {
    if let Ok(name) = str::from_utf8(raw) {
        return name.into();
    }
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
    let has_drive =
        matches!(path.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic());
    let segments: Vec<_> =
        path.split(['/', '\\']).filter(|segment| !matches!(*segment, "" | ".")).collect();
    if has_drive || path.starts_with(['/', '\\']) || segments.contains(&"..") {
        return None;
    }
    let path = segments.join("/");
    Some(if path.is_ascii() { path } else { path.nfc().collect() })
}

/// The kind of clutter that a path is, or lies in.
pub fn skipped_as(path: &str) -> Option<&'static str> {
    path.split('/').find_map(|segment| {
        let listed = SKIPPED.iter().copied().find(|skipped| *skipped == segment);
        listed.or(segment.starts_with("._").then_some("._*"))
    })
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
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::once("").chain(path.match_indices('/').map(|(slash, _)| &path[..=slash]))
}

/// Orders the copies of one name: fewest segments, then shortest, then by bytes.
pub fn precedence(path: &str) -> (usize, usize, &str) {
    (path.matches('/').count(), path.len(), path)
}

/// The ending of a folder that is a bundle.
pub const BUNDLE_FOLDER: &str = ".skills";
