//! `skillhold skill`.

use std::path::PathBuf;

use anyhow::Result;
use reqwest::Method;

use crate::base::Name;
use crate::cli::Session;
use crate::cli::change::GuardedFlags;
use crate::cli::output::{diagnostics, fields, joined, or_blank, shorten, time};
use crate::cli::transfer::{name_of, open_archive, upload};
use crate::domain::skill::is_skill_md;
use crate::wire::{HistoryEntry, Skill, SkillChoice, SkillDetail, SkillFilter, WithEffect};

#[derive(clap::Subcommand)]
pub enum SkillCommand {
    /// List the library
    #[command(alias = "ls")]
    List {
        /// List this pack's skills, whether or not they win their names
        #[arg(long, short)]
        pack: Option<String>,
    },
    /// Show a skill with its text. This leaves no trace in any delegation
    Show {
        /// The skill
        name: String,
        /// Take it from this pack
        #[arg(long, short)]
        pack: Option<String>,
        /// Take the copy at this path
        #[arg(long)]
        path: Option<String>,
    },
    /// List the revisions that a skill has had, newest first
    History {
        /// The skill
        name: String,
    },
    /// Store one skill in the pack `custom`
    Put {
        /// Its SKILL.md, its folder, or an archive of that
        source: PathBuf,
        /// The skill's name [default: its folder's]
        #[arg(long)]
        name: Option<Name>,
        #[command(flatten)]
        change: GuardedFlags,
    },
    /// Delete a skill from the pack `custom`
    Delete {
        /// The skill
        name: String,
        #[command(flatten)]
        change: GuardedFlags,
    },
}

impl SkillCommand {
    pub async fn run(self, session: &Session) -> Result<()> {
        let client = &session.client;
        match self {
            Self::List { pack } => {
                let skills = client
                    .in_workspace(Method::GET, &["skills"])
                    .query(&SkillFilter { pack })
                    .read_list(None)
                    .await?;
                let row = |skill: &Skill| {
                    [
                        skill.name.to_string(),
                        skill.pack.to_string(),
                        skill.revision.short(),
                        shorten(&skill.description, 70),
                    ]
                };
                session.show_list(
                    &skills,
                    "No skills. Upload some with `skillhold push DIR`.",
                    ["NAME", "PACK", "REVISION", "DESCRIPTION"],
                    row,
                )
            }
            Self::Show { name, pack, path } => session.show(
                &client
                    .in_workspace(Method::GET, &["skills", &name])
                    .query(&SkillChoice { pack, path })
                    .read()
                    .await?,
                describe,
            ),
            Self::History { name } => {
                let call = client.in_workspace(Method::GET, &["skills", &name, "history"]);
                let heads = ["REVISION", "STATE", "PACK", "VERSION", "UPLOADED", "PATH"];
                session.show_list(&call.read_list(None).await?, "None.", heads, past_revision)
            }
            Self::Put { source, name, change } => {
                let archive = open_archive(&source)?;
                let is_bare =
                    source.file_name().is_some_and(|name| is_skill_md(&name.to_string_lossy()));
                let named_after =
                    if is_bare { std::path::absolute(&source)?.with_file_name("") } else { source };
                let name = name.map_or_else(|| name_of(&named_after, "--name"), Ok)?;
                let (call, flags) =
                    (client.in_workspace(Method::PUT, &["skills", &name]), change.flags());
                let stored: WithEffect<SkillDetail> =
                    upload(call.query(&flags.options()), archive).await?;
                let summary = format!(
                    "{} {name} at revision {}.\n{}",
                    flags.tense("Stored", "Would store"),
                    stored.value.skill.revision.short(),
                    diagnostics(&stored.value.diagnostics)
                );
                flags.show(session, &stored, &summary, &stored.effect)
            }
            Self::Delete { name, change } => {
                let call = client.in_workspace(Method::DELETE, &["skills", &name]);
                change.flags().delete(session, call, &name).await
            }
        }
    }
}

fn past_revision(entry: &HistoryEntry) -> [String; 6] {
    let states = [("served", entry.served), ("revoked", entry.revoked)];
    [
        entry.revision.short(),
        joined(states.iter().filter(|(_, holds)| *holds).map(|(state, _)| state)),
        entry.pack.to_string(),
        entry.version.clone(),
        time(entry.created_at),
        entry.path.clone(),
    ]
}

fn describe(detail: &SkillDetail) -> String {
    let skill = &detail.skill;
    let invokers =
        [("model", skill.invocation.model_invocable), ("user", skill.invocation.user_invocable)];
    let head = fields([
        ("Skill", skill.name.to_string()),
        ("Description", skill.description.clone()),
        ("When to use", or_blank(skill.when_to_use.as_ref())),
        ("Pack", format!("{} (in {})", skill.pack, skill.workspace)),
        ("Path", skill.path.clone()),
        ("Revision", skill.revision.to_string()),
        ("Invocable by", joined(invokers.iter().filter(|(_, may)| *may).map(|(who, _)| who))),
        ("Needs skills", joined(&detail.requires.skills)),
        ("Needs MCP servers", joined(&detail.requires.mcp_servers)),
        ("Needs tools", joined(&detail.requires.tools)),
        ("Copies", or_blank(Some(skill.copies).filter(|copies| *copies > 1))),
        ("Files", shorten(&joined(detail.files.iter().map(|file| &file.path)), 400)),
    ]);
    format!(
        "{head}{}{}\n{}",
        diagnostics(&detail.diagnostics),
        crate::cli::report::risks(&skill.path, &detail.risks),
        detail.content
    )
}
