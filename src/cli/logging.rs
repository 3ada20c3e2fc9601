//! What the server logs, and in which form.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result};
use tracing_subscriber::EnvFilter;

#[derive(clap::Args)]
pub struct Logging {
    /// What to log, as in `info`. `skillhold=debug` adds a line for each request
    #[arg(
        long,
        env = "SKILLHOLD_LOG",
        default_value = "warn,skillhold=info",
        value_name = "FILTER"
    )]
    log: String,
    /// The form of each line
    #[arg(long, env = "SKILLHOLD_LOG_FORMAT", default_value = "text", value_name = "FORM")]
    log_format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Logging {
    pub fn start(&self) -> Result<()> {
        let filter = EnvFilter::try_new(&self.log).context("--log is wrong")?;
        // rmcp logs whole requests, and so tokens and search text.
        let log = tracing_subscriber::fmt()
            .with_env_filter(filter.add_directive("rmcp=off".parse()?))
            .with_writer(io::stderr);
        match self.log_format {
            Format::Text => log.with_ansi(io::stderr().is_terminal()).init(),
            Format::Json => log.json().flatten_event(true).with_span_list(false).init(),
        }
        Ok(())
    }
}
