//! Runs the command so that nothing of it outlives `exec`, however that ends.
//!
//! A process that is killed cannot clean up. So `exec` starts a second `skillhold`, the supervisor,
//! and that starts the command. Whichever of the two is left ends the command's processes.

mod descendants;
mod signals;
mod supervise;

use std::os::unix::process::ExitStatusExt;
use std::path::Path;

use anyhow::{Context, Result};
use rustix::process::{Pid, Signal, kill_process};
pub use signals::Signals;
pub use supervise::Supervise;
use tokio::process::{Child, Command};

use super::launch::Launch;

/// From `exec`, it tells the supervisor to end the command.
const STOP: Signal = Signal::ALARM;

/// The supervisor, as `exec` sees it.
pub struct Supervisor(Child);

impl Supervisor {
    pub fn start(Launch { program, args, env }: Launch, scratch: &Path) -> Result<Self> {
        descendants::adopt_orphans();
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("supervise").arg(std::process::id().to_string()).arg(scratch);
        command.arg("--").arg(program).args(args).env_clear().envs(env);
        // A group of its own, so that it outlives a kill of our whole job.
        command.process_group(0);
        let advice = "cannot start the command; its arguments hold the system prompt for Codex, \
                      and the system limits their size";
        match command.spawn() {
            Err(error) if error.kind() == std::io::ErrorKind::ArgumentListTooLong => {
                Err(error).context(advice)
            }
            child => child.map(Self).context("cannot start the command"),
        }
    }

    /// Passes signals on until the command has ended, and returns its exit status.
    pub async fn wait(&mut self, signals: &mut Signals) -> u8 {
        loop {
            tokio::select! {
                status = self.0.wait() => {
                    let status = status.unwrap_or(ExitStatusExt::from_raw(Signal::KILL.as_raw()));
                    let Some(signal) = status.signal() else {
                        return status.code().map_or(1, |code| code as u8);
                    };
                    descendants::end_all(None);
                    return code_of(signal);
                }
                signal = signals.next_to_pass_on() => self.send(signal),
            }
        }
    }

    pub fn stop(&self) {
        self.send(STOP);
    }

    fn send(&self, signal: Signal) {
        if let Some(pid) = self.0.id().and_then(|id| Pid::from_raw(id as i32)) {
            let _ = kill_process(pid, signal);
        }
    }
}

/// The exit status that shells give a command which a signal ended.
pub fn code_of(signal: i32) -> u8 {
    128 + signal as u8
}
