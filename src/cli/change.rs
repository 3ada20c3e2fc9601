//! What the commands that change a library share: their flags, and how they tell of the effect.

use anyhow::Result;
use serde::Serialize;

use super::output::{Reported, note};
use super::{Session, effect};
use crate::base::Digest;
use crate::client::Call;
use crate::domain::library::Effect;
use crate::wire::ChangeOptions;

#[derive(Clone, Copy, clap::Args)]
pub struct ChangeFlags {
    /// Show what would change, and change nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Fail, and change nothing, if an agent would break or a granted skill would be replaced
    #[arg(long)]
    fail_on_break: bool,
    /// Fail, and change nothing, unless it breaks and replaces just what a dry run showed
    #[arg(long, value_name = "DIGEST")]
    if_effect: Option<Digest>,
    /// Whether it is forced, for a change that is otherwise refused if agents would break.
    #[arg(skip)]
    force: Option<bool>,
}

/// For a change that is refused if agents would break.
#[derive(Clone, Copy, clap::Args)]
pub struct GuardedFlags {
    #[command(flatten)]
    flags: ChangeFlags,
    /// Go ahead even if agents would break
    #[arg(long, conflicts_with = "fail_on_break")]
    force: bool,
}

impl GuardedFlags {
    pub fn flags(self) -> ChangeFlags {
        ChangeFlags { force: Some(self.force), ..self.flags }
    }
}

impl ChangeFlags {
    pub fn options(self) -> ChangeOptions {
        let Self { dry_run, fail_on_break, if_effect, force } = self;
        let force = force.unwrap_or_default();
        ChangeOptions { dry_run, force, fail_on_break, if_effect, with_effect: false }
    }

    /// `done` or, in a dry run, `would`.
    pub fn tense<'a>(self, done: &'a str, would: &'a str) -> &'a str {
        if self.dry_run { would } else { done }
    }

    /// Prints a write's reply: as JSON, or as `summary` and then the effect.
    pub fn show(
        self,
        session: &Session,
        reply: &impl Serialize,
        summary: &str,
        effect: &Effect,
    ) -> Result<()> {
        session.show(reply, |_| self.tell(summary, effect))?;
        if self.fail_on_break && effect.is_harmful() {
            note("error: the change would break an agent or replace a granted skill");
            return Err(Reported.into());
        }
        Ok(())
    }

    /// `summary`, and then the effect.
    pub fn tell(self, summary: &str, effect: &Effect) -> String {
        let told = effect::describe(effect, self.dry_run);
        format!("{}\n{told}{}", summary.trim_end(), self.outlook(effect))
    }

    /// Sends a `DELETE` of `what`, and prints its effect.
    pub async fn delete(self, session: &Session, call: Call, what: &str) -> Result<()> {
        let summary = format!("{} {what}.", self.tense("Deleted", "Would delete"));
        self.send_delete(session, call, &summary).await
    }

    pub async fn send_delete(self, session: &Session, call: Call, summary: &str) -> Result<()> {
        let options = ChangeOptions { with_effect: true, ..self.options() };
        let effect: Effect = call.query(&options).read().await?;
        self.show(session, &effect, summary, &effect)
    }

    /// What a dry run ends with: whether the real command would be refused, and how to make sure
    /// that it does no more harm than this.
    fn outlook(self, effect: &Effect) -> String {
        if !self.dry_run {
            return String::new();
        }
        let needs_force = self.force == Some(false) && effect.needs_force();
        let advice = if !effect.is_harmful() || self.fail_on_break {
            String::new()
        } else if needs_force {
            let flags = format!("--force --if-effect {}", effect.effect_digest);
            format!(
                "Such a change would be refused, unless a curator forces it. To accept just this, \
                 add:\n  {flags}\n"
            )
        } else {
            format!("To accept just this, add:\n  --if-effect {}\n", effect.effect_digest)
        };
        format!("\nThis was a dry run, and nothing was changed.\n{advice}")
    }
}
