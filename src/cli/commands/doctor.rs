//! `skillhold doctor`: a workspace's diagnostics, grouped, with the commands that mend them.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use reqwest::Method;

use crate::base::Name;
use crate::cli::Session;
use crate::cli::output::{Reported, count, diagnostics, joined};
use crate::domain::library::Finding;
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
    let mut subjects = BTreeMap::<(&Name, &[Name]), Vec<String>>::new();
    for (found, contest) in
        findings.iter().filter_map(|found| Some((found, found.contest.as_ref()?)))
    {
        let name = found.subject.strip_prefix("skill:").unwrap_or(&found.subject);
        let remark = if contest.line_ends_only { " (line ends only)" } else { "" };
        let entry = format!("{name}{remark}");
        subjects.entry((&contest.workspace, &contest.packs)).or_default().push(entry);
    }
    if subjects.is_empty() {
        return String::new();
    }
    let mut text = "\nContested names. Packs of one rank hold different content, so neither is \
                    available by bare name:\n"
        .to_owned();
    for ((_, tied), names) in &subjects {
        text += &format!("  {}\n      {}\n", joined(*tied), joined(names));
    }

    text += "\nGive those packs different ranks; the lowest wins. \
             These commands order them by name, so swap\nthe numbers to suit you:\n";
    let tied: BTreeSet<_> = subjects
        .keys()
        .flat_map(|(workspace, tied)| tied.iter().map(move |pack| (*workspace, pack)))
        .collect();
    let mut commands = Vec::new();
    let mut packs: Vec<_> = packs.iter().collect();
    packs.sort_by_key(|pack| (&pack.workspace, pack.rank, &pack.name));
    for in_workspace in packs.chunk_by(|a, b| a.workspace == b.workspace) {
        // Packs of a higher rank move up as far as they must, so that no other winner changes.
        let mut free = i32::MIN;
        for peers in in_workspace.chunk_by(|a, b| a.rank == b.rank) {
            let base = free.max(peers[0].rank);
            let mut ranks = base..=i32::MAX;
            for pack in peers {
                let rank = if tied.contains(&(&pack.workspace, &pack.name)) {
                    ranks.next().unwrap_or(base)
                } else {
                    base
                };
                free = free.max(rank.saturating_add(1));
                if rank != pack.rank {
                    commands.push(format!(
                        "  skillhold pack rank {} {rank} --workspace {}\n",
                        pack.name, pack.workspace
                    ));
                }
            }
        }
    }
    // The highest first, so that no step makes a new tie.
    text.extend(commands.into_iter().rev());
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
