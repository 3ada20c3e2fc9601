//! The `skillhold` command line: the commands in `commands/`, and here what they share.

mod batch;
mod change;
mod choices;
mod commands;
mod connection;
mod database;
mod definitions;
mod describe;
mod effect;
mod failure;
mod grants;
mod import_options;
mod input;
mod logging;
mod naming;
mod output;
#[cfg(test)]
mod reference;
mod report;
mod revocation_target;
mod search_scope;
mod signals;
mod transfer;
mod watching;
mod which;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use commands::Command;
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

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    // The standard output of `exec` is its command's alone.
    let wants_json = cli.connection.json && !matches!(cli.command, Command::Exec(_));
    let runtime = match cli.command {
        Command::Serve(_) => tokio::runtime::Builder::new_multi_thread().enable_all().build(),
        _ => tokio::runtime::Builder::new_current_thread().enable_all().build(),
    };
    let outcome = runtime.map_err(Into::into).and_then(|runtime| {
        let outcome = runtime.block_on(cli.command.run(&cli.connection, Cli::command));
        runtime.shutdown_background();
        outcome
    });
    outcome.map_or_else(|error| failure::fail(&error, wants_json), |()| ExitCode::SUCCESS)
}
