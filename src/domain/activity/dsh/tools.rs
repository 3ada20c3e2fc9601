//! What each skill tool's arguments ask for, and whether its result gave it.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::fields::Fields;
use crate::base::text;
use crate::domain::activity::{EventKind, MOST_NAMES, Touch, split_names};
use crate::domain::skill::SKILL_MD;

const LONGEST_NAME: usize = 128;
/// How dsh-skill-router begins the result of a `skill_ref` that failed, which has no `isError`.
const FAILED_READ: &str = "skill_ref failed for \"";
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
    /// The names in tags inside a skill's text. Those are examples, unless that text leaves a tag
    /// open, so they count only if they were asked for.
    nested: Vec<String>,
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
        let names = if is_routed {
            let lists = ["name", "names"].into_iter().filter_map(|field| arguments.get(field));
            cleaned(lists.flat_map(|list| split_names(&list)))
        } else {
            cleaned(arguments.get("name"))
        };
        let path = arguments
            .get::<String>("path")
            .filter(|_| kind == EventKind::Read && arguments.get("list") != Some(true))
            .map(|path| text::clean(text::trim(&path).trim_start_matches("./"), 1024));
        Some(Self {
            kind: if path.as_deref() == Some(SKILL_MD) { EventKind::Load } else { kind },
            names,
            path,
            is_routed,
        })
    }

    pub fn name_count(&self) -> usize {
        self.names.len()
    }

    pub fn touches(&self, outcome: &Outcome) -> Vec<Touch> {
        let is_given = |given: &Vec<_>, name| given.contains(name) || outcome.nested.contains(name);
        let has_failed = |name| match &outcome.given {
            _ if outcome.is_error => true,
            _ if !self.is_routed => false,
            Some(given) => !is_given(given, name),
            None => outcome.complains,
        };
        let touch = |name: &String, has_failed: bool| {
            Touch::new(name, self.path.as_deref(), has_failed.then_some(Touch::REPORTED_FAILURE))
        };
        // A router may know a skill by an older name or by its path, and answer with its name.
        let given = outcome.given.iter().flatten().filter(|_| self.is_routed && !outcome.is_error);
        let mut unasked = given.filter(|name| !self.names.contains(name));
        let asked = self
            .names
            .iter()
            .map(|name| if has_failed(name) { unasked.next().unwrap_or(name) } else { name });
        let mut names: Vec<_> = asked.collect();
        names.extend(unasked);
        if names.is_empty() {
            return vec![touch(&String::new(), outcome.is_error || self.kind == EventKind::Load)];
        }
        names.into_iter().take(MOST_NAMES).map(|name| touch(name, has_failed(name))).collect()
    }
}

impl Outcome {
    /// `holder` has the result's blocks under `content`.
    pub fn read(is_error: bool, holder: &Fields) -> Self {
        let said: String =
            holder.objects("content").filter_map(|block| block.get::<String>("text")).collect();
        let (tagged, nested) = tagged_names(&said);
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
        let is_error = is_error || said.starts_with(FAILED_READ);
        Self { is_error, given: given.map(cleaned), nested: cleaned(nested), complains }
    }
}

/// The names in a result's outermost `<skill_content>` tags, and those in the others.
fn tagged_names(said: &str) -> (Vec<String>, Vec<String>) {
    let (mut outermost, mut nested, mut depth) = (Vec::new(), Vec::new(), 0_usize);
    for rest in said.split("<skill_content name=\"").skip(1) {
        let names = if depth == 0 { &mut outermost } else { &mut nested };
        names.extend(rest.split_once('"').map(|(name, _)| name.to_owned()));
        depth = (depth + 1).saturating_sub(rest.matches("</skill_content>").count());
    }
    (outermost, nested)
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
