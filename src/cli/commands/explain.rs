//! `skillhold explain`.

use anyhow::Result;

use crate::cli::Session;
use crate::cli::which::Which;
use crate::domain::delegation::Explanation;
use crate::wire::SkillQuestion;

#[derive(clap::Args)]
pub struct Explain {
    #[command(flatten)]
    which: Which,
    /// The skill
    skill: String,
}

impl Explain {
    pub async fn run(self, session: &Session) -> Result<()> {
        let call = self
            .which
            .get(session, &["explain"])
            .await?
            .query(&SkillQuestion { skill: self.skill.clone() });
        session.show(&call.read().await?, |Explanation { verdict, detail, grants }| {
            let ways: String =
                grants.iter().map(|by| format!("  {} (in {})\n", by.way(), by.workspace)).collect();
            format!("{}: {verdict}. {detail}\n{ways}", self.skill)
        })
    }
}
