//! `skillhold events`.

use std::time::Duration;

use anyhow::Result;
use chrono::{DateTime, Utc};
use clap::builder::PossibleValuesParser;
use reqwest::Method;

use crate::cli::Session;
use crate::cli::input::moment;
use crate::cli::output::{self, time};
use crate::client::is_transient;
use crate::domain::event::{EVENT_TYPES, EventData};
use crate::wire::{EventPage, FeedFilter, Paging, WorkspaceEvent};

const PAGE_SIZE: u32 = 1000;
const POLL: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Events {
    /// Only events of this type. It may be repeated
    #[arg(long = "type", value_name = "TYPE")]
    #[arg(value_parser = PossibleValuesParser::new(EVENT_TYPES))]
    types: Vec<String>,
    /// Include the workspaces below this one
    #[arg(long)]
    descendants: bool,
    /// From this time on, or from so long ago
    #[arg(long, value_name = "TIME", default_value = "7d", value_parser = moment)]
    since: DateTime<Utc>,
    /// Go on printing each new one, as one line. With --json, each line is one event
    #[arg(long)]
    follow: bool,
}

impl Events {
    pub async fn run(self, session: &Session) -> Result<()> {
        let Self { types, descendants, since, follow } = self;
        let filter = FeedFilter { types, descendants, since: Some(since) };
        let (mut events, mut cursor) = (Vec::new(), None);
        loop {
            let paging = Paging { limit: Some(PAGE_SIZE), cursor: cursor.clone() };
            let call = session.client.in_workspace(Method::GET, &["events"]);
            match call.repeated_query(&filter).query(&paging).read().await {
                Ok(EventPage { items, next_cursor }) => {
                    let is_full = items.len() == PAGE_SIZE as usize;
                    cursor = Some(next_cursor);
                    events.extend(items);
                    if is_full {
                        continue;
                    }
                }
                // A restart of the server loses nothing, since the cursor stays good.
                Err(error) if follow && cursor.is_some() && is_transient(&error) => {}
                Err(error) => return Err(error),
            }
            if !follow {
                let heads = ["TIME", "WORKSPACE", "ACTOR", "TYPE", "WHAT"];
                return session.show_list(&events, "No events in that time.", heads, row);
            }
            for event in events.drain(..) {
                let json = crate::base::text::json(&event);
                output::text(&if session.json { json } else { row(&event).join("  ") })?;
            }
            tokio::time::sleep(POLL).await;
        }
    }
}

fn row(WorkspaceEvent { kind, at, workspace, actor, data, .. }: &WorkspaceEvent) -> [String; 5] {
    let what = EventData::from_parts(kind, data).map_or(data.to_string(), |it| it.sentence());
    [time(*at), workspace.clone(), actor.clone(), kind.clone(), what]
}
