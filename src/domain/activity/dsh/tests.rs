//! Format 0 is also checked against logs that the real harness writes, in `tests/corpus`.
//! Formats 1 to 4 could only be read about, so their rows here are built from that reading.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::base::{Limits, seeded};

/// Builds a log row by row.
#[derive(Clone, Debug)]
struct Log {
    format: u32,
    lines: Vec<String>,
    seq: u64,
}

impl Log {
    fn new(format: u32, mut header: Value) -> Self {
        (header["type"], header["version"], header["id"]) =
            (json!("session"), json!(format), json!("s"));
        Self { format, lines: vec![header.to_string()], seq: 0 }
    }

    fn add(&mut self, kind: &str, data: Value, mut row: Value) -> u64 {
        (row["type"], row["seq"], row["time"], row["data"]) =
            (json!(kind), json!(self.seq), json!(1_000 + self.seq), data);
        self.lines.push(row.to_string());
        self.seq += 1;
        self.seq - 1
    }

    fn call(&mut self, tool: &str, arguments: Value) -> u64 {
        self.add(
            "tool/call",
            json!({ "callId": "same", "name": tool, "arguments": arguments.to_string() }),
            json!({}),
        )
    }

    fn result(&mut self, source: Value, is_error: bool, text: &str) {
        let block = json!({ "isError": is_error, "content": [{ "type": "text", "text": text }] });
        let message = if self.format >= 4 { block } else { json!({ "content": [block] }) };
        self.add(
            "tool/result",
            json!({ "message": message }),
            json!({ "sourceEventSeqs": [source], "surfaceOp": "append" }),
        );
    }

    fn load(&mut self, name: &str, is_error: bool) {
        let seq = self.call("skill", json!({ "name": name }));
        self.result(json!(seq), is_error, "");
    }

    fn nested(&mut self, ending: &str, name: &str) {
        let kind =
            format!("tool/{}-dispatch{ending}", if self.format >= 3 { "ptc" } else { "code" });
        self.add(
            &kind,
            json!({
                "subCallId": "sub",
                "name": "skill",
                "arguments": { "name": name },
                "isError": false,
            }),
            json!({}),
        );
    }

    fn end_seed(&mut self) {
        self.add("session/end-seed", json!({ "inherited": true }), json!({}));
    }

    fn text(&self) -> String {
        self.lines.join("\n") + "\n"
    }
}

/// What the database would hold: the progress, and each call with its names and their failures.
#[derive(Debug, Default, PartialEq)]
struct Record(Option<Progress>, Vec<String>);

impl Record {
    fn send(&mut self, bytes: impl AsRef<[u8]>) -> Result<usize, Gap> {
        let part = Part::read(bytes.as_ref(), &Limits::default()).unwrap();
        let advance = Progress::advance(
            &mut self.0,
            part,
            "test",
            chrono::DateTime::UNIX_EPOCH + chrono::TimeDelta::days(1),
        )?;
        if advance.replaces {
            self.1.clear();
        }
        self.1.extend(advance.calls.iter().map(|call| {
            let names = call.touches.iter().map(|touch| {
                format!(
                    "{}{}",
                    touch.skill().unwrap_or("-"),
                    if touch.refusal().is_some() { "!" } else { "" }
                )
            });
            format!(
                "{} {} | {} {:?} {}",
                call.kind.as_str(),
                names.collect::<Vec<_>>().join(","),
                call.id,
                call.turn,
                call.at
            )
        }));
        Ok(advance.calls.len())
    }

    fn of(log: &Log) -> Self {
        let mut record = Self::default();
        record.send(log.text()).unwrap();
        record
    }

    fn calls(&self) -> Vec<&str> {
        self.1.iter().map(|call| call.split(" | ").next().unwrap()).collect()
    }

    fn is_complete(&self) -> bool {
        self.0.as_ref().unwrap().is_complete()
    }
}

#[test]
fn each_format_as_read_about_pairs_results_by_seq_and_not_by_call_id() {
    for format in 0..=4 {
        let mut log = Log::new(format, json!({}));
        let [first, other, second] = [("skill", "a"), ("bash", "x"), ("skill", "b")]
            .map(|(tool, name)| log.call(tool, json!({ "name": name })));
        log.result(json!(other), true, "");
        log.result(json!([second, second]), true, "");
        log.add(
            "tool/result",
            json!({ "error": {} }),
            json!({ "sourceEventSeqs": [first], "surfaceOp": { "op": "replace" } }),
        );
        assert!(!Record::of(&log).is_complete());
        log.result(json!(first), false, "Error: this text is never read.");
        log.nested("-start", "c");
        assert!(!Record::of(&log).is_complete());
        log.nested("", "c");
        let record = Record::of(&log);
        assert_eq!(
            (record.calls(), record.is_complete()),
            (vec!["load b!", "load a", "load c"], true)
        );
    }
}

#[test]
fn routers_tools_as_read_about_can_fail_without_is_error() {
    let cases = [
        (
            "skill_load",
            json!({ "names": ["a", "b", "a"] }),
            "<skill_content name=\"a\">error</skill_content>\nb: not found",
            "load a,b!",
        ),
        (
            "skill_load",
            json!({ "names": "[\"a\", \"b\"]" }),
            r#"{"skills": [{"name": "b"}], "failed": [{"name": "a"}]}"#,
            "load a!,b",
        ),
        ("skill_load", json!({ "name": "a", "names": "b,\nc" }), "Done.", "load a,b,c"),
        (
            "skill_load",
            json!({ "name": "error-handling" }),
            "Loaded error-handling.",
            "load error-handling",
        ),
        ("skill_load", json!({ "name": "a" }), "# Unknown errors\nText.", "load a"),
        ("pentester_skill_load", json!({ "name": "a" }), "No skill named \"a\".", "load a!"),
        ("skill_load", json!("not an object"), "", "load -!"),
        ("skill_ref", json!({ "name": "a", "path": "notes.md" }), "error", "read a"),
        ("pentester_skill_search", json!({ "name": "secret", "query": "secret" }), "", "search -"),
        ("skill_ref", json!({ "name": "a", "path": "SKILL.md" }), "Text.", "load a"),
        ("skill_load", json!({ "name": "Old_A" }), "<skill_content name=\"a\">", "load a"),
        (
            "skill_ref",
            json!({ "name": "a", "path": "SKILL.md" }),
            "skill_ref failed for \"a\": no skill named \"a\"",
            "load a!",
        ),
        (
            "skill_ref",
            json!({ "name": "a", "path": "notes.md" }),
            "skill_ref failed for \"a\": could not read notes.md",
            "read a!",
        ),
        ("skill_ref", json!({ "name": "a", "path": "SKILL.md", "list": true }), "Files.", "read a"),
        ("skill_ref", json!({ "name": "a", "path": "./SKILL.md" }), "Text.", "load a"),
        (
            "skill_load",
            json!({ "name": "a; b,c", "names": "d;e\nf" }),
            "<skill_content name=\"a\"></skill_content>\nCould not load skill \"b\"\n\
             <skill_content name=\"c\"></skill_content><skill_content name=\"e\"></skill_content>",
            "load a,b!,c,d!,e,f!",
        ),
        (
            "skill_load",
            json!({ "name": "a b" }),
            "<skill_content name=\"a\"></skill_content><skill_content name=\"b\"></skill_content>",
            "load a,b",
        ),
        (
            "skill_load",
            json!({ "names": "a;b" }),
            "<skill_content name=\"a\">As in <skill_content name=\"example\">.</skill_content>\n\
             <skill_content name=\"b\"></skill_content>",
            "load a,b",
        ),
    ];
    for (tool, arguments, said, expected) in cases {
        let mut log = Log::new(0, json!({}));
        let seq = log.call(tool, arguments);
        log.result(json!(seq), false, said);
        assert_eq!(Record::of(&log).calls(), [expected], "{said}");
    }
}

#[test]
fn a_later_fork_as_read_about_starts_after_its_last_marker() {
    let mut log = Log::new(3, json!({ "isSeeded": true }));
    log.load("grandparents", false);
    let record = Record::of(&log);
    assert!(record.calls().is_empty() && !record.is_complete());
    log.end_seed();
    log.call("skill", json!({ "name": "parents" }));
    log.end_seed();
    log.load("own", false);
    log.add("session/end-seed", json!({}), json!({}));
    let record = Record::of(&log);
    assert_eq!((record.calls(), record.is_complete()), (vec!["load own"], true));
}

#[test]
fn a_fork_is_incomplete_until_its_seed_has_been_passed() {
    let mut log = Log::new(0, json!({ "seedLength": 4 }));
    log.load("parents", false);
    assert!(!Record::of(&log).is_complete());
    log.load("parents", false);
    assert!(Record::of(&log).is_complete());
}

#[test]
fn every_name_counts_towards_a_requests_limit() {
    let mut log = Log::new(0, json!({}));
    let names: Vec<_> = (0..64).map(|number| number.to_string()).collect();
    (0..3200).for_each(|_| _ = log.call("skill_load", json!({ "names": names })));
    assert!(matches!(
        Part::read(log.text().as_bytes(), &Limits::default()),
        Err(LogError::OverLimit(_))
    ));
}

#[test]
fn odd_text_is_ordinary() {
    let mut log = Log::new(0, json!({}));
    log.load("LONE", false);
    log.add("brand/new", json!({ "text": "LONE RAW" }), json!({}));
    log.add(
        "user/message",
        json!({ "content": "DEEP", "source": { "kind": "skill-invocation", "name": "a\0LONE😀" } }),
        json!({}),
    );
    let deep = format!("{}{}", "[".repeat(5_000), "]".repeat(5_000));
    let text = log
        .text()
        .replace("LONE", "\\ud83d")
        .replace("RAW", "\0")
        .replace("\"DEEP\"", &deep)
        .replace('\n', "\r\n\n");
    let mut record = Record::default();
    record.send(format!("\u{feff}{text}")).unwrap();
    assert_eq!(record.calls(), ["load \u{fffd}", "load a\u{fffd}\u{fffd}😀"]);
}

fn log() -> impl Strategy<Value = Log> {
    (0..=4_u32, 0..3, 0..6_u64, prop::collection::vec((0..10, "[a-c]", any::<bool>()), 0..30))
        .prop_map(|(format, fork, seed_length, actions)| {
            let mut log = Log::new(
                format,
                [json!({}), json!({ "seedLength": seed_length }), json!({ "isSeeded": true })]
                    [fork as usize]
                    .clone(),
            );
            let mut open = Vec::new();
            for (action, name, flag) in actions {
                match action {
                    0..=2 => open.push(log.call(
                        ["skill", "skill_load", "bash"][action as usize],
                        json!({ "name": name }),
                    )),
                    3 | 4 if !open.is_empty() => log.result(
                        json!(open.remove(if flag { 0 } else { open.len() - 1 })),
                        action == 3,
                        "Not found.",
                    ),
                    5 => log.nested(if flag { "-start" } else { "" }, &name),
                    6 => {
                        _ = log.add(
                            "user/message",
                            json!({
                                "source": { "kind": "skill-invocation", "name": name },
                            }),
                            json!({ "surfaceOp": "append" }),
                        )
                    }
                    7 => _ = log.add("turn/start", json!({ "turn": log.seq }), json!({})),
                    8 if flag => log.end_seed(),
                    _ => {
                        log.lines.push(
                            json!({
                                "type": "text-chunks",
                                "seq0": log.seq,
                                "data": { "texts": ["a", "b", "c"] },
                            })
                            .to_string(),
                        );
                        log.seq += 3;
                    }
                }
            }
            log
        })
}

fn frames(lines: &[&String]) -> Vec<u8> {
    lines
        .iter()
        .flat_map(|line| zstd::encode_all(format!("{line}\n").as_bytes(), 1).unwrap())
        .collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn overlapping_parts_cut_at_any_line_equal_the_whole(
        log in log(),
        cuts in prop::collection::vec(
            any::<(prop::sample::Index, prop::sample::Index, bool)>(),
            0..6,
        ),
    ) {
        let (whole, rows) = (Record::of(&log), &log.lines[1..]);
        let (mut record, mut sent) = (Record::default(), 0);
        let ends = cuts
            .iter()
            .map(|(end, back, is_packed)| (end.index(rows.len() + 1), Some(back), *is_packed));
        for (end, back, is_packed) in ends.chain([(rows.len(), None, false)]) {
            let start = back.map_or(sent, |back| back.index(sent.min(end) + 1));
            let lines: Vec<_> = log.lines[..1].iter().chain(&rows[start..end]).collect();
            record
                .send(if is_packed {
                    frames(&lines)
                } else {
                    lines.iter().flat_map(|line| format!("{line}\n").into_bytes()).collect()
                })
                .unwrap();
            sent = sent.max(end);
        }
        prop_assert_eq!(&record, &whole);
        prop_assert_eq!(record.send(log.text()).unwrap(), 0);
        prop_assert_eq!(record, whole);
    }

    #[test]
    fn a_log_torn_at_any_byte_is_made_good_by_the_whole(
        log in log(),
        cut in any::<prop::sample::Index>(),
        is_packed in any::<bool>(),
    ) {
        let lines: Vec<_> = log.lines.iter().collect();
        let (bytes, header) = if is_packed {
            (frames(&lines), frames(&lines[..1]).len())
        } else {
            (log.text().into_bytes(), lines[0].len())
        };
        let mut record = Record::default();
        record.send(&bytes[..header + cut.index(bytes.len() - header + 1)]).unwrap();
        record.send(&bytes).unwrap();
        prop_assert_eq!(record, Record::of(&log));
    }

    #[test]
    fn a_missing_line_is_a_gap_and_changes_nothing(
        mut log in log(),
        missing in any::<prop::sample::Index>(),
    ) {
        log.load("first", false);
        log.lines.remove(1 + missing.index(log.lines.len() - 2));
        let mut record = Record::default();
        prop_assert!(matches!(record.send(log.text()), Err(Gap(0))));
        prop_assert_eq!(record, Record::default());
    }
}
