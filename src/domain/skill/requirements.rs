//! What a skill needs besides its own files, as its author declares it.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::ToSchema;

use crate::base::{Name, text};

/// The most names that are read from one list.
pub const MOST_REQUIRED: usize = 1_000;
const LONGEST_NAME: usize = 256;

/// What a skill needs besides its own files. Each list is sorted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Requirements {
    pub skills: BTreeSet<Name>,
    pub mcp_servers: BTreeSet<String>,
    pub tools: BTreeSet<String>,
}

impl Requirements {
    /// From `requires`, at the top or under `metadata`, and from `allowed-tools`.
    pub fn of_frontmatter(frontmatter: &Map<String, Value>) -> Self {
        let mut all = Self::default();
        values_of(frontmatter, &["requires"]).for_each(|declared| all.extend(&Self::of(declared)));
        let allowed = ["allowed-tools", "allowed_tools", "allowedTools"];
        allowed.iter().filter_map(|key| frontmatter.get(*key)).for_each(|list| all.add_tools(list));
        all
    }

    /// From `{skills, mcpServers, tools}`. Other keys and shapes belong to other tools.
    pub fn of(declared: &Value) -> Self {
        let skills = list_items(&declared["skills"]).flat_map(str::split_whitespace);
        let mut all = Self {
            skills: skills.filter_map(skill_name).take(MOST_REQUIRED).collect(),
            mcp_servers: list_items(&declared["mcpServers"]).map(clean).collect(),
            tools: BTreeSet::new(),
        };
        all.add_tools(&declared["tools"]);
        all
    }

    /// With the server of each `mcp__server__tool`.
    fn add_tools(&mut self, list: &Value) {
        for tool in tool_names(list) {
            let server = tool.strip_prefix("mcp__").and_then(|rest| rest.split("__").next());
            let server = server.filter(|server| !server.is_empty() && !server.contains('*'));
            self.mcp_servers.extend(server.map(str::to_owned));
            self.tools.insert(tool);
        }
    }

    pub fn extend(&mut self, other: &Self) {
        self.skills.extend(other.skills.iter().cloned());
        self.mcp_servers.extend(other.mcp_servers.iter().cloned());
        self.tools.extend(other.tools.iter().cloned());
    }

    pub fn is_empty(&self) -> bool {
        self.skills.is_empty() && self.mcp_servers.is_empty() && self.tools.is_empty()
    }
}

/// The names in a bare list under `requires` or `dependencies`. They may as well be programs or
/// packages.
pub fn listed_dependencies(frontmatter: &Map<String, Value>) -> impl Iterator<Item = &str> {
    let lists = values_of(frontmatter, &["requires", "dependencies"]).filter(|v| v.is_array());
    lists.flat_map(list_items)
}

/// Each `<prefix>:<name>` in a text, for the prefixes that `is_prefix` knows.
pub fn prefixed_names(
    text: &str,
    is_prefix: impl Fn(&str) -> bool,
) -> impl Iterator<Item = (&str, Name)> {
    let is_word = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
    memchr::memchr_iter(b':', text.as_bytes()).filter_map(move |colon| {
        let (before, after) = (&text[..colon], &text[colon + 1..]);
        let (name, rest) = after.split_at(after.find(|c| !is_word(c)).unwrap_or(after.len()));
        let name = Some(name.trim_end_matches(['-', '_'])).filter(|name| !name.is_empty())?;
        let (start, prefix) = before.split_at(before.trim_end_matches(is_word).len());
        let prefix = prefix.trim_start_matches('_');
        // As in `data:image/png`, `a:b:c` or `registry.example:tag`.
        let is_part = start.ends_with([':', '.'])
            || rest.strip_prefix(['/', ':']).is_some_and(|rest| rest.starts_with(is_word));
        (!is_part && is_prefix(prefix)).then(|| Some((prefix, name.parse().ok()?)))?
    })
}

/// The tools in a list, or in a string that commas or spaces split. `Bash(git:*)` is `Bash`.
pub fn tool_names(list: &Value) -> impl Iterator<Item = String> {
    static TOOL: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"([^\s,()\[\]"']+)(?:\s*\((?:[^()]|\([^()]*\))*\)?)?"#).expect("it is valid")
    });
    let names = strings(list).flat_map(|item| TOOL.captures_iter(item));
    names.map(|found| clean(&found[1])).filter(|name| name != "-").take(MOST_REQUIRED)
}

/// The items of a list, or of a string that commas split.
pub fn list_items(list: &Value) -> impl Iterator<Item = &str> {
    let items = strings(list).flat_map(|item| item.split(',')).map(text::trim);
    items.filter(|item| !item.is_empty()).take(MOST_REQUIRED)
}

/// The name in `name`, `plugin:name` or `folder/name`.
pub fn skill_name(written: &str) -> Option<Name> {
    written.trim_end_matches('/').rsplit([':', '/']).next()?.parse().ok()
}

fn strings(list: &Value) -> impl Iterator<Item = &str> {
    let items = list.as_array().map_or(std::slice::from_ref(list), Vec::as_slice);
    items.iter().filter_map(Value::as_str)
}

fn values_of<'a>(
    frontmatter: &'a Map<String, Value>,
    keys: &'a [&str],
) -> impl Iterator<Item = &'a Value> {
    let places = [Some(frontmatter), frontmatter.get("metadata").and_then(Value::as_object)];
    places.into_iter().flatten().flat_map(|place| keys.iter().filter_map(|key| place.get(*key)))
}

fn clean(name: &str) -> String {
    text::clean(name, LONGEST_NAME)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn tools_are_split_outside_brackets() {
        for list in [
            json!("Read Bash(git add:*) mcp__db__query"),
            json!("Read,Bash(echo $(date), twice), Bash(ls),mcp__db__query"),
            json!(["Read", "Bash(npm *)", "mcp__db__query", 7]),
        ] {
            let found =
                Requirements::of_frontmatter(json!({ "allowed-tools": list }).as_object().unwrap());
            assert_eq!(
                json!(found),
                json!({
                    "skills": [],
                    "mcpServers": ["db"],
                    "tools": ["Bash", "Read", "mcp__db__query"],
                }),
                "{list}"
            );
        }
    }

    #[test]
    fn a_prefixed_name_is_a_whole_word() {
        let text = "Use **kit:plan**, /kit:run-it. 用kit:zh做 _kit:slant_ kit:image/png my-kit:no \
                    a:kit:no kit: no kit:No x.kit:no kit:no_way";
        let found: Vec<_> =
            prefixed_names(text, |prefix| prefix == "kit").map(|(_, n)| n.to_string()).collect();
        assert_eq!(found, ["plan", "run-it", "zh", "slant"]);
    }
}
