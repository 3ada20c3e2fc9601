//! `skillhold activity`.

use anyhow::Result;

use crate::cli::Session;
use crate::cli::output::{self, fields, joined, or_blank, time};
use crate::cli::which::Which;
use crate::domain::activity::{Activity, Event};

const EXPORTED: &str =
    "yes: a skill that is read from a folder is seen only if the harness reports it";

#[derive(clap::Args)]
pub struct ShowActivity {
    #[command(flatten)]
    which: Which,
    /// List every event instead of the totals
    #[arg(long)]
    timeline: bool,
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
    let Activity { served, reported, overflow, .. } = activity;
    let incomplete =
        if reported.complete == Some(false) { ", and the report is incomplete" } else { "" };

    fields([
        (
            "Loaded",
            Some(joined(&activity.loaded_skill_names))
                .filter(|names| !names.is_empty())
                .unwrap_or_else(|| "nothing".to_owned()),
        ),
        ("Unused", joined(&activity.unused_skill_names)),
        ("Outside the grant", joined(&activity.outside_grant)),
        (
            "Load calls",
            format!("{} served, {} failed", served.calls - served.failed, served.failed),
        ),
        (
            "Reported calls",
            or_blank(
                reported
                    .has_any()
                    .then(|| format!("{}, {} failed{incomplete}", reported.calls, reported.failed)),
            ),
        ),
        ("Exported", or_blank(activity.exported.then_some(EXPORTED))),
        (
            "Overflow",
            or_blank((*overflow > 0).then(|| format!("{overflow}, past the record's limits"))),
        ),
    ])
}
