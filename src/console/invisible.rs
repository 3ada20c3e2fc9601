//! Shows the characters that a model reads and a person cannot see.

use std::sync::LazyLock;

use maud::{Markup, html};
use regex::Regex;

/// Controls, format characters and odd spaces, but not those that lay ordinary text out.
static INVISIBLE: LazyLock<Regex> = LazyLock::new(|| {
    let class = r"[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}--[\t\n \u{3000}]]+";
    Regex::new(class).expect("it is a valid pattern")
});

/// It asks for the emoji form of the symbol before it, and one alone can hide nothing.
const EMOJI_SELECTOR: &str = "\u{fe0f}";
/// The tag characters are ASCII, moved up by this much.
const TAGS: u32 = 0xe0000;

pub fn reveal(line: &str) -> Markup {
    let runs = INVISIBLE.find_iter(line).map(|run| run.as_str());
    let runs = runs.chain([""]);
    html! {
        @for (visible, run) in INVISIBLE.split(line).zip(runs) {
            (visible)
            @if run.is_empty() || run == EMOJI_SELECTOR {
                (run)
            } @else {
                mark.invisible title="Invisible in the file" { (spell(run)) }
            }
        }
    }
}

fn spell(run: &str) -> String {
    let as_ascii = |tag: char| {
        let letter = char::from_u32(u32::from(tag).checked_sub(TAGS)?)?;
        (letter == ' ' || letter.is_ascii_graphic()).then_some(letter)
    };
    match run.chars().map(as_ascii).collect::<Option<String>>() {
        Some(text) => format!("hidden text: {text}"),
        None => Vec::from_iter(run.chars().map(|c| format!("U+{:04X}", u32::from(c)))).join(" "),
    }
}
