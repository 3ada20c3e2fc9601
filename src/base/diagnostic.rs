//! One cause of a refusal, or one warning.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::codes::{Code, DiagnosticCode, Severity};
use super::text;

/// One thing that is wrong, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
pub struct Diagnostic {
    /// `error` or `warning`.
    #[schema(value_type = String)]
    pub severity: Severity,
    /// A stable identifier for programs. New ones may appear.
    #[schema(value_type = String)]
    pub code: Code,
    /// The cause and the way out, for people.
    pub message: String,
    /// The skill concerned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skill: Option<String>,
    /// The file in an archive, or the field in a request.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// The line in that file, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The assignment's position in its batch, from 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub index: Option<usize>,
}

impl Diagnostic {
    /// With the severity that the code usually has.
    pub fn new(code: DiagnosticCode, message: impl Into<String>) -> Self {
        Self {
            severity: code.severity(),
            code: code.into(),
            message: message.into(),
            skill: None,
            path: None,
            line: None,
            index: None,
        }
    }

    /// For people: where many skills have one warning, the first two stay, and one more diagnostic
    /// names the other skills. It covers the warnings that `failOn` has made errors too.
    pub fn sum_up(all: &[Self]) -> Vec<Self> {
        const SHOWN: usize = 2;
        let is_summed = |found: &Self| {
            let usual = DiagnosticCode::parse(found.code.as_str()).map(DiagnosticCode::severity);
            found.skill.is_some()
                && found.path.is_none()
                && (!found.is_error() || usual == Some(Severity::Warning))
        };
        let are_alike = |a: &Self, b: &Self| {
            (a.severity, &a.code, a.index) == (b.severity, &b.code, b.index)
                && is_summed(a)
                && is_summed(b)
        };
        let sum = |alike: &[Self]| match alike.split_at_checked(SHOWN) {
            Some((shown, rest @ [next, _, _, ..])) => {
                let skills = text::quote_all(rest.iter().filter_map(|found| found.skill.as_ref()));
                let message = format!("The same goes for {} more: {skills}.", rest.len());
                [shown, &[Self { message, skill: None, ..next.clone() }]].concat()
            }
            _ => alike.to_vec(),
        };
        all.chunk_by(are_alike).flat_map(sum).collect()
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    pub fn skill(self, skill: &str) -> Self {
        Self { skill: Some(skill.to_owned()), ..self }
    }

    pub fn path(self, path: &str) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }

    pub fn line(self, line: impl Into<Option<usize>>) -> Self {
        Self { line: line.into(), ..self }
    }

    pub fn index(self, index: usize) -> Self {
        Self { index: Some(index), ..self }
    }
}
