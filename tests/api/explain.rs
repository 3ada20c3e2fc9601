//! Why a delegation has a skill, and how it has drifted.

use crate::support::*;

#[tokio::test]
async fn each_verdict_names_the_grants_responsible() {
    let app = TestApp::new().await;
    let admin = &app.admin;
    let files = Files::skills(&["listed", "removed", "excepted", "banned", "later", "shared"])
        .gated("manual", "disable-model-invocation: true");
    admin.push("kit", &files.skill("tied", "One.")).await;
    admin.push("rival", &Files::skills(&["quiet"]).skill("tied", "Two.")).await;
    admin.put("revocations/names/banned", json!({ "reason": "Bad." })).await.expect(201);
    admin
        .put(
            "bundles/most",
            json!({ "skills": [{ "type": "library", "except": ["excepted", "quiet"] }] }),
        )
        .await
        .expect(201);
    admin.agent("base", json!([bundle("most")])).await;
    let quiet = json!({ "type": "skill", "id": "quiet", "onDemand": true });
    admin
        .put(
            "agents/coder",
            json!({ "extends": "base", "skills": [quiet], "skillsRemove": ["removed", "shared"] }),
        )
        .await
        .expect(201);
    admin.put("capabilities/global", json!({ "skills": [skill("shared")] })).await.expect(201);
    let job = admin.delegate("coder").await;
    admin.put("revocations/names/later", json!({ "reason": "Bad." })).await.expect(201);
    admin.delete("agents/coder").await.expect(204);

    let broad = json!([["agent:coder", "agent:base", "bundle:most", "library"]]);
    let cases = [
        ("listed", "catalog", &broad),
        ("shared", "catalog", &json!([[]])),
        ("quiet", "on_demand", &json!([["agent:coder"]])),
        ("manual", "not_invocable", &broad),
        ("banned", "revoked", &broad),
        ("later", "revoked", &broad),
        ("removed", "removed", &json!([["agent:coder"]])),
        ("excepted", "excepted", &broad),
        ("tied", "contested", &broad),
        ("Nowhere", "not_granted", &json!([])),
    ];
    for (name, verdict, ways) in cases {
        let explained = job.admin.get(&format!("explain?skill={name}")).await.expect(200);
        let found: Value =
            explained["grants"].as_array().unwrap().iter().map(|by| by["via"].clone()).collect();
        assert_eq!((text(&explained["verdict"]), &found), (verdict, ways), "{name}");
    }
    assert!(
        run(&mut cli(&app, "explain latest excepted"))
            .await
            .ok()
            .contains("agent:base > bundle:most > library")
    );
}

#[tokio::test]
async fn drift_lists_what_would_differ_now() {
    let app = TestApp::new().await;
    app.admin.equip(&Files::skills(&["same", "edited", "gone"])).await;
    let job =
        app.admin.delegate_with(json!({ "agent": "coder", "allowUserInvocation": true })).await;
    assert_eq!(
        job.admin.get("drift").await.expect(200),
        json!({ "added": [], "changed": [], "removed": [], "diagnostics": [] })
    );
    app.admin.push("kit", &Files::skills(&["same", "new"]).skill("edited", "Edited.")).await;
    assert_eq!(
        job.admin.get("drift").await.expect(200),
        json!({ "added": ["new"], "changed": ["edited"], "removed": ["gone"], "diagnostics": [] })
    );
    app.admin.delete("agents/coder").await.expect(204);
    assert!(run(&mut cli(&app, "drift latest")).await.ok().contains("agent_not_found"));
}
