//! Tells people what an import and a version's checks found, and what differs between two versions.

use std::collections::BTreeMap;
use std::path::Path;

use super::output::{FEW, count, diagnostics, first, joined, or_blank, table, time};
use crate::base::Diagnostic;
use crate::domain::pack::{ChangeItem, Changes, Outcome, SkillReport};
use crate::domain::review::{CheckFinding, NewRisk};
use crate::domain::skill::{Risk, SKILL_MD};
use crate::wire::{Check, ImportReport, Review, VersionDetail};

pub fn import(report: &ImportReport, verbose: bool) -> String {
    let ImportReport { pack, version, .. } = report;
    let headline = match (report.dry_run, report.active) {
        (true, _) => format!("Dry run of {pack}@{version}."),
        (false, true) => format!("Pushed {pack}@{version}, now active."),
        (false, false) => {
            format!("Pushed {pack}@{version}. To use it: skillhold pack activate {pack} {version}")
        }
    };
    let findings = skills(&report.skills, &report.diagnostics, verbose);
    format!("{headline}\n{findings}{}", changes(&report.changes, verbose))
}

/// Every rejection, and the warnings: listed if they are few, else counted by code.
pub fn skills(skills: &[SkillReport], of_pack: &[Diagnostic], verbose: bool) -> String {
    let outcomes = [
        (Outcome::Imported, "imported"),
        (Outcome::Copy, "identical"),
        (Outcome::Shadowed, "shadowed"),
        (Outcome::Rejected, "rejected"),
    ];
    let tally = outcomes.map(|(outcome, word)| {
        format!("{} {word}", skills.iter().filter(|skill| skill.outcome == outcome).count())
    });
    let mut text = format!("{}: {}.\n", count(skills.len(), "skill"), joined(tally));
    if verbose {
        let word = |skill: &SkillReport| {
            outcomes.iter().find(|(outcome, _)| *outcome == skill.outcome).map(|(_, word)| *word)
        };
        let rows = skills.iter().map(|skill| {
            [or_blank(word(skill)), or_blank(skill.name.as_ref()), skill.path.clone()]
        });
        text += &format!("\n{}", table(["OUTCOME", "NAME", "PATH"], rows));
    }

    let all = of_pack.iter().chain(skills.iter().flat_map(|skill| &skill.diagnostics));
    let (errors, warnings): (Vec<_>, Vec<_>) = all.partition(|diagnostic| diagnostic.is_error());
    if !errors.is_empty() {
        text += &format!("\nRejected:\n{}", diagnostics(errors));
    }
    if warnings.len() > FEW && !verbose {
        let mut by_code = BTreeMap::<&str, usize>::new();
        warnings.iter().for_each(|warning| *by_code.entry(warning.code.as_str()).or_default() += 1);
        let lines: String =
            by_code.iter().map(|(code, count)| format!("  {count:>5}  {code}\n")).collect();
        text += &format!("\nWarnings (--verbose lists them):\n{lines}");
    } else if !warnings.is_empty() {
        text += &format!("\nWarnings:\n{}", diagnostics(warnings));
    }
    let risky = skills.iter().filter(|skill| !skill.risks.is_empty()).count();
    let findings: usize = skills.iter().map(|skill| skill.risks.len()).sum();
    if findings > FEW && !verbose {
        text +=
            &format!("\nRisks: {findings}, in {} (--verbose lists them).\n", count(risky, "skill"));
    } else if findings > 0 {
        text += &format!("\nRisks:\n{}", risk_lines(skills));
    }
    text
}

pub fn risk_lines(skills: &[SkillReport]) -> String {
    skills.iter().map(|skill| risks(&skill.path, &skill.risks)).collect()
}

/// `skill_md` is the path of the skill's own file, which places the others.
pub fn risks(skill_md: &str, risks: &[Risk]) -> String {
    let line = |risk: &Risk| {
        let path = if risk.path == SKILL_MD {
            skill_md.into()
        } else {
            Path::new(skill_md).with_file_name(&risk.path)
        };
        format!(
            "  risk: {}:{}: {}, in {}\n",
            path.display(),
            risk.line,
            risk.rule,
            if risk.in_code { "code" } else { "prose" }
        )
    };
    risks.iter().map(line).collect()
}

pub fn changes(changes: &Changes, verbose: bool) -> String {
    let line = |(verb, items): (&str, &Vec<ChangeItem>)| {
        let name = |item: &ChangeItem| {
            if item.kind == "skill" || item.kind == item.id {
                item.id.clone()
            } else {
                format!("{} {}", item.kind, item.id)
            }
        };
        let shown = if verbose { items.len() } else { FEW };
        (!items.is_empty()).then(|| format!("  {verb}: {}\n", first(items.iter().map(name), shown)))
    };
    let lines: String =
        [("added", &changes.added), ("changed", &changes.changed), ("removed", &changes.removed)]
            .into_iter()
            .filter_map(line)
            .collect();
    if lines.is_empty() { "\nNo changes.\n".to_owned() } else { format!("\nChanges:\n{lines}") }
}

pub fn review(Review { state, by, note, at, .. }: &Review) -> String {
    let by = or_blank(by.as_ref().map(|by| format!(" by {by}")));
    let at = or_blank(at.map(|at| format!(" at {}", time(at))));
    format!("{}{by}{at}{}", state.as_str(), or_blank(note.as_ref().map(|it| format!(": {it}"))))
}

pub fn new_risks(found: &[NewRisk]) -> String {
    let line = |NewRisk { skill, risk, .. }: &NewRisk| {
        risks(&format!("{skill}/{SKILL_MD}"), std::slice::from_ref(risk))
    };
    match found.iter().map(line).collect::<String>() {
        none if none.is_empty() => "\nNo new risk findings.\n".to_owned(),
        lines => format!("\nNew risk findings:\n{lines}"),
    }
}

pub fn checks(VersionDetail { checks, missing_checks, .. }: &VersionDetail) -> String {
    let sent: String = checks.iter().map(|one| format!("\n{}", check(one))).collect();
    let missing = joined(missing_checks);
    sent + &or_blank((!missing.is_empty()).then(|| format!("\nChecks still required: {missing}\n")))
}

pub fn check(Check { name, result, by, .. }: &Check) -> String {
    let line = |finding: &CheckFinding| {
        let CheckFinding { level, rule, message, path, line, skill, file, .. } = finding;
        let own = skill.as_ref().zip(file.as_ref()).map(|(skill, file)| format!("{skill}/{file}"));
        let line = or_blank(line.map(|line| format!(":{line}")));
        let place = or_blank(own.or(path.clone()).map(|path| format!("{path}{line}: ")));
        let rule = or_blank(rule.as_ref().map(|rule| format!(" [{rule}]")));
        format!("  {}: {place}{message}{rule}\n", level.as_str())
    };
    let lines: String = result.findings.iter().take(5 * FEW).map(line).collect();
    let more = result.finding_count.checked_sub(5 * FEW).filter(|more| *more > 0);
    let more = or_blank(more.map(|more| format!("  and {more} more, which --json lists\n")));
    let about = result.summary.iter().chain(&result.url).map(|words| format!(" {words}"));
    format!("Check {name}: {}, by {by}.{}\n{lines}{more}", result.state(), String::from_iter(about))
}
