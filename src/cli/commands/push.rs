//! `skillhold push`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use tokio::task::spawn_blocking;

use crate::base::{ErrorCode, Name};
use crate::cli::change::GuardedFlags;
use crate::cli::import_options::ImportFlags;
use crate::cli::transfer::{GitFlags, name_of, name_of_repository, open_archive, upload};
use crate::cli::{Session, report};
use crate::client::{ASK_FOR_WHOLE, Call, Client, Refusal};
use crate::source::{Folder, Packing, Selection};
use crate::wire::{BaseChoice, ImportReport, UploadOptions};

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
        let mut reading = self.import.options()?;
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
                (Some(repository.archive(&commit).await?), pack, Some(repository.origin(&commit)))
            }
            None if self.source.is_file()
                && self.source.extension().is_some_and(|ending| ending == "md") =>
            {
                bail!(
                    "that is one file; push its folder, or store it alone with `skillhold skill \
                     put`"
                )
            }
            None => (
                (!self.source.is_dir()).then(|| open_archive(&self.source)).transpose()?,
                self.pack.map_or_else(|| name_of(&self.source, "--pack"), Ok)?,
                None,
            ),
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
        let call = |base: Option<&BaseChoice>| {
            let call = session.client.upload_to(&pack, base);
            call.query(&options).query(&flags.options()).repeated_query(&reading)
        };
        let reply = match archive {
            Some(archive) => upload(call(None), archive).await?,
            None => push_folder(&session.client, self.source, &pack, call).await?,
        };
        flags.show(session, &reply, &report::import(&reply, self.verbose), &reply.effect)
    }
}

/// Sends what differs from the pack's base, if it has one and the server takes that.
async fn push_folder(
    client: &Client,
    path: PathBuf,
    pack: &str,
    call: impl Fn(Option<&BaseChoice>) -> Call,
) -> Result<ImportReport> {
    let listing = spawn_blocking(move || Folder::list(&path, Selection::default()));
    let (base, folder) = (client.base_of(pack).await, listing.await??);
    if let Some(base) = &base
        && let Some(difference) = folder.difference(&base.files)?
    {
        match upload(call(Some(&base.into())), difference).await {
            Err(error) if Refusal::is_any_of(&error, &ASK_FOR_WHOLE) => {}
            reply => return reply,
        }
    }
    // On one machine, compressing a folder takes longer than sending it.
    if client.is_loopback() {
        match upload(call(None), folder.archive(Packing::Plain)?).await {
            Err(error) if Refusal::is_any_of(&error, &[ErrorCode::ArchiveTooLarge]) => {}
            reply => return reply,
        }
    }
    upload(call(None), folder.archive(Packing::Gzip)?).await
}
