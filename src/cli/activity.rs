//! `skillhold load` and `skillhold activity`.

use anyhow::Result;
use reqwest::Method;

use super::Session;
use super::delegations::Which;
use super::output::{self, fields, joined, or_blank, time};
use crate::activity::{Activity, Event};
use crate::delegation::Invoker;
use crate::wire::{LoadOptions, LoadedSkill};

#[derive(clap::Args)]
pub struct Load {
    #[command(flatten)]
    which: Which,
    /// The skill
    name: String,
    /// Print one of the skill's files instead, byte for byte
    #[arg(long, value_name = "PATH", conflicts_with_all = ["render", "as_user", "json"])]
    file: Option<String>,
    /// Wrap the text in the tags that a model is shown
    #[arg(long)]
    render: bool,
    /// Load it as a user's invocation, and not as the model's
    #[arg(long)]
    as_user: bool,
}

#[derive(clap::Args)]
pub struct ShowActivity {
    #[command(flatten)]
    which: Which,
    /// List every event instead of the totals
    #[arg(long)]
    timeline: bool,
}

impl Load {
    pub async fn run(self, session: &Session) -> Result<()> {
        if let Some(path) = &self.file {
            let response = self
                .which
                .get(session, &["skills", &self.name, "files", path])
                .await?
                .send()
                .await?;
            return output::content(&response.bytes().await?);
        }
        let options =
            LoadOptions { render: self.render, invoker: self.as_user.then_some(Invoker::User) };
        let loaded: LoadedSkill = self
            .which
            .call(session, Method::POST, &["skills", &self.name, "load"])
            .await?
            .query(&options)
            .read()
            .await?;
        if session.json {
            return output::json(&loaded);
        }
        output::content(
            format!("{}\n", loaded.rendered.as_deref().unwrap_or(&loaded.content)).as_bytes(),
        )
    }
}

impl ShowActivity {
    pub async fn run(self, session: &Session) -> Result<()> {
        if !self.timeline {
            return session
                .show(&self.which.get(session, &["activity"]).await?.read().await?, describe);
        }
        let events =
            self.which.get(session, &["activity", "events"]).await?.read_list(None).await?;
        let activity: Activity = self.which.get(session, &["activity"]).await?.read().await?;
        if activity.events_expired {
            output::note(
                "Older events have expired. Without --timeline, you get the totals of all of them.",
            );
        }
        session.show_list(
            &events,
            "No events.",
            ["TIME", "ORIGIN", "ACTOR", "KIND", "SKILL", "FILE", "RESULT"],
            |event: &Event| {
                let result = event.code.clone().unwrap_or_else(|| "ok".to_owned());
                [
                    time(event.at),
                    event.origin.clone(),
                    event.actor.clone(),
                    event.kind.clone(),
                    or_blank(event.skill.as_ref()),
                    or_blank(event.path.as_ref()),
                    result,
                ]
            },
        )
    }
}

fn describe(activity: &Activity) -> String {
    let Activity { served, reported, .. } = activity;
    let incomplete =
        if reported.complete == Some(false) { ", and the log is incomplete" } else { "" };

    fields([
        (
            "Loaded",
            Some(joined(&activity.loaded_skill_names))
                .filter(|names| !names.is_empty())
                .unwrap_or_else(|| "nothing".to_owned()),
        ),
        ("Unused", joined(&activity.unused_skill_names)),
        ("Outside the grant", joined(&activity.outside_grant)),
        ("Load calls", format!("{} served, {} failed", served.calls, served.failed)),
        (
            "Reported calls",
            or_blank(
                reported
                    .has_any()
                    .then(|| format!("{}, {} failed{incomplete}", reported.calls, reported.failed)),
            ),
        ),
        ("Exported", or_blank(activity.exported.then_some("yes, so some loads may be unseen"))),
    ])
}
