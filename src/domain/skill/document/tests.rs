use proptest::prelude::*;

use super::*;
use crate::base::{DiagnosticCode, seeded};

fn parse(text: impl AsRef<[u8]>) -> Document {
    Document::parse(text.as_ref(), &Limits::default())
}

fn with(frontmatter: &str) -> Document {
    parse(format!("---\nname: a\n{frontmatter}\n---\nBody.\n"))
}

fn codes(document: &Document) -> Vec<&str> {
    document.diagnostics.iter().map(|diagnostic| diagnostic.code.as_str()).collect()
}

#[test]
fn descriptions_are_read_as_their_authors_meant() {
    let cases = [
        ("description: 1.10", "1.10", ""),
        ("description: true", "true", ""),
        ("description: no", "no", ""),
        ("description: \"Quoted.\" # note", "Quoted.", ""),
        ("description: |\n  Issue #1\n  ---\n  stays.", "Issue #1\n---\nstays.", ""),
        ("description: # note\n  Below.", "Below.", ""),
        ("description: C# and F#", "C# and F#", ""),
        ("description: #1 for notes", "#1 for notes", "skill_description_comment"),
        ("description: Wraps\n  to #team.", "Wraps to #team.", "skill_description_comment"),
        (
            "description: Use when: posting to #team.",
            "Use when: posting to #team.",
            "frontmatter_recovered",
        ),
        ("description: \"Says \"hi\" twice\"", "Says \"hi\" twice", "frontmatter_recovered"),
        ("description: 'It's here'", "It's here", "frontmatter_recovered"),
        ("description: \"A\" or \"B\"", "\"A\" or \"B\"", "frontmatter_recovered"),
        ("description: *Bold* start", "*Bold* start", "frontmatter_recovered"),
        (
            "description: Wrapped\nwithout an indent.",
            "Wrapped without an indent.",
            "frontmatter_recovered",
        ),
        ("description：全角冒号", "全角冒号", "frontmatter_recovered"),
        ("description: First.\ndescription: Last.", "Last.", "frontmatter_duplicate_key"),
        ("description: \"a\\0b\"", "a\u{fffd}b", ""),
        ("description:", "Body.", "skill_description_inferred"),
    ];
    for (frontmatter, description, code) in cases {
        let document = with(frontmatter);
        assert_eq!(
            (document.description.as_deref(), &*codes(&document).concat()),
            (Some(description), code),
            "{frontmatter}"
        );
    }
}

#[test]
fn a_recovery_names_its_line_and_keeps_the_other_keys() {
    let document = with("tags: [x, y]\ndescription: Use when: asked.\nwhen_to_use: Often.");
    assert_eq!(document.diagnostics[0].line, Some(4));
    assert_eq!(
        (&document.frontmatter["tags"], document.when_to_use.as_deref()),
        (&serde_json::json!(["x", "y"]), Some("Often."))
    );
}

#[test]
fn a_gate_is_never_guessed_open() {
    for line in [
        "disable-model-invocation: TRUE",
        "disable-model-invocation: 'yes'",
        "disable-model-invocation: 1 # why",
        "disable-model-invocation:on",
        "x: a: b\ndisable-model-invocation: On",
        "disableModelInvocation: true",
        "Disable_Model_Invokation: yes",
        "model-invocable: false",
        "policy: {allow_implicit_invocation: false}",
        "metadata:\n  disable-model-invocation: 'true'",
    ] {
        let document = with(&format!("description: D.\n{line}"));
        assert!(
            !document.invocation.model_invocable
                && !document.diagnostics.iter().any(Diagnostic::is_error),
            "{line}"
        );
    }
    for line in [
        "disable-model-invocation:",
        "user-invocable: maybe",
        "user-invocable: [true]",
        "user-invocable: 2",
        "disableModelInvocation: true\ndisable-model-invocation: false",
        "user_invocable: true\nuser-invokable: false",
        "user-invocable: true\nmetadata: {user-invocable: 'false'}",
        "x: a: b\n  user_invokable: false",
    ] {
        assert!(
            codes(&with(&format!("description: D.\n{line}"))).contains(&"skill_invocation_invalid"),
            "{line}"
        );
    }
    assert!(
        !parse("---\nname: a\ndisable-model-invocation: true\n\nNever closed.")
            .invocation
            .model_invocable
    );
    assert!(
        codes(&parse("---\nname: a\n\ndisable-model-invocation: true\nNever closed."))
            .contains(&"skill_invocation_invalid")
    );
}

#[test]
fn a_gate_in_damaged_frontmatter_holds_or_rejects() {
    let gate = "disable-model-invocation: true";
    let forms = [
        format!("--- # meta\nname: a\n{gate}\n---\nBody."),
        format!("----\nname: a\n{gate}\n----\nBody."),
        format!("name: a\n{gate}\n---\nBody."),
        format!("```yaml\nname: a\n{gate}\n```\nBody."),
        format!("Copyright.\nAll rights reserved.\n---\nname: a\n{gate}\n---\nBody."),
        format!("---\ndescription: D.\n {gate}\n---\nBody."),
        "---\ndescription: D.\ndisable-model-invocation = true\n---\nBody.".to_owned(),
    ];
    for form in forms {
        let document = parse(&form);
        assert!(
            !document.invocation.model_invocable
                || codes(&document).contains(&"skill_invocation_invalid"),
            "{form}"
        );
    }
    assert_eq!(
        codes(&parse(format!("---\nname: a\ndescription: D.\n---\n```\n{gate}\n```"))),
        [""; 0]
    );
}

#[test]
fn a_rule_in_the_body_does_not_stand_in_for_a_missing_fence() {
    for close in ["", "...\n"] {
        let document = parse(format!(
            "---\nname: a\ndescription: D.\n{close}\n# Title\n\nProse.\n\n---\n\nFooter."
        ));
        assert_eq!(
            (document.description.as_deref(), &document.text[document.body.clone()]),
            (Some("D."), "# Title\n\nProse.\n\n---\n\nFooter.")
        );
    }
}

#[test]
fn an_inferred_description_is_bounded() {
    assert_eq!(parse("word ".repeat(100_000)).description.unwrap().chars().count(), 1024);
}

#[test]
fn only_a_plain_file_is_portable() {
    let plain = "---\nname: a\ndescription: D.\n---\nBody.";
    let name = "a".parse().unwrap();
    assert!(
        parse(plain).is_portable_as(&name)
            && parse(plain.replace('\n', "\r\n")).is_portable_as(&name)
    );
    let forms = [
        format!("\n{plain}"),
        format!("# Title\n{plain}"),
        format!("<!-- made\nby a tool -->\n{plain}"),
        plain.replace("---\n", "--- \n"),
        plain.replace('\n', "\r"),
        plain.replace("D.", "D.\nx: a: b"),
        plain.replace("D.", "D.\nx: \"a\nb\""),
    ];
    for form in forms {
        let document = parse(&form);
        assert_eq!(
            (document.description.as_deref(), &document.text[document.body.clone()]),
            (Some("D."), "Body."),
            "{form:?}"
        );
        assert!(!document.is_portable_as(&name), "{form:?}");
    }
}

#[test]
fn a_rule_or_an_example_is_not_frontmatter() {
    for text in [
        "# Title\n\nProse.\n\n---\nMore: prose.\n---\n",
        "# Title\n\nProse.\n```yaml\n---\nname: example\n---\n```\n",
    ] {
        let document = parse(text);
        assert_eq!(
            (document.declared_name.as_deref(), document.description.as_deref()),
            (None, Some("Prose."))
        );
    }
}

#[test]
fn legacy_encodings_are_told_apart() {
    let described = |bytes: &[u8]| {
        parse([b"---\ndescription: ", bytes, b"\n---\n"].concat()).description.unwrap()
    };
    assert_eq!(described(b"\xd5\xfb\xc0\xed\xb1\xca\xbc\xc7"), "整理笔记");
    assert_eq!(described(b"R\xe9sum\xe9s na\xefve"), "Résumés naïve");
}

#[test]
fn aliases_cannot_multiply_a_small_file() {
    let levels: String = (1..12)
        .map(|n| format!("l{n}: &l{n} [{}]\n", vec![format!("*l{}", n - 1); 9].join(",")))
        .collect();
    let wide = format!("l0: &l0 {}\nl1: [{}]", "x".repeat(30_000), vec!["*l0"; 90].join(","));
    for yaml in [
        format!("l0: &l0 {}\n{levels}", "x".repeat(30_000)),
        wide,
        format!("deep: {}", "[".repeat(30_000)),
    ] {
        let document = with(&format!("description: D.\n{yaml}"));
        assert!(document.frontmatter.is_empty());
        assert!(
            document
                .diagnostics
                .iter()
                .any(|found| found.is_error() && found.code == DiagnosticCode::FrontmatterTooLarge)
        );
    }
}

fn fragments() -> impl Strategy<Value = Vec<u8>> {
    let pieces = [
        "---",
        "\n",
        "\r\n",
        "\r",
        " ",
        "\t",
        "name:",
        "description:",
        "user-invocable:",
        "#",
        "\"",
        "'",
        "[",
        "{",
        "&a ",
        "*a",
        "|",
        "- ",
        "```",
        "<!--",
        "é",
        "：",
        "😀",
        "\u{feff}",
        "\0",
        "\u{85}",
        "x",
        "? ",
        "!!binary ",
        "<<: ",
    ];
    let piece = prop_oneof![
        20 => prop::sample::select(pieces.to_vec()).prop_map(|piece| piece.as_bytes().to_vec()),
        1 => any::<[u8; 2]>().prop_map(Vec::from),
    ];
    prop::collection::vec(piece, 0..40).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_bytes_give_a_description_or_an_error_and_a_body_that_serving_finds(
        inside in fragments(),
        around in fragments(),
    ) {
        for bytes in
            [[b"---\n", &inside[..], b"\n---\n", &around].concat(), [around, inside].concat()]
        {
            let document = parse(&bytes);
            prop_assert!(
                document
                    .description
                    .as_ref()
                    .is_some_and(|text| !text.is_empty() && !text.contains('\0'))
                    || document.diagnostics.iter().any(Diagnostic::is_error)
            );
            prop_assert!(document.encoding.decode(&bytes).get(document.body.clone()).is_some());
            prop_assert!(text::json(&document.frontmatter).len() <= 100 + 20 * bytes.len());
        }
    }

    #[test]
    fn how_a_file_was_saved_does_not_change_its_meaning(
        description in "[A-Za-z][A-Za-z é整:#,\"']{0,30}[a-z.]",
        ending in "\n|\r\n",
        form in 0..4,
    ) {
        let text = format!("---\nname: a\ndescription: {description}\n---\nBody.\n")
            .replace('\n', &ending);
        let marked = format!("\u{feff}{text}");
        let document = parse(match form {
            0 => text.into_bytes(),
            1 => marked.into_bytes(),
            2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        });
        prop_assert_eq!(document.description.as_deref(), Some(&*description));
        prop_assert_eq!(&document.text[document.body.clone()], "Body.");
    }
}

#[test]
fn values_are_read_as_yaml_1_2_has_them() {
    let aliases = ["*a"; 200].join(", ");
    let document = parse(format!(
        "---\nname: a\ndescription: D.\nday: 2024_01_15\none: &a 1\n\
         list: [\n  {aliases}\n]\n---\nBody."
    ));
    assert_eq!(document.frontmatter["day"], "2024_01_15");
    assert!(document.is_portable_as(&"a".parse().unwrap()));
}
