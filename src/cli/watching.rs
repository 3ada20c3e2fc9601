//! What `watch` and `serve --watch` share.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use clap::builder::BoolishValueParser;
use futures_util::future::select_all;

use super::import_options::ImportFlags;
use super::output::note;
use super::transfer::{GitFlags, name_of, name_of_repository};
use crate::base::{Name, text};
use crate::domain::pack::ImportOptions;
use crate::source::whole_url_for;
use crate::watch::{Destination, Progress, Timing, Watch, WatchSource, standard_roots};

#[derive(clap::Args)]
#[command(next_help_heading = "Watching")]
pub struct WatchOptions {
    /// Also watch the project's and the user's .dsh and .agents skills, and look one level deep
    /// only
    #[arg(long, env = "SKILLHOLD_STANDARD_ROOTS", value_parser = BoolishValueParser::new())]
    standard_roots: bool,
    /// A folder of skills that all other standard roots override
    #[arg(long, env = "SKILLHOLD_BUNDLED", value_name = "DIR", requires = "standard_roots")]
    bundled: Option<PathBuf>,
    /// Only poll, and do not subscribe to file events
    #[arg(long, env = "SKILLHOLD_POLL", value_parser = BoolishValueParser::new())]
    poll: bool,
    /// The time between polls, as in `5s` [default: under a second, or a minute for a remote
    /// repository]
    #[arg(
        long,
        env = "SKILLHOLD_POLL_INTERVAL",
        value_name = "TIME",
        value_parser = super::input::seconds
    )]
    poll_interval: Option<u32>,
    #[command(flatten)]
    pub git: GitFlags,
    #[command(flatten)]
    import: ImportFlags,
}

impl WatchOptions {
    pub fn watch(
        &self,
        source: &str,
        pack: Option<Name>,
        rank: Option<i32>,
        reference: Option<&str>,
    ) -> Result<Watch> {
        let rank = rank.or(self.standard_roots.then_some(300));
        let options = self.import.options()?;
        if let Some(found) = self.git.repository(source, reference, false)? {
            let pack = pack.map_or_else(|| name_of_repository(&found), Ok)?;
            return Ok(Watch { pack, rank, source: WatchSource::Git(found.into()), options });
        }
        // It may also be a folder that is yet to appear.
        if let Some(url) = whole_url_for(source) {
            note(&format!(
                "There is no folder {source}. For a repository, give its whole URL: {url}"
            ));
        }
        let pack = pack.map_or_else(|| name_of(Path::new(source), "--pack"), Ok)?;
        let options = ImportOptions { shallow: self.standard_roots, ..options };
        Ok(Watch::of_folder(pack, rank, std::path::absolute(source)?, options, None))
    }

    pub fn with_standard_roots(&self, mut watches: Vec<Watch>) -> Result<Vec<Watch>> {
        if self.standard_roots {
            watches.extend(standard_roots(self.bundled.as_deref(), &self.import.options()?)?);
        }
        let mut packs = HashSet::new();
        if let Some(second) = watches.iter().find(|watch| !packs.insert(&watch.pack)) {
            bail!(
                "two sources would both be the pack `{}`; watch one of them separately, with \
                 --pack",
                second.pack
            );
        }
        Ok(watches)
    }

    /// Returns only if a watcher cannot go on.
    pub async fn run(
        &self,
        watches: Vec<Watch>,
        destination: Destination,
        tell: impl Fn(&Watch, Progress),
    ) -> anyhow::Error {
        if watches.is_empty() {
            return std::future::pending().await;
        }
        let timing = Timing {
            events: !self.poll,
            interval: self.poll_interval.map(|seconds| Duration::from_secs(seconds.into())),
        };
        select_all(
            watches
                .into_iter()
                .map(|watch| Box::pin(watch.run(destination.clone(), timing, &tell))),
        )
        .await
        .0
    }
}

/// One line for a log.
pub fn describe(watch: &Watch, progress: &Progress) -> String {
    let Watch { pack, source, .. } = watch;
    match progress {
        Progress::Waiting => format!("{pack}: waiting for {source} to appear"),
        Progress::Failed(error) => {
            format!("{pack}: nothing was published from {source}: {error:#}")
        }
        Progress::Published(report) => {
            let rejected = report
                .skills
                .iter()
                .filter(|skill| skill.diagnostics.iter().any(|found| found.is_error()))
                .map(|skill| &skill.path);
            let broken = report.effect.broken_agents.iter().map(|broken| &broken.agent);
            let replaced = report.effect.replacements().map(|replaced| &replaced.name);
            let facts = [
                ("; rejected ", text::quote_all(rejected)),
                ("; broke the agents ", text::quote_all(BTreeSet::from_iter(broken))),
                ("; other packs now give ", text::quote_all(BTreeSet::from_iter(replaced))),
            ];
            let facts: String = facts
                .iter()
                .filter(|(_, list)| !list.is_empty())
                .map(|(label, list)| format!("{label}{list}"))
                .collect();
            format!("{pack}: published version {} from {source}{facts}", report.version)
        }
    }
}
