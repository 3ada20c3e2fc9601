//! `skillhold webhook`.

use std::num::NonZeroUsize;

use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;
use reqwest::Method;

use crate::cli::Session;
use crate::cli::output::{Reported, joined, or_blank, time};
use crate::domain::event::EVENT_TYPES;
use crate::wire::{Delivery, DeliveryOrder, Webhook, WebhookFormat, WebhookRequest};

#[derive(clap::Subcommand)]
pub enum WebhookCommand {
    /// Send the events of this workspace and those below to a URL, or change where and which
    Put {
        /// Its name
        id: String,
        /// Where to send them, or `-` to read that from standard input and keep it secret
        #[arg(value_name = "URL")]
        address: String,
        /// Only events of this type. It may be repeated [default: all]
        #[arg(long = "event", value_name = "TYPE")]
        #[arg(value_parser = PossibleValuesParser::new(EVENT_TYPES))]
        events: Vec<String>,
        /// The event itself, or a message for Slack
        #[arg(long, value_parser = ["json", "slack"], default_value = "json")]
        format: String,
    },
    /// List the workspace's webhooks
    #[command(alias = "ls")]
    List,
    /// Send a test event now. It fails unless that is delivered
    Test {
        /// The webhook
        id: String,
    },
    /// List the attempts to deliver, newest first
    Deliveries {
        /// The webhook
        id: String,
        /// The most to show
        #[arg(long, short = 'n', default_value = "30")]
        limit: NonZeroUsize,
    },
    /// Delete a webhook, with what it has yet to be sent
    Delete {
        /// The webhook
        id: String,
    },
}

impl WebhookCommand {
    pub async fn run(self, session: &Session) -> Result<()> {
        let call = |method, path: &[&str]| {
            session.client.in_workspace(method, &[&["webhooks"], path].concat())
        };
        match self {
            Self::Put { id, address, events, format } => {
                let is_slack = format == WebhookFormat::Slack.as_str();
                let request = WebhookRequest {
                    url: read_address(address)?,
                    events: Some(events).filter(|events| !events.is_empty()),
                    format: is_slack.then_some(WebhookFormat::Slack),
                };
                session.show(&call(Method::PUT, &[&id]).json(&request).read().await?, describe)
            }
            Self::List => {
                let webhooks = call(Method::GET, &[]).read_list(None).await?;
                let empty = "No webhooks. Make one with `skillhold webhook put`.";
                session.show_list(&webhooks, empty, ["ID", "TO", "FORMAT", "EVENTS"], webhook_row)
            }
            Self::Test { id } => {
                let attempt: Delivery = call(Method::POST, &[&id, "test"]).read().await?;
                session.show(&attempt, outcome)?;
                if attempt.ok { Ok(()) } else { Err(Reported.into()) }
            }
            Self::Deliveries { id, limit } => {
                let order = DeliveryOrder { newest_first: true };
                let attempts = call(Method::GET, &[&id, "deliveries"]).query(&order);
                let attempts = attempts.read_list(Some(limit.get())).await?;
                let heads = ["TIME", "TYPE", "ATTEMPT", "OUTCOME", "NEXT ATTEMPT"];
                session.show_list(&attempts, "Nothing has been sent.", heads, delivery_row)
            }
            Self::Delete { id } => {
                call(Method::DELETE, &[&id]).send().await?;
                session.done(&format!("Deleted the webhook {id}."))
            }
        }
    }
}

fn read_address(address: String) -> Result<String> {
    if address != "-" {
        return Ok(address);
    }
    let line = std::io::stdin().lines().next().context("standard input holds no URL")??;
    Ok(crate::base::text::trim(&line).to_owned())
}

fn describe(Webhook { id, url, secret, .. }: &Webhook) -> String {
    let secret = secret.as_ref().map(|secret| {
        format!("The secret that signs its deliveries is shown only now:\n\n  {secret}\n\n")
    });
    format!("{id} sends to {url}.\n{}To try it: skillhold webhook test {id}", or_blank(secret))
}

fn webhook_row(Webhook { id, url, format, events, .. }: &Webhook) -> [String; 4] {
    let events = events.as_ref().map_or("all".to_owned(), joined);
    [id.to_string(), url.clone(), format.clone(), events]
}

fn outcome(attempt: &Delivery) -> String {
    let delivered = || format!("Delivered, with the status {}.", or_blank(attempt.status));
    attempt.error.clone().unwrap_or_else(delivered)
}

fn delivery_row(one: &Delivery) -> [String; 5] {
    let next = or_blank(one.next_attempt_at.map(time));
    [time(one.at), one.kind.clone(), one.attempt.to_string(), outcome(one), next]
}
