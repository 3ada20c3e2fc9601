//! `skillhold supervise`: the supervisor's own side. Only `exec` runs it.

use std::ffi::OsString;
use std::fs::File;
use std::io::ErrorKind;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use rustix::process::{Pid, Signal, getpgid, getppid, kill_process};
use signal_hook::iterator::SignalsInfo;
use signal_hook::iterator::exfiltrator::WithOrigin;

use super::{STOP, descendants, signals};
use crate::cli::failure::Exit;
use crate::cli::output::note;

#[derive(clap::Args)]
pub struct Supervise {
    /// The process id of `exec`
    parent: i32,
    /// The folder to remove if that dies
    scratch: PathBuf,
    /// The program and its arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

impl Supervise {
    pub fn run(self) -> Result<()> {
        let caught = signals::passed_on().into_iter().chain([STOP.as_raw()]);
        let mut signals = SignalsInfo::<WithOrigin>::new(caught)?;
        descendants::adopt_orphans();
        let (program, args) = self.command.split_first().context("there is no command")?;
        let mut command = Command::new(program);
        // To use a terminal, it must be in the job that is in the foreground. Without one it stays
        // out, so that a signal to that job reaches it once, through `exec`.
        if File::open("/dev/tty").is_ok() {
            command.process_group(getpgid(getppid())?.as_raw_pid());
        }
        let child = command.args(args).spawn().map_err(|error| {
            note(&format!("error: cannot run {}: {error}", program.display()));
            Exit(if error.kind() == ErrorKind::NotFound { 127 } else { 126 })
        })?;
        let child = Pid::from_child(&child);

        let is_orphan = || Pid::as_raw(getppid()) != self.parent;
        let mut is_stopped = false;
        let code = loop {
            let code = descendants::reap(Some(child)).code;
            if code.is_some() || is_stopped || is_orphan() {
                let late = descendants::end_all(code.is_none().then_some(child));
                break code.or(late).unwrap_or(1);
            }
            // Any other sender has aimed at a group that the command is in, or at us by mistake.
            let from_parent = signals
                .pending()
                .filter(|origin| origin.process.is_some_and(|sender| sender.pid == self.parent));
            for signal in from_parent.filter_map(|origin| Signal::from_named_raw(origin.signal)) {
                is_stopped |= signal == STOP;
                if signal != STOP {
                    let _ = kill_process(child, signal);
                }
            }
            std::thread::sleep(descendants::POLL);
        };
        if is_orphan() {
            let _ = std::fs::remove_dir_all(&self.scratch);
        }
        Err(Exit(code).into())
    }
}
