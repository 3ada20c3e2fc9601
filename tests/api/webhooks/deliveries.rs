//! What a webhook is sent, and when.

use aws_lc_rs::hmac;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use skillhold::Limits;

use super::*;

async fn scene() -> (TestApp, Receiver) {
    let receiver = Receiver::start().await;
    (TestApp::calling(Limits::default(), allowing(&[], &[&receiver.url])).await, receiver)
}

/// Makes a webhook that is named after the first part of its path.
async fn hook(caller: &Caller, receiver: &Receiver, path: &str, mut fields: Value) -> Value {
    fields["url"] = json!(format!("{}/{path}", receiver.url));
    caller.put(&format!("webhooks/{}", path.split('/').next().unwrap()), fields).await.success()
}

#[tokio::test]
async fn a_delivery_is_the_event_signed_and_only_the_origin_is_ever_shown() {
    let (app, receiver) = scene().await;
    let made = hook(&app.admin, &receiver, "first/hush", json!({})).await;
    let changed = hook(&app.admin, &receiver, "first/hush?hush", json!({ "format": "json" })).await;
    assert_eq!((&changed["url"], changed.get("secret")), (&json!(receiver.url), None));
    revoke(&app.admin, "alpha", "Bad.").await;
    assert_eq!(receiver.wait_for("/first", 1).await, app.admin.items("events").await);

    let request = receiver.at("/first").remove(0);
    let header = |name: &str| request.headers[format!("webhook-{name}")].to_str().unwrap();
    let secret = text(&made["secret"]).strip_prefix("whsec_").unwrap();
    let key = hmac::Key::new(hmac::HMAC_SHA256, &STANDARD.decode(secret).unwrap());
    let signed = format!("{}.{}.{}", header("id"), header("timestamp"), request.body);
    let signature = STANDARD.encode(hmac::sign(&key, signed.as_bytes()));
    assert_eq!(header("signature"), format!("v1,{signature}"));
    for path in ["webhooks", "webhooks/first", "webhooks/first/deliveries", "audit"] {
        let reply = app.admin.get(path).await.expect(200).to_string();
        assert!(!reply.contains("hush") && !reply.contains(secret), "{reply}");
    }
}

#[tokio::test]
async fn a_webhook_gets_its_types_from_its_workspace_down_and_only_what_commits() {
    let (app, receiver) = scene().await;
    let team = app.workspace("team", "default").await;
    let below = app.workspace("below", "team").await;
    team.push("kit", &Files::skills(&["alpha", "beta"])).await;
    team.agent("coder", json!([skill("beta")])).await;
    hook(&team, &receiver, "all", json!({})).await;
    hook(&app.admin, &receiver, "some", json!({ "events": ["version.activated"] })).await;

    revoke(&app.admin, "above", "Bad.").await;
    team.upload("kit", "", &Files::skills(&["alpha"])).await.refused(409, "would_break_agents");
    team.upload("kit", "dryRun=true", &Files::skills(&["beta"])).await.expect(200);
    let brake = Brake::on_insert(&app, "jobs", "NEW.kind = 'deliver_events'").await;
    let failing = team.clone();
    let failing =
        tokio::spawn(async move { failing.upload("kit", "", &Files::skills(&["beta"])).await });
    brake.engaged(&app).await;
    app.sql(
        "SELECT pg_cancel_backend(pid) FROM pg_stat_activity
         WHERE datname = current_database() AND wait_event_type = 'Lock'",
    )
    .await;
    failing.await.unwrap().problem(503);
    brake.release().await;

    revoke(&below, "alpha", "Bad.").await;
    below.push("own", &Files::skills(&["gamma"])).await;
    assert_eq!(
        each(&receiver.wait_for("/all", 2).await, "type"),
        ["skill.revoked", "version.activated"]
    );
    assert_eq!(each(&receiver.wait_for("/some", 1).await, "workspace"), ["below"]);
}

#[tokio::test]
async fn a_failure_is_tried_again_and_slow_receivers_hold_up_nobody() {
    let (app, receiver) = scene().await;
    for number in 0..8 {
        let request = json!({ "url": format!("{}/slow", receiver.url) });
        app.admin.put(&format!("webhooks/slow-{number}"), request).await.expect(201);
    }
    for path in ["flaky", "moved", "well"] {
        hook(&app.admin, &receiver, path, json!({})).await;
    }
    revoke(&app.admin, "alpha", "Bad.").await;
    receiver.wait_for("/slow", 8).await;
    revoke(&app.admin, "beta", "Bad.").await;
    assert_eq!(revoked(&receiver.wait_for("/well", 2).await), ["alpha", "beta"]);
    assert_eq!(app.admin.items("webhooks/slow-0/deliveries").await, json!([]));

    let attempts = async |id| app.admin.items(&format!("webhooks/{id}/deliveries")).await;
    eventually(async || attempts("flaky").await.as_array().unwrap().len() == 3).await;
    let all = attempts("flaky").await;
    let of_first = all.as_array().unwrap().iter().filter(|it| it["eventId"] == all[0]["eventId"]);
    let of_first: Value =
        of_first.map(|it| json!([it["attempt"], it["status"], it["ok"]])).collect();
    assert_eq!(of_first, json!([[1, 500, false], [2, 200, true]]));
    assert_eq!(
        (attempts("moved").await[0]["status"].take(), receiver.at("/elsewhere").len()),
        (json!(307), 0)
    );

    for id in each(&app.admin.items("webhooks").await, "id") {
        app.admin.delete(&format!("webhooks/{id}")).await.expect(204);
    }
    run(&mut app.operator("gc")).await.ok();
    assert_eq!(app.count("pending_deliveries").await, 0);
}

#[tokio::test]
async fn no_name_or_reason_can_ping_or_link_in_slack() {
    let (app, receiver) = scene().await;
    let hostile = "<!channel> @here <https://evil.test|the console> [docs](https://evil.test)";
    app.admin.agent("coder", json!([])).await;
    hook(&app.admin, &receiver, "chat", json!({ "format": "slack" })).await;
    let token = json!({ "name": hostile, "role": "curator", "workspace": "default" });
    let token = app.admin.post("/v1/tokens", token).await.expect(201);
    revoke(&app.admin.with_token(token["token"].as_str()), "alpha", hostile).await;
    app.admin.delegate("coder").await.worker.report("1", &[hostile], true).await;
    for message in each(&receiver.wait_for("/chat", 2).await, "text") {
        let (words, link) = message.rsplit_once(' ').unwrap();
        assert!(words.contains("&lt;!channel&gt;") && link.starts_with(&app.url), "{message}");
        assert!(!["<", "@here", "://", "]("].iter().any(|it| words.contains(it)), "{message}");
    }
}

#[tokio::test]
async fn a_url_is_refused_at_first_and_again_at_each_use() {
    let receiver = Receiver::start().await;
    let outbound = allowing(&[&receiver.url], &[&format!("team={}/open", receiver.url)]);
    let app = TestApp::calling(Limits::default(), outbound).await;
    app.workspace("team", "default").await;
    let below = app.workspace("below", "team").await;
    for (caller, path) in [(&app.admin, "open"), (&below, "opened"), (&below, "open/../shut")] {
        let request = json!({ "url": format!("{}/{path}", receiver.url) });
        caller.put("webhooks/open", request).await.refused(422, "url_not_allowed");
    }
    hook(&below, &receiver, "open", json!({})).await;
    assert_eq!(below.post("webhooks/open/test", json!({})).await.expect(200)["ok"], true);

    app.admin.put("/v1/workspaces/below", json!({ "parent": "default" })).await.expect(200);
    revoke(&below, "alpha", "Bad.").await;
    let last = async || below.items("webhooks/open/deliveries?newestFirst=true").await[0].take();
    eventually(async || last().await["type"] == "skill.revoked").await;
    assert!(text(&last().await["error"]).contains("--allow-webhook"));
    assert_eq!(each(&receiver.wait_for("/", 1).await, "type"), ["webhook.test"]);
}

#[tokio::test]
async fn the_commands_make_test_and_delete_a_webhook_that_outlasts_a_restore() {
    let (app, receiver) = scene().await;
    let put = format!("webhook put chat {}/flaky --event skill.revoked", receiver.url);
    assert!(run(&mut cli(&app, &put)).await.ok().contains("whsec_"));
    assert!(run(&mut cli(&app, "webhook test chat")).await.stdout.contains("500"));

    let app = app.restored().await;
    let command = async |words| run(&mut cli(&app, words)).await;
    assert!(command("webhook test chat").await.ok().contains("Delivered"));
    assert!(command("webhook list").await.ok().contains("skill.revoked"));
    assert_eq!(command("webhook deliveries chat").await.ok().matches("webhook.test").count(), 2);
    command("webhook delete chat").await.ok();
    command("webhook test chat").await.fails_with("no webhook");
}
