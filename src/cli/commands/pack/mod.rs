//! `skillhold pack`.

mod diff;

use std::path::PathBuf;

use anyhow::{Context, Result};
use reqwest::Method;

use super::experiment::Canary;
use crate::cli::change::GuardedFlags;
use crate::cli::input::share;
use crate::cli::output::{fields, joined, or_blank, shorten, time};
use crate::cli::transfer::save;
use crate::cli::{Session, report};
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
            Self::Diff { pack, version } => diff::show(session, &pack, &version).await,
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
        let summary = format!(
            "{}{} {} {}, at rank {}.\n{}",
            pack.name,
            or_blank(pack.active_version.as_ref().map(|version| format!("@{version}"))),
            flags.tense("is", "would be"),
            state(pack),
            pack.rank,
            report::changes(changes, false),
        );
        flags.show(session, &patched, &summary, effect)
    }
}

fn state(pack: &Pack) -> &'static str {
    match (pack.enabled, &pack.active_version) {
        (false, _) => "disabled",
        (true, None) => "inactive",
        (true, Some(_)) => "active",
    }
}

fn pack_row(pack: &Pack) -> [String; 7] {
    [
        pack.name.to_string(),
        or_blank(pack.active_version.as_ref()),
        pack.skill_count.to_string(),
        pack.rank.to_string(),
        state(pack).to_owned(),
        pack.workspace.to_string(),
        shorten(pack.description.as_deref().unwrap_or_default(), 50),
    ]
}

fn version_row(version: &Version) -> [String; 6] {
    let state = if version.active {
        "active"
    } else if version.activated_at.is_some() {
        "once active"
    } else {
        "never active"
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
    fields([
        ("Pack", pack.name.to_string()),
        ("Description", or_blank(pack.description.as_ref())),
        ("Workspace", pack.workspace.to_string()),
        ("State", state(pack).to_owned()),
        ("Active version", or_blank(pack.active_version.as_ref())),
        ("Previous version", or_blank(pack.previous_version.as_ref())),
        ("Rank", pack.rank.to_string()),
        ("Skills", pack.skill_count.to_string()),
        ("Watcher failing", or_blank(pack.watcher_failure.as_ref())),
    ])
}

fn describe_version(detail: &VersionDetail, verbose: bool) -> String {
    let [version, state, _, uploaded, by, origin] = version_row(&detail.summary);
    let head = fields([
        ("Version", version),
        ("State", state),
        ("Digest", detail.summary.digest.to_string()),
        ("Uploaded", format!("{uploaded} by {by}")),
        ("Origin", origin),
        ("Options", detail.summary.options.as_flags().join(" ")),
        ("Bundles", joined(detail.bundles.keys())),
        ("Agents", joined(detail.agents.keys())),
    ]);
    let changes = if detail.summary.active {
        String::new()
    } else {
        report::changes(&detail.changes, verbose)
    };
    format!("{head}\n{}{changes}", report::skills(&detail.skills, &detail.diagnostics, verbose))
}
