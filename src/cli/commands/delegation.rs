//! `skillhold delegation`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use reqwest::Method;

use crate::cli::describe::{describe_dispatch, describe_frozen};
use crate::cli::output::{self, fields, joined, or_blank, shorten, table, time};
use crate::cli::transfer::{open_archive, save, upload};
use crate::cli::which::Which;
use crate::cli::{Session, input};
use crate::domain::delegation::Status;
use crate::source::Packing;
use crate::wire::{
    Catalog, CatalogOptions, Delegation, DelegationDetail, DelegationFilter,
    DelegationImportOptions, StatusRequest, WorkerToken, WorkerTokenRequest,
};

#[derive(clap::Subcommand)]
pub enum DelegationCommand {
    /// List delegations, newest first
    #[command(alias = "ls")]
    List {
        /// Only this run's
        #[arg(long, short)]
        run: Option<String>,
        /// Only this agent's
        #[arg(long, short)]
        agent: Option<String>,
        /// Only those with this status
        #[arg(long)]
        status: Option<Status>,
        /// Include the workspaces below this one
        #[arg(long)]
        descendants: bool,
        /// The most to show
        #[arg(long, short = 'n', default_value = "30")]
        limit: NonZeroUsize,
    },
    /// Show a delegation and the history of its status
    Show(Which),
    /// Show the frozen skills, and where each came from
    Skills(Which),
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
        /// End the earlier tokens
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
            Self::List { run, agent, status, descendants, limit } => {
                let filter = DelegationFilter {
                    run,
                    agent,
                    status,
                    descendants,
                    newest_first: true,
                    ..DelegationFilter::default()
                };
                let found = session
                    .client
                    .in_workspace(Method::GET, &["delegations"])
                    .query(&filter)
                    .read_list(Some(limit.get()))
                    .await?;
                let heads = ["ID", "RUN", "LABEL", "AGENT", "STATUS", "SKILLS", "CREATED"];
                session.show_list(
                    &found,
                    "No delegation matches. Make one with `skillhold delegate AGENT`.",
                    heads,
                    row,
                )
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
                let call = which
                    .call(session, Method::PUT, &["status"])
                    .await?
                    .json(&StatusRequest { status, reason, observed: None });
                session.show(&call.read().await?, |detail: &DelegationDetail| {
                    format!("{} is {}.", detail.delegation.label, detail.delegation.status)
                })
            }
            Self::Import { source, agent, run, session_id } => {
                let call = session
                    .client
                    .in_workspace(Method::POST, &["delegations", "import"])
                    .query(&DelegationImportOptions { agent, run, session_id });
                session.show(
                    &upload(call, open_archive(&source, Packing::Gzip)?).await?,
                    describe_dispatch,
                )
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

fn row(delegation: &Delegation) -> [String; 7] {
    let Delegation { id, run, label, agent, status, skill_count, created_at, .. } = delegation;
    [
        id.to_string(),
        shorten(run, 40),
        label.clone(),
        agent.clone(),
        status.to_string(),
        skill_count.to_string(),
        time(*created_at),
    ]
}

fn describe(
    DelegationDetail { delegation, status_history, revoked_skill_names }: &DelegationDetail,
) -> String {
    let facts = fields([
        ("Delegation", format!("{} of {}", delegation.label, delegation.run)),
        ("Id", delegation.id.to_string()),
        ("Workspace", delegation.workspace.to_string()),
        ("Agent", delegation.agent.clone()),
        ("Stage", or_blank(delegation.stage.as_ref())),
        ("Objective", or_blank(delegation.objective.as_ref())),
        ("Session", delegation.session_id.clone()),
        ("Snapshot", delegation.snapshot.to_string()),
        ("Skills", delegation.skill_count.to_string()),
        ("Revoked since", joined(revoked_skill_names)),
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
