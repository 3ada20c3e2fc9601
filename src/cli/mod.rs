//! The `skillhold` command.

mod activity;
mod check;
mod config;
mod connection;
mod database;
mod definitions;
mod delegate;
mod delegations;
mod diff;
mod doctor;
mod grant;
mod input;
mod insight;
mod log;
mod logging;
mod operator;
mod output;
mod packs;
mod pull;
mod pulled_folder;
mod push;
#[cfg(test)]
mod reference;
mod report;
mod revocations;
mod search;
mod serve;
mod skills;
mod tokens;
mod transfer;
mod watch;
mod workspaces;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use tokio::signal::unix::{SignalKind, signal};

use connection::{Connection, Session};

const EXAMPLES: &str = "\
Examples:
  skillhold serve                          Start the service on an embedded PostgreSQL
  skillhold push ./skills --pack team      Upload a folder of skills
  skillhold grant pack:team --agent coder  Give them to an agent
  skillhold delegate coder                 Freeze them for one worker
  skillhold activity latest                See what it loaded";

/// A team's library of agent skills, and the record of which worker was given which of them
#[derive(Parser)]
#[command(name = "skillhold", version, after_help = EXAMPLES, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    connection: Connection,
}

#[derive(Subcommand)]
enum Command {
    /// Run the service
    Serve(Box<serve::Serve>),
    /// Check a folder of skills, with no server
    Check(check::Check),
    /// Upload a folder, an archive or a git repository as a version of a pack
    Push(push::Push),
    /// Keep a pack equal to a folder or a git repository
    Watch(watch::WatchCommand),
    /// List, switch and delete packs
    #[command(subcommand, alias = "packs")]
    Pack(packs::PackCommand),
    /// Read the library, and store single skills
    #[command(subcommand, alias = "skills")]
    Skill(skills::SkillCommand),
    /// Find skills by keyword
    Search(search::Search),
    /// Rank skills for a task in prose
    Recommend(search::Recommend),
    /// Manage agents
    #[command(subcommand, alias = "agents")]
    Agent(definitions::AgentCommand),
    /// Manage bundles
    #[command(subcommand, alias = "bundles")]
    Bundle(definitions::BundleCommand),
    /// Manage stages
    #[command(subcommand, alias = "stages")]
    Stage(definitions::StageCommand),
    /// Give skills to an agent, a bundle, a stage or every worker
    Grant(grant::Add),
    /// Take grants away again
    Ungrant(grant::Remove),
    /// Apply a workspace's configuration from a file
    Apply(config::Apply),
    /// Print a workspace's configuration, in the form that `apply` takes
    Export,
    /// Explain all that is wrong in a workspace, and how to mend it
    Doctor(doctor::Doctor),
    /// Check what workers would get, and keep it as a plan
    Preflight(delegate::Preflight),
    /// Freeze skills for workers, and get their tokens
    Delegate(delegate::Delegate),
    /// List and steer delegations
    #[command(subcommand, alias = "delegations")]
    Delegation(delegations::DelegationCommand),
    /// Load a delegation's skill, as its worker would
    Load(activity::Load),
    /// Write a delegation's skills to a folder, or check one
    Pull(pull::Pull),
    /// Show what a delegation's worker loaded
    Activity(activity::ShowActivity),
    /// Send a DeepSeek Harness log, or follow one as it grows
    Log(log::Log),
    /// Say why a delegation has a skill, or lacks it
    Explain(insight::Explain),
    /// Show how a delegation's skills would differ if it were frozen now
    Drift(delegations::Which),
    /// Count the delegations that were granted each skill, and those that loaded it
    Usage(insight::ShowUsage),
    /// Withhold a skill from every worker, running ones too
    Revoke(revocations::Revoke),
    /// List and lift revocations
    #[command(subcommand, alias = "revocations")]
    Revocation(revocations::RevocationCommand),
    /// List the delegations that hold a revision, and whether each used it
    Exposure(revocations::ShowExposure),
    /// Manage workspaces
    #[command(subcommand, alias = "workspaces")]
    Workspace(workspaces::WorkspaceCommand),
    /// List a workspace's changes, newest first
    Audit(workspaces::Audit),
    /// Manage tokens
    #[command(subcommand, alias = "tokens")]
    Token(tokens::TokenCommand),
    #[command(flatten)]
    Operator(operator::OperatorCommand),
    /// Succeed if the server is ready. It needs no token
    Health,
    /// Print the OpenAPI document
    Openapi,
    /// Print a script that completes commands in your shell
    Completions {
        /// Your shell
        shell: clap_complete::Shell,
    },
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let wants_json = cli.connection.json;
    let runtime = match cli.command {
        Command::Serve(_) => tokio::runtime::Builder::new_multi_thread().enable_all().build(),
        _ => tokio::runtime::Builder::new_current_thread().enable_all().build(),
    };
    let outcome = runtime.map_err(Into::into).and_then(|runtime| {
        let outcome = runtime.block_on(run(cli));
        runtime.shutdown_background();
        outcome
    });
    outcome.map_or_else(|error| output::fail(&error, wants_json), |()| ExitCode::SUCCESS)
}

async fn run(Cli { command, connection }: Cli) -> Result<()> {
    let session = || connection.open();
    match command {
        Command::Serve(serve) => serve.run(&connection.data_dir(), &connection.workspace).await,
        Command::Check(check) => check.run(connection.json),
        Command::Watch(watch) => watch.run(&session()?).await,
        Command::Apply(apply) => apply.run(&session()?).await,
        Command::Export => config::export(&session()?).await,
        Command::Doctor(doctor) => doctor.run(&session()?).await,
        Command::Revoke(revoke) => revoke.run(&session()?).await,
        Command::Revocation(command) => command.run(&session()?).await,
        Command::Exposure(show) => show.run(&session()?).await,
        Command::Workspace(command) => command.run(&session()?).await,
        Command::Audit(audit) => audit.run(&session()?).await,
        Command::Push(push) => push.run(&session()?).await,
        Command::Pack(command) => command.run(&session()?).await,
        Command::Skill(command) => command.run(&session()?).await,
        Command::Search(search) => search.run(&session()?).await,
        Command::Recommend(recommend) => recommend.run(&session()?).await,
        Command::Agent(command) => command.run(&session()?).await,
        Command::Bundle(command) => command.run(&session()?).await,
        Command::Stage(command) => command.run(&session()?).await,
        Command::Grant(add) => add.run(&session()?).await,
        Command::Ungrant(remove) => remove.run(&session()?).await,
        Command::Preflight(preflight) => preflight.run(&session()?).await,
        Command::Delegate(delegate) => delegate.run(&session()?).await,
        Command::Delegation(command) => command.run(&session()?).await,
        Command::Load(load) => load.run(&session()?).await,
        Command::Pull(pull) => pull.run(&session()?).await,
        Command::Activity(show) => show.run(&session()?).await,
        Command::Log(log) => log.run(&session()?).await,
        Command::Explain(explain) => explain.run(&session()?).await,
        Command::Drift(which) => insight::drift(which, &session()?).await,
        Command::Usage(show) => show.run(&session()?).await,
        Command::Token(command) => command.run(&session()?).await,
        Command::Operator(command) => command.run(&connection.data_dir(), connection.json).await,
        Command::Health => connection.check_health().await,
        Command::Openapi => output::write(crate::http::openapi_json().as_bytes()),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "skillhold", &mut script);
            output::write(&script)
        }
    }
}

/// Completes on SIGINT or SIGTERM.
fn stop_signal() -> Result<impl Future<Output = ()>> {
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
    })
}
