//! `skillhold delegation`.

mod cancel;
mod child;
mod list;
mod outcome;

use std::path::PathBuf;

use anyhow::Result;
use reqwest::Method;

use crate::cli::describe::{arms, describe_dispatch, describe_frozen, result_of, scores_of};
use crate::cli::output::{self, fields, joined, or_blank, table, time};
use crate::cli::transfer::{open_archive, save, upload};
use crate::cli::which::Which;
use crate::cli::{Session, input};
use crate::domain::delegation::Status;
use crate::wire::{
    Catalog, CatalogOptions, DelegationDetail, DelegationImportOptions, Heartbeat, Profile,
    StatusRequest, WorkerToken, WorkerTokenRequest,
};

#[derive(clap::Subcommand)]
pub enum DelegationCommand {
    /// List delegations, newest first
    #[command(alias = "ls")]
    List(list::List),
    /// Show a delegation and the history of its status
    Show(Which),
    /// Show the frozen skills, and where each came from
    Skills(Which),
    /// Show the frozen objective, system prompt, MCP servers and tools
    Profile(Which),
    /// Print the catalog as the model sees it
    Catalog(Which),
    /// Print the manifest
    Manifest(Which),
    /// Save the frozen skills as a zip. This is recorded as an export
    Download {
        #[command(flatten)]
        which: Which,
        /// The file to write, or `-` for standard output
        #[arg(long, short, value_name = "FILE")]
        output: PathBuf,
    },
    /// Set the status. `starting` resumes a delegation that has completed or failed
    Status {
        #[command(flatten)]
        which: Which,
        /// The new status
        status: Status,
        /// Why, for the history
        #[arg(long)]
        reason: Option<String>,
    },
    /// Renew the lease
    Heartbeat(Which),
    /// Record how the work turned out, in place of the last outcome
    Outcome(outcome::SetOutcome),
    /// Make a child, which has at most what its parent has
    Child(child::Child),
    /// Cancel one delegation, or every live one that fits the filters, with their descendants
    Cancel(cancel::Cancel),
    /// Take in a delegation that was frozen elsewhere, as folders
    Import {
        /// A folder or an archive that holds `<name>.skill/` or `input/skills/<name>/`
        #[arg(value_name = "DIR|ARCHIVE")]
        source: PathBuf,
        /// The agent that it was frozen for
        #[arg(long, short)]
        agent: String,
        /// The run to join [default: a new one]
        #[arg(long, short)]
        run: Option<String>,
        /// Its child session's id [default: a new UUID]
        #[arg(long, value_name = "ID")]
        session_id: Option<String>,
    },
    /// Delete a delegation that has ended, with its activity
    Delete(Which),
    /// Issue another worker token
    Token {
        #[command(flatten)]
        which: Which,
        /// End the earlier tokens, and those of its descendants
        #[arg(long)]
        revoke_others: bool,
        /// How long it lasts, as in `2h` [default: a day]
        #[arg(long, value_name = "TIME", value_parser = input::seconds)]
        token_ttl: Option<u32>,
    },
}

impl DelegationCommand {
    pub async fn run(self, session: &Session) -> Result<()> {
        match self {
            Self::List(command) => command.run(session).await,
            Self::Outcome(command) => command.run(session).await,
            Self::Child(command) => command.run(session).await,
            Self::Cancel(command) => command.run(session).await,
            Self::Profile(which) => {
                session.show(&which.get(session, &["profile"]).await?.read().await?, profile)
            }
            Self::Heartbeat(which) => {
                let reply = which.call(session, Method::POST, &["heartbeat"]).await?.read().await?;
                session.show(&reply, |Heartbeat { lease_expires_at }| match lease_expires_at {
                    Some(end) => format!("The lease now ends at {}.", time(*end)),
                    None => "It is live, and has no lease.".to_owned(),
                })
            }
            Self::Show(which) => {
                session.show(&which.get(session, &[]).await?.read().await?, describe)
            }
            Self::Skills(which) => session
                .show(&which.get(session, &["capabilities"]).await?.read().await?, describe_frozen),
            Self::Catalog(which) => {
                let catalog = which
                    .get(session, &["catalog"])
                    .await?
                    .query(&CatalogOptions { render: true, since: None })
                    .read()
                    .await?;
                session.show(&catalog, |catalog: &Catalog| or_blank(catalog.rendered.as_ref()))
            }
            Self::Manifest(which) => output::content(
                &which.get(session, &["manifest"]).await?.send().await?.bytes().await?,
            ),
            Self::Download { which, output } => {
                save(session, which.get(session, &["archive"]).await?, &output).await
            }
            Self::Status { which, status, reason } => {
                set_status(session, &which, status, reason).await
            }
            Self::Import { source, agent, run, session_id } => {
                let call = session
                    .client
                    .in_workspace(Method::POST, &["delegations", "import"])
                    .query(&DelegationImportOptions { agent, run, session_id });
                session.show(&upload(call, open_archive(&source)?).await?, describe_dispatch)
            }
            Self::Delete(which) => {
                which.call(session, Method::DELETE, &[]).await?.send().await?;
                session.done("Deleted the delegation.")
            }
            Self::Token { which, revoke_others, token_ttl } => {
                let call = which
                    .call(session, Method::POST, &["token"])
                    .await?
                    .json(&WorkerTokenRequest { revoke_others, token_ttl_seconds: token_ttl });
                session.show(&call.read().await?, |issued: &WorkerToken| issued.token.clone())
            }
        }
    }
}

async fn set_status(
    session: &Session,
    which: &Which,
    status: Status,
    reason: Option<String>,
) -> Result<()> {
    let call = which.call(session, Method::PUT, &["status"]).await?;
    let call = call.json(&StatusRequest { status, reason, observed: None });
    session.show(&call.read().await?, |detail: &DelegationDetail| {
        format!("{} is {}.", detail.delegation.label, detail.delegation.status)
    })
}

fn profile(profile: &Profile) -> String {
    let facts = fields([
        ("Agent", profile.agent.clone()),
        ("Stage", or_blank(profile.stage.as_ref())),
        ("Objective", or_blank(profile.objective.as_ref())),
        ("MCP servers", joined(profile.mcp_servers.iter().map(|server| &server.id))),
        ("Required tools", joined(&profile.tools.required)),
        ("Denied tools", joined(&profile.tools.denied)),
        ("Hint", or_blank(profile.hint.as_ref())),
    ]);
    format!("{facts}\n{}", or_blank(profile.system_prompt.as_ref()))
}

fn describe(detail: &DelegationDetail) -> String {
    let DelegationDetail { delegation, status_history, revoked_skill_names, .. } = detail;
    let facts = fields([
        ("Delegation", format!("{} of {}", delegation.label, delegation.run)),
        ("Id", delegation.id.to_string()),
        ("Workspace", delegation.workspace.to_string()),
        ("Parent", or_blank(delegation.parent_id)),
        ("For", or_blank(delegation.on_behalf_of.as_ref())),
        ("Agent", delegation.agent.clone()),
        ("Stage", or_blank(delegation.stage.as_ref())),
        ("Objective", or_blank(delegation.objective.as_ref())),
        ("Session", delegation.session_id.clone()),
        ("Snapshot", delegation.snapshot.to_string()),
        ("Skills", delegation.skill_count.to_string()),
        ("Experiments", arms(&delegation.experiments)),
        ("Revoked since", joined(revoked_skill_names)),
        ("Most children", or_blank(Some(delegation.max_children).filter(|most| *most > 0))),
        ("Lease ends", or_blank(detail.lease_expires_at.map(time))),
        ("Outcome", result_of(delegation).to_owned()),
        ("Scores", scores_of(delegation)),
        ("Note", or_blank(delegation.outcome.as_ref().and_then(|outcome| outcome.note.as_ref()))),
    ]);
    let history = status_history.iter().map(|change| {
        [
            time(change.at),
            change.status.to_string(),
            change.actor.clone(),
            or_blank(change.reason.as_ref()),
        ]
    });
    format!("{facts}\n{}", table(["TIME", "STATUS", "BY", "REASON"], history))
}
