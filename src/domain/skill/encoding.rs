//! Tells how a text file was saved.

use std::borrow::Cow;
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{ISO_2022_JP, UTF_8, UTF_16BE, UTF_16LE};
use serde::{Deserialize, Serialize};

use crate::base::text;

/// How much text a guess looks at, from the first byte that is not ASCII.
const SAMPLE: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&'static str")]
pub struct Encoding(&'static encoding_rs::Encoding);

#[derive(Debug, thiserror::Error)]
#[error(
    "{0} is not an encoding's WHATWG label. Give one such as `shift_jis`, `euc-kr`, `gbk`, \
     `big5`, `windows-1251` or `windows-1252`"
)]
pub struct UnknownEncoding(String);

impl Encoding {
    /// What the bytes say of themselves, or else a guess.
    pub fn detect(bytes: &[u8]) -> Self {
        Self::evident(bytes).unwrap_or_else(|| {
            let end = encoding_rs::Encoding::ascii_valid_up_to(bytes) + SAMPLE;
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&bytes[..end.min(bytes.len())], end >= bytes.len());
            Self(detector.guess(None, Utf8Detection::Deny))
        })
    }

    /// The Unicode encoding that the bytes are plainly in, if any.
    pub fn evident(bytes: &[u8]) -> Option<Self> {
        match (encoding_rs::Encoding::for_bom(bytes), bytes) {
            (Some((marked, _)), _) => Some(Self(marked)),
            (None, [1..=127, 0, 1..=127, 0, ..]) => Some(Self(UTF_16LE)),
            (None, [0, 1..=127, 0, 1..=127, ..]) => Some(Self(UTF_16BE)),
            (None, _) => str::from_utf8(bytes).is_ok().then_some(Self(UTF_8)),
        }
    }

    /// Whether the bytes switch to kanji as ISO-2022-JP does. That has seven bits, so it is valid
    /// UTF-8 too, and programs read it so. Hence it is never guessed.
    pub fn may_be_iso_2022_jp(bytes: &[u8]) -> bool {
        memchr::memmem::find(bytes, b"\x1b$B").is_some() && bytes.is_ascii()
    }

    /// The one that the bytes are plainly in, or else the one that the user has `given`.
    pub fn known(bytes: &[u8], given: Option<Self>) -> Option<Self> {
        let is_hidden = given == Some(Self(ISO_2022_JP)) && Self::may_be_iso_2022_jp(bytes);
        Self::evident(bytes).filter(|_| !is_hidden).or(given)
    }

    /// The text, if reading it takes no guess and loses no byte. `given` is the encoding that the
    /// user has named for files that are not in Unicode.
    pub fn decode_surely(bytes: &[u8], given: Option<Self>) -> Option<Cow<'_, str>> {
        let encoding = Self::known(bytes, given)?;
        let (text, is_malformed) = encoding.0.decode_with_bom_removal(bytes);
        // UTF-32 starts as UTF-16 does, and comes out full of these.
        (!is_malformed && (encoding.is_utf8() || !text.contains('\0'))).then_some(text)
    }

    /// What a file looks like instead, if there is good reason to think that it is not in this
    /// encoding. One that has a character for every byte never fails to decode.
    pub fn rival_for(self, bytes: &[u8]) -> Option<&'static str> {
        if Self::evident(bytes).is_some() {
            return None;
        }
        let (mut whole, mut stray) = (0, 0);
        for chunk in bytes.utf8_chunks() {
            whole += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
            stray += chunk.invalid().len();
        }
        if whole > stray {
            return Some("UTF-8 with a stray byte");
        }
        // A guess from a few letters is weak, and weakest between Latin alphabets.
        let guess = Self::detect(bytes);
        let enough = if self.0.is_single_byte() && !guess.0.is_single_byte() { 8 } else { 40 };
        let is_latin = |one: Self| one.0.is_single_byte() && one.decode(b"\xe9") == "é";
        let is_strong = bytes.iter().filter(|byte| !byte.is_ascii()).count() >= enough
            && !(is_latin(self) && is_latin(guess));
        (is_strong && guess.decode(bytes) != self.decode(bytes)).then(|| guess.label())
    }

    pub fn is_utf16(bytes: &[u8]) -> bool {
        Self::evident(&bytes[..bytes.len().min(4)]).is_some_and(|found| !found.is_utf8())
    }

    pub fn label(self) -> &'static str {
        self.0.name()
    }

    pub fn is_utf8(self) -> bool {
        self.0 == UTF_8
    }

    /// Not one of Unicode's, and so never evident from the bytes.
    pub fn is_legacy(self) -> bool {
        self.0.output_encoding() != UTF_8
    }

    /// The text, less any byte order mark.
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        self.0.decode_with_bom_removal(bytes).0
    }
}

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(label: &str) -> Result<Self, UnknownEncoding> {
        let found = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        found.map(Self).ok_or_else(|| UnknownEncoding(text::quote(label)))
    }
}

impl TryFrom<String> for Encoding {
    type Error = UnknownEncoding;

    fn try_from(label: String) -> Result<Self, UnknownEncoding> {
        label.parse()
    }
}

impl From<Encoding> for &'static str {
    fn from(encoding: Encoding) -> Self {
        encoding.label()
    }
}
