//! Finds the frontmatter block in a `SKILL.md`.

use std::ops::Range;

use super::lines::{Line, key_of, lines};

/// Where the frontmatter lies in the decoded text.
#[derive(Debug)]
pub struct Block {
    pub yaml: Range<usize>,
    /// The file's line number of the YAML's first line.
    pub first_line: usize,
    pub body_start: usize,
    /// Both fences are a bare `---`, and the first is the file's first line.
    pub is_exact: bool,
    pub is_closed: bool,
}

pub fn find(text: &str) -> Option<Block> {
    let mut rest = lines(text);
    let preamble = Preamble::skip(&mut rest)?;
    let start = preamble.fence.span.end;
    let first_line = preamble.lines + 2;

    let close =
        rest.clone().find(|line| is_fence(line.text.trim_end()) || line.text.trim_end() == "...");
    let Some(close) = close.filter(|close| !is_rule_in_body(&text[start..close.span.start])) else {
        // Without a closing fence, the keys that follow are still the author's intent.
        let keys = rest
            .skip_while(|line| line.text.trim().is_empty())
            .take_while(|line| !line.text.trim().is_empty());
        let end = keys.last()?.span.end;
        return identifies_skill(&text[start..end]).then_some(Block {
            yaml: start..end,
            first_line,
            body_start: end,
            is_exact: false,
            is_closed: false,
        });
    };
    let yaml = start..close.span.start;
    // Below a title, `---` is more often a horizontal rule.
    if preamble.has_text && !identifies_skill(&text[yaml.clone()]) {
        return None;
    }

    let mut body_start = close.span.end;
    if preamble.has_code_fence {
        let next = lines(&text[body_start..]).find(|line| !line.text.trim().is_empty());
        if let Some(line) = next.filter(|line| matches!(line.text.trim(), "```" | "~~~" | "````")) {
            body_start += line.span.end;
        }
    }
    let is_exact = preamble.lines == 0
        && close.text == "---"
        && (text.starts_with("---\n") || text.starts_with("---\r\n"));
    Some(Block { yaml, first_line, body_start, is_exact, is_closed: true })
}

fn is_fence(line: &str) -> bool {
    line.len() >= 3 && line.bytes().all(|byte| byte == b'-')
}

/// Whether a block runs on into prose, which means that its own fence is missing and a rule in the
/// body ended it.
fn is_rule_in_body(block: &str) -> bool {
    let Some(blank) = lines(block)
        .skip_while(|line| line.text.trim().is_empty())
        .find(|line| line.text.trim().is_empty())
    else {
        return false;
    };
    let rest = &block[blank.span.end..];
    let is_prose = |line: &str| {
        !line.is_empty() && !line.starts_with([' ', '\t', '#', '-']) && key_of(line).is_none()
    };
    lines(rest).any(|line| is_prose(line.text))
        && lines(rest).last().is_some_and(|line| line.text.trim().is_empty())
        && !identifies_skill(rest)
        && crate::base::yaml::parse_last_wins::<serde::de::IgnoredAny>(block).is_err()
}

fn identifies_skill(yaml: &str) -> bool {
    lines(yaml).filter_map(|line| key_of(line.text)).any(|(key, _)| {
        matches!(key, "name" | "description" | "disable-model-invocation" | "user-invocable")
    })
}

/// What stands above the opening fence: blank lines, titles, comments or a code fence.
struct Preamble<'a> {
    fence: Line<'a>,
    lines: usize,
    has_text: bool,
    has_code_fence: bool,
}

impl<'a> Preamble<'a> {
    fn skip(rest: &mut impl Iterator<Item = Line<'a>>) -> Option<Self> {
        let (mut has_text, mut has_prose, mut has_code_fence) = (false, false, false);
        let mut in_comment = false;
        for (lines, line) in rest.enumerate() {
            let text = crate::base::text::trim(line.text);
            if in_comment || text.starts_with("<!--") {
                in_comment = !text.ends_with("-->");
                has_text = true;
            } else if is_fence(text) || text == "---yaml" || text.starts_with("--- #") {
                has_text |= text != "---";
                return Some(Self { fence: line, lines, has_text, has_code_fence });
            } else if text.starts_with("```") || text.starts_with("~~~") {
                // After prose, a fenced block is an example and not this skill's own.
                if has_code_fence || has_prose {
                    return None;
                }
                has_code_fence = true;
            } else if !text.is_empty() {
                let is_prose = !text.starts_with('#');
                if has_code_fence || (is_prose && has_prose) {
                    return None;
                }
                has_prose |= is_prose;
                has_text = true;
            }
        }
        None
    }
}
