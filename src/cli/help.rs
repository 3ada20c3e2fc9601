//! What clap's help lacks: commands in groups, and examples for each.

use clap::Command;

const GROUPS: [(&str, &[&str]); 8] = [
    ("You and your machine", &["login", "logout", "whoami", "context", "sync"]),
    (
        "The library",
        &[
            "push",
            "check",
            "watch",
            "pack",
            "review",
            "skill",
            "search",
            "recommend",
            "revoke",
            "revocation",
        ],
    ),
    (
        "Who gets what",
        &["agent", "bundle", "stage", "grant", "ungrant", "apply", "export", "doctor"],
    ),
    ("Workers", &["exec", "preflight", "delegate", "delegation", "run", "load", "pull", "log"]),
    (
        "What was used, and what helped",
        &["activity", "explain", "drift", "usage", "exposure", "experiment"],
    ),
    ("Teams", &["workspace", "token", "audit", "events", "webhook"]),
    (
        "The server",
        &["serve", "health", "backup", "restore", "verify", "gc", "mint-token", "finish-upgrade"],
    ),
    ("Other", &["openapi", "completions"]),
];

const FIRST_STEPS: &str = "\
Examples:
  skillhold serve                          Start the service on an embedded PostgreSQL
  skillhold push ./skills --pack team      Upload a folder of skills
  skillhold grant pack:team --agent coder  Give them to an agent
  skillhold delegate coder                 Freeze them for one worker
  skillhold activity latest                See what it loaded

`skillhold help COMMAND` has a command's options and examples.";

const EXAMPLES: &str = include_str!("examples.txt");

pub fn with_help(whole: Command) -> Command {
    let styles = whole.get_styles();
    let (header, literal) = (styles.get_header(), styles.get_literal());
    let width = whole.get_subcommands().map(|command| command.get_name().len()).max().unwrap_or(0);
    let mut template = "{about}\n\n{usage-heading} {usage}\n".to_owned();
    for (title, names) in GROUPS {
        template += &format!("\n{header}{title}:{header:#}\n");
        for command in names.iter().filter_map(|name| whole.find_subcommand(name)) {
            let (name, about) =
                (command.get_name(), command.get_about().cloned().unwrap_or_default());
            template += &format!("  {literal}{name:width$}{literal:#}  {about}\n");
        }
    }
    template += &format!("\n{header}Options:{header:#}\n{{options}}{{after-help}}");
    with_examples_below(whole, "skillhold").help_template(template).after_help(FIRST_STEPS)
}

/// Those of a command, such as `skillhold pack`, and of the commands below it.
pub fn examples_of(name: &str) -> impl Iterator<Item = &'static str> {
    let is_its = move |rest: &str| rest.is_empty() || rest.starts_with(' ');
    EXAMPLES.lines().filter(move |line| line.strip_prefix(name).is_some_and(is_its))
}

fn with_examples_below(command: Command, name: &str) -> Command {
    command.mut_subcommands(|below| {
        let name = format!("{name} {}", below.get_name());
        let lines: String = examples_of(&name).map(|line| format!("\n  {line}")).collect();
        with_examples_below(below, &name).after_help(format!("Examples:{lines}"))
    })
}

#[cfg(test)]
pub fn grouped_names() -> impl Iterator<Item = &'static str> {
    GROUPS.into_iter().flat_map(|(_, names)| names.iter().copied())
}
