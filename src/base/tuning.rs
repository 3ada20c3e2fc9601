//! The settings that size a server and pace it.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::{Args, FromArgMatches};

use super::ByteSize;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Clone, Copy, Debug, Args)]
#[command(next_help_heading = "Tuning")]
pub struct Tuning {
    /// Database connections, besides the four that batch. Some are kept for workers and
    /// revocations
    #[arg(
        long,
        env = "SKILLHOLD_MAX_CONNECTIONS",
        default_value_t = 16,
        value_name = "N",
        value_parser = clap::value_parser!(u32).range(2..)
    )]
    pub max_connections: u32,
    /// Memory for all that is cached, apart from the search index
    #[arg(long, env = "SKILLHOLD_CACHE_SIZE", default_value = "256MiB", value_name = "SIZE")]
    pub cache_size: ByteSize,
    /// Memory for the search index. What was searched longest ago is dropped first
    #[arg(long, env = "SKILLHOLD_INDEX_SIZE", default_value = "512MiB", value_name = "SIZE")]
    pub index_size: ByteSize,
    /// How long an ended delegation's timeline is kept, as in `400d` or `12h`. Its totals stay for
    /// good
    #[arg(
        long,
        env = "SKILLHOLD_ACTIVITY_RETENTION",
        default_value = "400d",
        value_name = "TIME",
        value_parser = parse_retention
    )]
    pub activity_retention: Duration,
    /// How long a client may take to send a request's head, or stay idle, or leave a reply unread
    #[arg(
        long,
        env = "SKILLHOLD_CLIENT_TIMEOUT",
        default_value = "30s",
        value_name = "TIME",
        value_parser = parse_timeout
    )]
    pub client_timeout: Duration,
    /// How long one statement may run. A whole request gets twice that, and a second for each MiB
    /// that it sent
    #[arg(
        long,
        env = "SKILLHOLD_QUERY_TIMEOUT",
        default_value = "60s",
        value_name = "TIME",
        value_parser = parse_timeout
    )]
    pub query_timeout: Duration,
    /// How often to free what nothing refers to; `0s` for never
    #[arg(
        long,
        env = "SKILLHOLD_GC_INTERVAL",
        default_value = "6h",
        value_name = "TIME",
        value_parser = humantime::parse_duration
    )]
    pub gc_interval: Duration,
    /// Requests a second for each token, on each replica; 0 for no limit
    #[arg(long, env = "SKILLHOLD_RATE_LIMIT", default_value_t = 0, value_name = "N")]
    pub rate_limit: u32,
}

impl Default for Tuning {
    /// The flags' defaults, whatever the environment says.
    fn default() -> Self {
        let command =
            Self::augment_args(clap::Command::new("tuning")).mut_args(|flag| flag.env(None));
        Self::from_arg_matches(&command.get_matches_from([""])).expect("each flag has a default")
    }
}

pub fn parse_timeout(text: &str) -> Result<Duration> {
    let timeout = humantime::parse_duration(text)?;
    ensure!((Duration::from_millis(1)..=DAY).contains(&timeout), "give a time from `1ms` to `24h`");
    Ok(timeout)
}

/// A bare number is days, except that 0 could mean either never or at once.
fn parse_retention(text: &str) -> Result<Duration> {
    const CENTURY: Duration = DAY.saturating_mul(36_525);
    if text == "0" {
        bail!("write `0s` to drop timelines at once, or `100years` to keep them");
    }
    let with_unit = if text.parse::<u32>().is_ok() { format!("{text}d") } else { text.to_owned() };
    Ok(humantime::parse_duration(&with_unit)?.min(CENTURY))
}
