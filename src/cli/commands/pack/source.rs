//! `skillhold pack add` and `update`: packs that follow a git repository.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use reqwest::Method;

use crate::base::Name;
use crate::cli::change::ChangeFlags;
use crate::cli::import_options::ImportFlags;
use crate::cli::input::seconds;
use crate::cli::output::{Reported, note, or_blank, time};
use crate::cli::{Session, failure};
use crate::domain::pack::{PackSource, Updates};
use crate::domain::review::{Concern, ReviewState};
use crate::source::repository_name;
use crate::wire::{ChangeOptions, Pack, StoredSource, Synced, WithEffect};

#[derive(clap::Args)]
pub struct AddSource {
    /// The repository, also as a browser shows it. The server's operator must have allowed it
    #[arg(value_name = "URL")]
    repository: String,
    /// The pack [default: the repository's own name]
    #[arg(long, short)]
    pack: Option<Name>,
    /// The branch, tag or commit [default: the repository's own default]
    #[arg(long = "ref", value_name = "REF")]
    reference: Option<String>,
    /// `auto` activates each new version that raises no concern [default: review]
    #[arg(long, value_parser = ["review", "auto"])]
    updates: Option<String>,
    /// The time between polls [default: 5m]
    #[arg(long, value_name = "TIME", value_parser = seconds)]
    interval: Option<u32>,
    #[command(flatten)]
    change: ChangeFlags,
    #[command(flatten)]
    import: ImportFlags,
}

impl AddSource {
    pub async fn run(self, session: &Session) -> Result<()> {
        let pack = match self.pack {
            Some(pack) => pack,
            None => free_name(session, &self.repository).await?,
        };
        let updates = |word| if word == "auto" { Updates::Auto } else { Updates::Review };
        let source = PackSource {
            url: self.repository,
            reference: self.reference,
            updates: self.updates.map(updates),
            interval_seconds: self.interval,
            options: self.import.options()?,
        };
        let call = session.client.in_workspace(Method::PUT, &["packs", &pack, "source"]);
        let reply: WithEffect<StoredSource> =
            call.query(&self.change.options()).json(&source).read().await?;
        let verb = self.change.tense("follows", "would follow");
        let summary = format!("{pack} {verb} {}.", address(&reply.value));
        if self.change.dry_run {
            return self.change.show(session, &reply, &summary, &reply.effect);
        }
        let synced = sync(session, &pack, ChangeOptions::default()).await.inspect_err(|_| {
            note(&format!(
                "{summary} The server will try again. To stop that: skillhold pack unfollow {pack}"
            ));
        })?;
        session.show(&synced, |synced| {
            format!("{summary}\n{}", describe(&pack, &synced.value, self.change))
        })
    }
}

/// Many repositories are called `skills`, and one must not take another's pack unasked.
async fn free_name(session: &Session, url: &str) -> Result<Name> {
    let name: Name = repository_name(url).parse().context("choose a name with --pack")?;
    let is_ours = |pack: &Pack| pack.source.as_ref().is_some_and(|source| source.url == url);
    let is_taken = own_packs(session).await?.iter().any(|it| it.name == name && !is_ours(it));
    ensure!(!is_taken, "there is a pack `{name}` already; name it, or another, with --pack");
    Ok(name)
}

async fn own_packs(session: &Session) -> Result<Vec<Pack>> {
    let call = session.client.in_workspace(Method::GET, &["packs"]);
    let mut packs: Vec<Pack> = call.read_list(None).await?;
    packs.retain(|pack| pack.workspace == session.client.workspace);
    Ok(packs)
}

/// With no pack, all of the workspace's own that have a source. One that fails stops no other.
pub async fn update(session: &Session, pack: Option<String>, change: ChangeFlags) -> Result<()> {
    if let Some(pack) = pack {
        let reply = sync(session, &pack, change.options()).await?;
        return change.show(session, &reply, &describe(&pack, &reply.value, change), &reply.effect);
    }
    let mut packs = own_packs(session).await?;
    packs.retain(|pack| pack.source.is_some());
    let (mut replies, mut told, mut has_failed) = (BTreeMap::new(), String::new(), false);
    for Pack { name, .. } in &packs {
        let reply = match sync(session, name, change.options()).await {
            Ok(reply) => {
                told += &change.tell(&describe(name, &reply.value, change), &reply.effect);
                serde_json::json!(reply)
            }
            Err(error) => {
                note(&format!("error: {name}: {}", failure::describe(&error)));
                has_failed = true;
                failure::as_json(&error)
            }
        };
        replies.insert(name, reply);
    }
    session.show(&replies, |_| match packs.is_empty() {
        true => "No pack here follows a repository. See `skillhold pack add`.".to_owned(),
        false => told,
    })?;
    if has_failed { Err(Reported.into()) } else { Ok(()) }
}

async fn sync(session: &Session, pack: &str, options: ChangeOptions) -> Result<WithEffect<Synced>> {
    let call = session.client.in_workspace(Method::POST, &["packs", pack, "source", "sync"]);
    call.query(&options).read().await
}

fn describe(pack: &str, synced: &Synced, change: ChangeFlags) -> String {
    let Synced { commit, version, active, review, .. } = synced;
    let concerns = Concern::sentence(&review.concerns);
    let standing = match review.state {
        _ if *active => change.tense("is active.", "would be active.").to_owned(),
        ReviewState::Pending if change.dry_run => format!("would await review. {concerns}"),
        ReviewState::Approved => "was rolled back. The next commit is judged anew.".to_owned(),
        ReviewState::Pending => {
            let waiting = format!("awaits review. {concerns}");
            format!("{}\n  skillhold review show {pack} {version}", waiting.trim_end())
        }
        state => format!("was {}.", state.as_str()),
    };
    format!("{pack}@{version}, from commit {commit:.12}, {standing}\n")
}

fn address(StoredSource { url, reference, .. }: &StoredSource) -> String {
    format!("{url}{}", or_blank(reference.as_ref().map(|reference| format!(" at {reference}"))))
}

/// For `pack show`.
pub fn facts(source: &StoredSource) -> [(&'static str, String); 6] {
    let updates = if source.updates == Updates::Auto { "auto" } else { "review" };
    let interval = Duration::from_secs(source.interval_seconds.into());
    [
        ("Source", address(source)),
        ("Updates", format!("{updates}, every {}", humantime::format_duration(interval))),
        ("Import options", source.options.as_flags().join(" ")),
        ("Commit", or_blank(source.commit.as_ref())),
        ("Last sync", source.last_sync_at.map_or("none yet".to_owned(), time)),
        ("Source failing", or_blank(source.failure.as_ref())),
    ]
}
