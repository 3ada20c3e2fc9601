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
    // Issuers commonly list `member` beside other roles, and it must not hide those.
    let roles = values(claims, role_claim).filter_map(Role::parse);
    let role = roles.min_by_key(|role| *role == Role::Member)?;
    Some((role, values(claims, workspace_claim).next()?.parse().ok()?))
}

/// A claim's string, or each of its strings.
pub fn values<'a>(claims: &'a Value, claim: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let value = find(claims, claim).unwrap_or(&Value::Null);
    let strings = value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice)
        .iter()
        .filter_map(Value::as_str);
    // OAuth joins scopes with spaces.
    let is_joined = matches!(claim, "scope" | "scp");
    strings.flat_map(move |text| text.split(move |c| is_joined && c == ' '))
}

/// A dot may be part of a key, or reach into one, as both do in `kubernetes.io.namespace`. The
/// whole path is tried as a key first, and then each start of it, from the shortest.
fn find<'a>(outer: &'a Value, path: &str) -> Option<&'a Value> {
    let within = |(dot, _)| find(outer.get(&path[..dot])?, &path[dot + 1..]);
    outer.get(path).or_else(|| path.match_indices('.').find_map(within))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;

    proptest! {
        #![proptest_config(crate::base::seeded(256))]

        #[test]
        fn a_path_reaches_its_claim_wherever_the_dots_are(
            keys in prop::collection::vec("[ab./:]{1,5}", 1..4),
        ) {
            let nest = |inner, key: &String| json!({ key: inner, "other": "no" });
            let claims = keys.iter().rev().fold(json!("yes"), nest);
            prop_assert_eq!(Vec::from_iter(values(&claims, &keys.join("."))), ["yes"]);
            prop_assert_eq!(values(&claims, &(keys.join(".") + ".c")).count(), 0);
        }
    }
}
