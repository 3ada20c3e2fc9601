//! Tags that name the state of a piece of configuration, so that two editors cannot overwrite each
//! other.

use serde::Serialize;

use crate::base::{Digest, ErrorCode, text};
use crate::domain::library::Effect;
use crate::service::error::{Error, Result};
use crate::wire::WithEffect;

pub struct Tagged<T> {
    pub tag: String,
    pub value: T,
}

/// What the caller expects to be there before a write.
#[derive(Debug, Default)]
pub struct Precondition {
    /// One of these tags; `*` stands for any.
    pub one_of: Option<Vec<String>>,
    pub is_absent: bool,
}

impl<T: Serialize> Tagged<T> {
    pub fn new(value: T) -> Self {
        let mut tag = Digest::of(text::json(&value)).to_string();
        tag.truncate(32);
        Self { tag, value }
    }

    /// For a value that also changes by itself. A write is checked against `settings` alone.
    pub fn with_settings(value: T, settings: impl Serialize) -> Self {
        let Self { tag, value } = Self::new(value);
        Self { tag: format!("{}.{tag}", Tagged::new(settings).tag), value }
    }
}

impl<T> Tagged<T> {
    /// The reply to a write. After a dry run it has the tag of what is still there, if anything is.
    pub fn with_effect<Old>(
        self,
        effect: Effect,
        unchanged: Option<Tagged<Old>>,
    ) -> Tagged<WithEffect<T>> {
        let tag = unchanged.map_or(self.tag, |old| old.tag);
        Tagged { tag, value: WithEffect { value: self.value, effect } }
    }
}

impl Precondition {
    pub fn check<T>(&self, current: Option<&Tagged<T>>) -> Result<()> {
        let matches = |tags: &Vec<String>| {
            current.is_some_and(|current| {
                tags.iter().any(|tag| tag == "*" || for_writes(tag) == for_writes(&current.tag))
            })
        };
        let detail = match current {
            Some(_) if self.is_absent => {
                "It exists already. Choose another name, or change the one that is there."
            }
            _ if self.one_of.as_ref().is_none_or(matches) => return Ok(()),
            Some(_) => {
                "It has changed since you read it. Read it again, and redo your change on what is \
                 there now."
            }
            None => "It does not exist, or no longer does. Create it first.",
        };
        Err(Error::new(ErrorCode::PreconditionFailed, detail))
    }
}

/// What follows a dot in a tag concerns reads alone.
fn for_writes(tag: &str) -> &str {
    tag.split_once('.').map_or(tag, |(state, _)| state)
}
