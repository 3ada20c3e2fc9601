//! `skillhold sync`: an agent's skills in a person's folder, beside their own.

mod claude_settings;
mod folder;
mod harness;
mod hook;
mod loads;
mod receipt;
mod step;
mod summary;
mod update;
mod writer;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use folder::SyncedFolder;
use harness::Harness;
use summary::Summary;
use update::Update;

use crate::cli::connection::{Connection, Session};
use crate::cli::output::{self, FEW, first, note};
use crate::client::address_of;

#[derive(clap::Args)]
pub struct SyncCommand {
    /// The agent whose skills you want
    agent: String,
    /// Where to keep a folder for each skill [default: your harness's own]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// The harness whose folder to use [default: the one in use]
    #[arg(long, value_name = "NAME", conflicts_with = "folder")]
    harness: Option<Harness>,
    /// Add this stage's skills
    #[arg(long, short)]
    stage: Option<String>,
    /// Write nothing, and fail if the folder is out of date
    #[arg(long, group = "mode")]
    check: bool,
    /// Replace skills that you have edited, and your own of the same name. A copy is kept
    #[arg(long, conflicts_with = "check")]
    force: bool,
    /// Also have Claude Code sync at its start, and report loads of these skills
    #[arg(long, group = "mode")]
    hook: bool,
    /// Only take that out of Claude Code's settings again
    #[arg(long, group = "mode", conflicts_with = "force")]
    unhook: bool,
    /// Answer the hook event on standard input
    #[arg(long, group = "mode", hide = true)]
    from_hook: bool,
}

impl SyncCommand {
    pub async fn run(self, connection: &Connection) -> Result<()> {
        let path = self.path()?;
        let cannot_use = || format!("cannot use {}", path.display());
        let folder = SyncedFolder::at(&path).with_context(cannot_use)?;
        let update = Update {
            folder: &folder,
            agent: &self.agent,
            stage: self.stage.as_deref(),
            force: self.force,
            is_in_a_hurry: self.from_hook,
        };
        if self.from_hook {
            return hook::answer(connection, &update, claude_settings::is_of_a_project(&path)?)
                .await;
        }
        if self.unhook {
            let (file, had_hooks) = claude_settings::set_hooks(&path, None)?;
            let verb = if had_hooks { "Removed the" } else { "There were no" };
            let told = format!("{verb} hooks for {} in {}.", path.display(), file.display());
            return output::show(connection.json, &serde_json::json!({}), |_| told);
        }

        let session = &connection.open().await?;
        if self.check {
            let summary = update.check(session).await?;
            let faults = summary.faults().join(", ");
            let place = path.display();
            let is_users = !summary.edited.is_empty() || !summary.personal.is_empty();
            let advice = if is_users { "sync with --force" } else { "sync it" };
            ensure!(faults.is_empty(), "{place} is out of date: {faults}; {advice}");
            return session.show(&summary, |_| format!("{place} is up to date."));
        }
        let mut summary = Summary::default();
        let outcome = update.apply(session, &mut summary).await;
        summary.warnings().iter().for_each(|warning| note(&format!("warning: {warning}")));
        // A sync that was killed may never have told of one.
        let copies = Vec::from_iter(folder.copies().map(|copy| copy.display().to_string()));
        let earlier = Vec::from_iter(
            copies.iter().filter(|it| summary.set_aside.values().all(|told| told != *it)),
        );
        if !earlier.is_empty() {
            note(&format!(
                "Your earlier copies are kept until you delete them: {}",
                first(earlier.iter(), FEW)
            ));
        }
        outcome?;
        loads::send_kept(session).await;
        if self.hook {
            let (file, _) =
                claude_settings::set_hooks(&path, Some(&self.hook_command(session, &path)?))?;
            note(&format!("Added hooks to {}. `--unhook` takes them out.", file.display()));
            if session.context.is_none() {
                note("warning: they have no token; run `skillhold login`, or set SKILLHOLD_TOKEN");
            }
        }
        session.show(&summary, |summary| summary.describe())
    }

    fn path(&self) -> Result<PathBuf> {
        let is_for_claude = self.hook || self.unhook;
        ensure!(
            !is_for_claude || self.harness.is_none_or(|harness| harness == Harness::Claude),
            "only Claude Code takes hooks; for another harness, run `skillhold sync` before it"
        );
        let path = match (&self.folder, self.harness) {
            (Some(folder), _) => folder.clone(),
            (None, Some(harness)) => harness.skills_folder()?,
            (None, None) if is_for_claude => Harness::Claude.skills_folder()?,
            (None, None) => Harness::in_use().skills_folder()?,
        };
        Ok(std::path::absolute(path).context("DIR is wrong")?.components().collect())
    }

    /// This command again, tied to this server and workspace whatever context is current later.
    fn hook_command(&self, session: &Session, path: &Path) -> Result<Vec<String>> {
        let program = std::env::current_exe().context("cannot tell where this program is")?;
        let text =
            |path: &Path| path.to_str().map(str::to_owned).context("a hook's paths must be UTF-8");
        let mut words = vec![text(&program)?, "sync".into(), self.agent.clone(), text(path)?];
        let options = [
            ("--url", Some(address_of(session.client.base()))),
            ("--workspace", Some(session.client.workspace.to_string())),
            ("--context", session.context.clone()),
            ("--stage", self.stage.clone()),
        ];
        words.extend(
            options.into_iter().filter_map(|(flag, value)| Some(format!("{flag}={}", value?))),
        );
        words.push(claude_settings::MARK.to_owned());
        Ok(words)
    }
}
