//! Rewrites a `SKILL.md` so that strict parsers read it as we do. Only `check --fix` uses it, on
//! the author's disk.

use serde_json::Value;

use super::frontmatter::{Field, Frontmatter};
use super::invocation::Flag;
use super::lines::{key_of, lines};
use super::{Document, Encoding, Invocation, fence};
use crate::base::{Diagnostic, DiagnosticCode, Limits, Name, text, yaml};

/// The mended text. `None` if the file needs nothing, or could not be mended without a guess or a
/// change of meaning. `encoding` is that of files which are not in Unicode.
pub fn mend(
    bytes: &[u8],
    name: &Name,
    encoding: Option<Encoding>,
    limits: &Limits,
) -> Option<String> {
    let text = Encoding::decode_surely(bytes, encoding)?;
    if encoding.is_some_and(|given| given.rival_for(bytes).is_some()) {
        return None;
    }
    let document = Document::parse(text.as_bytes(), limits);
    let is_doubtful = |it: &Diagnostic| it.is_error() || it.code == DiagnosticCode::SkillEncoding;
    if document.diagnostics.iter().any(is_doubtful) {
        return None;
    }
    let mended = (!is_sound(&document, name)).then(|| mend_frontmatter(&document, name, limits));
    mended.flatten().or_else(|| (text.as_bytes() != bytes).then(|| text.into_owned()))
}

/// Whether other tools read it as we do.
fn is_sound(document: &Document, name: &Name) -> bool {
    let is_cut = |found: &Diagnostic| found.code == DiagnosticCode::SkillDescriptionComment;
    document.is_portable_as(name)
        && !document.diagnostics.iter().any(is_cut)
        && !document.frontmatter.keys().any(|key| misspelled_flag(key).is_some())
}

/// The proper key, for an invocation flag in another spelling.
fn misspelled_flag(key: &str) -> Option<&'static str> {
    Flag::of_key(key).map(|flag| flag.proper_key).filter(|proper| *proper != key)
}

fn mend_frontmatter(document: &Document, name: &Name, limits: &Limits) -> Option<String> {
    let description = document.description.as_deref()?;
    let source = &document.text;
    let block = fence::find(source);
    let yaml = block.as_ref().map_or("", |block| &source[block.yaml.clone()]);

    let mut mended = vec!["---".to_owned()];
    let mut wanted = vec![("name", name.as_str()), ("description", description)];
    let when_to_use = ["whenToUse", "when_to_use"]
        .into_iter()
        .find(|key| document.frontmatter.get(*key).is_some_and(|value| !value.is_null()));
    wanted.extend(when_to_use.zip(document.when_to_use.as_deref()));
    mended.extend(mend_yaml(yaml, &wanted, document.invocation)?);
    mended.push("---".to_owned());
    if let Some(block) = &block {
        // A title or a comment above the block moves below it. A code fence around it goes.
        let above = lines(&source[..block.yaml.start]).map(|line| line.text);
        let is_kept = |line: &&str| {
            !text::trim(line).is_empty()
                && !text::trim(line).starts_with("---")
                && !line.starts_with("```")
                && !line.starts_with("~~~")
        };
        mended.extend(above.filter(is_kept).map(str::to_owned));
    }
    let ending = if source.contains("\r\n") { "\r\n" } else { "\n" };
    let mended =
        mended.join(ending) + ending + &source[block.map_or(0, |block| block.body_start)..];

    let result = Document::parse(mended.as_bytes(), limits);
    let is_same = result.description == document.description
        && result.when_to_use == document.when_to_use
        && result.invocation == document.invocation;
    (is_same && is_sound(&result, name)).then_some(mended)
}

/// Keeps each field that is sound as it is written. A line that is dropped stays as a comment.
fn mend_yaml(source: &str, wanted: &[(&str, &str)], invocation: Invocation) -> Option<Vec<String>> {
    let frontmatter = Frontmatter::parse(source, 0, &mut Vec::new());
    let (fields, all) = (frontmatter.fields(), Frontmatter::dedented(source).collect::<Vec<_>>());
    // A flow mapping has no line for each key.
    if all.iter().any(|line| line.starts_with('{')) {
        return None;
    }
    let absent = wanted.iter().filter(|(key, _)| fields.iter().all(|field| field.key != *key));
    let mut mended: Vec<_> = absent.map(|(key, value)| pair(key, &Value::from(*value))).collect();
    mended.extend(
        all.iter()
            .take(fields.first().map_or(all.len(), |first| first.line))
            .map(|line| comment(line)),
    );

    for (position, field) in fields.iter().enumerate() {
        let written =
            &all[field.line..fields.get(position + 1).map_or(all.len(), |next| next.line)];
        let wanted = wanted.iter().find(|(key, _)| *key == field.key).map(|(_, value)| *value);
        if fields[position + 1..].iter().any(|later| later.key == field.key) {
            mended.extend(written.iter().map(|line| comment(line)));
        } else if let Some(proper) = misspelled_flag(&field.key) {
            let line = pair(proper, &invocation.value_of(proper).into());
            if !frontmatter.values.contains_key(proper) && !mended.contains(&line) {
                mended.push(line);
            }
            mended.extend(written.iter().map(|line| comment(line)));
        } else {
            // An alias is sound in its place, though not alone.
            let alias = field.source[0]
                .trim()
                .strip_prefix('*')
                .filter(|anchor| source.contains(&format!("&{anchor}")));
            match alias.filter(|_| wanted.is_none()) {
                Some(_) => mended.extend(written.iter().map(|line| line.to_string())),
                None => mended.extend(mend_field(field, written, wanted, &frontmatter)?),
            }
        }
    }
    Some(mended)
}

fn mend_field(
    field: &Field,
    written: &[&str],
    wanted: Option<&str>,
    frontmatter: &Frontmatter,
) -> Option<Vec<String>> {
    let read = |lines: &[String]| {
        let source = Some(lines.join("\n") + "\n").filter(|source| yaml::is_indented(source))?;
        yaml::parse::<Value>(&source).ok()?.get(&field.key).cloned()
    };
    let as_written: Vec<_> = written.iter().map(|line| line.to_string()).collect();
    let fits = |value: Value| {
        wanted.is_none_or(|wanted| {
            value.as_str().is_some_and(|value| {
                value == wanted || (field.key != "name" && text::trim(value) == wanted)
            })
        })
    };
    if read(&as_written).is_some_and(fits) {
        return Some(as_written);
    }
    let with_quotes: Vec<_> = written.iter().map(|line| quote_nested(line)).collect();
    // Inside a block scalar a line is text, however much it looks like a key.
    let has_block = written
        .iter()
        .any(|line| line.trim_end().trim_end_matches(['-', '+']).ends_with(['|', '>']));
    if wanted.is_none() && !has_block && read(&with_quotes).is_some() {
        return Some(with_quotes);
    }
    // As a string, a list or a mapping would be flattened, and its fault hidden for good.
    let has_lines = field.source.iter().skip(1).any(|line| !line.trim().is_empty());
    let is_flow = field.source.first().is_some_and(|value| is_collection(&field.key, value));
    if wanted.is_none() && (has_lines || is_flow) {
        return None;
    }

    let value = wanted.map_or_else(
        || frontmatter.values.get(&field.key).cloned().unwrap_or_default(),
        Value::from,
    );
    let is_replaced =
        field.key == "name" && frontmatter.text("name").is_some_and(|old| Some(&*old) != wanted);
    let is_lost = |(position, line): &(usize, &&str)| {
        is_replaced || (*position > 0 && !field.source.iter().any(|kept| kept == **line))
    };
    let lost = written.iter().enumerate().filter(is_lost).map(|(_, line)| comment(line));
    Some(std::iter::once(pair(&field.key, &value)).chain(lost).collect())
}

/// Whether a value begins as a list or a mapping, under a key that is not known to hold text.
fn is_collection(key: &str, value: &str) -> bool {
    const TEXTS: [&str; 6] =
        ["description", "argument-hint", "when_to_use", "whenToUse", "compatibility", "license"];
    value.trim_start().starts_with(['[', '{']) && !TEXTS.contains(&key)
}

/// Quotes the value of an indented `key: value` that is not valid alone, which keeps the structure
/// around it.
fn quote_nested(line: &str) -> String {
    let inner = line.trim_start_matches([' ', '-']);
    match key_of(inner) {
        Some((key, value))
            if inner.len() < line.len()
                && !is_collection(key, value)
                && yaml::parse::<Value>(inner).is_err() =>
        {
            format!("{}{}", &line[..line.len() - inner.len()], pair(key, &value.trim().into()))
        }
        _ => line.to_owned(),
    }
}

/// A `key: value` line. The value is plain where every YAML version reads that back, else JSON,
/// which is YAML too.
fn pair(key: &str, value: &Value) -> String {
    let is_word = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_alphabetic())
            && word.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'))
    };
    let is_keyword = |word: &str| {
        ["true", "false", "null", "yes", "no", "on", "off", "y", "n"]
            .contains(&word.to_lowercase().as_str())
    };
    let spell = |text: &str| {
        if is_word(text) && !is_keyword(text) { text.to_owned() } else { text::json(&text) }
    };
    format!("{}: {}", spell(key), value.as_str().map_or_else(|| value.to_string(), spell))
}

fn comment(line: &str) -> String {
    if line.trim().is_empty() || line.starts_with('#') {
        line.to_owned()
    } else {
        format!("# {line}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_converted_only_from_an_encoding_that_is_given_and_fits() {
        let mended = |body: &[u8], label: Option<&str>| {
            let file = [b"---\nname: a\ndescription: D\n---\n", body].concat();
            let encoding = label.map(|label| label.parse().unwrap());
            mend(&file, &"a".parse().unwrap(), encoding, &Limits::default())
        };
        for body in [&b"caf\xe9"[..], b"caf\xc3\xa9 it\x92s", b"\x89\xef\x8b\x63"] {
            assert_eq!(mended(body, None), None);
        }
        assert!(mended(b"\x89\xef\x8b\x63", Some("sjis")).unwrap().ends_with("\n会議"));
        assert_eq!(mended(b"\x89\xef\x8b", Some("sjis")), None);
        let japanese = encoding_rs::SHIFT_JIS.encode("会議の議事録を要約します。").0;
        assert_eq!(mended(&japanese, Some("windows-1251")), None);
        assert_eq!(mended(b"R\xc3\xa9sum\xc3\xa9, it\x92s", Some("windows-1252")), None);
        let utf32 = "\u{feff}Café".chars().flat_map(|c| u32::from(c).to_le_bytes());
        assert_eq!(
            mend(&Vec::from_iter(utf32), &"a".parse().unwrap(), None, &Limits::default()),
            None
        );
        assert_eq!(mended("会議".as_bytes(), Some("sjis")), None);
    }

    #[test]
    fn only_what_is_wrong_is_rewritten() {
        let cases = [
            ("---\nname: a\ndescription: Fine.\n---\nB", None),
            (
                "---\r\n# Note.\r\nname: a # why\r\ndescription: Use when: asked.\r\n\
                 tags: [x,  y]\r\n---\r\nB",
                Some(
                    "---\r\n# Note.\r\nname: a # why\r\ndescription: \"Use when: asked.\"\r\n\
                     tags: [x,  y]\r\n---\r\nB",
                ),
            ),
            (
                "# Title\n\nProse.\n",
                Some("---\nname: a\ndescription: \"Prose.\"\n---\n# Title\n\nProse.\n"),
            ),
            (
                "# Title\n---\nname: My Skill\ndescription: D\nx: 1\nx: 2\n---\nB",
                Some(
                    "---\nname: a\n# name: My Skill\ndescription: D\n# x: 1\nx: 2\n---\n# Title\nB",
                ),
            ),
            (
                "---\nname: a\ndescription: D\n\
                 args:\n  - name: day\n    help: Day (default: today)\n---\n",
                Some(
                    "---\nname: a\ndescription: D\n\
                     args:\n  - name: day\n    help: \"Day (default: today)\"\n---\n",
                ),
            ),
            (
                "---\nname: a\ndescription: D\nmodelInvocable: no\n---\n",
                Some(
                    "---\nname: a\ndescription: D\ndisable-model-invocation: true\n\
                     # modelInvocable: no\n---\n",
                ),
            ),
            ("---\ndescription: D\nuser-invocable: maybe\n---\n", None),
            ("---\n{name: Flow X, description: hello, extra: 1}\n---\n", None),
            (
                "---\nname: a\ndescription: D\n\
                 hook:\n  note: x: y\n  run: |\n    echo a: b: c\n---\n",
                None,
            ),
            ("---\nname: a\ndescription: D\nmetadata:\n\tauthor: x\n\tversion: 1\n---\n", None),
            ("---\nname: a\ndescription: D\nrequires: {skills: [b]\n---\n", None),
            ("---\nname: a\ndescription: D\nallowed-tools: [Read, \"Grep]\n---\n", None),
            ("---\nname: a\ndescription: D\nrequires:\n  tools: [Read, Grep\n---\n", None),
            (
                "---\nname: a\ndescription: D\nargument-hint: [file] [line]\n---\n",
                Some("---\nname: a\ndescription: D\nargument-hint: \"[file] [line]\"\n---\n"),
            ),
            ("---\nname: a\ndescription: D\ntools:\n  - Bash\n  - *Read\n---\n", None),
            (
                "---\nname: a\ndescription: Use: x\nbase: &b [1]\nother: *b\n---\n",
                Some("---\nname: a\ndescription: \"Use: x\"\nbase: &b [1]\nother: *b\n---\n"),
            ),
        ];
        for (before, after) in cases {
            assert_eq!(
                mend(before.as_bytes(), &"a".parse().unwrap(), None, &Limits::default()).as_deref(),
                after
            );
        }
    }
}
