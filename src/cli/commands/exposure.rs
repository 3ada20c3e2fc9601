//! `skillhold exposure`.

use std::collections::BTreeMap;

use anyhow::Result;
use chrono::{DateTime, Utc};
use reqwest::Method;

use crate::cli::naming::SkillOrRevision;
use crate::cli::output::{count, joined, or_blank, table, time};
use crate::cli::{Session, input};
use crate::wire::{Exposure, ExposureFilter};

#[derive(clap::Args)]
pub struct ShowExposure {
    /// A revision's digest or the start of that; or a skill's name, for all its revisions
    revision: String,
    /// Only the delegations under which it was loaded
    #[arg(long)]
    loaded: bool,
    /// Only those made from this day or time on, or since so long ago, as in `7d`
    #[arg(long, value_name = "WHEN", value_parser = input::moment)]
    since: Option<DateTime<Utc>>,
}

impl ShowExposure {
    pub async fn run(self, session: &Session) -> Result<()> {
        let (kind, subject) = match session.skill_or_revision(&self.revision).await? {
            SkillOrRevision::Name(name) => ("skills", name),
            SkillOrRevision::Revision(revision) => ("revisions", revision.to_string()),
        };
        let call = session.client.in_workspace(Method::GET, &[kind, &subject, "exposure"]);
        let filter = ExposureFilter { loaded: self.loaded, created_after: self.since };
        let holders: Vec<Exposure> = call.query(&filter).read_list(None).await?;
        if holders.is_empty() && kind == "skills" {
            // A misspelt name must not read as an all-clear. This refuses one, with near names.
            session.client.in_workspace(Method::GET, &[kind, &subject, "history"]).send().await?;
        }
        session.show(&serde_json::json!({ "items": holders }), |_| {
            if !holders.is_empty() {
                format!("{}\n{}", delegations(&holders), people(&holders))
            } else if self.loaded || self.since.is_some() {
                "No delegation here or below matches.".to_owned()
            } else {
                "No delegation here or below holds it.".to_owned()
            }
        })
    }
}

fn delegations(holders: &[Exposure]) -> String {
    let heads = [
        "DELEGATION",
        "WORKSPACE",
        "AGENT",
        "STATUS",
        "AS",
        "EXPOSURE",
        "REVISION",
        "FOR",
        "CREATED",
        "LAST LOAD",
    ];
    let row = |holder: &Exposure| {
        let ways = [
            (true, "held"),
            (holder.loaded, "loaded"),
            (holder.read, "read"),
            (holder.exported, "exported"),
            (holder.looked, "looked at"),
        ];
        [
            holder.delegation.to_string(),
            holder.workspace.to_string(),
            holder.agent.clone(),
            holder.status.to_string(),
            joined(&holder.skills),
            joined(ways.iter().filter(|(did, _)| *did).map(|(_, way)| way)),
            or_blank(holder.revision.map(|revision| revision.short())),
            or_blank(holder.on_behalf_of.as_ref()),
            or_blank(holder.created_at.map(time)),
            or_blank(holder.last_loaded_at.map(time)),
        ]
    };
    table(heads, holders.iter().map(row))
}

/// The totals for each person, and for all.
fn people(holders: &[Exposure]) -> String {
    let mut by_person = BTreeMap::<_, Vec<_>>::new();
    holders.iter().for_each(|one| by_person.entry(&one.on_behalf_of).or_default().push(one));
    let rows = by_person.iter().map(|(person, theirs)| {
        let loads = Vec::from_iter(theirs.iter().filter_map(|one| one.last_loaded_at));
        [
            person.as_deref().unwrap_or("(nobody named)").to_owned(),
            theirs.len().to_string(),
            loads.len().to_string(),
            or_blank(loads.into_iter().max().map(time)),
        ]
    });
    let loaded = holders.iter().filter(|one| one.last_loaded_at.is_some()).count();
    let live = holders.iter().filter(|one| one.status.is_live()).count();
    format!(
        "{}\n{} listed, {live} still live. The workers of {loaded} loaded it.",
        table(["FOR", "DELEGATIONS", "WORKER LOADED", "LAST LOAD"], rows),
        count(holders.len(), "delegation")
    )
}
