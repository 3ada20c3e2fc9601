//! `skillhold exec`: one worker, from its delegation to its status.

mod handover;
mod harness;
mod job;
mod launch;
mod process;

use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::pin::pin;

use anyhow::{Context, Result, ensure};
use handover::Handover;
use harness::Harness;
use job::Job;
use launch::Launch;
pub use process::Supervise;
use process::{Signals, Supervisor};

use super::delegate::Delegate;
use crate::cli::Session;
use crate::cli::failure::Exit;
use crate::cli::output::note;
use crate::domain::delegation::Status;

/// Long enough to outlast a restart of the server.
const DEFAULT_LEASE_SECONDS: u32 = 60;

#[derive(clap::Args)]
#[command(
    mut_arg("agents", |agent| agent.help("The worker's agent")),
    mut_arg("lease", |lease| {
        lease.help("Fail the worker so long after this command has died [default: 60s]")
    }),
    // Changing an argument moves it to the end, where this one must be.
    mut_arg("command", |command| command)
)]
pub struct Exec {
    #[command(flatten)]
    delegate: Delegate,
    /// The harness that the command starts, or `none` [default: by the command's name]
    #[arg(long, value_name = "NAME")]
    harness: Option<Harness>,
    /// Let the harness offer this machine's and this project's skills too
    #[arg(long)]
    allow_host_skills: bool,
    /// The program to run and its arguments, after `--`
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

impl Exec {
    pub async fn run(self, session: &Session) -> Result<()> {
        let Self { mut delegate, harness, allow_host_skills, command } = self;
        let launch = Launch::new(command)?;
        let harness = harness.unwrap_or_else(|| Harness::of(&launch.program));
        harness.check(&launch)?;
        ensure!(delegate.options.agents.len() <= 1, "exec runs one worker; name one agent");
        delegate.options.lease.get_or_insert(DEFAULT_LEASE_SECONDS);

        let mut signals = Signals::listen()?;
        let job = tokio::select! {
            job = Job::dispatch(delegate, session) => job?,
            signal = signals.next_fatal() => return Err(Exit(process::code_of(signal)).into()),
        };
        let setup = Setup { launch, harness, allow_host_skills };
        let ending = work(&job, setup, &mut signals).await;
        if harness != Harness::None && ending.is_ok() {
            job.note_lost_reports().await;
        }
        let (status, reason) = match &ending {
            Ok(Ending::Exited(0)) => (Status::Completed, None),
            Ok(Ending::Exited(code)) => (Status::Failed, Some(format!("exit status {code}"))),
            Ok(Ending::Interrupted(_)) => (Status::Cancelled, Some("interrupted".to_owned())),
            Ok(Ending::Stopped(code)) => return Err(Exit(*code.max(&1)).into()),
            Err(_) => (Status::Failed, Some("the command could not be started".to_owned())),
        };
        job.end(status, reason).await;
        match ending? {
            Ending::Exited(0) => Ok(()),
            Ending::Exited(code) | Ending::Interrupted(code) | Ending::Stopped(code) => {
                Err(Exit(code).into())
            }
        }
    }
}

/// What to run, and how.
struct Setup {
    launch: Launch,
    harness: Harness,
    allow_host_skills: bool,
}

/// How the work ended, with the exit status that stands for that.
enum Ending {
    Exited(u8),
    /// By a signal, before the command was started.
    Interrupted(u8),
    /// Someone else ended the delegation, so the command was stopped.
    Stopped(u8),
}

/// An error means that the command was never started.
async fn work(job: &Job, setup: Setup, signals: &mut Signals) -> Result<Ending> {
    // Private, since a harness's settings in it hold the worker's token.
    let scratch = tempfile::Builder::new()
        .prefix("skillhold-")
        .permissions(PermissionsExt::from_mode(0o700))
        .tempdir()
        .context("cannot make a scratch folder; check TMPDIR")?;
    let mut ended = pin!(job.keep_lease());
    let launch = tokio::select! {
        launch = prepare(job, setup, scratch.path()) => launch?,
        refusal = &mut ended => return Err(refusal),
        signal = signals.next_fatal() => return Ok(Ending::Interrupted(process::code_of(signal))),
    };

    let mut supervisor = Supervisor::start(launch, scratch.path())?;
    tokio::select! {
        code = supervisor.wait(signals) => Ok(Ending::Exited(code)),
        refusal = ended => {
            note(&format!("skillhold: stopping the command. {refusal}"));
            supervisor.stop();
            Ok(Ending::Stopped(supervisor.wait(signals).await))
        }
    }
}

async fn prepare(job: &Job, setup: Setup, scratch: &Path) -> Result<Launch> {
    let Setup { mut launch, harness, allow_host_skills } = setup;
    let handover = Handover::download(job, scratch, allow_host_skills).await?;
    launch.env.extend(handover.variables());
    harness.hand_over(job, &handover, &mut launch).await?;
    job.begin().await.map(|()| launch)
}
