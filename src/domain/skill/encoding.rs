//! Tells how a text file was saved.

use std::borrow::Cow;

use encoding_rs::{GB18030, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    pub fn detect(bytes: &[u8]) -> Self {
        if let Some((encoding, _)) = encoding_rs::Encoding::for_bom(bytes) {
            return Self(encoding);
        }
        Self(match bytes {
            [1..=127, 0, 1..=127, 0, ..] => UTF_16LE,
            [0, 1..=127, 0, 1..=127, ..] => UTF_16BE,
            _ if str::from_utf8(bytes).is_ok() => UTF_8,
            _ if Self::decode_chinese(bytes).is_some() => GB18030,
            _ => WINDOWS_1252,
        })
    }

    /// Western text often decodes as GB18030 by chance, but hardly ever to two Han characters in a
    /// row.
    fn decode_chinese(bytes: &[u8]) -> Option<Cow<'_, str>> {
        let is_han = |c| matches!(c, '\u{3400}'..='\u{4dbf}' | '\u{4e00}'..='\u{9fff}');
        let text = GB18030.decode_without_bom_handling_and_without_replacement(bytes)?;
        let adjacent = text.chars().zip(text.chars().skip(1)).any(|(a, b)| is_han(a) && is_han(b));
        adjacent.then_some(text)
    }

    pub fn is_utf16(bytes: &[u8]) -> bool {
        [UTF_16LE, UTF_16BE].contains(&Self::detect(&bytes[..bytes.len().min(4)]).0)
    }

    pub fn from_label(label: &str) -> Option<Self> {
        encoding_rs::Encoding::for_label(label.as_bytes()).map(Self)
    }

    pub fn label(self) -> &'static str {
        self.0.name()
    }

    pub fn is_utf8(self) -> bool {
        self.0 == UTF_8
    }

    /// The text, less any byte order mark.
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        self.0.decode_with_bom_removal(bytes).0
    }
}
