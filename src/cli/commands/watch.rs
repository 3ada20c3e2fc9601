//! `skillhold watch`.

use anyhow::{Result, bail};

use crate::base::Name;
use crate::cli::watching::{WatchOptions, describe};
use crate::cli::{Session, output, report};
use crate::watch::{Destination, Progress, Watch};

#[derive(clap::Args)]
pub struct WatchCommand {
    /// Folders of skills, or git URLs. Each becomes a pack
    #[arg(value_name = "DIR|URL", required_unless_present = "standard_roots")]
    sources: Vec<String>,
    /// The pack, for a single source [default: the folder's or the repository's name]
    #[arg(long, short)]
    pack: Option<Name>,
    /// The rank of those packs. The lower wins a name
    #[arg(long, allow_negative_numbers = true)]
    rank: Option<i32>,
    /// The git branch, tag or commit [default: the repository's own default]
    #[arg(long = "ref", value_name = "REF")]
    reference: Option<String>,
    #[command(flatten)]
    options: WatchOptions,
}

impl WatchCommand {
    pub async fn run(self, session: &Session) -> Result<()> {
        if self.pack.is_some() && self.sources.len() != 1 {
            bail!("--pack names the pack of one source; give exactly one, or leave it out");
        }
        let given = self.sources.iter().map(|source| {
            self.options.watch(source, self.pack.clone(), self.rank, self.reference.as_deref())
        });
        let watches = self.options.with_standard_roots(given.collect::<Result<_>>()?)?;
        let tell = |watch: &Watch, progress: Progress| match progress {
            Progress::Published(published) => {
                drop(session.show(published, |published| report::import(published, false) + "\n"))
            }
            progress => output::note(&describe(watch, &progress)),
        };
        tokio::select! {
            error = self.options.run(
                watches,
                Destination::Remote(session.client.clone()),
                tell,
            ) => Err(error),
            stop = crate::cli::signals::stop_signal()? => Ok(stop),
        }
    }
}
