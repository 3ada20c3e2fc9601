//! What ranking takes into account. Each signal can be switched, so that its worth can be measured.

use crate::base::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Body,
    Opening,
    Pairs,
    Labels,
    Synonyms,
    Names,
    Links,
    Prefixes,
    Meaning,
}

const NAMES: [(&str, Signal); 9] = [
    ("body", Signal::Body),
    ("opening", Signal::Opening),
    ("pairs", Signal::Pairs),
    ("labels", Signal::Labels),
    ("synonyms", Signal::Synonyms),
    ("names", Signal::Names),
    ("links", Signal::Links),
    ("prefixes", Signal::Prefixes),
    ("meaning", Signal::Meaning),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Signals {
    off: u16,
}

impl Signals {
    // Those that lowered relevance are off; `docs/search.md` has the figures.
    pub const FOR_TASKS: Self = Self { off: 0 }.without(Signal::Links);
    pub const FOR_KEYWORDS: Self = Self::FOR_TASKS.without(Signal::Pairs);

    pub(super) const fn without(self, signal: Signal) -> Self {
        Self { off: self.off | 1 << signal as u8 }
    }

    /// Applies changes such as `links,-body`.
    pub fn changed(mut self, changes: &str) -> Result<Self, String> {
        for change in changes.split(',').map(str::trim).filter(|change| !change.is_empty()) {
            let name = change.trim_start_matches('-');
            let Some((_, signal)) = NAMES.iter().find(|(known, _)| *known == name) else {
                let known = text::quote_all(NAMES.map(|(name, _)| name));
                return Err(format!(
                    "There is no signal {}. Choose among {known}.",
                    text::quote(name)
                ));
            };
            let bit = 1 << *signal as u8;
            self.off = if name == change { self.off & !bit } else { self.off | bit };
        }
        Ok(self)
    }

    pub fn has(self, signal: Signal) -> bool {
        self.off & 1 << signal as u8 == 0
    }
}
