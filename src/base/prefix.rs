//! The start of a digest or of an id, as people type it.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::Digest;

/// 4 to 64 hex digits, in lowercase. An id's hyphens are left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Prefix(String);

impl Prefix {
    pub fn digests(&self) -> RangeInclusive<Digest> {
        let [first, last] = self.ends().map(Digest::from_bytes);
        first..=last
    }

    /// Empty if the prefix is longer than an id.
    pub fn ids(&self) -> RangeInclusive<Uuid> {
        let [first, last] = self.ends().map(Uuid::from_bytes);
        first..=last
    }

    /// The lowest and the highest `N` bytes that start with it.
    fn ends<const N: usize>(&self) -> [[u8; N]; 2] {
        let (mut first, mut last) = ([0; N], [0; N]);
        let width = 2 * N;
        let fits = hex::decode_to_slice(format!("{:0<width$}", self.0), &mut first)
            .and(hex::decode_to_slice(format!("{:f<width$}", self.0), &mut last));
        if fits.is_ok() { [first, last] } else { [[u8::MAX; N], [0; N]] }
    }
}

impl FromStr for Prefix {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits = text.replace('-', "").to_ascii_lowercase();
        let is_hex = digits.bytes().all(|byte| byte.is_ascii_hexdigit());
        let is_valid = is_hex && (4..=64).contains(&digits.len());
        is_valid.then_some(Self(digits)).ok_or("give its first 4 or more hex digits")
    }
}

impl TryFrom<String> for Prefix {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl fmt::Display for Prefix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::base::seeded(256))]

        #[test]
        fn a_range_holds_just_what_starts_with_its_prefix(
            digits in "[0f]{4,6}|[0f]{33}",
            whole in "[0f]{6}[0-9a-f]{58}",
        ) {
            let prefix: Prefix = digits.to_uppercase().parse().unwrap();
            let digest: Digest = whole.parse().unwrap();
            let id: Uuid = whole[..32].parse().unwrap();
            prop_assert_eq!(prefix.digests().contains(&digest), whole.starts_with(&digits));
            prop_assert_eq!(prefix.ids().contains(&id), whole[..32].starts_with(&digits));
        }
    }
}
