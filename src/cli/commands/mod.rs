//! The commands, a file for each.

mod activity;
mod agent;
mod apply;
mod audit;
mod backup;
mod bundle;
mod check;
mod completions;
mod context;
mod delegate;
mod delegation;
mod doctor;
mod drift;
mod events;
mod exec;
mod experiment;
mod explain;
mod export;
mod exposure;
mod finish_upgrade;
mod gc;
mod grant;
mod health;
mod load;
mod log;
mod login;
mod logout;
mod mint_token;
mod pack;
mod preflight;
mod pull;
mod push;
mod recommend;
mod restore;
mod review;
mod revocation;
mod revoke;
mod run;
mod search;
mod serve;
mod skill;
mod stage;
mod sync;
mod token;
mod ungrant;
mod usage;
mod verify;
mod watch;
mod webhook;
mod whoami;
mod workspace;

use anyhow::Result;
use clap::Subcommand;

use super::connection::Connection;
use super::output;
use super::which::Which;
use crate::client::ROOT_WORKSPACE;

#[derive(Subcommand)]
pub enum Command {
    /// Run the service
    Serve(Box<serve::Serve>),
    /// Log in to a server, and make that the current context
    Login(login::LogIn),
    /// Forget a saved login
    Logout,
    /// Show who you are on the server, and your role
    Whoami,
    /// List and switch the servers that you have logged in to
    #[command(alias = "contexts")]
    Context(context::ContextCommand),
    /// Keep an agent's skills in your harness's folder, beside your own
    Sync(sync::SyncCommand),
    /// Check a folder of skills, with no server
    Check(check::Check),
    /// Upload a folder, an archive or a git repository as a version of a pack
    Push(push::Push),
    /// Keep a pack equal to a folder or a git repository
    Watch(watch::WatchCommand),
    /// List, follow, switch and delete packs
    #[command(subcommand, alias = "packs")]
    Pack(pack::PackCommand),
    /// Read, check, approve and reject the versions that await review
    #[command(subcommand, alias = "reviews")]
    Review(review::ReviewCommand),
    /// Read the library, and store single skills
    #[command(subcommand, alias = "skills")]
    Skill(skill::SkillCommand),
    /// Find skills by keyword
    Search(search::Search),
    /// Rank skills for a task in prose
    Recommend(recommend::Recommend),
    /// Manage agents
    #[command(subcommand, alias = "agents")]
    Agent(agent::AgentCommand),
    /// Manage bundles
    #[command(subcommand, alias = "bundles")]
    Bundle(bundle::BundleCommand),
    /// Manage stages
    #[command(subcommand, alias = "stages")]
    Stage(stage::StageCommand),
    /// Give skills to an agent, a bundle, a stage or every worker
    Grant(grant::AddGrants),
    /// Take grants away again
    Ungrant(ungrant::RemoveGrants),
    /// Apply a workspace's configuration from a file
    Apply(apply::Apply),
    /// Print a workspace's configuration, in the form that `apply` takes
    Export(export::Export),
    /// Explain all that is wrong in a workspace, and how to mend it
    Doctor(doctor::Doctor),
    /// Check what workers would get, and keep it as a plan
    Preflight(preflight::Preflight),
    /// Freeze skills for workers, and get their tokens
    Delegate(delegate::Delegate),
    /// Run a command as a worker: delegate, hand over the skills, keep the lease, set the status
    Exec(Box<exec::Exec>),
    /// Watch over the command of an `exec`
    #[command(hide = true)]
    Supervise(exec::Supervise),
    /// List and steer delegations
    #[command(subcommand, alias = "delegations")]
    Delegation(delegation::DelegationCommand),
    /// List runs, and show one as a tree
    #[command(subcommand, alias = "runs")]
    Run(run::RunCommand),
    /// Load a delegation's skill, as its worker would
    Load(load::Load),
    /// Write a delegation's skills to a folder, or check one
    Pull(pull::Pull),
    /// Show what a delegation's worker loaded
    Activity(activity::ShowActivity),
    /// Send a DeepSeek Harness log, or follow one as it grows
    Log(log::Log),
    /// Say why a delegation has a skill, or lacks it
    Explain(explain::Explain),
    /// Show how a delegation's skills would differ if it were frozen now
    Drift(Which),
    /// Count the delegations that were granted each skill, and those that loaded it
    Usage(usage::ShowUsage),
    /// Try a version, a skill more or less, or a hint on a share of runs
    #[command(subcommand, alias = "experiments")]
    Experiment(experiment::ExperimentCommand),
    /// Stop serving a skill to every worker, running ones too
    Revoke(revoke::Revoke),
    /// List and lift revocations
    #[command(subcommand, alias = "revocations")]
    Revocation(revocation::RevocationCommand),
    /// List the delegations that hold a skill or a revision, for whom, and whether each used it
    Exposure(exposure::ShowExposure),
    /// Manage workspaces
    #[command(subcommand, alias = "workspaces")]
    Workspace(workspace::WorkspaceCommand),
    /// List a workspace's changes, newest first
    Audit(audit::Audit),
    /// List what has happened, such as new versions and revocations, or follow it
    Events(events::Events),
    /// Have events sent to Slack, or to a program
    #[command(subcommand, alias = "webhooks")]
    Webhook(webhook::WebhookCommand),
    /// Manage tokens
    #[command(subcommand, alias = "tokens")]
    Token(token::TokenCommand),
    /// Hash all that is stored again, and name what each fault touches
    Verify(verify::Verify),
    /// Free the content that nothing refers to
    Gc(gc::Gc),
    /// Give up the way back to 0.1.0, so that edits can be stored as patches
    FinishUpgrade(finish_upgrade::FinishUpgrade),
    /// Write the whole database to one file. The service may be running
    Backup(backup::Backup),
    /// Fill a new database, or a new data directory, from a backup
    Restore(restore::Restore),
    /// Make an admin token with the database's credentials, when no other is at hand
    MintToken(mint_token::MintToken),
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

impl Command {
    /// `whole` describes the whole command line, for the shell's completions.
    pub async fn run(self, connection: &Connection, whole: fn() -> clap::Command) -> Result<()> {
        let (session, data_dir) = (|| connection.open(), connection.data_dir());
        match self {
            Self::Serve(command) => {
                let workspace = connection.workspace.clone().map_or(ROOT_WORKSPACE.parse(), Ok)?;
                command.run(&data_dir, &workspace).await
            }
            Self::Login(command) => command.run(connection).await,
            Self::Logout => logout::run(connection).await,
            Self::Whoami => whoami::run(&session().await?).await,
            Self::Context(command) => command.run(connection).await,
            Self::Sync(command) => command.run(connection).await,
            Self::Check(command) => command.run(connection.json),
            Self::Push(command) => command.run(&session().await?).await,
            Self::Watch(command) => command.run(&connection.open_when_up().await?).await,
            Self::Pack(command) => command.run(&session().await?).await,
            Self::Review(command) => command.run(&session().await?).await,
            Self::Skill(command) => command.run(&session().await?).await,
            Self::Search(command) => command.run(&session().await?).await,
            Self::Recommend(command) => command.run(&session().await?).await,
            Self::Agent(command) => command.run(&session().await?).await,
            Self::Bundle(command) => command.run(&session().await?).await,
            Self::Stage(command) => command.run(&session().await?).await,
            Self::Grant(command) => command.run(&session().await?).await,
            Self::Ungrant(command) => command.run(&session().await?).await,
            Self::Apply(command) => command.run(&session().await?).await,
            Self::Export(command) => command.run(&session().await?).await,
            Self::Doctor(command) => command.run(&session().await?).await,
            Self::Preflight(command) => command.run(&session().await?).await,
            Self::Delegate(command) => command.run(&session().await?).await,
            Self::Exec(command) => command.run(&session().await?).await,
            Self::Supervise(command) => command.run(),
            Self::Delegation(command) => command.run(&session().await?).await,
            Self::Run(command) => command.run(&session().await?).await,
            Self::Load(command) => command.run(&session().await?).await,
            Self::Pull(command) => command.run(&session().await?).await,
            Self::Activity(command) => command.run(&session().await?).await,
            Self::Log(command) => command.run(&session().await?).await,
            Self::Explain(command) => command.run(&session().await?).await,
            Self::Drift(which) => drift::run(which, &session().await?).await,
            Self::Usage(command) => command.run(&session().await?).await,
            Self::Experiment(command) => command.run(&session().await?).await,
            Self::Revoke(command) => command.run(&session().await?).await,
            Self::Revocation(command) => command.run(&session().await?).await,
            Self::Exposure(command) => command.run(&session().await?).await,
            Self::Workspace(command) => command.run(&session().await?).await,
            Self::Audit(command) => command.run(&session().await?).await,
            Self::Events(command) => command.run(&session().await?).await,
            Self::Webhook(command) => command.run(&session().await?).await,
            Self::Token(command) => command.run(&session().await?).await,
            Self::Verify(command) => command.run(&data_dir, connection.json).await,
            Self::FinishUpgrade(command) => command.run(&data_dir, connection.json).await,
            Self::Gc(command) => command.run(&data_dir, connection.json).await,
            Self::Backup(command) => command.run(&data_dir, connection.json).await,
            Self::Restore(command) => command.run(&data_dir, connection.json).await,
            Self::MintToken(command) => command.run(&data_dir, connection.json).await,
            Self::Health => health::run(connection).await,
            Self::Openapi => output::write(crate::http::openapi_json().as_bytes()),
            Self::Completions { shell } => completions::run(shell, whole()),
        }
    }
}
