//! `skillhold pack`.

mod source;

use std::path::PathBuf;

use anyhow::{Context, Result};
use reqwest::Method;
use serde_json::json;

use super::experiment::Canary;
use crate::base::Name;
use crate::cli::change::{ChangeFlags, GuardedFlags};
use crate::cli::input::share;
use crate::cli::output::{fields, joined, or_blank, shorten, time};
use crate::cli::transfer::save;
use crate::cli::version_diff::VersionDiff;
use crate::cli::{Session, report};
use crate::domain::review::ReviewState;
use crate::wire::{Pack, PackPatch, PatchedPack, Version, VersionDetail};

#[derive(clap::Subcommand)]
pub enum PackCommand {
    /// List the packs that the workspace sees
    #[command(alias = "ls")]
    List,
    /// Show a pack, or one version with its report and what activating it would change
    Show {
        /// The pack
        pack: String,
        /// The version
        version: Option<String>,
        /// List every skill and every warning
        #[arg(long, short)]
        verbose: bool,
    },
    /// Have the server follow a git repository as a pack, and fetch it now
    Add(Box<source::AddSource>),
    /// Fetch a pack's repository now
    Update {
        /// The pack [default: each one here that follows a repository]
        pack: Option<String>,
        #[command(flatten)]
        change: ChangeFlags,
    },
    /// Stop following a pack's repository, and keep its versions
    Unfollow {
        /// The pack
        pack: String,
        #[command(flatten)]
        change: ChangeFlags,
    },
    /// Set the checks that each new version must pass before it is served
    Require {
        #[command(flatten)]
        change: Change,
        /// Their names, in place of those required so far
        #[arg(required_unless_present = "none", value_name = "CHECK")]
        checks: Vec<Name>,
        /// Require none
        #[arg(long, conflicts_with = "checks")]
        none: bool,
    },
    /// List a pack's versions
    Versions {
        /// The pack
        pack: String,
    },
    /// Show, line by line, what activating a version would change
    Diff {
        /// The pack
        pack: String,
        /// The version
        version: String,
    },
    /// Make a version the active one
    Activate {
        #[command(flatten)]
        change: Change,
        /// The version
        version: String,
        /// Only try it on this share of runs, as in `10%`, and stop if it is worse
        #[arg(long, value_name = "SHARE", value_parser = share)]
        #[arg(conflicts_with_all = ["dry_run", "force", "if_effect", "fail_on_break"])]
        canary: Option<f64>,
    },
    /// Go back to the version that was active before
    Rollback(Change),
    /// Put a pack back into the library
    Enable(Change),
    /// Take a pack out of the library, and keep its versions
    Disable(Change),
    /// Set a pack's rank
    Rank {
        #[command(flatten)]
        change: Change,
        /// The lower wins a name
        #[arg(allow_negative_numbers = true)]
        rank: i32,
    },
    /// Save a version as a zip
    Download {
        /// The pack
        pack: String,
        /// The version [default: the active one]
        version: Option<String>,
        /// The file to write, or `-` for standard output
        #[arg(long, short, value_name = "FILE")]
        output: PathBuf,
    },
    /// Delete a pack, or one inactive version
    Delete {
        /// The pack
        pack: String,
        /// Delete only this version
        #[arg(long)]
        version: Option<String>,
        #[command(flatten)]
        change: GuardedFlags,
    },
}

#[derive(clap::Args)]
pub struct Change {
    /// The pack
    pack: String,
    #[command(flatten)]
    flags: GuardedFlags,
}

impl PackCommand {
    pub async fn run(self, session: &Session) -> Result<()> {
        let get =
            |path: &[&str]| session.client.in_workspace(Method::GET, &[&["packs"], path].concat());
        let patch = PackPatch::default();
        match self {
            Self::List => {
                let heads =
                    ["NAME", "VERSION", "SKILLS", "RANK", "STATE", "WORKSPACE", "DESCRIPTION"];
                session.show_list(
                    &get(&[]).read_list(None).await?,
                    "No packs. Upload one with `skillhold push DIR`.",
                    heads,
                    pack_row,
                )
            }
            Self::Show { pack, version: None, .. } => {
                session.show(&get(&[&pack]).read().await?, describe_pack)
            }
            Self::Show { pack, version: Some(version), verbose } => session
                .show(&get(&[&pack, "versions", &version]).read().await?, |version| {
                    describe_version(version, verbose)
                }),
            Self::Versions { pack } => {
                let heads = ["VERSION", "STATE", "SKILLS", "UPLOADED", "BY", "ORIGIN"];
                session.show_list(
                    &get(&[&pack, "versions"]).read_list(None).await?,
                    "No versions.",
                    heads,
                    version_row,
                )
            }
            Self::Activate { change, version, canary: Some(share) } => {
                Canary { pack: &change.pack, version, share }.start(session).await
            }
            Self::Activate { change, version, canary: None } => {
                change
                    .apply(session, PackPatch { active_version: Some(version), ..patch }, None)
                    .await
            }
            Self::Add(command) => command.run(session).await,
            Self::Update { pack, change } => source::update(session, pack, change).await,
            Self::Unfollow { pack, change } => {
                let call = session.client.in_workspace(Method::DELETE, &["packs", &pack, "source"]);
                change.delete(session, call, &format!("the source of {pack}")).await
            }
            Self::Require { change, checks, .. } => {
                change
                    .apply(session, PackPatch { required_checks: Some(checks), ..patch }, None)
                    .await
            }
            Self::Diff { pack, version } => show_diff(session, &pack, &version).await,
            Self::Rollback(change) => {
                let (pack, tag): (Pack, _) = get(&[&change.pack]).read_tagged().await?;
                let previous = pack
                    .previous_version
                    .context("no other version was active before; see `skillhold pack versions`")?;
                change
                    .apply(
                        session,
                        PackPatch { active_version: Some(previous), ..patch },
                        tag.as_deref(),
                    )
                    .await
            }
            Self::Enable(change) => {
                change.apply(session, PackPatch { enabled: Some(true), ..patch }, None).await
            }
            Self::Disable(change) => {
                change.apply(session, PackPatch { enabled: Some(false), ..patch }, None).await
            }
            Self::Rank { change, rank } => {
                change.apply(session, PackPatch { rank: Some(rank), ..patch }, None).await
            }
            Self::Download { pack, version, output } => {
                let version = match version {
                    Some(version) => version,
                    None => get(&[&pack])
                        .read::<Pack>()
                        .await?
                        .active_version
                        .context("the pack has no active version; name one")?,
                };
                save(session, get(&[&pack, "versions", &version, "archive"]), &output).await
            }
            Self::Delete { pack, version, change } => {
                let path: Vec<&str> = ["packs", &pack]
                    .into_iter()
                    .chain(version.iter().flat_map(|version| ["versions", version]))
                    .collect();
                let call = session.client.in_workspace(Method::DELETE, &path);
                let label = or_blank(version.map(|version| format!("@{version}")));
                change.flags().delete(session, call, &format!("{pack}{label}")).await
            }
        }
    }
}

impl Change {
    async fn apply(self, session: &Session, patch: PackPatch, tag: Option<&str>) -> Result<()> {
        let flags = self.flags.flags();
        let call = session
            .client
            .in_workspace(Method::PATCH, &["packs", &self.pack])
            .query(&flags.options())
            .header("if-match", tag);
        let patched: PatchedPack = call.json(&patch).read().await?;
        let PatchedPack { pack, changes, effect } = &patched;
        let rest = match &patch.required_checks {
            Some(none) if none.is_empty() => "New versions need no check.".to_owned(),
            Some(_) => format!("New versions must pass {}.", joined(&pack.required_checks)),
            None => report::changes(changes, false),
        };
        let summary = format!(
            "{}{} {} {}, at rank {}.\n{rest}",
            pack.name,
            or_blank(pack.active_version.as_ref().map(|version| format!("@{version}"))),
            flags.tense("is", "would be"),
            state(pack),
            pack.rank,
        );
        flags.show(session, &patched, &summary, effect)
    }
}

async fn show_diff(session: &Session, pack: &str, version: &str) -> Result<()> {
    let diff = VersionDiff::read(session, pack, version).await?;
    let mut reply = diff.effect.as_ref().map_or(json!({ "brokenAgents": null }), |it| json!(it));
    (reply["patch"], reply["changes"]) = (json!(diff.patch), json!(diff.version.changes));
    session.show(&reply, |_| diff.describe())
}

fn state(pack: &Pack) -> &'static str {
    match (pack.enabled, &pack.active_version) {
        (false, _) => "disabled",
        (true, None) => "inactive",
        (true, Some(_)) => "active",
    }
}

fn pack_row(pack: &Pack) -> [String; 7] {
    let is_failing = pack.source.as_ref().is_some_and(|source| source.failure.is_some());
    [
        pack.name.to_string(),
        or_blank(pack.active_version.as_ref()),
        pack.skill_count.to_string(),
        pack.rank.to_string(),
        format!("{}{}", state(pack), if is_failing { ", source failing" } else { "" }),
        pack.workspace.to_string(),
        shorten(pack.description.as_deref().unwrap_or_default(), 50),
    ]
}

fn version_row(version: &Version) -> [String; 6] {
    let state = match version.review.state {
        _ if version.active => "active",
        ReviewState::Approved => "once active",
        ReviewState::Pending => "never active",
        state => state.as_str(),
    };
    let Version { created_at, created_by, origin, skill_count, .. } = version;
    [
        version.version.clone(),
        state.to_owned(),
        skill_count.to_string(),
        time(*created_at),
        created_by.clone(),
        or_blank(origin.as_ref()),
    ]
}

fn describe_pack(pack: &Pack) -> String {
    let own = [
        ("Pack", pack.name.to_string()),
        ("Description", or_blank(pack.description.as_ref())),
        ("Workspace", pack.workspace.to_string()),
        ("State", state(pack).to_owned()),
        ("Active version", or_blank(pack.active_version.as_ref())),
        ("Previous version", or_blank(pack.previous_version.as_ref())),
        ("Rank", pack.rank.to_string()),
        ("Skills", pack.skill_count.to_string()),
        ("Watcher failing", or_blank(pack.watcher_failure.as_ref())),
        ("Required checks", joined(&pack.required_checks)),
    ];
    fields(own.into_iter().chain(pack.source.iter().flat_map(source::facts)))
}

fn describe_version(detail: &VersionDetail, verbose: bool) -> String {
    let [version, state, _, uploaded, by, origin] = version_row(&detail.summary);
    let head = fields([
        ("Version", version),
        ("State", state),
        ("Digest", detail.summary.digest.to_string()),
        ("Uploaded", format!("{uploaded} by {by}")),
        ("Origin", origin),
        ("Review", report::review(&detail.summary.review)),
        ("Options", detail.summary.options.as_flags().join(" ")),
        ("Bundles", joined(detail.bundles.keys())),
        ("Agents", joined(detail.agents.keys())),
    ]);
    let changes = if detail.summary.active {
        String::new()
    } else {
        report::changes(&detail.changes, verbose)
    };
    let skills = report::skills(&detail.skills, &detail.diagnostics, verbose);
    format!("{head}\n{skills}{}{changes}", report::checks(detail))
}
