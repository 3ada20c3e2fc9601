//! `skillhold preflight` and `skillhold delegate`.

use anyhow::{Context, Result};
use reqwest::Method;
use uuid::Uuid;

use super::Session;
use super::definitions::skill_table;
use super::output::{count, diagnostics, fields, or_blank, time};
use crate::wire::{
    Assignment, Batch, Dispatch, DispatchRequest, DispatchedDelegation, FrozenCapabilities, Plan,
};

#[derive(clap::Args)]
pub struct Preflight {
    #[command(flatten)]
    options: BatchOptions,
}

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
    options: BatchOptions,
}

#[derive(clap::Args)]
struct BatchOptions {
    /// One agent for each worker
    #[arg(required_unless_present = "replay", value_name = "AGENT")]
    agents: Vec<String>,
    /// Reuse what was frozen for this delegation instead; `latest` is the newest
    #[arg(long, conflicts_with_all = ["agents", "stage"], value_name = "DELEGATION")]
    replay: Option<String>,
    /// Add this stage's capabilities
    #[arg(long, short)]
    stage: Option<String>,
    /// The run to join [default: a new one]
    #[arg(long, short)]
    run: Option<String>,
    /// What the worker is to do
    #[arg(long)]
    objective: Option<String>,
    /// The child session's id, for a single worker [default: a new UUID]
    #[arg(long, value_name = "ID")]
    session_id: Option<String>,
    /// The MCP servers that the workers' host offers
    #[arg(long, value_delimiter = ',', value_name = "SERVER")]
    mcp: Vec<String>,
    /// Warnings that are to fail the preflight
    #[arg(long, value_delimiter = ',', value_name = "CODE")]
    fail_on: Vec<String>,
    /// Let users invoke the skills whose authors allow that
    #[arg(long)]
    allow_user_invocation: bool,
    /// How long the worker tokens last, as in `2h` [default: a day]
    #[arg(long, value_name = "TIME", value_parser = super::input::seconds)]
    token_ttl: Option<u32>,
}

impl Preflight {
    pub async fn run(self, session: &Session) -> Result<()> {
        let batch = self.options.batch(session).await?;
        session.show(&session.client.in_workspace(Method::POST, &["preflight"]).json(&batch).read().await?, |plan: &Plan| {
            let assignments: String = plan.assignments.iter().map(|frozen| describe_frozen(frozen) + "\n").collect();
            format!("{assignments}Passed. Until {}, dispatch it with:\n  skillhold delegate --plan {}", time(plan.expires_at), plan.plan_id)
        })
    }
}

impl Delegate {
    pub async fn run(self, session: &Session) -> Result<()> {
        let call = session
            .client
            .in_workspace(Method::POST, &["delegations"])
            .header("idempotency-key", self.idempotency_key.as_deref());
        let call = match self.plan {
            Some(plan) => {
                call.json(&DispatchRequest { plan_id: Some(plan), ..DispatchRequest::default() })
            }
            None => call.json(&self.options.batch(session).await?),
        };
        session.show(&call.read().await?, describe_dispatch)
    }
}

impl BatchOptions {
    async fn batch(self, session: &Session) -> Result<Batch> {
        let replay = match &self.replay {
            Some(id) => Some(
                session
                    .delegation_id(id)
                    .await?
                    .parse()
                    .context("--replay takes a delegation's id, or `latest`")?,
            ),
            None => None,
        };
        let sources = self
            .agents
            .into_iter()
            .map(|agent| (Some(agent), None))
            .chain(replay.map(|id| (None, Some(id))));
        let assignments = sources.map(|(agent, replay_of)| Assignment {
            agent,
            replay_of,
            stage: self.stage.clone(),
            objective: self.objective.clone(),
            session_id: self.session_id.clone(),
            allow_user_invocation: self.allow_user_invocation,
            ..Assignment::default()
        });
        Ok(Batch {
            assignments: assignments.collect(),
            run: self.run,
            available_mcp_servers: Some(self.mcp),
            fail_on: Some(self.fail_on),
            token_ttl_seconds: self.token_ttl,
        })
    }
}

pub fn describe_dispatch(dispatch: &Dispatch) -> String {
    let workers: String = dispatch.delegations.iter().map(describe_worker).collect();
    let id = or_blank(dispatch.delegations.first().map(|first| first.delegation.id));
    format!("{workers}See the skills with `skillhold delegation catalog {id}`.")
}

pub fn describe_frozen(frozen: &FrozenCapabilities) -> String {
    let stage = or_blank(frozen.stage.as_ref().map(|stage| format!(" in stage {stage}")));
    let size = format!(
        "{}, {} catalog characters",
        count(frozen.skills.len(), "skill"),
        frozen.catalog_chars
    );
    format!(
        "{}{stage}: {size}\n{}{}",
        frozen.agent,
        skill_table(&frozen.skills),
        diagnostics(&frozen.warnings)
    )
}

fn describe_worker(
    DispatchedDelegation { delegation, token, token_expires_at, .. }: &DispatchedDelegation,
) -> String {
    let warnings = Some(delegation.warning_count).filter(|count| *count > 0);
    let facts = fields([
        ("Id", delegation.id.to_string()),
        ("Run", delegation.run.clone()),
        ("Session", delegation.session_id.clone()),
        ("Snapshot", delegation.snapshot.to_string()),
        (
            "Warnings",
            or_blank(warnings.map(|count| {
                format!("{count}; see `skillhold delegation skills {}`", delegation.id)
            })),
        ),
        (
            "Token",
            token.clone().unwrap_or_else(|| format!("none, since it is {}", delegation.status)),
        ),
        ("Expires", or_blank(token_expires_at.map(time))),
    ]);
    format!(
        "{}: froze {} for {}.\n{facts}\n",
        delegation.label,
        count(delegation.skill_count as usize, "skill"),
        delegation.agent
    )
}
