//! `skillhold delegate`.

use anyhow::Result;
use reqwest::Method;
use uuid::Uuid;

use crate::cli::Session;
use crate::cli::batch::BatchOptions;
use crate::cli::describe::describe_dispatch;
use crate::client::Call;
use crate::wire::DispatchRequest;

#[derive(clap::Args)]
#[command(mut_arg("agents", |agents| agents.required_unless_present("plan")))]
pub struct Delegate {
    /// Dispatch the plan of a preflight instead
    #[arg(long, conflicts_with = "BatchOptions", value_name = "ID")]
    plan: Option<Uuid>,
    /// Makes it safe to run this command again
    #[arg(long, value_name = "KEY")]
    idempotency_key: Option<String>,
    #[command(flatten)]
    pub options: BatchOptions,
}

impl Delegate {
    pub async fn run(self, session: &Session) -> Result<()> {
        session.show(&self.request(session).await?.read().await?, describe_dispatch)
    }

    pub async fn request(self, session: &Session) -> Result<Call> {
        let call = session
            .client
            .in_workspace(Method::POST, &["delegations"])
            .header("idempotency-key", self.idempotency_key.as_deref());
        Ok(match self.plan {
            Some(plan) => {
                call.json(&DispatchRequest { plan_id: Some(plan), ..DispatchRequest::default() })
            }
            None => call.json(&self.options.batch(session).await?),
        })
    }
}
