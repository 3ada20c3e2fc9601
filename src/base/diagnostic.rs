//! One cause of a refusal, or one warning.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::codes::{Code, DiagnosticCode, Severity};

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
