//! One row of a log, or an object in it, read field by field.

use std::collections::HashMap;
use std::ops::Range;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

/// An object whose values are parsed only when asked for, so an odd one costs nothing and spoils
/// nothing.
#[derive(Default)]
pub struct Fields<'a>(HashMap<String, &'a RawValue>);

impl<'a> Fields<'a> {
    pub fn parse(json: &'a str) -> Option<Self> {
        serde_json::from_str(json.trim_start_matches('\u{feff}')).ok().map(Self)
    }

    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        serde_json::from_str(self.0.get(key)?.get()).ok()
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub fn has_non_null(&self, key: &str) -> bool {
        self.0.get(key).is_some_and(|value| value.get() != "null")
    }

    /// Empty if the value is absent, or is no object.
    pub fn object(&self, key: &str) -> Self {
        self.0.get(key).and_then(|value| Self::parse(value.get())).unwrap_or_default()
    }

    /// The objects in an array.
    pub fn objects(&self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        let items = self
            .0
            .get(key)
            .and_then(|value| serde_json::from_str::<Vec<&RawValue>>(value.get()).ok());
        items.into_iter().flatten().filter_map(|item| Self::parse(item.get()))
    }

    /// The events that a row stands for: one, or one for each chunk that it packs.
    pub fn seqs(&self) -> Option<Range<u64>> {
        if let Some(seq) = self.get::<u32>("seq").map(u64::from) {
            return Some(seq..seq + 1);
        }
        let (start, data) = (u64::from(self.get::<u32>("seq0")?), self.object("data"));
        let chunks =
            data.get::<Vec<serde::de::IgnoredAny>>("texts").or_else(|| data.get("args"))?;
        Some(start..start + chunks.len() as u64)
    }

    pub fn first(&self, key: &str) -> Self {
        self.objects(key).next().unwrap_or_default()
    }

    /// The events that a result answers.
    pub fn sources(&self) -> Vec<Range<u64>> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Seqs {
            One(u32),
            Run(u32, u32),
        }
        let range = |source| {
            let (Seqs::One(first @ last) | Seqs::Run(first, last)) = source;
            (first <= last).then(|| u64::from(first)..u64::from(last) + 1)
        };
        self.get::<Vec<Seqs>>("sourceEventSeqs")
            .into_iter()
            .flatten()
            .take(64)
            .filter_map(range)
            .collect()
    }
}
