//! Finds the paths that a text points to. Whether they lead anywhere is for the caller to say.

use std::ops::Range;
use std::sync::LazyLock;

use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Parser, Tag};
use regex::Regex;

/// More than any document that a person wrote has.
const MOST_IN_A_FILE: usize = 5_000;
const LONGEST: usize = 1024;

/// Folders in which repositories keep what their skills share. A bare path into any other, such as
/// `src/main.rs`, more likely speaks of the project that the worker is in.
const SHARED_FOLDERS: [&str; 8] =
    ["references", "scripts", "assets", "templates", "shared", "_shared", "agents", "skills"];

const VARIABLES: [(&str, Base); 6] = [
    ("${CLAUDE_PLUGIN_ROOT:-.}", Base::Plugin),
    ("${CLAUDE_PLUGIN_ROOT}", Base::Plugin),
    ("$CLAUDE_PLUGIN_ROOT", Base::Plugin),
    ("${CLAUDE_SKILL_DIR}", Base::Skill),
    ("$CLAUDE_SKILL_DIR", Base::Skill),
    ("{baseDir}", Base::Skill),
];

/// One way to read a piece of text as a path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    /// With its variable, and without any `#fragment`.
    pub span: Range<usize>,
    pub base: Base,
    /// With `/`, and percent-decoded.
    pub path: String,
    /// The destination of a link or an image, which is surely meant as a path.
    pub is_link: bool,
}

/// What a path starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    /// The file that it is in, or that file's skill.
    Here,
    Skill,
    Plugin,
}

/// Which paths to look for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Those that could leave a skill's folder.
    Outward,
    /// Those of neighbouring files too, for a file that has no folder of its own.
    Any,
}

impl Reference {
    /// Whether it may start at the top of its plugin or repository, though it does not say so.
    pub fn may_start_at_top(&self) -> bool {
        self.path.split_once('/').is_some_and(|(first, _)| SHARED_FOLDERS.contains(&first))
    }
}

/// In order of position. Where it is unclear how far a path runs, the longest reading comes first.
pub fn references(text: &str, reach: Reach) -> Vec<Reference> {
    static HINTS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        let variables = VARIABLES.map(|(name, _)| regex::escape(name)).join("|");
        let outward = format!(r"{variables}|\.\.[/\\]|[`(](?:{})/", SHARED_FOLDERS.join("|"));
        let any = format!(r#"{outward}|[`(<"']|\]: "#);
        [outward, any].map(|pattern| Regex::new(&pattern).expect("it is valid"))
    });
    let (mut found, mut done, mut code) = (Vec::new(), 0, None);
    for hint in HINTS[usize::from(reach == Reach::Any)].find_iter(text) {
        if hint.start() < done || found.len() >= MOST_IN_A_FILE {
            continue;
        }
        let start = match hint.as_str().as_bytes()[0] {
            b'$' | b'{' => hint.start(),
            b'.' => done + text[done..hint.start()].trim_end_matches(is_ascii_path_char).len(),
            b']' => hint.end(),
            _ => hint.start() + 1,
        };
        let is_link = opens_link(&text[..start]) && {
            let code: &Vec<_> = code.get_or_insert_with(|| code_spans(text));
            let next = code.get(code.partition_point(|span| span.end <= start));
            next.is_none_or(|span| start < span.start)
        };
        let readings = readings(text, start, is_link);
        done = readings.last().map_or(hint.end(), |shortest| shortest.span.end.max(hint.end()));
        found.extend(readings.into_iter().filter(is_path));
    }
    found
}

/// Markdown's code blocks and code spans, in order.
pub(super) fn code_spans(markdown: &str) -> Vec<Range<usize>> {
    let events = Parser::new(markdown).into_offset_iter();
    events
        .filter(|(event, _)| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))))
        .map(|(_, span)| span)
        .collect()
}

pub fn is_markdown(path: &str) -> bool {
    let ending = path.rsplit_once('.').map_or("", |(_, ending)| ending);
    ["md", "mdx", "markdown"].iter().any(|known| ending.eq_ignore_ascii_case(known))
}

fn opens_link(before: &str) -> bool {
    let before = before.strip_suffix('<').unwrap_or(before);
    ["](", "]: ", "href=\"", "src=\""].iter().any(|opening| before.ends_with(opening))
}

fn readings(text: &str, mut start: usize, is_link: bool) -> Vec<Reference> {
    let (mut base, mut from) = (Base::Here, start);
    if let Some((name, named)) = VARIABLES.iter().find(|(name, _)| text[start..].starts_with(name))
    {
        (base, from) = (*named, start + name.len());
        // As a shell script has it: "${CLAUDE_PLUGIN_ROOT}"/run.sh
        if text[from..].starts_with('"') && text[..start].ends_with('"') {
            (start, from) = (start - 1, from + 1);
        }
        if !text[from..].starts_with(['/', '\\']) {
            return Vec::new();
        }
        from += 1;
    }
    let rest = &text[from..text.floor_char_boundary(from + LONGEST)];
    let run = |is_part: &dyn Fn(char) -> bool| {
        rest[..rest.find(|c| !is_part(c)).unwrap_or(rest.len())].trim_end_matches(['\\', ' '])
    };
    let opening = text[..start].chars().next_back();
    let mut paths = match opening {
        Some('<' | '"') if is_link => vec![run(&|c| !"\"<>#?\r\n".contains(c))],
        _ if is_link => vec![within_brackets(run(&|c| !c.is_whitespace() && !"#?".contains(c)))],
        _ => {
            let is_quoted = opening.is_some_and(|c| "`\"'".contains(c));
            let quoted = is_quoted.then(|| run(&|c| Some(c) != opening && !c.is_control()));
            let words = [run(&|c| is_ascii_path_char(c) || c.is_alphanumeric() || c == '@')];
            let words = words.into_iter().chain([run(&is_ascii_path_char)]);
            quoted.into_iter().chain(words.map(|word| word.trim_end_matches('.'))).collect()
        }
    };
    paths.dedup();
    let read = |written: &str| {
        let path = match is_link {
            true => percent_decode_str(written).decode_utf8_lossy(),
            false => written.into(),
        };
        let path = path.replace('\\', "/");
        Reference { span: start..from + written.len(), base, path, is_link }
    };
    paths.into_iter().map(read).collect()
}

/// Up to the bracket that closes a link. A file's name may hold a pair of its own.
fn within_brackets(text: &str) -> &str {
    let mut depth = 0;
    let closes = |c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth < 0
    };
    &text[..text.find(closes).unwrap_or(text.len())]
}

fn is_ascii_path_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '.' | '_' | '-' | '/' | '\\' | '+' | '~')
}

/// Leaves out URLs and absolute paths, and in prose and code a lone word or a bare `../`.
fn is_path(Reference { base, path, is_link, .. }: &Reference) -> bool {
    let has_name = path.split('/').any(|segment| !matches!(segment, "" | "." | ".."));
    let is_telling = *base != Base::Here || path.contains('/') || is_markdown(path);
    !path.is_empty()
        && !path.starts_with('/')
        && !path.contains(':')
        && (*is_link || (has_name && is_telling))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::seeded;

    #[test]
    fn paths_are_found_in_the_forms_that_authors_use() {
        let cases: [(&str, &[(&str, bool)]); 13] = [
            ("([it](../a(1).md)).", &[("../a(1).md", true)]),
            ("See [it](../a%20b.md#top).", &[("../a b.md", true)]),
            ("![it](<../a b.png>)", &[("../a b.png", true)]),
            ("[it]: ./../a.md \"Title\"", &[("./../a.md", true)]),
            ("```\n[it](../a.md)\n```", &[("../a.md", false)]),
            ("Read `../a b.md`.", &[("../a b.md", false), ("../a", false)]),
            ("Read @../a.md.", &[("../a.md", false)]),
            ("见../a.md的说明", &[("../a.md的说明", false), ("../a.md", false)]),
            ("type ..\\shared\\a.txt", &[("../shared/a.txt", false)]),
            ("sh \"${CLAUDE_PLUGIN_ROOT}\"/run.sh now", &[("run.sh", false)]),
            ("`references/a.md` or `src/a.rs`", &[("references/a.md", false)]),
            ("https://example.com/a/../b and $(pwd)/../c", &[]),
            ("Refuse `../` in names.", &[]),
        ];
        for (text, expected) in cases {
            let found = references(text, Reach::Outward);
            let found: Vec<_> = found.iter().map(|found| (&*found.path, found.is_link)).collect();
            assert_eq!(found, expected, "{text}");
        }
    }

    const SCRAPS: &str =
        r#"(\.\./|\]\(|\]: |\$CLAUDE_PLUGIN_ROOT|\{baseDir\}|[`"'<>()/\\%é整a. \n]){0,30}"#;

    proptest! {
        #![proptest_config(seeded(1500))]

        #[test]
        fn any_text_gives_spans_inside_it(text in SCRAPS) {
            for reach in [Reach::Outward, Reach::Any] {
                for found in references(&text, reach) {
                    prop_assert!(text.get(found.span).is_some_and(|span| !span.is_empty()));
                }
            }
        }
    }
}
