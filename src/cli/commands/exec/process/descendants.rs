//! Ends all that a command has started. Only on Linux can we find more than the command itself.

use std::collections::HashMap;
use std::fs;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, wait};

use super::code_of;

pub const POLL: Duration = Duration::from_millis(40);
/// The time between SIGTERM and SIGKILL, in which a harness sends its last telemetry.
const GRACE: Duration = Duration::from_secs(2);

pub struct Reaped {
    /// The command's exit status, if it was among those that had ended.
    pub code: Option<u8>,
    pub has_children_left: bool,
}

/// Keeps a process whose parent has ended among our descendants, in whatever session it is.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(getpid()));
}

/// Collects the children that have ended.
pub fn reap(command: Option<Pid>) -> Reaped {
    let mut code = None;
    loop {
        match wait(WaitOptions::NOHANG) {
            Ok(Some((pid, status))) if Some(pid) == command => {
                let exited = status.exit_status().map(|code| code as u8);
                code = exited.or(status.terminating_signal().map(code_of));
            }
            Ok(Some(_)) => {}
            outcome => return Reaped { code, has_children_left: outcome.is_ok() },
        }
    }
}

/// `command` is given if it is still running, and its exit status is then returned.
pub fn end_all(command: Option<Pid>) -> Option<u8> {
    let (began, mut code, mut is_asked) = (Instant::now(), None, false);
    // A process of another user's cannot be killed, and is not waited for.
    while began.elapsed() < 2 * GRACE {
        let reaped = reap(command);
        code = code.or(reaped.code);
        if !reaped.has_children_left {
            break;
        }
        if !is_asked || began.elapsed() > GRACE {
            let signal = if is_asked { Signal::KILL } else { Signal::TERM };
            let mut all = descendants();
            all.extend(command.filter(|pid| code.is_none() && !all.contains(pid)));
            for pid in all {
                let _ = kill_process(pid, signal);
            }
            is_asked = true;
        }
        std::thread::sleep(POLL);
    }
    code
}

fn descendants() -> Vec<Pid> {
    let mut children = HashMap::<_, Vec<_>>::new();
    for entry in fs::read_dir("/proc").into_iter().flatten().flatten() {
        let number = |digits: &str| Pid::from_raw(digits.parse().ok()?);
        let Some(pid) = entry.file_name().to_str().and_then(number) else { continue };
        // The name, in brackets, may hold anything. After it come the state and the parent.
        let stat = fs::read(entry.path().join("stat")).unwrap_or_default();
        let stat = String::from_utf8_lossy(&stat);
        let parent = stat.rsplit(')').next().and_then(|rest| rest.split_whitespace().nth(1));
        children.entry(parent.and_then(number)).or_default().push(pid);
    }
    let (mut found, mut parents) = (Vec::new(), vec![getpid()]);
    while let Some(parent) = parents.pop() {
        let own = children.remove(&Some(parent)).unwrap_or_default();
        parents.extend(&own);
        found.extend(own);
    }
    found
}
