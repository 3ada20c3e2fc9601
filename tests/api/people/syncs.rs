//! The delegation that stands for a synced folder.

use super::equipped;
use crate::support::*;

async fn sync(caller: &Caller, folder: &str) -> Reply {
    caller.post("syncs", json!({ "agent": "coder", "folder": folder })).await
}

#[tokio::test]
async fn each_folder_has_one_live_delegation_which_lasts_as_long_as_its_snapshot() {
    let app = equipped(&Files::skills(&["alpha"])).await;
    let member = app.role("member").await;
    let dry_run = json!({ "agent": "coder", "folder": "a", "dryRun": true });
    assert_eq!(member.post("syncs", dry_run).await.expect(200)["delegation"], Value::Null);
    assert_eq!(app.count("runs").await, 0);

    let replies = futures_util::future::join_all([(); 4].map(|()| sync(&member, "a"))).await;
    let first = replies[0].success();
    assert!(replies.iter().all(|reply| reply.success() == first));
    sync(&member, "b").await.expect(201);
    sync(&app.role("member").await, "a").await.expect(201);

    // Neither a new label nor a prompt is in a snapshot.
    app.admin
        .upload("kit", "version=2", &Files::skills(&["alpha"]).file("README", ""))
        .await
        .expect(201);
    assert_eq!(sync(&member, "a").await.expect(200), first);
    app.admin.upload("kit", "version=3", &Files::skills(&["alpha", "beta"])).await.expect(201);
    let second = sync(&member, "a").await.expect(201);
    let statuses = member.items("delegations?sync=true").await;
    assert_eq!(each(&statuses, "status"), ["completed", "active", "active"]);

    app.admin.in_delegation(text(&second["delegation"])).set_status("cancelled").await.expect(200);
    sync(&member, "a").await.expect(201);
    sync(&member, "").await.refused(422, "field_invalid");
}

#[tokio::test]
async fn a_sync_has_no_outcome_and_is_never_abandoned() {
    let app = equipped(&Files::skills(&["alpha"])).await;
    let curator = app.role("curator").await;
    let id = sync(&curator, "a").await.expect(201)["delegation"].take();
    assert_eq!(app.admin.items("delegations?abandoned=true").await, json!([]));

    // A curator may report under its own sync, and under nobody else's.
    let own = curator.in_delegation(text(&id));
    own.get("archive?layout=skills").await;
    assert_eq!(app.admin.items("usage").await[0]["unobserved"], 1);
    own.report("1", &["alpha"], true).await;
    let other = app.role("curator").await.in_delegation(text(&id));
    other.post("activity/events", json!({ "events": [] })).await.refused(403, "forbidden");

    own.put("outcome", json!({ "success": true })).await.expect(200);
    let ended = own.set_status("completed").await.expect(200);
    assert_eq!((&ended["sync"], &ended["succeeded"]), (&json!(true), &Value::Null));
    assert_eq!(app.admin.items("runs").await[0]["succeeded"], 0);
    let usage = &app.admin.items("usage?groupBy=person,skill").await[0];
    assert_eq!((&usage["person"], &usage["loaded"]), (&ended["onBehalfOf"], &json!(1)));
    assert_eq!(usage["outcomes"]["loaded"], json!({ "succeeded": 0, "failed": 0 }));
}
