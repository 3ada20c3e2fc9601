//! The parts of a skill that are searched.

use serde_json::{Map, Value};

use crate::base::{Digest, Name, text};

/// How many characters count as a body's opening. Authors say there what a skill is for, and later
/// how to go about it.
const OPENING: usize = 600;
const MOST_LINKS: usize = 24;
const LABEL_KEYS: [&str; 4] = ["aliases", "tags", "triggers", "keywords"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Name,
    Description,
    WhenToUse,
    Path,
    Labels,
    Opening,
    Headings,
    Body,
}

pub const FIELDS: [Field; 8] = [
    Field::Name,
    Field::Description,
    Field::WhenToUse,
    Field::Path,
    Field::Labels,
    Field::Opening,
    Field::Headings,
    Field::Body,
];

/// What a pack or a snapshot says of a skill. With the revision's content, it is all that is
/// indexed.
#[derive(Debug)]
pub struct Listing {
    pub name: Name,
    pub description: String,
    pub when_to_use: Option<String>,
    pub path: String,
    pub revision: Digest,
}

impl Field {
    pub fn name(self) -> &'static str {
        ["name", "description", "whenToUse", "path", "labels", "opening", "headings", "body"]
            [self as usize]
    }

    /// Whether a keyword here counts towards a full match.
    pub fn is_listed(self) -> bool {
        matches!(self, Self::Name | Self::Description | Self::WhenToUse | Self::Path)
    }

    /// Whether it says what the skill is for.
    pub fn describes(self) -> bool {
        self.is_listed() || self == Self::Labels
    }

    /// Whether its words are also indexed as they are spelled, so that their starts find them.
    pub fn has_spellings(self) -> bool {
        self.describes() && self != Self::Path
    }

    /// Whether adjacent words are also indexed as pairs. A body's pairs would treble the index, and
    /// its headings give the same gain.
    pub fn has_pairs(self) -> bool {
        !matches!(self, Self::Path | Self::Body)
    }
}

impl Listing {
    /// Equal for two listings that would be indexed alike.
    pub fn key(&self) -> Digest {
        Digest::of(text::json(&(
            &self.name,
            &self.description,
            &self.when_to_use,
            &self.path,
            self.revision,
        )))
    }

    /// The text of each field, in the order of `FIELDS`.
    pub(super) fn texts(
        &self,
        frontmatter: &Map<String, Value>,
        body: &str,
    ) -> [String; FIELDS.len()] {
        let prose = || body.split("```").step_by(2);
        let headings = prose().flat_map(str::lines).filter(|line| line.starts_with('#'));
        // Every path ends alike, so the file's own name would make `skill` match them all.
        let folder = self.path.rsplit_once('/').map_or("", |(folder, _)| folder);
        [
            self.name.to_string(),
            self.description.clone(),
            self.when_to_use.clone().unwrap_or_default(),
            folder.to_owned(),
            labels(frontmatter),
            prose().flat_map(str::chars).take(OPENING).collect(),
            headings.collect::<Vec<_>>().join("\n"),
            body.to_owned(),
        ]
    }
}

/// The names of the skills that a body points at, joined by spaces. Some may be no skill's.
pub(super) fn links(body: &str) -> Box<str> {
    let by_path = body
        .match_indices("/SKILL.md")
        .filter_map(|(at, _)| body[..at].rsplit(['/', '(', ' ', '`']).next());
    let by_name = body.split('`').skip(1).step_by(2).filter(|word| word.contains('-'));
    let mut names = Vec::new();
    for name in by_path.chain(by_name).filter(|name| name.parse::<Name>().is_ok()) {
        if names.len() < MOST_LINKS && !names.contains(&name) {
            names.push(name);
        }
    }
    names.join(" ").into()
}

/// Authors put labels at the top level or under `metadata`, as a list or as one string.
fn labels(frontmatter: &Map<String, Value>) -> String {
    let places = [Some(frontmatter), frontmatter.get("metadata").and_then(Value::as_object)];
    let values = places
        .into_iter()
        .flatten()
        .flat_map(|place| LABEL_KEYS.iter().filter_map(|key| place.get(*key)));
    let items = values
        .flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
    items.filter_map(Value::as_str).collect::<Vec<_>>().join("\n")
}
