//! Keeps docs/reference.md equal to the commands' own help.

use std::collections::HashMap;
use std::path::Path;

use clap::{Arg, Command, CommandFactory};

use super::{Cli, help};

const INTRODUCTION: &str = "\
# Command reference

This is each command's `--help`. A flag wins over its variable. A `SIZE` is bytes, or a whole \
number of
`KiB`, `MiB` or `GiB`. A `TIME` has a unit, as in `30s`, `12h` or `90d`. The exit status is 0 for \
success,
1 for a failure, and 2 for a wrong command line. `exec` exits as its command does.

## skillhold

Every command takes these.
";

/// With every command below it, each under its full name.
fn commands(command: &Command, name: &str) -> Vec<(String, Command)> {
    let below = command.get_subcommands().filter(|below| !below.is_hide_set());
    let below = below.flat_map(|below| commands(below, &format!("{name} {}", below.get_name())));
    std::iter::once((name.to_owned(), command.clone())).chain(below).collect()
}

fn row(argument: &Arg) -> String {
    let takes_value = argument.get_action().takes_values();
    let value = argument.get_value_names().map_or_else(String::new, |names| names.join(" "));
    let mut names = match argument.get_long() {
        Some(long) if takes_value => vec![format!("--{long} <{value}>")],
        Some(long) => vec![format!("--{long}")],
        None if argument.is_last_set() => vec![format!("-- <{value}>…")],
        None if argument.is_required_set() => vec![format!("<{value}>")],
        None => vec![format!("[{value}]")],
    };
    names.extend(argument.get_short().map(|short| format!("-{short}")));
    names.extend(argument.get_env().map(|variable| variable.display().to_string()));

    let mut help = argument.get_help().expect("every argument has help").to_string();
    let choices: Vec<_> =
        argument.get_possible_values().iter().map(|choice| choice.get_name().to_owned()).collect();
    if takes_value && !choices.is_empty() {
        help += &format!(" [one of: {}]", choices.join(", "));
    }
    if let Some(default) = argument.get_default_values().first().filter(|_| takes_value) {
        help += &format!(" [default: `{}`]", default.display());
    }
    if argument.is_required_set() && !argument.is_positional() {
        help += " [required]";
    }
    format!("| `{}` | {help} |\n", names.join("`, `").replace('|', "\\|"))
}

fn page() -> String {
    let mut page = INTRODUCTION.to_owned();
    for (name, command) in commands(&Cli::command(), "skillhold") {
        if let depth @ 1.. = name.matches(' ').count() {
            let about = command.get_about().expect("every command has help");
            page += &format!("\n{} {name}\n\n{about}.\n", "#".repeat(1 + depth));
            if !command.has_subcommands() {
                let examples = Vec::from_iter(help::examples_of(&name)).join("\n");
                page += &format!("\n```text\n{examples}\n```\n");
            }
        }
        page.extend(command.get_all_aliases().map(|alias| format!("Also called `{alias}`.\n")));
        if command.get_arguments().next().is_some() {
            page += "\n| Argument | Meaning |\n|---|---|\n";
            page.extend(command.get_arguments().filter(|it| !it.is_hide_set()).map(row));
        }
    }
    page
}

#[test]
fn the_reference_is_current() {
    Cli::command().debug_assert();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/reference.md");
    if std::env::var_os("UPDATE_REFERENCE").is_some() {
        std::fs::write(&path, page()).unwrap();
    }
    let is_current = std::fs::read_to_string(path).unwrap() == page();
    assert!(is_current, "it is stale; run `UPDATE_REFERENCE=1 cargo test --lib reference`");
}

#[test]
fn a_short_flag_has_one_meaning_and_each_setting_a_variable() {
    let mut meanings = HashMap::new();
    for (name, command) in commands(&Cli::command(), "skillhold") {
        for argument in command.get_arguments() {
            let long = argument.get_long().unwrap_or_default().to_owned();
            if let Some(short) = argument.get_short() {
                assert_eq!(*meanings.entry(short).or_insert_with(|| long.clone()), long, "{name}");
            }
            if name == "skillhold serve" {
                let variable = format!("SKILLHOLD_{}", long.to_uppercase().replace('-', "_"));
                assert_eq!(argument.get_env(), Some(variable.as_ref()));
            }
        }
    }
}

#[test]
fn every_command_is_in_one_group_and_has_examples_that_parse() {
    let all = commands(&Cli::command(), "skillhold");
    let mut top = Vec::from_iter(
        all.iter().filter(|(name, _)| name.matches(' ').count() == 1).map(|(_, it)| it.get_name()),
    );
    let mut grouped = Vec::from_iter(help::grouped_names());
    top.sort();
    grouped.sort();
    assert_eq!(grouped, top);

    for (name, _) in &all {
        assert!(help::examples_of(name).next().is_some(), "add {name} to examples.txt");
    }
    let mut whole = super::whole();
    for example in help::examples_of("skillhold") {
        let words =
            shlex::split(example).unwrap().into_iter().take_while(|it| it != "<" && it != ">");
        if let Err(error) = whole.try_get_matches_from_mut(words) {
            panic!("{example}\n{error}");
        }
    }
}
