//! `skillhold preflight`.

use anyhow::Result;
use reqwest::Method;

use crate::cli::Session;
use crate::cli::batch::BatchOptions;
use crate::cli::describe::describe_frozen;
use crate::cli::output::time;
use crate::wire::Plan;

#[derive(clap::Args)]
pub struct Preflight {
    #[command(flatten)]
    options: BatchOptions,
}

impl Preflight {
    pub async fn run(self, session: &Session) -> Result<()> {
        let batch = self.options.batch(session).await?;
        session.show(
            &session.client.in_workspace(Method::POST, &["preflight"]).json(&batch).read().await?,
            |plan: &Plan| {
                let assignments: String =
                    plan.assignments.iter().map(|frozen| describe_frozen(frozen) + "\n").collect();
                format!(
                    "{assignments}Passed. Until {}, dispatch it with:\n  \
                     skillhold delegate --plan {}",
                    time(plan.expires_at),
                    plan.plan_id
                )
            },
        )
    }
}
