//! Renders a skill's name in Chinese, phrase by phrase. The result is for reading, and never a key.

#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use crate::base::{Diagnostic, DiagnosticCode, Name, text};

const MOST_ENTRIES: usize = 5000;
const LONGEST_TRANSLATION: usize = 64;

/// By phrase, in the form of a name.
static BUILT_IN: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| built_in().collect());

/// The built-in entries, and over them those of a chain of workspaces.
pub struct Glossary {
    added: HashMap<String, String>,
}

impl Glossary {
    /// Where `layers` differ, the first holds.
    pub fn new<'a>(layers: impl DoubleEndedIterator<Item = &'a BTreeMap<String, String>>) -> Self {
        let entries = layers.rev().flatten();
        let added = entries.map(|(phrase, chinese)| (as_name(phrase), chinese.trim().to_owned()));
        Self { added: added.collect() }
    }

    /// Takes the longest known phrase at each point, and leaves an unknown word as it is. `None` if
    /// that only gives the name again.
    pub fn translate(&self, name: &str) -> Option<String> {
        let (mut rendered, mut rest) = (String::new(), name);
        while !rest.is_empty() {
            let ends = rest.rmatch_indices('-').map(|(at, _)| at);
            let mut phrases = [rest.len()].into_iter().chain(ends).map(|end| &rest[..end]);
            let word = rest.split('-').next().unwrap_or(rest);
            let known = phrases.find_map(|phrase| Some((phrase, self.look_up(phrase)?)));
            let (phrase, part) = known.unwrap_or((word, word));
            let is_latin = |c: char| c.is_ascii();
            if !rendered.is_empty() && (rendered.ends_with(is_latin) || part.starts_with(is_latin))
            {
                rendered.push(' ');
            }
            rendered += part;
            rest = rest.get(phrase.len() + 1..).unwrap_or_default();
        }
        (!rendered.is_ascii()).then_some(rendered)
    }

    fn look_up(&self, phrase: &str) -> Option<&str> {
        let forms = [Some(phrase), phrase.strip_suffix('s')].into_iter().flatten();
        let added = forms.clone().find_map(|form| self.added.get(form)).map(String::as_str);
        added.or_else(|| forms.into_iter().find_map(|form| BUILT_IN.get(form).copied()))
    }
}

/// What is wrong with a workspace's entries.
pub fn faults(entries: &BTreeMap<String, String>) -> Vec<Diagnostic> {
    let fault =
        |path: &str, message| Diagnostic::new(DiagnosticCode::FieldInvalid, message).path(path);
    if entries.len() > MOST_ENTRIES {
        return vec![fault("glossary", format!("Give {MOST_ENTRIES} entries at most."))];
    }
    let mut seen = HashMap::new();
    let check = |(phrase, chinese): (&String, &String)| {
        let message = if as_name(phrase).parse::<Name>().is_err() {
            "Write the phrase as it stands in a name: English letters and digits, with spaces or \
             hyphens between words, in 64 characters at most."
                .to_owned()
        } else if chinese.trim().is_empty() || text::clean(chinese, LONGEST_TRANSLATION) != *chinese
        {
            format!(
                "Give 1 to {LONGEST_TRANSLATION} characters on one line. To leave a product's name \
                 alone, give that name."
            )
        } else {
            let other = seen.insert(as_name(phrase), phrase.clone())?;
            format!("It is the same phrase as {}. Remove one.", text::quote(&other))
        };
        Some(fault(&format!("glossary.{}", text::clean(phrase, 64)), message))
    };
    entries.iter().filter_map(check).collect()
}

fn as_name(phrase: &str) -> String {
    text::one_line(phrase).to_lowercase().replace(' ', "-")
}

fn built_in() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = include_str!("chinese.txt").lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| line.split_once(' '))
}
