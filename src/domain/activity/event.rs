//! One call on a delegation's skills, and the timeline rows that it makes.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::base::text;
use crate::domain::delegation::{Frozen, Invoker};

/// One row of the timeline. A call with several names makes a row for each.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Event {
    pub at: DateTime<Utc>,
    /// `served` if Skillhold saw it, `reported` if the harness says so.
    pub origin: String,
    /// The name of the token that asked, or `worker`.
    pub actor: String,
    /// `load`, `read`, `search` or `export`.
    pub kind: String,
    pub skill: Option<String>,
    /// The file that was read.
    pub path: Option<String>,
    pub ok: bool,
    /// Why it was refused.
    pub code: Option<String>,
    /// `model` or `user`.
    pub invoker: Option<String>,
    /// The same in all rows of one call.
    pub call: String,
    pub turn: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Served,
    Reported,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum EventKind {
    Load,
    Read,
    Search,
    Export,
}

/// How a call came to be known. The last two are both of the origin `reported`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Served,
    /// Served to a reader, a publisher or a curator. It is in the timeline, and in no total.
    Look,
    Events,
    Log,
}

/// One call, as it is recorded.
#[derive(Clone, Debug)]
pub struct Call {
    pub id: String,
    pub at: DateTime<Utc>,
    pub channel: Channel,
    pub actor: String,
    pub kind: EventKind,
    pub invoker: Option<Invoker>,
    pub turn: Option<i64>,
    /// What the call did with each name. Never empty.
    pub touches: Vec<Touch>,
}

/// What a call did with one name. Its strings are cleaned, so that one row cannot fail a shared
/// commit.
#[derive(Clone, Debug, Default)]
pub struct Touch {
    skill: Option<String>,
    path: Option<String>,
    refusal: Option<String>,
    fate: Fate,
}

/// How much of a touch is stored. All but the first count as `overflow`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fate {
    #[default]
    Kept,
    /// Left out of the timeline, and still added to its skill's totals.
    InTotals,
    /// Its name is forgotten too.
    Overflow,
}

impl Call {
    /// Names its skills as a load would, which takes `<prefix>:<name>` for the name.
    pub fn with_bare_names(mut self, frozen: &Frozen) -> Self {
        let names = self.touches.iter_mut().filter_map(|touch| touch.skill.as_mut());
        for name in names.filter(|name| name.contains(':')) {
            *name = frozen.bare_name(name).to_owned();
        }
        self
    }
}

impl Touch {
    /// A harness's own words for a failure are not kept, since they may quote a prompt.
    pub const REPORTED_FAILURE: &str = "harness_error";

    pub fn new(skill: &str, path: Option<&str>, refusal: Option<&str>) -> Self {
        Self {
            skill: Some(text::clean(skill, 128)).filter(|skill| !skill.is_empty()),
            path: path.map(|path| text::clean(path, 1024)),
            refusal: refusal.map(|code| text::clean(code, 64)),
            fate: Fate::Kept,
        }
    }

    pub fn fate(&self) -> Fate {
        self.fate
    }

    pub(super) fn set_fate(&mut self, fate: Fate) {
        self.fate = fate;
        if fate == Fate::Overflow {
            self.skill = None;
        }
    }

    pub fn skill(&self) -> Option<&str> {
        self.skill.as_deref()
    }

    pub fn path(&self) -> Option<&str> {
        self.path.as_deref()
    }

    pub fn refusal(&self) -> Option<&str> {
        self.refusal.as_deref()
    }
}

impl Channel {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Served | Self::Look => "served",
            Self::Events => "events",
            Self::Log => "log",
        }
    }
}

impl EventKind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Load => "load",
            Self::Read => "read",
            Self::Search => "search",
            Self::Export => "export",
        }
    }
}
