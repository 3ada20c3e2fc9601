//! Events, and the webhooks that deliver them.

mod deliveries;
mod reading;

use crate::support::*;

async fn revoke(caller: &Caller, name: &str, reason: &str) {
    caller.put(&format!("revocations/names/{name}"), json!({ "reason": reason })).await.expect(201);
}

/// What these events of the type `skill.revoked` name.
fn revoked(events: &Value) -> Vec<&str> {
    events.as_array().unwrap().iter().map(|event| text(&event["data"]["name"])).collect()
}
