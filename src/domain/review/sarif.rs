//! Reads a SARIF 2.1.0 log as a check. The numbers are sections of that standard.

use std::collections::{BTreeMap, HashMap};

use percent_encoding::percent_decode_str;
use serde::Deserialize;

use super::{CheckFinding, CheckResult, Level};
use crate::base::text;

const MOST_FINDINGS: usize = 1000;
const LONGEST_MESSAGE: usize = 1000;
const LONGEST_NAME: usize = 200;
const LONGEST_PATH: usize = 4096;

/// The parts of a log that a check needs.
#[derive(Deserialize)]
pub struct SarifLog {
    version: String,
    runs: Vec<Run>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Run {
    tool: Tool,
    invocations: Vec<Invocation>,
    artifacts: Vec<Artifact>,
    /// 3.14.23: null if the scanner could not start. The standard says that of an absent one too,
    /// but serialisers often leave out an empty list.
    #[serde(default = "no_results")]
    results: Option<Vec<SarifResult>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Tool {
    driver: Component,
    extensions: Vec<Component>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Component {
    name: String,
    rules: Vec<Rule>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Rule {
    id: String,
    default_configuration: Configuration,
    message_strings: HashMap<String, Message>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Configuration {
    level: Option<Level>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Invocation {
    execution_successful: Option<bool>,
    rule_configuration_overrides: Vec<Override>,
    /// Of each, only the level matters.
    tool_execution_notifications: Vec<Configuration>,
    tool_configuration_notifications: Vec<Configuration>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Override {
    descriptor: Reference,
    configuration: Configuration,
}

/// Names a rule, a component or a file. An `index` of -1 is none.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Reference {
    id: Option<String>,
    uri: Option<String>,
    index: Option<i64>,
    tool_component: Option<Box<Reference>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Artifact {
    location: Reference,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct SarifResult {
    rule_id: Option<String>,
    rule_index: Option<i64>,
    rule: Reference,
    kind: Option<String>,
    level: Option<Level>,
    message: Message,
    locations: Vec<Location>,
    suppressions: Option<Vec<Suppression>>,
    baseline_state: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Message {
    text: Option<String>,
    id: Option<String>,
    arguments: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Location {
    physical_location: PhysicalLocation,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PhysicalLocation {
    artifact_location: Reference,
    region: Region,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Region {
    start_line: Option<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Suppression {
    kind: String,
    status: Option<String>,
}

/// A run, with its rules ready to be looked up.
struct Reader<'a> {
    run: &'a Run,
    rules: HashMap<&'a str, &'a Rule>,
    overrides: HashMap<&'a str, Level>,
}

impl SarifLog {
    /// It passes unless a result is an error, or the scanner says that it has itself failed.
    pub fn check(&self) -> Result<CheckResult, &'static str> {
        if self.version != "2.1.0" {
            return Err("Only SARIF 2.1.0 can be read. Have the scanner write that.");
        }
        let readers = Vec::from_iter(self.runs.iter().map(Reader::new));
        let mut results = Vec::from_iter(readers.iter().flat_map(|reader| {
            let all = reader.run.results.iter().flatten();
            let present = all.filter(|result| result.baseline_state.as_deref() != Some("absent"));
            present.map(move |result| (reader.level_of(result), reader, result))
        }));
        results.sort_by_key(|(level, ..)| *level);
        let mut counts = BTreeMap::<Level, usize>::new();
        results.iter().for_each(|(level, ..)| *counts.entry(*level).or_default() += 1);
        let has_crashed = self.runs.iter().any(Run::has_failed);
        let kept = results.iter().take(MOST_FINDINGS);
        Ok(CheckResult {
            passed: !has_crashed && !counts.contains_key(&Level::Error),
            summary: Some(self.summary(&counts, has_crashed)),
            findings: kept.map(|(level, reader, result)| reader.finding(*level, result)).collect(),
            finding_count: results.len(),
            ..CheckResult::default()
        })
    }

    fn summary(&self, counts: &BTreeMap<Level, usize>, has_crashed: bool) -> String {
        let tool = self.runs.first().map(|run| &*run.tool.driver.name).filter(|it| !it.is_empty());
        let tool = text::clean(tool.unwrap_or("The scanner"), LONGEST_NAME);
        let counts = counts.iter().filter(|(level, _)| **level != Level::None);
        let counts = Vec::from_iter(counts.map(|(level, count)| {
            format!("{count} {}{}", level.as_str(), if *count == 1 { "" } else { "s" })
        }));
        let found = if counts.is_empty() { "nothing".to_owned() } else { counts.join(", ") };
        let end = if has_crashed { ", and says that it did not run to its end" } else { "" };
        format!("{tool} found {found}{end}.")
    }
}

impl Run {
    /// 3.20.14, 3.20.21 and 3.20.22.
    fn has_failed(&self) -> bool {
        let is_failure = |it: &Invocation| {
            let mut notices =
                it.tool_execution_notifications.iter().chain(&it.tool_configuration_notifications);
            it.execution_successful == Some(false)
                || notices.any(|it| it.level == Some(Level::Error))
        };
        self.results.is_none() || self.invocations.iter().any(is_failure)
    }
}

impl<'a> Reader<'a> {
    fn new(run: &'a Run) -> Self {
        let components = run.tool.extensions.iter().chain([&run.tool.driver]);
        let rules = components.flat_map(|it| &it.rules).map(|rule| (&*rule.id, rule)).collect();
        let mut reader = Self { run, rules, overrides: HashMap::new() };
        let overrides = run.invocations.iter().flat_map(|it| &it.rule_configuration_overrides);
        for Override { descriptor, configuration } in overrides {
            let id = reader.rule(descriptor, None, None).map(|rule| &*rule.id);
            // Each holds for one invocation, so where they differ the gravest is the safe one.
            if let Some((id, level)) = id.or(descriptor.id.as_deref()).zip(configuration.level) {
                let gravest = reader.overrides.entry(id).or_insert(level);
                *gravest = level.min(*gravest);
            }
        }
        reader
    }

    /// 3.52.3. A result may give the index and the id beside the reference, and not in it.
    fn rule(&self, to: &Reference, index: Option<i64>, id: Option<&str>) -> Option<&'a Rule> {
        let Tool { driver, extensions } = &self.run.tool;
        let component = to.tool_component.as_ref().and_then(|it| item(extensions, it.index));
        let by_index = item(&component.unwrap_or(driver).rules, to.index.max(index));
        // 3.52.4: an id may add one part to its rule's.
        let by_id =
            |id: &str| self.rules.get(id).or_else(|| self.rules.get(id.rsplit_once('/')?.0));
        by_index.or_else(|| by_id(to.id.as_deref().or(id)?).copied())
    }

    fn rule_of(&self, result: &'a SarifResult) -> (Option<&'a str>, Option<&'a Rule>) {
        let rule = self.rule(&result.rule, result.rule_index, result.rule_id.as_deref());
        let id = result.rule_id.as_deref().or(result.rule.id.as_deref());
        (id.or(rule.map(|rule| &*rule.id)), rule)
    }

    /// 3.27.10. What the scanner's own settings suppress is a note at most. A suppression in the
    /// source counts for nothing, since the author of a bad skill could write one.
    fn level_of(&self, result: &'a SarifResult) -> Level {
        let (id, rule) = self.rule_of(result);
        let is_failure = result.kind.as_deref().is_none_or(|kind| kind == "fail");
        let configured = || {
            let changed = self.overrides.get(rule.map(|rule| &*rule.id).or(id)?).copied();
            changed.or_else(|| rule?.default_configuration.level)
        };
        let level = match result.level {
            Some(level) => level,
            None if is_failure => configured().unwrap_or(Level::Warning),
            None => Level::None,
        };
        let is_accepted = |it: &Suppression| {
            it.kind == "external" && it.status.as_deref().is_none_or(|status| status == "accepted")
        };
        let is_suppressed = result.suppressions.iter().flatten().any(is_accepted);
        if is_suppressed { level.max(Level::Note) } else { level }
    }

    fn finding(&self, level: Level, result: &'a SarifResult) -> CheckFinding {
        let (id, rule) = self.rule_of(result);
        let location = result.locations.first().map(|it| &it.physical_location);
        let uri = location.and_then(|PhysicalLocation { artifact_location: file, .. }| {
            file.uri.as_ref().or(item(&self.run.artifacts, file.index)
                .and_then(|artifact| artifact.location.uri.as_ref()))
        });
        let path = uri.map(|uri| percent_decode_str(uri).decode_utf8_lossy());
        CheckFinding {
            level,
            rule: id.map(|id| text::clean(id, LONGEST_NAME)),
            message: message_of(&result.message, rule),
            path: path.map(|path| text::clean(&path, LONGEST_PATH)),
            line: location.and_then(|it| it.region.start_line).filter(|line| *line > 0),
            skill: None,
            revision: None,
            file: None,
        }
    }
}

/// 3.11.5 and 3.11.7.
fn message_of(message: &Message, rule: Option<&Rule>) -> String {
    let of_rule = || rule?.message_strings.get(message.id.as_ref()?)?.text.as_ref();
    let template = message.text.as_ref().or_else(of_rule).map_or("", String::as_str);
    // Cut at each step, since one argument may stand in many places.
    let cut = |words: &str| String::from_iter(words.chars().take(2 * LONGEST_MESSAGE));
    let mut words = cut(template);
    for (position, argument) in message.arguments.iter().take(20).enumerate() {
        words = cut(&words.replacen(&format!("{{{position}}}"), &cut(argument), 10));
    }
    text::clean(&text::one_line(&words), LONGEST_MESSAGE)
}

fn no_results() -> Option<Vec<SarifResult>> {
    Some(Vec::new())
}

fn item<T>(items: &[T], index: Option<i64>) -> Option<&T> {
    items.get(usize::try_from(index?).ok()?)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::{Value, json};

    use super::*;

    fn read(results: Value) -> CheckResult {
        let grave = json!({
            "id": "grave",
            "defaultConfiguration": { "level": "error" },
            "messageStrings": { "found": { "text": "Found {0}." } },
        });
        let eased = json!({ "id": "eased", "defaultConfiguration": { "level": "error" } });
        let easing = json!({ "descriptor": { "index": 1 }, "configuration": { "level": "note" } });
        let run = json!({
            "tool": {
                "driver": { "name": "lint", "rules": [{ "id": "plain" }, eased] },
                "extensions": [{ "rules": [grave] }],
            },
            "invocations": [{ "ruleConfigurationOverrides": [easing] }],
            "artifacts": [{ "location": { "uri": "a/my%20notes.md" } }],
            "results": results,
        });
        SarifLog::deserialize(json!({ "version": "2.1.0", "runs": [run] }))
            .unwrap()
            .check()
            .unwrap()
    }

    #[test]
    fn a_level_is_the_results_own_or_else_its_rules() {
        let by_place = json!({ "index": 0, "toolComponent": { "index": 0 } });
        let suppressed = |by: Value| json!({ "level": "error", "suppressions": [by] });
        for (result, level) in [
            (json!({}), Level::Warning),
            (json!({ "ruleIndex": 0 }), Level::Warning),
            (json!({ "ruleId": "grave" }), Level::Error),
            (json!({ "ruleId": "grave/part", "ruleIndex": -1 }), Level::Error),
            (json!({ "rule": by_place }), Level::Error),
            (json!({ "ruleId": "grave", "level": "note" }), Level::Note),
            (json!({ "ruleId": "grave", "kind": "pass" }), Level::None),
            (json!({ "ruleId": "eased" }), Level::Note),
            (suppressed(json!({ "kind": "external" })), Level::Note),
            (suppressed(json!({ "kind": "external", "status": "rejected" })), Level::Error),
            (suppressed(json!({ "kind": "inSource" })), Level::Error),
        ] {
            let check = read(json!([result]));
            assert_eq!(check.findings[0].level, level, "{result}");
            assert_eq!(check.passed, level != Level::Error, "{result}");
        }
    }

    #[test]
    fn a_message_and_a_file_may_stand_elsewhere_in_the_log() {
        let place = json!({ "artifactLocation": { "index": 0 }, "region": { "startLine": 7 } });
        let check = read(json!([{
            "ruleId": "grave",
            "message": { "id": "found", "arguments": ["a key"] },
            "locations": [{ "physicalLocation": place }],
        }]));
        let CheckFinding { message, path, line, .. } = &check.findings[0];
        assert_eq!((&**message, path.as_deref()), ("Found a key.", Some("a/my notes.md")));
        assert_eq!((*line, check.summary.as_deref()), (Some(7), Some("lint found 1 error.")));
    }

    #[test]
    fn one_invocation_cannot_ease_anothers_error() {
        let invocations = ["error", "note"].map(|level| {
            let one = json!({ "descriptor": { "id": "a" }, "configuration": { "level": level } });
            json!({ "ruleConfigurationOverrides": [one] })
        });
        let run = json!({ "invocations": invocations, "results": [{ "ruleId": "a" }] });
        let log = SarifLog::deserialize(json!({ "version": "2.1.0", "runs": [run] }));
        assert!(!log.unwrap().check().unwrap().passed);
    }

    #[test]
    fn a_scanner_that_has_failed_passes_nothing() {
        let notice = |level| json!([{ "toolExecutionNotifications": [{ "level": level }] }]);
        for (run, passes) in [
            (json!({ "results": [], "invocations": notice("warning") }), true),
            (json!({ "results": [], "invocations": notice("error") }), false),
            (json!({ "results": null }), false),
        ] {
            let log = SarifLog::deserialize(json!({ "version": "2.1.0", "runs": [run] }));
            assert_eq!(log.unwrap().check().unwrap().passed, passes, "{run}");
        }
    }

    proptest! {
        #![proptest_config(crate::base::seeded(16))]

        #[test]
        fn an_error_fails_the_check_and_is_kept_wherever_it_stands(
            count in 990..1020_usize,
            place in prop::option::of(0..990_usize),
        ) {
            let mut results = vec![json!({ "level": "warning" }); count];
            place.iter().for_each(|place| results[count - 1 - place]["level"] = json!("error"));
            let check = read(json!(results));
            prop_assert_eq!(check.passed, place.is_none());
            prop_assert_eq!(check.findings[0].level == Level::Error, place.is_some());
            prop_assert_eq!((check.findings.len(), check.finding_count), (count.min(1000), count));
        }
    }
}
