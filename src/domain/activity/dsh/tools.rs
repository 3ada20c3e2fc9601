//! What each skill tool's arguments ask for, and whether its result gave it.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::fields::Fields;
use crate::base::text;
use crate::domain::activity::{EventKind, MOST_NAMES, Touch, split_names};
use crate::domain::skill::SKILL_MD;

const LONGEST_NAME: usize = 128;
/// How routers begin the text of a load that failed, in lower case.
const COMPLAINTS: [&str; 12] = [
    "error",
    "failed",
    "not found",
    "no skill",
    "no such",
    "unknown",
    "unavailable",
    "not available",
    "not granted",
    "revoked",
    "未找到",
    "不存在",
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub kind: EventKind,
    names: Vec<String>,
    path: Option<String>,
    /// A router's tool, which may fail without saying so in `isError`.
    is_routed: bool,
}

/// All that is kept of a result.
#[derive(Debug, Default)]
pub struct Outcome {
    is_error: bool,
    /// The skills that the result holds, if it has a form that tells.
    given: Option<Vec<String>>,
    complains: bool,
}

impl Request {
    pub fn load(name: Option<String>) -> Self {
        Self { kind: EventKind::Load, names: cleaned(name), path: None, is_routed: false }
    }

    /// `None` for any other tool. A search's arguments are never read.
    pub fn read(data: &Fields) -> Option<Self> {
        let tool = data.get::<String>("name")?;
        let kind = match tool.as_str() {
            "skill" | "skill_load" | "pentester_skill_load" => EventKind::Load,
            "skill_ref" => EventKind::Read,
            "skill_search" | "pentester_skill_search" => {
                return Some(Self { kind: EventKind::Search, ..Self::load(None) });
            }
            _ => return None,
        };
        // The model's own string, which may not be JSON; from code, an object.
        let raw = data.get::<String>("arguments").map(text::mend_surrogates);
        let arguments = raw
            .as_deref()
            .map_or_else(|| data.object("arguments"), |raw| Fields::parse(raw).unwrap_or_default());
        let is_routed = tool.ends_with("skill_load");
        let several = arguments
            .get("names")
            .filter(|_| is_routed)
            .map(|list| split_names(&list))
            .unwrap_or_default();
        let path = arguments
            .get::<String>("path")
            .filter(|_| kind == EventKind::Read)
            .map(|path| text::clean(&path, 1024));
        Some(Self {
            kind: if path.as_deref() == Some(SKILL_MD) { EventKind::Load } else { kind },
            names: cleaned(arguments.get("name").into_iter().chain(several)),
            path,
            is_routed,
        })
    }

    pub fn name_count(&self) -> usize {
        self.names.len()
    }

    pub fn touches(&self, outcome: &Outcome) -> Vec<Touch> {
        let has_failed = |name: &String| {
            outcome.is_error
                || (self.is_routed
                    && outcome
                        .given
                        .as_ref()
                        .map_or(outcome.complains, |given| !given.contains(name)))
        };
        let touch = |name: &String, has_failed: bool| {
            Touch::new(name, self.path.as_deref(), has_failed.then_some(Touch::REPORTED_FAILURE))
        };
        if self.names.is_empty() {
            return vec![touch(&String::new(), outcome.is_error || self.kind == EventKind::Load)];
        }
        // A router may know a skill by an older name, and answer with the present one.
        let given = outcome.given.iter().flatten().filter(|_| self.is_routed);
        let mut renamed = given.filter(|name| !self.names.contains(name));
        let names = self
            .names
            .iter()
            .map(|name| if has_failed(name) { renamed.next().unwrap_or(name) } else { name });
        names.map(|name| touch(name, has_failed(name))).collect()
    }
}

impl Outcome {
    /// `holder` has the result's blocks under `content`.
    pub fn read(is_error: bool, holder: &Fields) -> Self {
        let said: String =
            holder.objects("content").filter_map(|block| block.get::<String>("text")).collect();
        let tagged: Vec<_> = said
            .split("<skill_content name=\"")
            .skip(1)
            .filter_map(|rest| Some(rest.split_once('"')?.0.to_owned()))
            .collect();
        let json = Fields::parse(&said).unwrap_or_default();
        let given = match json.get::<Vec<serde::de::IgnoredAny>>("skills") {
            Some(_) => Some(json.objects("skills").filter_map(|skill| skill.get("name")).collect()),
            None => Some(tagged).filter(|tagged| !tagged.is_empty()),
        };
        // A skill's own text may speak of errors, so only a short result's opening counts.
        let opening = said
            .lines()
            .next()
            .filter(|_| said.len() < 2_000 && !said.starts_with(['#', '-', '{']))
            .unwrap_or_default()
            .to_lowercase();
        let is_complaint = |complaint: &&str| {
            opening.match_indices(*complaint).any(|(at, _)| {
                !opening[..at].ends_with('-') && !opening[at + complaint.len()..].starts_with('-')
            })
        };
        let complains = json.get::<Value>("error").is_some_and(|error| !error.is_null())
            || COMPLAINTS.iter().any(is_complaint);
        Self { is_error, given: given.map(cleaned), complains }
    }
}

fn cleaned(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut kept = Vec::new();
    for name in names.into_iter().map(|name| text::clean(text::trim(&name), LONGEST_NAME)) {
        if !name.is_empty() && !kept.contains(&name) && kept.len() < MOST_NAMES {
            kept.push(name);
        }
    }
    kept
}
