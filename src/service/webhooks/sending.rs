//! One attempt to deliver one event, as Standard Webhooks has it.

use std::time::Duration;

use aws_lc_rs::hmac;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use reqwest::header::CONTENT_TYPE;
use serde_json::json;
use url::Url;
use uuid::Uuid;

use super::WebhookService;
use crate::base::{Callee, text};
use crate::capacity::Share;
use crate::domain::event::{EventData, inert_in_chat};
use crate::http_client::http_client;
use crate::service::common::now;
use crate::service::error::Result;
use crate::store::webhooks::{AttemptRow, WebhookRow};
use crate::store::workspaces;
use crate::wire::{WebhookFormat, WorkspaceEvent};

const TIMEOUT: Duration = Duration::from_secs(15);

/// A webhook, ready to be called.
pub(super) struct Receiver<'a> {
    webhook: &'a WebhookRow,
    /// Or why it cannot be.
    connection: Result<(Url, reqwest::Client), String>,
    public_url: &'a str,
}

impl WebhookService {
    pub(super) async fn receiver<'a>(
        &'a self,
        share: &Share,
        webhook: &'a WebhookRow,
    ) -> Result<Receiver<'a>> {
        let mut conn = self.database.acquire(share).await?;
        let chain = workspaces::names_in_chain(&mut conn, webhook.workspace_id).await?;
        drop(conn);
        let url = self.outbound.check_url(Callee::Webhook, &webhook.url, &chain);
        let connection = url.map_err(|refusal| refusal.detail.clone()).and_then(|url| {
            let client = http_client(&url, TIMEOUT).map_err(describe)?;
            Ok((url, client))
        });
        Ok(Receiver { webhook, connection, public_url: &self.public_url })
    }
}

impl Receiver<'_> {
    /// The reply's body is never read, so a webhook cannot be used to read from another server.
    pub async fn send(&self, event: &WorkspaceEvent, attempt: i32) -> AttemptRow {
        let (id, at) = (Uuid::now_v7(), now());
        let (status, error) =
            match self.post(event, at.timestamp()).await.map(|reply| reply.status()) {
                Ok(status) if status.is_success() => (Some(status), None),
                Ok(status) => {
                    let remark =
                        if status.is_redirection() { " No redirect is followed." } else { "" };
                    (Some(status), Some(format!("It answered {status}.{remark}")))
                }
                Err(error) => (None, Some(error)),
            };
        let (status, kind) = (status.map(|status| status.as_u16().into()), event.kind.clone());
        AttemptRow { id, event: event.id, kind, attempt, at, status, error, next_attempt_at: None }
    }

    async fn post(
        &self,
        event: &WorkspaceEvent,
        seconds: i64,
    ) -> Result<reqwest::Response, String> {
        let (url, client) = self.connection.as_ref()?;
        let is_chat = self.webhook.format == WebhookFormat::Slack.as_str();
        let body = if is_chat { self.chat_message(event) } else { text::json(event) };
        let key = hmac::Key::new(hmac::HMAC_SHA256, &self.webhook.secret);
        let signature = hmac::sign(&key, format!("{}.{seconds}.{body}", event.id).as_bytes());
        let request = client
            .post(url.clone())
            .header(CONTENT_TYPE, "application/json")
            .header("webhook-id", event.id.to_string())
            .header("webhook-timestamp", seconds)
            .header("webhook-signature", format!("v1,{}", STANDARD.encode(signature)))
            .body(body);
        request.send().await.map_err(describe)
    }

    fn chat_message(&self, event: &WorkspaceEvent) -> String {
        let WorkspaceEvent { kind, workspace, actor, data, .. } = event;
        let (sentence, page) = match EventData::from_parts(kind, data) {
            Some(known) => (known.sentence(), known.page(workspace)),
            None => (kind.clone(), "/console".to_owned()),
        };
        let words = format!("{sentence}\nIn `{workspace}`, by {}:", text::quote(actor));
        let message = format!("{} {}{page}", inert_in_chat(&words), self.public_url);
        text::json(&json!({ "text": message, "unfurl_links": false, "unfurl_media": false }))
    }
}

/// Without the URL, which may be a secret.
fn describe(error: reqwest::Error) -> String {
    if error.is_timeout() {
        return format!("It did not answer within {} seconds.", TIMEOUT.as_secs());
    }
    let error = anyhow::Error::from(error.without_url());
    format!("It could not be reached: {}.", text::clean(&error.root_cause().to_string(), 300))
}
