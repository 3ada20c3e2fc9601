//! `skillhold completions`.

use anyhow::Result;
use clap_complete::Shell;

use crate::cli::output;

pub fn run(shell: Shell, mut whole: clap::Command) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut whole, "skillhold", &mut script);
    output::write(&script)
}
