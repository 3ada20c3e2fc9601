//! `skillhold push`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use reqwest::Method;

use crate::base::{ErrorCode, Name};
use crate::cli::change::GuardedFlags;
use crate::cli::import_options::ImportFlags;
use crate::cli::transfer::{GitFlags, name_of, name_of_repository, open_archive, upload};
use crate::cli::{Session, report};
use crate::client::Refusal;
use crate::source::Packing;
use crate::wire::{ImportReport, UploadOptions};

#[derive(clap::Args)]
pub struct Push {
    /// A folder of skills, a zip, tar or tar.gz of one, or a git URL, also as a browser shows it
    #[arg(value_name = "DIR|ARCHIVE|URL")]
    source: PathBuf,
    /// The pack [default: the source's own name]
    #[arg(long, short)]
    pack: Option<Name>,
    /// The version's label [default: the one in pack.yaml, else 12 digits of the digest]
    #[arg(long)]
    version: Option<String>,
    /// The git branch, tag or commit [default: the repository's own default]
    #[arg(long = "ref", value_name = "REF")]
    reference: Option<String>,
    /// The pack's rank. The lower wins a name
    #[arg(long, allow_negative_numbers = true)]
    rank: Option<i32>,
    /// Store the version for review, and leave the active one as it is
    #[arg(long)]
    no_activate: bool,
    #[command(flatten)]
    change: GuardedFlags,
    /// Fail, and store nothing, if any skill is rejected
    #[arg(long)]
    strict: bool,
    /// List every skill, warning and risk
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    git: GitFlags,
    #[command(flatten)]
    import: ImportFlags,
}

impl Push {
    pub async fn run(self, session: &Session) -> Result<()> {
        let (mut packing, mut reading) = (Packing::Gzip, self.import.options()?);
        let has_terminal = std::fs::File::open("/dev/tty").is_ok();
        let (archive, pack, origin) = match self.git.repository(
            &self.source.to_string_lossy(),
            self.reference.as_deref(),
            has_terminal,
        )? {
            Some(mut repository) => {
                let commit = repository.fetch().await?;
                let pack = self.pack.map_or_else(|| name_of_repository(&repository), Ok)?;
                reading = repository.narrow(&reading);
                (repository.archive(&commit).await?, pack, Some(repository.origin(&commit)))
            }
            None if self.source.is_file()
                && self.source.extension().is_some_and(|ending| ending == "md") =>
            {
                bail!(
                    "that is one file; push its folder, or store it alone with `skillhold skill \
                     put`"
                )
            }
            None => {
                // On one machine, compressing a folder takes longer than sending it.
                if session.client.is_loopback() && self.source.is_dir() {
                    packing = Packing::Plain;
                }
                (
                    open_archive(&self.source, packing)?,
                    self.pack.map_or_else(|| name_of(&self.source, "--pack"), Ok)?,
                    None,
                )
            }
        };
        let options = UploadOptions {
            version: self.version,
            activate: self.no_activate.then_some(false),
            rank: self.rank,
            strict: self.strict,
            origin,
            ..UploadOptions::default()
        };
        let flags = self.change.flags();
        let call = || {
            let call = session.client.in_workspace(Method::POST, &["packs", &pack, "versions"]);
            call.query(&options).query(&flags.options()).repeated_query(&reading)
        };
        let reply: ImportReport = match upload(call(), archive).await {
            Err(error)
                if packing == Packing::Plain
                    && Refusal::is_any_of(&error, &[ErrorCode::ArchiveTooLarge]) =>
            {
                upload(call(), open_archive(&self.source, Packing::Gzip)?).await?
            }
            reply => reply?,
        };
        flags.show(session, &reply, &report::import(&reply, self.verbose), &reply.effect)
    }
}
