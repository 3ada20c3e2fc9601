//! `skillhold doctor`: a workspace's diagnostics, grouped, with the commands that mend them.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use reqwest::Method;

use super::Session;
use super::output::{Reported, count, diagnostics, joined};
use crate::base::Name;
use crate::library::Finding;
use crate::wire::{Pack, Reach};

#[derive(clap::Args)]
pub struct Doctor {
    /// Include the workspaces below this one
    #[arg(long)]
    descendants: bool,
}

impl Doctor {
    pub async fn run(self, session: &Session) -> Result<()> {
        let client = &session.client;
        let reach = Reach { descendants: self.descendants };
        let findings: Vec<Finding> = client
            .in_workspace(Method::GET, &["diagnostics"])
            .query(&reach)
            .read_list(None)
            .await?;
        let mut text = String::new();
        for findings in findings.chunk_by(|a, b| a.workspace == b.workspace) {
            let workspace = &findings[0].workspace;
            let packs =
                client.v1(Method::GET, &["workspaces", workspace, "packs"]).read_list(None).await?;
            text += &format!(
                "Workspace {workspace}\n{}{}\n",
                contests(findings, &packs),
                others(findings)
            );
        }
        let errors = findings.iter().filter(|found| found.diagnostic.is_error()).count();
        session.show(&serde_json::json!({ "items": findings }), |_| match findings.len() {
            0 => format!("Nothing is wrong in {}.", client.workspace),
            all => format!("{text}{}, {}.", count(errors, "error"), count(all - errors, "warning")),
        })?;
        if errors == 0 { Ok(()) } else { Err(Reported.into()) }
    }
}

fn contests(findings: &[Finding], packs: &[Pack]) -> String {
    let mut subjects = BTreeMap::<(&Name, &[Name]), Vec<&str>>::new();
    for (found, contest) in
        findings.iter().filter_map(|found| Some((found, found.contest.as_ref()?)))
    {
        subjects
            .entry((&contest.workspace, &contest.packs))
            .or_default()
            .push(found.subject.strip_prefix("skill:").unwrap_or(&found.subject));
    }
    if subjects.is_empty() {
        return String::new();
    }
    let mut text = "\nContested names. Packs of one rank hold different content, so neither is available by bare name:\n".to_owned();
    for ((_, tied), names) in &subjects {
        text += &format!("  {}\n      {}\n", joined(*tied), joined(names));
    }

    text += "\nGive those packs different ranks; the lowest wins. These commands order them by name, so swap\nthe numbers to suit you:\n";
    let tied: BTreeSet<_> = subjects
        .keys()
        .flat_map(|(workspace, tied)| tied.iter().map(move |pack| (*workspace, pack)))
        .collect();
    let mut taken: BTreeSet<_> = packs.iter().map(|pack| pack.rank).collect();
    for pack in packs.iter().filter(|pack| tied.contains(&(&pack.workspace, &pack.name))) {
        let rank = (pack.rank..=i32::MAX)
            .chain((i32::MIN..pack.rank).rev())
            .find(|rank| taken.insert(*rank))
            .unwrap_or(pack.rank);
        text +=
            &format!("  skillhold pack rank {} {rank} --workspace {}\n", pack.name, pack.workspace);
    }
    text
}

fn others(findings: &[Finding]) -> String {
    let rest: Vec<_> = findings.iter().filter(|found| found.contest.is_none()).collect();
    let describe = |group: &[&Finding]| {
        let is_broken = group.iter().any(|found| found.diagnostic.is_error());
        let consequence = match group[0].subject.split(':').next() {
            _ if !is_broken => "",
            Some("pack") => ": its watched folder is not wholly in the library",
            Some("agent") => ": a preflight for it fails",
            Some("bundle") => ": a preflight fails for whoever is granted it",
            Some("stage") => ": every preflight for this stage fails",
            _ => ": every preflight fails",
        };
        format!(
            "\n{}{consequence}\n{}",
            group[0].subject,
            diagnostics(group.iter().map(|found| &found.diagnostic))
        )
    };
    rest.chunk_by(|a, b| a.subject == b.subject).map(describe).collect()
}
