//! Finds the delegation or the revision that a person means.

use anyhow::{Context, Result, bail, ensure};
use reqwest::Method;

use super::Session;
use super::output::joined;
use crate::base::{Digest, Prefix};
use crate::service::WORKER_PREFIX;
use crate::wire::{Delegation, DelegationFilter, MatchingRevisions, RevisionFilter};

/// The fewest digits that are taken for a revision where a skill's name could stand too.
const SHORTEST_BESIDE_NAMES: usize = 6;
/// As many as are printed. From here on, digits are never taken for a name.
const PRINTED_DIGITS: usize = 12;
/// How far back `latest` and `mine` look for a worker, before they settle for a sync.
const SYNCS_PASSED_OVER: usize = 100;

/// A skill's name, for all of its revisions, or one revision.
pub enum SkillOrRevision {
    Name(String),
    Revision(Digest),
}

impl Session {
    /// A delegation's id, given that or its start, `mine` or `latest`.
    pub async fn delegation_id(&self, id: &str) -> Result<String> {
        // The server would repeat it in its refusal.
        ensure!(
            !id.contains(WORKER_PREFIX),
            "that is a worker's token or URL; set SKILLHOLD_TOKEN to the token, and give `mine` or \
             the id"
        );
        ensure!(
            !id.starts_with("D-"),
            "a label is unique only in its run; give `mine`, or an id from `skillhold delegation \
             list`"
        );
        let newest = DelegationFilter { newest_first: true, ..DelegationFilter::default() };
        match (id, self.own_delegation, id.parse::<Prefix>()) {
            ("latest" | "mine", Some(own), _) => Ok(own.to_string()),
            ("latest", ..) => self.find_newest(&newest).await?.context(
                "this workspace has no delegation yet; make one with `skillhold delegate`",
            ),
            ("mine", ..) => {
                let mine = DelegationFilter { mine: true, ..newest };
                self.find_newest(&mine).await?.context(
                    "your token has made no delegation here; make one with `skillhold delegate`",
                )
            }
            (_, own, Ok(prefix)) if id.parse::<uuid::Uuid>().is_err() => {
                ensure!(
                    own.is_none(),
                    "a worker's token cannot look an id up; give all of it, or `mine`"
                );
                let id_prefix = Some(prefix);
                let filter = DelegationFilter { id_prefix, descendants: true, ..newest };
                let matches = self.find(&filter, 5).await?;
                only_match("delegation", id, matches.iter().map(|it| it.id.to_string()).collect())
            }
            _ => Ok(id.to_owned()),
        }
    }

    /// A revision's whole digest, given that or its start.
    pub async fn revision(&self, prefix: &Prefix) -> Result<Digest> {
        only_match("revision", &prefix.to_string(), self.find_revisions(prefix).await?)
    }

    pub async fn skill_or_revision(&self, text: &str) -> Result<SkillOrRevision> {
        let prefix = text.parse::<Prefix>().ok();
        if let Some(prefix) = prefix.filter(|_| text.len() >= SHORTEST_BESIDE_NAMES)
            && !text.contains('-')
        {
            let matches = self.find_revisions(&prefix).await?;
            if text.len() >= PRINTED_DIGITS || !matches.is_empty() {
                return only_match("revision", text, matches).map(SkillOrRevision::Revision);
            }
        }
        Ok(SkillOrRevision::Name(text.to_owned()))
    }

    /// A sync may come at any moment, and must not take a worker's place.
    async fn find_newest(&self, filter: &DelegationFilter) -> Result<Option<String>> {
        let found = self.find(filter, SYNCS_PASSED_OVER).await?;
        Ok(found.iter().min_by_key(|found| found.sync).map(|found| found.id.to_string()))
    }

    async fn find(&self, filter: &DelegationFilter, most: usize) -> Result<Vec<Delegation>> {
        let call = self.client.in_workspace(Method::GET, &["delegations"]).query(filter);
        call.read_list(Some(most)).await
    }

    /// A whole digest stands for itself, known or not: it may be revoked before it arrives.
    async fn find_revisions(&self, prefix: &Prefix) -> Result<Vec<Digest>> {
        if let Ok(whole) = prefix.to_string().parse() {
            return Ok(vec![whole]);
        }
        let call = self.client.in_workspace(Method::GET, &["revisions"]);
        let filter = RevisionFilter { prefix: prefix.clone() };
        Ok(call.query(&filter).read::<MatchingRevisions>().await?.revisions)
    }
}

/// The one `kind` of thing that starts with `prefix`.
pub fn only_match<T: std::fmt::Display>(kind: &str, prefix: &str, matches: Vec<T>) -> Result<T> {
    match <[T; 1]>::try_from(matches) {
        Ok([only]) => Ok(only),
        Err(none) if none.is_empty() => {
            bail!("no {kind} here starts with {prefix}; check the workspace, or give it whole")
        }
        Err(many) => {
            bail!("more than one {kind} starts with {prefix}, such as {}; give more", joined(many))
        }
    }
}
