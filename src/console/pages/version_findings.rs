//! What has been found in a version: its new risks and its checks, each at its line.

use super::prelude::*;
use crate::base::{Digest, text};
use crate::console::invisible::reveal;
use crate::domain::review::{CheckFinding, Level, NewRisk};
use crate::domain::skill::Encoding;
use crate::service::InWorkspace;
use crate::wire::{Check, Pack, VersionDetail};

const FINDINGS_A_PAGE: usize = 20;
const LONGEST_LINE: usize = 300;

/// Something that a reviewer should look at.
pub struct Remark<'a> {
    pub tone: &'static str,
    label: &'a str,
    rule: Option<String>,
    message: &'a str,
    /// The skill, its revision and the file in it.
    place: Option<(&'a str, Digest, &'a str)>,
    /// For a file that is in no skill.
    path: Option<&'a str>,
    pub line: Option<usize>,
}

pub struct Findings<'a> {
    pub visit: &'a Visit,
    pub scope: &'a InWorkspace<can::Read>,
    pub pack: &'a Pack,
    pub version: &'a VersionDetail,
    pub may_waive: bool,
}

impl Findings<'_> {
    pub async fn new_risks(&self) -> Markup {
        let remarks = self.version.new_risks.iter().map(Remark::of_risk);
        html! {
            section #new-risks {
                h2 { "New risk findings" }
                @if self.version.new_risks.is_empty() {
                    p.muted { "None that the active version does not have." }
                }
                (self.list("risks", remarks.collect()).await)
            }
        }
    }

    pub async fn checks(&self) -> Markup {
        let VersionDetail { checks, missing_checks, .. } = self.version;
        let unsent = missing_checks.iter().filter(|name| checks.iter().all(|it| it.name != **name));
        let mut cards = Vec::from_iter(unsent.map(|name| {
            html! {
                .line { h3 { (name) } (badge("warn", "required, and not sent yet")) }
                (self.waiver(name))
            }
        }));
        for check in checks {
            cards.push(self.check(check).await);
        }
        html! {
            @if !cards.is_empty() {
                section #checks {
                    h2 { "Checks" }
                    .stack { @for card in cards { .card.stack { (card) } } }
                }
            }
        }
    }

    async fn check(&self, Check { name, result, by, at }: &Check) -> Markup {
        let tone = if result.passed {
            "good"
        } else if result.waived {
            "warn"
        } else {
            "bad"
        };
        let is_missing = self.version.missing_checks.contains(name);
        let remarks = result.findings.iter().map(Remark::of_finding);
        html! {
            .line {
                h3 { (name) }
                (badge(tone, result.state()))
                @if self.pack.required_checks.contains(name) { (badge("", "required")) }
                span.muted.end { (by) ", " (time(*at)) }
            }
            @if result.summary.is_some() || result.url.is_some() {
                p {
                    (result.summary.as_deref().unwrap_or_default()) " "
                    @if let Some(url) = &result.url {
                        a href=(url) rel="noreferrer nofollow" { "The whole report" }
                    }
                    @if result.finding_count > result.findings.len() {
                        "Only the gravest " (number(result.findings.len())) " are kept."
                    }
                }
            }
            (self.list(&format!("check-{name}"), remarks.collect()).await)
            @if is_missing { (self.waiver(name)) }
        }
    }

    fn waiver(&self, name: &str) -> Markup {
        let (id, version) = (format!("waive-{name}"), &self.version.summary.version);
        let address = self.visit.at(format!("packs/{}/versions/{version}/waiver", self.pack.name));
        html! {
            @if self.may_waive {
                (Form::new(self.visit, &id).to(address).class("inline").render(html! {
                    (hidden("name", name))
                    label.wide { "Reason to waive it" input name="summary" required; }
                    button { "Waive" }
                }))
            }
        }
    }

    async fn list(&self, key: &str, remarks: Vec<Remark<'_>>) -> Markup {
        let remarks = Paged::sized(self.visit, key, remarks, FINDINGS_A_PAGE);
        let mut rows = Vec::new();
        for remark in remarks.items() {
            rows.push(self.row(remark).await);
        }
        remarks.with_items(rows).quiet().rows(Markup::clone)
    }

    /// It leads to the file, which shows the same remarks among its lines.
    async fn row(&self, remark: &Remark<'_>) -> Markup {
        let suffix =
            |mark: &str| remark.line.map(|line| format!("{mark}{line}")).unwrap_or_default();
        let (library, version) = (&self.visit.service().library, &self.version.summary.version);
        let mut place =
            html! { @if let Some(path) = remark.path { code { (path) (suffix(":")) } } };
        let mut quoted = None;
        if let Some((skill, revision, file)) = remark.place
            && let Ok((_, bytes)) =
                library.get_revision_file(self.scope, &revision.to_string(), file).await
        {
            let address = file_address(self.visit, revision, file);
            let address = with_query(&address, &[("pack", &self.pack.name), ("version", version)]);
            place =
                html! { a href={ (address) (suffix("#L")) } { (skill) "/" (file) (suffix(":")) } };
            let words = Encoding::detect(&bytes).decode(&bytes);
            let line = remark.line.and_then(|line| words.lines().nth(line - 1));
            quoted = line.map(|line| text::clean(&line.trim().replace('\t', " "), LONGEST_LINE));
        }
        html! {
            .line { (place) (remark.render()) }
            @if let Some(line) = quoted { pre.quoted { (reveal(&line)) } }
        }
    }
}

impl<'a> Remark<'a> {
    /// Those about one file of one revision.
    pub fn all_in(version: &'a VersionDetail, revision: Digest, file: &str) -> Vec<Self> {
        let of_checks = version.checks.iter().flat_map(|check| &check.result.findings);
        let all =
            version.new_risks.iter().map(Self::of_risk).chain(of_checks.map(Self::of_finding));
        all.filter(|it| it.place.is_some_and(|(_, own, path)| (own, path) == (revision, file)))
            .collect()
    }

    pub fn render(&self) -> Markup {
        html! {
            (badge(self.tone, self.label)) " "
            @if let Some(rule) = &self.rule { code { (rule) } " " }
            span { (self.message) }
        }
    }

    fn of_risk(NewRisk { skill, revision, risk }: &'a NewRisk) -> Self {
        Self {
            tone: "warn",
            label: "new risk",
            rule: Some(risk.rule.replace('_', " ")),
            message: if risk.in_code { "in code" } else { "in prose" },
            place: Some((skill, *revision, &risk.path)),
            path: Some(&risk.path),
            line: Some(risk.line),
        }
    }

    fn of_finding(finding: &'a CheckFinding) -> Self {
        let CheckFinding { level, rule, message, path, line, skill, revision, file } = finding;
        let place = skill.as_deref().zip(*revision).zip(file.as_deref());
        Self {
            tone: match level {
                Level::Error => "bad",
                Level::Warning => "warn",
                Level::Note | Level::None => "",
            },
            label: level.as_str(),
            rule: rule.clone(),
            message,
            place: place.map(|((skill, revision), file)| (skill, revision, file)),
            path: path.as_deref(),
            line: *line,
        }
    }
}
