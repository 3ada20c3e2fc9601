//! Cuts lists into pages. A cursor is the last item's key, so it holds no count and needs no state.

use std::str::FromStr;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use crate::service::error::{Error, Result};
use crate::wire::{Page, Paging};

const DEFAULT_LIMIT: u32 = 100;
const MOST: u32 = 1000;

pub struct Window<K> {
    pub after: Option<K>,
    limit: usize,
}

impl<K: FromStr + ToString> Window<K> {
    pub fn new(paging: &Paging) -> Result<Self> {
        let limit = paging.limit.unwrap_or(DEFAULT_LIMIT);
        if !(1..=MOST).contains(&limit) {
            return Err(Error::invalid_field(
                "limit",
                format!("Ask for 1 to {MOST} items, and follow `nextCursor` for more."),
            ));
        }
        let decode = |cursor: &str| {
            let key = String::from_utf8(URL_SAFE_NO_PAD.decode(cursor).ok()?).ok()?;
            key.parse().ok().filter(|_| !key.contains('\0'))
        };
        let refuse = || {
            Error::invalid_field(
                "cursor",
                "Pass the `nextCursor` of this list's last page, unchanged.",
            )
        };
        let cursor = paging.cursor.as_deref().filter(|cursor| !cursor.is_empty());
        Ok(Self {
            after: cursor.map(|cursor| decode(cursor).ok_or_else(refuse)).transpose()?,
            limit: limit as usize,
        })
    }

    /// How many rows to read: one more than fit, to learn whether there is a next page.
    pub fn rows(&self) -> i64 {
        self.limit as i64 + 1
    }

    pub fn admits(&self, key: &K) -> bool
    where
        K: Ord,
    {
        self.after.as_ref().is_none_or(|after| key > after)
    }

    /// `keyed` must start after the cursor, and be in order.
    pub fn page<T>(&self, keyed: impl IntoIterator<Item = (K, T)>) -> Page<T> {
        let mut keyed = keyed.into_iter();
        let (keys, items): (Vec<K>, Vec<T>) = keyed.by_ref().take(self.limit).unzip();
        let last = keyed.next().and(keys.last());
        Page { items, next_cursor: last.map(Self::cursor) }
    }

    pub fn cursor(key: &K) -> String {
        URL_SAFE_NO_PAD.encode(key.to_string())
    }
}
