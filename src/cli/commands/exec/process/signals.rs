//! The signals that `exec` catches.

use anyhow::Result;
use rustix::process::Signal;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
use signal_hook::iterator::SignalsInfo;
use signal_hook::iterator::exfiltrator::WithOrigin;
use signal_hook::low_level::siginfo::Origin;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

/// Unlike tokio's own, these come with their sender.
pub struct Signals(UnboundedReceiver<Origin>);

/// Those that are passed on to the command.
pub fn passed_on() -> Vec<i32> {
    let hangup = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    [SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2].into_iter().chain(hangup).collect()
}

/// As `nohup` leaves it. Only Linux tells.
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}

impl Signals {
    pub fn listen() -> Result<Self> {
        let mut signals = SignalsInfo::<WithOrigin>::new(passed_on())?;
        let (sender, receiver) = unbounded_channel();
        std::thread::spawn(move || signals.forever().try_for_each(|origin| sender.send(origin)));
        Ok(Self(receiver))
    }

    /// While there is no command yet. Each of them ends a program that does not catch it.
    pub async fn next_fatal(&mut self) -> i32 {
        self.next().await.signal
    }

    /// A terminal sends its keys' signals to the command too, and a second Ctrl-C means more.
    pub async fn next_to_pass_on(&mut self) -> Signal {
        loop {
            let Origin { signal, process, .. } = self.next().await;
            let is_from_a_key = matches!(signal, SIGINT | SIGQUIT) && process.is_none();
            if let Some(signal) = Signal::from_named_raw(signal).filter(|_| !is_from_a_key) {
                return signal;
            }
        }
    }

    async fn next(&mut self) -> Origin {
        match self.0.recv().await {
            Some(origin) => origin,
            None => std::future::pending().await,
        }
    }
}
