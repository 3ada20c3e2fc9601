//! One grant.

use std::fmt;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::base::{Digest, Name};

/// Gives a worker one skill, a bundle, a pack or the whole library.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Grant {
    /// `skill`, `bundle`, `pack` or `library`.
    #[serde(rename = "type")]
    #[schema(value_type = String)]
    pub kind: GrantType,
    /// What is granted. Required, except that a `library` grant has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// Takes the skill or bundle from this pack, whichever would win the name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pack: Option<Name>,
    /// Picks one of a pack's copies of a skill, by its path in the import report.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// Pins a revision that the skill had in a version that was once active.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub revision: Option<Digest>,
    /// Skills to leave out of this one grant.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub except: Vec<String>,
    /// Freezes the skills but keeps them out of the catalog.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub on_demand: bool,
    /// Also gives, on demand, the skills that these need, and those that they need in turn.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub with_required: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GrantType {
    Skill,
    Bundle,
    Pack,
    Library,
}

impl Grant {
    pub fn new(kind: GrantType, id: Option<&str>) -> Self {
        Self {
            kind,
            id: id.map(str::to_owned),
            pack: None,
            path: None,
            revision: None,
            except: Vec::new(),
            on_demand: false,
            with_required: false,
        }
    }

    pub fn id(&self) -> &str {
        self.id.as_deref().unwrap_or_default()
    }

    /// Why this grant cannot be stored. A field that would be ignored is refused instead.
    pub(super) fn fault(&self) -> Option<String> {
        use GrantType::{Bundle, Library, Pack, Skill};

        let stray = [
            ("id", self.id.is_some() && self.kind == Library),
            ("pack", self.pack.is_some() && matches!(self.kind, Pack | Library)),
            ("path", self.path.is_some() && self.kind != Skill),
            ("revision", self.revision.is_some() && self.kind != Skill),
            ("except", !self.except.is_empty() && self.kind == Skill && !self.with_required),
        ];
        if let Some((field, _)) = stray.iter().find(|(_, is_stray)| *is_stray) {
            let unless = if *field == "except" { " without `withRequired`" } else { "" };
            return Some(format!("A {} grant takes no `{field}`{unless}. Remove it.", self.kind));
        }
        match self.kind {
            Skill | Bundle | Pack if self.id().is_empty() => {
                Some(format!("A {} grant needs an `id`.", self.kind))
            }
            Bundle | Pack => self.id().parse::<Name>().err().map(|error| format!("{error}.")),
            Skill | Library => None,
        }
    }
}

impl fmt::Display for GrantType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Skill => "skill",
            Self::Bundle => "bundle",
            Self::Pack => "pack",
            Self::Library => "library",
        })
    }
}

impl fmt::Display for Grant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.id {
            Some(id) => write!(f, "{}:{id}", self.kind),
            None => write!(f, "{}", self.kind),
        }
    }
}

/// The form that a grant is displayed in. Any other text is a skill's name.
impl From<&str> for Grant {
    fn from(text: &str) -> Self {
        match text.split_once(':') {
            Some(("skill", id)) => Self::new(GrantType::Skill, Some(id)),
            Some(("bundle", id)) => Self::new(GrantType::Bundle, Some(id)),
            Some(("pack", id)) => Self::new(GrantType::Pack, Some(id)),
            None if text == "library" => Self::new(GrantType::Library, None),
            _ => Self::new(GrantType::Skill, Some(text)),
        }
    }
}
