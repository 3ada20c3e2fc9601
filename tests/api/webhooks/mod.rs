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

#[tokio::test]
async fn a_webhook_is_changed_only_as_it_was_read() {
    let receiver = Receiver::start().await;
    let app = TestApp::calling(Default::default(), allowing(&[], &[&receiver.url])).await;
    let (admin, hook) = (&app.admin, "webhooks/ci");
    let at = |path| json!({ "url": format!("{}/{path}", receiver.url) });
    let creator = admin.with_header("if-none-match", "*");
    creator.put(hook, at("first")).await.expect(201);
    let editor = admin.with_header("if-match", admin.get(hook).await.header("etag"));
    // Only the origin of a URL is shown, and yet this is a change.
    let saved = editor.put(hook, at("second")).await;
    saved.expect(200);

    for stale in [editor, creator] {
        stale.put(hook, at("third")).await.refused(412, "precondition_failed");
        stale.delete(hook).await.refused(412, "precondition_failed");
    }
    admin.with_header("if-match", saved.header("etag")).delete(hook).await.expect(204);
}
