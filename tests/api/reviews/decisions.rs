//! The queue, approval and rejection.

use super::*;

#[tokio::test]
async fn an_approval_activates_with_the_usual_guard() {
    let (app, publisher, version) = uploaded().await;
    let listed = app.admin.items("reviews").await;
    assert_eq!(
        (each(&listed, "version"), &listed[0]["createdBy"]),
        (vec!["2"], &json!("publisher"))
    );
    let request = json!({ "decision": "approve", "note": "Read it." });
    let review = format!("{}/review", path_of(&version));
    let trial = publisher.post(&format!("{review}?dryRun=true"), request.clone()).await.expect(200);
    assert_eq!(trial["affectedAgents"][0]["changed"], json!(["alpha"]));
    assert_eq!(pending(&app.admin).await, ["2"]);

    let approved = app.admin.post(&review, request).await.expect(200);
    let Value::Object(state) = &approved["review"] else { panic!("{approved}") };
    assert_eq!([&state["state"], &state["by"], &state["note"]], ["approved", "admin", "Read it."]);
    assert_eq!(decide(&app.admin, &version, "approve").await.expect(200)["review"], json!(state));
    let told = json!({ "pack": "kit", "version": "2", "previousVersion": "1" });
    assert_eq!(events(&app.admin, "version.activated").await[1..], [told]);
    decide(&app.admin, &version, "reject").await.refused(409, "version_approved");

    let breaking =
        publisher.upload("kit", "version=3", &Files::skills(&["alpha"])).await.expect(201);
    decide(&app.admin, &breaking, "approve").await.refused(409, "would_break_agents");
    assert_eq!(pending(&app.admin).await, ["3"]);
    let forced = "packs/kit/versions/3/review?force=true";
    app.admin.post(forced, json!({ "decision": "approve" })).await.expect(200);
}

#[tokio::test]
async fn only_an_approval_serves_a_rejected_version() {
    let (app, _, version) = uploaded().await;
    let (admin, candidate) = (&app.admin, json!({ "candidate": { "packs": { "kit": "2" } } }));
    admin.put("experiments/try", candidate.clone()).await.expect(201);
    decide(admin, &version, "reject").await.refused(409, "experiment_running");
    admin.post("experiments/try/stop", json!({})).await.expect(200);
    for _ in 0..2 {
        decide(admin, &version, "reject").await.expect(200);
    }
    assert_eq!((pending(admin).await.len(), events(admin, "version.rejected").await.len()), (0, 1));

    let activation = json!({ "activeVersion": "2" });
    let config = json!({ "packs": { "kit": activation } });
    let files = Files::skills(&["beta"]).skill("alpha", "New.");
    admin.patch("packs/kit?force=true", activation).await.refused(409, "version_rejected");
    admin.put("config", config).await.refused(409, "version_rejected");
    admin.upload("kit", "version=2", &files).await.refused(409, "version_rejected");
    admin.put("experiments/again", candidate).await.refused(422, "field_invalid");
    assert_eq!(active(admin).await, "1");
    assert_eq!(decide(admin, &version, "approve").await.expect(200)["active"], true);
}

#[tokio::test]
async fn a_team_sees_its_own_queue_and_its_parent_can_see_all() {
    let (app, ..) = uploaded().await;
    let team = app.workspace("team", "default").await;
    team.upload("own", "version=7&activate=false", &Files::skills(&["gamma"])).await.expect(201);
    assert_eq!(
        (pending(&team).await, pending(&app.admin).await),
        (vec![json!("7")], vec![json!("2")])
    );
    let all = app.admin.items("reviews?descendants=true").await;
    assert_eq!(each(&all, "workspace"), ["default", "team"]);
    decide(&team, &json!({ "version": "2" }), "approve").await.refused(404, "pack_not_found");
}
