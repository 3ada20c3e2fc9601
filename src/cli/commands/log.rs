//! `skillhold log`: sends a DeepSeek Harness log, once or as it grows.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use reqwest::Method;

use crate::base::ErrorCode;
use crate::cli::Session;
use crate::cli::output::{count, note};
use crate::cli::transfer::upload;
use crate::client::{Call, Refusal};
use crate::domain::activity::dsh::{Part, ZSTD_MAGIC};
use crate::wire::{Delegation, DelegationFilter, LogReceipt};

const POLL: Duration = Duration::from_millis(500);
/// A log that is followed goes in parts of about this size, so that no limit is met however long it
/// is.
const PART_SIZE: usize = 4 << 20;

#[derive(clap::Args)]
pub struct Log {
    /// The session's log, plain or compressed
    file: PathBuf,
    /// The delegation's id, or `latest` [default: the one with the log's session id]
    #[arg(long, short)]
    delegation: Option<String>,
    /// Keep sending what is added, also to a newer format beside it, until you stop it
    #[arg(long)]
    follow: bool,
}

/// How much of a growing file the server has.
#[derive(Default)]
struct Sent {
    inode: u64,
    length: u64,
    /// The first line or frame, which every part must start with.
    head: Vec<u8>,
}

impl Log {
    pub async fn run(self, session: &Session) -> Result<()> {
        if !self.follow {
            let file = File::open(&self.file)
                .with_context(|| format!("cannot read {}", self.file.display()))?;
            let id = self.delegation_id(session, &self.file).await?;
            return show(session, &upload(call(session, &id), file).await?);
        }
        if !newest_format(&self.file).exists() {
            note(&format!("waiting for {}", self.file.display()));
        }
        let mut stop = std::pin::pin!(crate::cli::signals::stop_signal()?);
        let (mut sent, mut id, mut told, mut is_last_round) =
            (Sent::default(), None, String::new(), false);
        loop {
            match self.catch_up(session, &mut sent, &mut id).await {
                Err(error)
                    if Refusal::is_any_of(&error, &[ErrorCode::LogGap]) && sent.length > 0 =>
                {
                    sent = Sent::default()
                }
                Err(error) if is_last_round || !(crate::client::is_transient(&error)) => {
                    return Err(error);
                }
                Err(error) if told != error.to_string() => {
                    told = error.to_string();
                    note(&format!("will try again: {told}"));
                }
                Ok(()) if is_last_round => {
                    anyhow::ensure!(
                        id.is_some(),
                        "{} never held a log, so nothing was sent",
                        self.file.display()
                    );
                    return Ok(());
                }
                _ => {}
            }
            // One more round after the signal, so that the session's last lines are not lost.
            is_last_round = is_last_round || tokio::time::timeout(POLL, &mut stop).await.is_ok();
        }
    }

    /// Sends every whole line or frame that is new. A file that is not there yet has none.
    async fn catch_up(
        &self,
        session: &Session,
        sent: &mut Sent,
        id: &mut Option<String>,
    ) -> Result<()> {
        let path = newest_format(&self.file);
        let mut file = match File::open(&path) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(()),
            file => file.with_context(|| format!("cannot read {}", path.display()))?,
        };
        let metadata = file.metadata()?;
        if metadata.ino() != sent.inode || metadata.len() < sent.length {
            *sent = Sent { inode: metadata.ino(), ..Sent::default() };
        }
        let mut added = Vec::new();
        file.seek(SeekFrom::Start(sent.length))?;
        file.read_to_end(&mut added)?;
        let is_compressed =
            if sent.head.is_empty() { &added } else { &sent.head }.starts_with(&ZSTD_MAGIC);
        let piece = |bytes: &[u8]| match is_compressed {
            true => zstd::zstd_safe::find_frame_compressed_size(bytes)
                .ok()
                .filter(|_| !bytes.is_empty()),
            false => bytes.iter().position(|&byte| byte == b'\n').map(|end| end + 1),
        };

        let mut rest = &added[..];
        while let Some(first) = piece(rest) {
            let mut length = first;
            while let Some(next) = piece(&rest[length..]).filter(|_| length < PART_SIZE) {
                length += next;
            }
            let id = match id {
                Some(id) => id,
                None => id.insert(self.delegation_id(session, &path).await?),
            };
            let receipt: LogReceipt =
                call(session, id).body([&sent.head, &rest[..length]].concat()).read().await?;
            if receipt.accepted > 0 || sent.head.is_empty() {
                show(session, &receipt)?;
            }
            if sent.head.is_empty() {
                sent.head = rest[..first].to_vec();
            }
            sent.length += length as u64;
            rest = &rest[length..];
        }
        Ok(())
    }

    async fn delegation_id(&self, session: &Session, log: &Path) -> Result<String> {
        if let Some(id) = &self.delegation {
            return session.delegation_id(id).await;
        }
        let session_id = Part::session_id_of(File::open(log)?)?;
        let filter = DelegationFilter {
            session_id: Some(session_id.clone()),
            ..DelegationFilter::default()
        };
        let found = session
            .client
            .in_workspace(Method::GET, &["delegations"])
            .query(&filter)
            .read_list::<Delegation>(Some(1))
            .await;
        let found =
            found.context("cannot look the session up; with a worker token, pass --delegation")?;
        Ok(found
            .first()
            .with_context(|| {
                format!(
                    "no delegation in this workspace has the session id `{session_id}`; check \
                     --workspace"
                )
            })?
            .id
            .to_string())
    }
}

/// The harness migrates a log by writing one of a higher format beside it, and goes on with that.
fn newest_format(log: &Path) -> PathBuf {
    let Some(given) = format_of(log) else { return log.to_owned() };
    let others = fs::read_dir(log.with_file_name(".")).into_iter().flatten().flatten();
    let others = others.filter_map(|entry| Some((format_of(&entry.path())?, entry.file_name())));
    let newest = others.filter(|(format, _)| *format > given).max();
    newest.map_or_else(|| log.to_owned(), |(_, name)| log.with_file_name(name))
}

/// The `N` of `session.vN.jsonl`, with or without `.zstd`. Format 0 has no number.
fn format_of(log: &Path) -> Option<u32> {
    let name = log.file_name()?.to_str()?;
    let name = name.strip_suffix(".zstd").unwrap_or(name);
    match name.strip_prefix("session")?.strip_suffix(".jsonl")? {
        "" => Some(0),
        version => version.strip_prefix(".v")?.parse().ok(),
    }
}

fn call(session: &Session, id: &str) -> Call {
    session.client.in_delegation(Method::POST, id, &["activity", "dsh-log"])
}

fn show(session: &Session, receipt: &LogReceipt) -> Result<()> {
    session.show(receipt, |LogReceipt { accepted, duplicates, next_seq }| {
        format!(
            "Recorded {}; {duplicates} known already. The log is read up to seq {next_seq}.",
            count(*accepted, "new skill call")
        )
    })
}
