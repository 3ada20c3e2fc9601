//! A worker finds and loads skills that are not in its catalog.

use crate::support::*;

async fn delegate_on_demand(app: &TestApp, files: &Files) -> Delegated {
    app.admin.push("kit", files).await;
    app.admin.agent("coder", json!([{ "type": "pack", "id": "kit", "onDemand": true }])).await;
    app.admin.delegate("coder").await
}

#[tokio::test]
async fn a_workers_search_is_frozen() {
    let app = TestApp::new().await;
    app.admin.put("config", json!({ "synonyms": [["apples", "pommes"]] })).await.expect(200);
    app.admin.push("other", &Files::default().skill("gamma", "Apples.")).await;
    let files = Files::default()
        .skill("alpha", "Apples.")
        .gated("beta", "whenToUse: For apples")
        .gated("closed-apples", "disable-model-invocation: true");
    let job = delegate_on_demand(&app, &files).await;
    assert_eq!(job.worker.get("catalog").await.expect(200)["entries"], json!([]));
    let before = job.worker.search("pommes", "explain=true").await;
    assert_eq!(each(&before["hits"], "whenToUse"), ["For apples", "-"]);

    app.admin.delete("packs/kit?force=true").await.expect(204);
    app.admin
        .push("new", &Files::default().skill("alpha", "Pears.").skill("delta", "Apples."))
        .await;
    app.admin.put("config", json!({ "synonyms": [] })).await.expect(200);

    let worker = job.worker.at(&app.replica().await.url);
    assert_eq!(worker.search("pommes", "explain=true").await, before);
    assert_eq!(worker.found("apples", "pack=other").await, "");
    assert_eq!(worker.found("apples", "pack=kit").await, "beta alpha");
    assert_eq!(worker.load("alpha").await.expect(200)["content"], "Apples.");

    app.admin.put("revocations/names/beta", json!({ "reason": "Wrong." })).await.expect(201);
    assert_eq!(each(&worker.recommend("apples").await["candidates"], "name"), ["alpha"]);
}

#[tokio::test]
async fn a_search_is_recorded_without_its_text() {
    let app = TestApp::new().await;
    let job = delegate_on_demand(&app, &Files::skills(&["alpha"])).await;
    job.worker.search("alpha confidential", "").await;
    job.worker.recommend("confidential").await;

    let events = job.admin.items("activity/events").await;
    assert_eq!((each(&events, "kind"), each(&events, "skill")), (vec!["search"; 2], vec!["-"; 2]));
    assert_eq!(app.count("events e WHERE e::text LIKE '%confidential%'").await, 0);
    assert_eq!(job.admin.get("activity").await.expect(200)["served"]["calls"], 0);
}

#[tokio::test]
async fn a_batch_loads_what_it_can_and_says_what_it_cut() {
    let app = TestApp::new().await;
    let files = Files::skills(&["alpha"])
        .skill("exact", &"字".repeat(120_000))
        .skill("long", &"字".repeat(120_001));
    let job = delegate_on_demand(&app, &files).await;

    let reply = job
        .worker
        .post("load", json!({ "names": ["long", "absent", "exact", "long"] }))
        .await
        .expect(200);
    let shape = |skill: &Value| {
        json!([
            skill["name"],
            text(&skill["content"]).chars().count(),
            skill["truncated"],
            skill["length"]
        ])
    };
    let shapes: Vec<_> = reply["skills"].as_array().unwrap().iter().map(shape).collect();
    assert_eq!(
        shapes,
        [json!(["long", 120_000, true, 120_001]), json!(["exact", 120_000, false, 120_000])]
    );
    assert_eq!(
        (each(&reply["failed"], "name"), each(&reply["failed"], "code")),
        (vec!["absent"], vec!["skill_not_granted"])
    );

    let activity = job.admin.get("activity").await.expect(200);
    assert_eq!(
        (&activity["served"], &activity["loadedSkillNames"]),
        (&json!({ "calls": 1, "failed": 1 }), &json!(["exact", "long"]))
    );

    for names in [vec![], vec!["alpha"; 9]] {
        job.worker.post("load", json!({ "names": names })).await.refused(422, "field_invalid");
    }
    job.admin.set_status("completed").await.expect(200);
    job.admin.post("load", json!({ "names": ["alpha"] })).await.refused(409, "delegation_ended");
}
