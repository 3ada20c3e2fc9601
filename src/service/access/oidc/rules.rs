//! From a token's claims to a role in a workspace.

use std::str::FromStr;

use serde_json::Value;

use crate::base::Name;
use crate::domain::role::Role;

/// `CLAIM=VALUE:ROLE@WORKSPACE`. A value that ends in `*` stands for all that start so.
#[derive(Clone, Debug)]
pub struct Rule {
    claim: String,
    value: String,
    role: Role,
    workspace: Name,
}

impl Rule {
    pub fn apply(&self, claims: &Value) -> Option<(Role, Name)> {
        let fits = |value: &str| {
            self.value
                .strip_suffix('*')
                .map_or(value == self.value, |start| value.starts_with(start))
        };
        values(claims, &self.claim).any(fits).then(|| (self.role, self.workspace.clone()))
    }
}

impl FromStr for Rule {
    type Err = &'static str;

    /// Values such as `repo:org/name:ref` and addresses hold `:` and `@`, so those are sought from
    /// the end.
    fn from_str(rule: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (rest, workspace) = rule.trim().rsplit_once('@')?;
            let (condition, role) = rest.rsplit_once(':')?;
            let (claim, value) = condition.split_once('=')?;
            Some(Self {
                claim: claim.to_owned(),
                value: value.to_owned(),
                role: Role::parse(role)?,
                workspace: workspace.parse().ok()?,
            })
        };
        parse().ok_or(
            "write it as CLAIM=VALUE:ROLE@WORKSPACE, with a role such as `reader` or `curator`",
        )
    }
}

/// Both must be named: a missing workspace must never come to mean all of them.
pub fn named(claims: &Value, role_claim: &str, workspace_claim: &str) -> Option<(Role, Name)> {
    let role = values(claims, role_claim).find_map(Role::parse)?;
    Some((role, values(claims, workspace_claim).next()?.parse().ok()?))
}

/// A claim's string, or each of its strings. `a.b` reaches into `a`, unless a claim has that very
/// name.
fn values<'a>(claims: &'a Value, claim: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let value = claims
        .get(claim)
        .unwrap_or_else(|| claim.split('.').fold(claims, |outer, key| &outer[key]));
    let strings = value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice)
        .iter()
        .filter_map(Value::as_str);
    // OAuth joins scopes with spaces.
    let is_joined = matches!(claim, "scope" | "scp");
    strings.flat_map(move |text| text.split(move |c| is_joined && c == ' '))
}
