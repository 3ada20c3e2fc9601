//! A query or a task, as weighted terms. No character is syntax.

use std::collections::{BTreeMap, HashMap};

use super::signals::{Signal, Signals};
use super::terms::{Analyser, TermRole, is_filler, pair, spelling};

/// What follows this many different terms is passed over, which bounds the work.
const MOST_TERMS: usize = 50_000;
const PAIR: f32 = 0.5;
const HINT: f32 = 0.5;
const SYNONYM: f32 = 0.8;
/// Shorter words, such as `ai` and `go`, start too many others.
const SHORTEST_PREFIX: usize = 3;

/// Phrases that mean the same, each as its terms.
pub type SynonymGroup = Vec<Vec<String>>;

pub struct Query {
    pub keywords: Vec<Keyword>,
    /// Sorted, so that scores add up in one order everywhere.
    pub terms: BTreeMap<String, Weighted>,
    /// Each keyword's place, by its text.
    positions: HashMap<String, usize>,
}

/// A word as it was typed, or a run of characters.
pub struct Keyword {
    pub text: String,
    pub terms: Vec<String>,
}

pub struct Weighted {
    pub kind: TermKind,
    /// The keyword that it stems from.
    pub keyword: usize,
    /// How the spellings start that it also finds.
    pub prefix: Option<String>,
    share: f32,
    count: f32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TermKind {
    Typed,
    Hint,
    Pair,
    Synonym,
}

impl Query {
    /// Leaves out each word such as `make`, unless `is_meant` holds for its stem and its spelling.
    /// Its pair with the next word still helps to rank, as in `help desk`.
    pub fn new(
        text: &str,
        synonyms: &[SynonymGroup],
        signals: Signals,
        is_meant: impl Fn(&str, &str) -> bool,
    ) -> Self {
        let mut query =
            Self { keywords: Vec::new(), terms: BTreeMap::new(), positions: HashMap::new() };
        let (mut previous, mut follows_filler) = (String::new(), false);
        Analyser::new().scan(text, |term| match term.role {
            _ if query.terms.len() >= MOST_TERMS => {}
            TermRole::Character => {}
            TermRole::Word if is_filler(term.text) && !is_meant(term.text, term.source) => {
                term.text.clone_into(&mut previous);
                follows_filler = true;
            }
            TermRole::Hint => {
                let keyword = query.keyword(term.source);
                query.add(term.text, TermKind::Hint, HINT, keyword);
            }
            TermRole::Word | TermRole::Gram => {
                let keyword = query.keyword(term.source);
                let terms = &mut query.keywords[keyword].terms;
                if terms.last().is_none_or(|last| last != term.text) {
                    terms.push(term.text.to_owned());
                }
                let typed = query.add(term.text, TermKind::Typed, 1.0, keyword);
                if term.role == TermRole::Word
                    && signals.has(Signal::Prefixes)
                    && term.source.chars().count() >= SHORTEST_PREFIX
                {
                    typed.prefix.get_or_insert_with(|| spelling(term.source));
                }
                let is_paired = std::mem::take(&mut follows_filler) || signals.has(Signal::Pairs);
                if term.role == TermRole::Word && is_paired {
                    if !previous.is_empty() {
                        query.add(&pair(&previous, term.text), TermKind::Pair, PAIR, keyword);
                    }
                    term.text.clone_into(&mut previous);
                }
            }
        });
        if signals.has(Signal::Synonyms) {
            synonyms.iter().for_each(|group| query.add_synonyms(group));
        }
        query
    }

    fn keyword(&mut self, text: &str) -> usize {
        if let Some(last) =
            self.keywords.len().checked_sub(1).filter(|last| self.keywords[*last].text == text)
        {
            return last;
        }
        *self.positions.entry(text.to_owned()).or_insert_with(|| {
            self.keywords.push(Keyword { text: text.to_owned(), terms: Vec::new() });
            self.keywords.len() - 1
        })
    }

    fn add(&mut self, term: &str, kind: TermKind, share: f32, keyword: usize) -> &mut Weighted {
        let known = self.terms.entry(term.to_owned()).or_insert(Weighted {
            kind,
            keyword,
            prefix: None,
            share,
            count: 0.0,
        });
        known.count += 1.0;
        if kind == TermKind::Typed && known.kind != kind {
            *known = Weighted { kind, keyword, prefix: None, share, count: 1.0 };
        }
        known
    }

    fn add_synonyms(&mut self, group: &SynonymGroup) {
        let typed =
            |term: &String| self.terms.get(term).filter(|term| term.kind == TermKind::Typed);
        let said = group.iter().find(|phrase| phrase.iter().all(|term| typed(term).is_some()));
        let Some(keyword) = said.and_then(|phrase| typed(phrase.first()?)).map(|term| term.keyword)
        else {
            return;
        };
        for phrase in group {
            // Many words for one idea must not outweigh the one that was typed.
            let share = SYNONYM / ((phrase.len() * (group.len() - 1).max(1)) as f32).sqrt();
            for term in phrase {
                if self.terms.len() < 2 * MOST_TERMS && !self.terms.contains_key(term) {
                    self.add(term, TermKind::Synonym, share, keyword);
                }
            }
        }
    }
}

impl Weighted {
    /// Repeating a word can double its weight, and no more.
    pub fn weight(&self) -> f32 {
        self.share * 2.0 * self.count / (self.count + 1.0)
    }
}
