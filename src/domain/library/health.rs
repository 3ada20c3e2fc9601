//! All that is wrong in a library now.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::lookup::differ_in_line_ends_only;
use super::{Library, Lookup, NamedDefinition};
use crate::base::{Diagnostic, DiagnosticCode, Limits, Name};
use crate::domain::grant::{Agent, Bundle};

/// One thing that is wrong in a workspace.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Finding {
    #[serde(flatten)]
    pub diagnostic: Diagnostic,
    pub workspace: Name,
    /// What it is wrong with, such as `skill:debugging`, `agent:reviewer`, `stage:review`,
    /// `global`, `pack:team`, `delegations` or `search`.
    pub subject: String,
    /// For a contested name or id: the packs that tie, which all lie in one workspace.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contest: Option<Contest>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Contest {
    /// The workspace that holds the packs.
    pub workspace: Name,
    pub packs: Vec<Name>,
    /// Present if their skills differ only in line ends (CRLF and LF).
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub line_ends_only: bool,
}

impl Library {
    /// False while a watched folder cannot be read, or a skill in one is held at its last good
    /// revision.
    pub fn is_complete(&self) -> bool {
        self.packs.iter().all(|pack| {
            !pack.enabled
                || pack.troubles.iter().all(|trouble| {
                    !trouble
                        .code
                        .is_any_of(&[DiagnosticCode::WatcherFailing, DiagnosticCode::SkillLastGood])
                })
        })
    }

    pub fn findings(&self, limits: &Limits) -> Vec<Finding> {
        let mut report = Report { library: self, findings: Vec::new() };
        for pack in self.packs.iter().filter(|pack| pack.enabled) {
            report.add(format!("pack:{}", pack.name), pack.troubles.iter().cloned());
        }
        for name in self.names() {
            if let Lookup::Contested(tied) = self.lookup(name) {
                report.add_contest(
                    format!("skill:{name}"),
                    Lookup::contest(name, &tied),
                    tied.iter().map(|skill| skill.pack).collect(),
                    differ_in_line_ends_only(&tied),
                );
            }
        }
        report.add_definitions::<Bundle>(|id| self.check_bundle(id, limits).diagnostics);
        for (depth, layer) in self.layers.iter().enumerate() {
            let stages =
                layer.stages.iter().map(|(stage, shared)| (format!("stage:{stage}"), shared));
            for (subject, shared) in
                layer.global.iter().map(|shared| ("global".to_owned(), shared)).chain(stages)
            {
                report.add(subject, self.check_shared(shared, depth, limits).diagnostics);
            }
        }

        // What is wrong with shared grants alone has been said, and would only repeat under every
        // agent.
        let shared: Vec<_> = report
            .findings
            .iter()
            .filter(|found| found.subject == "global" || found.subject.starts_with("stage:"))
            .map(|found| found.diagnostic.clone())
            .collect();
        report.add_definitions::<Agent>(|id| {
            let stages = std::iter::once(None)
                .chain(self.stages().into_iter().map(|stage| Some(stage.as_str())));
            let combined = stages
                .flat_map(|stage| self.resolve(id, stage, limits).diagnostics)
                .filter(|found| found.is_error() && !shared.contains(found));
            let mut all: Vec<_> =
                self.check_agent(id, limits).diagnostics.into_iter().chain(combined).collect();
            all.sort();
            all.dedup();
            all
        });
        report.findings
    }
}

struct Report<'a> {
    library: &'a Library,
    findings: Vec<Finding>,
}

impl Report<'_> {
    fn add(&mut self, subject: String, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        // A broad grant that passes over a contested or revoked name is working as it should.
        let is_news = |found: &Diagnostic| {
            found.is_error()
                || !found
                    .code
                    .is_any_of(&[DiagnosticCode::SkillDuplicateName, DiagnosticCode::SkillRevoked])
        };
        let workspace = self.library.workspace(0);
        let findings = diagnostics.into_iter().filter(is_news).map(|diagnostic| Finding {
            diagnostic,
            workspace: workspace.clone(),
            subject: subject.clone(),
            contest: None,
        });
        self.findings.extend(findings);
    }

    fn add_contest(
        &mut self,
        subject: String,
        diagnostic: Diagnostic,
        tied: Vec<&super::Pack>,
        line_ends_only: bool,
    ) {
        let contest = tied.first().map(|first| Contest {
            workspace: self.library.workspace(first.depth).clone(),
            packs: tied.iter().map(|pack| pack.name.clone()).collect(),
            line_ends_only,
        });
        self.findings.push(Finding {
            diagnostic,
            workspace: self.library.workspace(0).clone(),
            subject,
            contest,
        });
    }

    fn add_definitions<T: NamedDefinition>(&mut self, check: impl Fn(&str) -> Vec<Diagnostic>) {
        let library = self.library;
        for id in library.ids::<T>() {
            let subject = format!("{}:{id}", T::WORD);
            let Err(contest) = library.definition::<T>(id) else {
                self.add(subject, check(id));
                continue;
            };
            let mut tied: Vec<_> =
                library.definitions::<T>(id, 0).filter_map(|defined| defined.pack).collect();
            tied.truncate(tied.partition_point(|pack| pack.precedence() == tied[0].precedence()));
            self.add_contest(subject, *contest, tied, false);
        }
    }
}
