//! The flags that say how skills are read, alike for `push`, `watch` and `check`.

use anyhow::{Result, bail};
use clap::builder::BoolishValueParser;

use crate::domain::pack::ImportOptions;
use crate::domain::skill::Encoding;

#[derive(clap::Args)]
#[command(next_help_heading = "Import options")]
pub struct ImportFlags {
    /// Take skills from this folder of the source alone
    #[arg(long, env = "SKILLHOLD_SUBDIR", value_name = "DIR")]
    subdir: Option<String>,
    /// Take only the skills whose folders match, in .gitignore syntax. It may be repeated
    #[arg(long, env = "SKILLHOLD_INCLUDE", value_name = "GLOB")]
    include: Vec<String>,
    /// Leave out the skills whose folders match. It may be repeated
    #[arg(long, env = "SKILLHOLD_EXCLUDE", value_name = "GLOB")]
    exclude: Vec<String>,
    /// Convert each SKILL.md and name that is not UTF-8 from this encoding, as in `shift_jis`
    #[arg(long, env = "SKILLHOLD_ENCODING", value_name = "LABEL")]
    encoding: Option<Encoding>,
    /// Import a skill with an invalid name, such as mail_merge, under a valid one
    #[arg(long, env = "SKILLHOLD_TIDY_NAMES", value_parser = BoolishValueParser::new())]
    tidy_names: bool,
    /// Copy the files that a skill points to outside its folder into it
    #[arg(long, env = "SKILLHOLD_GATHER", value_parser = BoolishValueParser::new())]
    gather: bool,
    /// Read Claude Code's subagent files, agents/*.md, as agents
    #[arg(long, env = "SKILLHOLD_AGENTS", value_parser = BoolishValueParser::new())]
    agents: bool,
}

impl ImportFlags {
    pub fn options(&self) -> Result<ImportOptions> {
        let options = ImportOptions {
            subdir: self.subdir.clone(),
            include: self.include.clone(),
            exclude: self.exclude.clone(),
            encoding: self.encoding,
            tidy_names: self.tidy_names,
            gather: self.gather,
            agents: self.agents,
            shallow: false,
        };
        match options.fault() {
            Some((option, fault)) => bail!("--{option}: {fault}"),
            None => Ok(options),
        }
    }
}
