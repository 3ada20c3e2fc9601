//! `skillhold review`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use reqwest::Method;
use serde_json::json;

use crate::cli::Session;
use crate::cli::change::{ChangeFlags, GuardedFlags};
use crate::cli::output::{fields, joined, or_blank, time};
use crate::cli::report;
use crate::cli::transfer::upload;
use crate::cli::version_diff::VersionDiff;
use crate::client::Call;
use crate::domain::review::Concern;
use crate::wire::{
    Check, CheckRequest, Decision, Experiment, PendingVersion, Reach, ReviewRequest, Version,
    VersionDetail, WithEffect,
};

#[derive(clap::Subcommand)]
pub enum ReviewCommand {
    /// List the versions that await review, oldest first
    #[command(alias = "ls")]
    List {
        /// Include the workspaces below this one
        #[arg(long)]
        descendants: bool,
    },
    /// Show a version's diff, new risk findings, checks, experiments and effect on agents
    Show {
        /// The pack
        pack: String,
        /// The version [default: the pack's newest that awaits review]
        version: Option<String>,
    },
    /// Approve a version, which activates it
    Approve {
        #[command(flatten)]
        ruling: Ruling,
        #[command(flatten)]
        change: GuardedFlags,
    },
    /// Reject a version. It stays rejected if its source gives it again
    Reject {
        #[command(flatten)]
        ruling: Ruling,
        #[command(flatten)]
        change: ChangeFlags,
    },
    /// Send a scanner's result for a version, or waive a check
    Check(SendCheck),
}

#[derive(clap::Args)]
pub struct Ruling {
    /// The pack
    pack: String,
    /// The version
    version: String,
    /// Why
    #[arg(long, short = 'm', value_name = "TEXT")]
    note: Option<String>,
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("result").required(true))]
pub struct SendCheck {
    /// The pack
    pack: String,
    /// The version
    version: String,
    /// The check's name, as the pack requires it
    name: String,
    /// A SARIF 2.1.0 log, which passes unless it has an error
    #[arg(long, value_name = "FILE", group = "result", conflicts_with_all = ["summary", "link"])]
    sarif: Option<PathBuf>,
    /// It has passed
    #[arg(long, group = "result")]
    passed: bool,
    /// It has failed
    #[arg(long, group = "result")]
    failed: bool,
    /// Let the version through without it, for this reason
    #[arg(long, value_name = "REASON", group = "result", conflicts_with = "summary")]
    waive: Option<String>,
    /// What was found
    #[arg(long, value_name = "TEXT")]
    summary: Option<String>,
    /// Where the whole report is
    #[arg(long, value_name = "URL")]
    link: Option<String>,
    #[command(flatten)]
    change: ChangeFlags,
}

impl ReviewCommand {
    pub async fn run(self, session: &Session) -> Result<()> {
        match self {
            Self::List { descendants } => {
                let heads = ["WORKSPACE", "PACK", "VERSION", "SINCE", "BY", "CONCERNS"];
                let pending = read_pending(session, Reach { descendants }).await?;
                session.show_list(&pending, "Nothing awaits review.", heads, pending_row)
            }
            Self::Show { pack, version } => show(session, &pack, version).await,
            Self::Approve { ruling, change } => {
                ruling.send(session, Decision::Approve, change.flags()).await
            }
            Self::Reject { ruling, change } => ruling.send(session, Decision::Reject, change).await,
            Self::Check(check) => check.send(session).await,
        }
    }
}

async fn read_pending(session: &Session, reach: Reach) -> Result<Vec<PendingVersion>> {
    session.client.in_workspace(Method::GET, &["reviews"]).query(&reach).read_list(None).await
}

fn pending_row(pending: &PendingVersion) -> [String; 6] {
    [
        pending.workspace.to_string(),
        pending.pack.to_string(),
        pending.version.clone(),
        time(pending.created_at),
        pending.created_by.clone(),
        match &pending.concerns {
            Some(concerns) => joined(concerns.iter().map(|concern| concern.describe())),
            None => "not judged".to_owned(),
        },
    ]
}

async fn show(session: &Session, pack: &str, version: Option<String>) -> Result<()> {
    let version = match version {
        Some(version) => version,
        None => {
            let mut pending = read_pending(session, Reach::default()).await?.into_iter();
            let newest = pending.rfind(|pending| pending.pack.as_str() == pack);
            newest.with_context(|| format!("no version of `{pack}` awaits review here"))?.version
        }
    };
    let diff = VersionDiff::read(session, pack, &version).await?;
    let call = session.client.in_workspace(Method::GET, &["experiments"]);
    let mut experiments: Vec<Experiment> = call.read_list(None).await?;
    experiments.retain(|experiment| experiment.is_about(pack, &diff.version.summary));

    let mut reply = json!(diff.version);
    (reply["patch"], reply["effect"]) = (json!(diff.patch), json!(diff.effect));
    reply["experiments"] = json!(experiments);
    // The diff comes first, so that what a decision rests on is still on the screen at the end.
    session.show(&reply, |_| {
        format!("{}\n{}", diff.describe(), findings(pack, &diff.version, &experiments))
    })
}

fn findings(pack: &str, detail: &VersionDetail, experiments: &[Experiment]) -> String {
    let Version { version, origin, review, .. } = &detail.summary;
    let facts = [
        ("Pack", pack.to_owned()),
        ("Version", version.clone()),
        ("Origin", or_blank(origin.as_ref())),
        ("Review", report::review(review)),
        ("Concerns", Concern::sentence(&review.concerns)),
        ("Revoked skills", joined(&detail.revoked_skill_names)),
    ];
    let trials = experiments.iter().map(|Experiment { id, state, summary, .. }| {
        ("Experiment", format!("{id} ({}). {summary}", state.as_str()))
    });
    let head = fields(facts.into_iter().chain(trials));
    format!("{head}{}{}", report::new_risks(&detail.new_risks), report::checks(detail))
}

fn version_call(session: &Session, method: Method, path: [&str; 2], rest: &[&str]) -> Call {
    let [pack, version] = path;
    session.client.in_workspace(method, &[&["packs", pack, "versions", version], rest].concat())
}

impl Ruling {
    async fn send(self, session: &Session, decision: Decision, flags: ChangeFlags) -> Result<()> {
        let Self { pack, version, note } = self;
        let call = version_call(session, Method::POST, [&pack, &version], &["review"]);
        let call = call.query(&flags.options()).json(&ReviewRequest { decision, note });
        let reply: WithEffect<Version> = call.read().await?;
        let state = match decision {
            Decision::Approve => "approved, and active",
            Decision::Reject => "rejected",
        };
        let summary = format!("{pack}@{version} {} {state}.", flags.tense("is", "would be"));
        flags.show(session, &reply, &summary, &reply.effect)
    }
}

impl SendCheck {
    async fn send(self, session: &Session) -> Result<()> {
        let Self { pack, version, name, sarif, passed, waive, summary, link, change, .. } = self;
        let call = version_call(session, Method::PUT, [&pack, &version], &["checks", &name]);
        let call = call.query(&change.options());
        let reply: WithEffect<Check> = match sarif {
            Some(path) => {
                let log = std::fs::File::open(&path);
                upload(call, log.with_context(|| format!("cannot read {}", path.display()))?)
                    .await?
            }
            None => {
                let (passed, waived) = (waive.is_none().then_some(passed), waive.is_some());
                let request =
                    CheckRequest { passed, waived, summary: waive.or(summary), url: link };
                call.json(&request).read().await?
            }
        };
        change.show(session, &reply, &report::check(&reply.value), &reply.effect)
    }
}
