//! The `skillhold` command line: the commands in `commands/`, and here what they share.

mod batch;
mod change;
mod choices;
mod commands;
mod connection;
mod contexts;
mod database;
mod definitions;
mod describe;
mod effect;
mod embedding;
mod failure;
mod files;
mod grants;
mod help;
mod import_options;
mod input;
mod logging;
mod naming;
mod output;
#[cfg(test)]
mod reference;
mod renewal;
mod report;
mod revocation_target;
mod search_scope;
mod signals;
mod skill_folders;
mod transfer;
mod version_diff;
mod watching;
mod which;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};
use commands::Command;
use connection::{Connection, Session};

/// A team's library of agent skills, and the record of which worker was given which of them
#[derive(Parser)]
#[command(name = "skillhold", version, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    connection: Connection,
}

/// The whole command line, with its help.
fn whole() -> clap::Command {
    help::with_help(Cli::command())
}

pub fn main() -> ExitCode {
    let cli = Cli::from_arg_matches(&whole().get_matches());
    let cli = cli.unwrap_or_else(|error| error.format(&mut whole()).exit());
    // The standard output of `exec` is its command's alone.
    let wants_json = cli.connection.json && !matches!(cli.command, Command::Exec(_));
    let runtime = match cli.command {
        Command::Serve(_) => tokio::runtime::Builder::new_multi_thread().enable_all().build(),
        _ => tokio::runtime::Builder::new_current_thread().enable_all().build(),
    };
    let outcome = runtime.map_err(Into::into).and_then(|runtime| {
        let outcome = runtime.block_on(cli.command.run(&cli.connection, whole));
        runtime.shutdown_background();
        outcome
    });
    outcome.map_or_else(|error| failure::fail(&error, wants_json), |()| ExitCode::SUCCESS)
}
