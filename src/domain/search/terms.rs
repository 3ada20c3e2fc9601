//! From text to the terms that are indexed and looked up.

use std::collections::HashMap;

use frostem::{Algorithm, Stemmer};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The longest word, in bytes. Anything longer is a hash or encoded data, and its start is enough
/// to find it by.
const LONGEST_WORD: usize = 64;

const STOP_WORDS: &str = "\
    a about above after again all also am an and any are as at be because been before being below \
     between both but by can could d did do does doesn doing don down during each few for from \
     further had has have having he her here hers him his how i if in into is isn it its itself \
     just ll m me more most my no nor not now of off on once only or other our ours out over own \
     please re s same she should so some such t than that the their theirs them then there these \
     they this those through to too under until up us ve very was we were what when where which \
     while who whom why will with would you your yours 的 了 和 与 或 是 在 我 你 请 吗 呢 一个 \
     一下 这个 那个 我们 我想 我要 帮我 请帮 如何 怎么 怎样 什么 可以 の を に は が で と も へ \
     や て た する して しま ます です から まで した たい くだ ださ さい をす をし";

/// The stems of words that a request is wrapped in. Unlike stop words they are indexed, since a
/// skill may be about one.
const FILLERS: [&str; 14] = [
    "get", "give", "help", "let", "made", "make", "need", "put", "someth", "stuff", "thing", "tri",
    "use", "want",
];

/// Skills' names cannot hold symbols, so authors spell them out. Both spellings become one term.
const SPELLED_OUT: [(&str, &str, &str); 3] =
    [("c", "++", "cpp"), ("c", "#", "csharp"), ("f", "#", "fsharp")];
const BEFORE_DOT_NET: [&str; 5] = ["", "ado", "asp", "ml", "vb"];

static STOPPED: std::sync::LazyLock<std::collections::HashSet<&str>> =
    std::sync::LazyLock::new(|| STOP_WORDS.split(' ').collect());

/// What a term is to the text around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TermRole {
    Word,
    /// Two characters of a script that is written without spaces.
    Gram,
    /// Less than the text says, such as `node` of `node.js`. It helps to rank, and matches no
    /// keyword.
    Hint,
    /// One character among others. It is indexed so that a query of one character finds it.
    Character,
}

pub struct Term<'a> {
    pub text: &'a str,
    /// The word or the run of characters that it comes from.
    pub source: &'a str,
    pub role: TermRole,
    /// For a word: how many others its analyser had met before it first met this one.
    pub number: Option<u32>,
}

pub struct Analyser {
    stemmer: Stemmer,
    /// A cache, since stemming costs far more than a look-up. A stop word has an empty stem.
    /// Each word also has its `Term::number`.
    stems: HashMap<Box<str>, (Box<str>, u32), foldhash::fast::RandomState>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Script {
    Spaced,
    Han,
    Hiragana,
    Katakana,
    Hangul,
    /// Thai, Lao, Burmese and Khmer.
    SoutheastAsian,
}

impl Analyser {
    pub fn new() -> Self {
        Self { stemmer: Stemmer::new(Algorithm::English), stems: HashMap::default() }
    }

    /// Passes on each term of `text`, in order. A term holds only letters, digits and marks.
    pub fn scan(&mut self, text: &str, mut found: impl FnMut(Term)) {
        let text = fold(text);
        let mut rest = &*text;
        let mut previous = "";
        while let Some((start, kind)) =
            rest.char_indices().find_map(|(at, c)| Some((at, script(c)?)))
        {
            let (gap, from_word) = rest.split_at(start);
            let length = from_word.find(|c| script(c) != Some(kind)).unwrap_or(from_word.len());
            let word = &from_word[..length];
            rest = &from_word[length..];

            let symbol = SPELLED_OUT
                .iter()
                .find(|(letter, symbol, _)| word == *letter && rest.starts_with(symbol));
            if kind != Script::Spaced {
                grams(word, &mut found);
            } else if let Some((_, symbol, spelled)) = symbol {
                self.word(spelled, &from_word[..length + symbol.len()], TermRole::Word, &mut found);
            } else if word == "net"
                && gap.ends_with('.')
                && (gap.len() > 1 || BEFORE_DOT_NET.contains(&previous))
            {
                self.word("dotnet", ".net", TermRole::Word, &mut found);
            } else if let Some(after) = rest
                .strip_prefix(".js")
                .filter(|after| !after.starts_with(|c: char| c.is_ascii_alphanumeric()))
            {
                let source = &from_word[..length + ".js".len()];
                self.word(word, source, TermRole::Hint, &mut found);
                self.word("js", source, TermRole::Hint, &mut found);
                self.word(&format!("{word}js"), source, TermRole::Word, &mut found);
                rest = after;
            } else {
                self.word(word, word, TermRole::Word, &mut found);
            }
            previous = if kind == Script::Spaced { word } else { "" };
        }
    }

    /// The words and bigrams of `text`, without the partial terms that only help to rank.
    pub fn terms(&mut self, text: &str) -> Vec<String> {
        let mut terms = Vec::new();
        self.scan(text, |term| {
            if matches!(term.role, TermRole::Word | TermRole::Gram) {
                terms.push(term.text.to_owned());
            }
        });
        terms
    }

    fn word(&mut self, word: &str, source: &str, role: TermRole, found: &mut impl FnMut(Term)) {
        let word = &word[..word.floor_char_boundary(LONGEST_WORD)];
        let (text, number) = match self.stems.get(word) {
            Some(stem) => stem,
            None => {
                let stem =
                    if STOPPED.contains(word) { "".into() } else { self.stemmer.stem(word).into() };
                let number = self.stems.len() as u32;
                &*self.stems.entry(word.into()).or_insert((stem, number))
            }
        };
        if !text.is_empty() {
            found(Term { text, source, role, number: Some(*number) });
        }
    }
}

/// The term for two words that stand next to each other.
pub fn pair(first: &str, second: &str) -> String {
    [first, "_", second].concat()
}

/// The term for a word as it is spelled. A half-typed word need not start like the word's stem.
pub fn spelling(word: &str) -> String {
    ["~", &word[..word.floor_char_boundary(LONGEST_WORD)]].concat()
}

pub fn is_filler(stem: &str) -> bool {
    FILLERS.contains(&stem)
}

/// A letter and the marks above and below it count as one character.
fn grams(source: &str, found: &mut impl FnMut(Term)) {
    let starts = source.char_indices().filter(|(at, c)| *at == 0 || !is_combining_mark(*c));
    let bounds: Vec<_> = starts.map(|(at, _)| at).chain([source.len()]).collect();
    let sizes: &[_] = if bounds.len() == 2 {
        &[(1, TermRole::Gram)]
    } else {
        &[(2, TermRole::Gram), (1, TermRole::Character)]
    };
    for &(size, role) in sizes {
        let texts = bounds.windows(size + 1).map(|window| &source[window[0]..window[size]]);
        texts
            .filter(|text| !STOPPED.contains(text))
            .for_each(|text| found(Term { text, source, role, number: None }));
    }
}

/// Removes what a reader would pass over: case, accents and the width of characters.
fn fold(text: &str) -> String {
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    let (mut folded, mut rest) = (String::with_capacity(text.len()), text);
    // Only accents combine with ASCII, so it can be copied as it is.
    while !rest.is_empty() {
        let (plain, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii).count());
        let (other, after) =
            after.split_at(after.bytes().take_while(|byte| !byte.is_ascii()).count());
        folded.push_str(plain);
        folded.extend(other.nfkd().filter(|c| !is_accent(c)).nfc().flat_map(char::to_lowercase));
        rest = after;
    }
    folded.make_ascii_lowercase();
    folded
}

fn script(c: char) -> Option<Script> {
    match c {
        _ if c.is_ascii() => c.is_ascii_alphanumeric().then_some(Script::Spaced),
        '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' => {
            (c.is_alphanumeric() || is_combining_mark(c)).then_some(Script::SoutheastAsian)
        }
        _ if !c.is_alphanumeric() => None,
        '\u{3040}'..='\u{309f}' => Some(Script::Hiragana),
        '\u{30a0}'..='\u{30ff}' => Some(Script::Katakana),
        '\u{ac00}'..='\u{d7af}' => Some(Script::Hangul),
        '々' | '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{323af}' => Some(Script::Han),
        _ => Some(Script::Spaced),
    }
}
