//! What is sent to be embedded, for a skill or for a query.

use crate::base::{Digest, text};

/// Small models take 512 tokens at most, and what follows this adds no relevance.
const LONGEST_TEXT: usize = 500;

pub struct EmbeddingText(String);

impl EmbeddingText {
    pub fn of_skill(name: &str, description: &str) -> Self {
        Self::of_query(&format!("{}: {description}", name.replace('-', " ")))
    }

    pub fn of_query(text: &str) -> Self {
        let words = text.split(|c: char| text::is_space(c) || c.is_control());
        let spaced = words.filter(|word| !word.is_empty()).flat_map(|word| [" ", word]).skip(1);
        Self(spaced.flat_map(str::chars).take(LONGEST_TEXT).collect())
    }

    /// What its vector is stored under.
    pub fn digest(&self) -> Digest {
        Digest::of(&self.0)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}
