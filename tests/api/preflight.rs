//! Every way in which a preflight fails or warns.

use skillhold::Limits;

use crate::support::*;

async fn causes(app: &TestApp, request: Value) -> String {
    each(
        &app.admin.post("preflight", request).await.refused(422, "preflight_failed")["errors"],
        "code",
    )
    .join(" ")
}

#[tokio::test]
async fn each_failure_has_its_code() {
    let app = TestApp::with_limits(Limits { max_snapshot_skills: 3, ..Limits::default() }).await;
    let twins = "bundles: {twin: {skills: []}}\nagents: {twin: {}}";
    let loops = "bundles:\n  \
                 x: {skills: [{type: bundle, id: y}]}\n  \
                 y: {skills: [{type: bundle, id: x}]}\n\
                 agents: {x: {extends: y}, y: {extends: x}}";
    app.admin.push("one", &Files::default().skill("alpha", "One.").file("pack.yaml", twins)).await;
    app.admin
        .upload(
            "two",
            "force=true",
            &Files::default().skill("alpha", "Two.").file("pack.yaml", twins),
        )
        .await
        .expect(201);
    app.admin
        .push("many", &Files::skills(&["a", "b", "c", "debugging"]).file("pack.yaml", loops))
        .await;
    app.admin.push("off", &Files::skills(&["dormant"])).await;
    app.admin.patch("packs/off", json!({ "enabled": false })).await.expect(200);

    let from = |pack| json!({ "type": "skill", "id": "alpha", "pack": pack });
    let cases = [
        (json!({ "extends": "nobody" }), "agent_base_missing"),
        (json!({ "extends": "coder" }), "agent_base_missing"),
        (json!({ "extends": "x" }), "agent_inheritance_cycle"),
        (json!({ "extends": "twin" }), "agent_duplicate_name"),
        (json!({ "skills": [bundle("nothing")] }), "bundle_not_found"),
        (json!({ "skills": [bundle("x")] }), "bundle_cycle"),
        (json!({ "skills": [bundle("twin")] }), "bundle_duplicate_name"),
        (json!({ "tools": { "required": ["shell"], "denied": ["shell"] } }), "tool_conflict"),
        (json!({ "skills": [pack("many")] }), "snapshot_too_large"),
        (json!({ "skills": [pack("absent")] }), "skill_pack_required"),
        (json!({ "skills": [from("off")] }), "skill_pack_required"),
        (json!({ "skills": [skill("dormant")] }), "skill_pack_required"),
        (json!({ "skills": [skill("Debugging")] }), "skill_not_available"),
        (json!({ "skills": [from("many")] }), "skill_not_available"),
        (json!({ "skills": [skill("alpha")] }), "skill_duplicate_name"),
        (json!({ "skills": [pack("one"), pack("two")] }), "skill_duplicate_name"),
        (json!({ "skills": [from("one"), from("two")] }), "skill_name_conflict"),
        (json!({ "mcpServers": [{ "id": "github" }] }), "mcp_server_required"),
    ];
    for (agent, code) in cases {
        app.admin.put("agents/coder", agent.clone()).await.success();
        assert_eq!(causes(&app, batch("coder")).await, code, "{agent}");
    }
    assert_eq!(
        causes(&app, json!({ "assignments": [{ "agent": "nobody", "stage": "typo" }] })).await,
        "agent_not_found stage_not_found"
    );

    let near = app.admin.agent("coder", json!([skill("debuging")])).await;
    assert!(
        text(&near["diagnostics"][0]["message"]).contains("Did you mean `debugging`?"),
        "{near}"
    );
    assert_eq!(app.count("plans").await, 0);
}

#[tokio::test]
async fn the_mcp_gate_takes_an_assignments_servers_over_the_batchs() {
    let app = TestApp::new().await;
    app.admin
        .put(
            "agents/coder",
            json!({ "mcpServers": [{ "id": "github" }, { "id": "jira", "required": false }] }),
        )
        .await
        .expect(201);
    let request = |second: Value| {
        json!({
            "availableMcpServers": ["github"],
            "assignments": [
                { "agent": "coder" },
                { "agent": "coder", "availableMcpServers": second },
            ],
        })
    };

    let plan = app.admin.post("preflight", request(json!(["github", "jira"]))).await.expect(201);
    let [first, second] = [0, 1].map(|index| &plan["assignments"][index]);
    assert_eq!(
        (each(&first["mcpServers"], "id"), each(&first["warnings"], "code")),
        (vec!["github"], vec!["mcp_server_unavailable"])
    );
    assert_eq!(
        (each(&second["mcpServers"], "id"), &second["warnings"]),
        (vec!["github", "jira"], &json!([]))
    );

    let problem =
        app.admin.post("preflight", request(json!([]))).await.refused(422, "preflight_failed");
    assert_eq!(
        (each(&problem["errors"], "code"), &problem["errors"][0]["index"]),
        (vec!["mcp_server_required"], &json!(1))
    );
}

#[tokio::test]
async fn a_warning_fails_only_if_it_is_named() {
    let app = TestApp::new().await;
    let wordy = |files: Files, n| {
        files.file(
            format!("s{n}/SKILL.md"),
            format!("---\nname: s{n}\ndescription: {}\n---\nB.", "word ".repeat(100)),
        )
    };
    let files = (0..33)
        .fold(Files::default(), wordy)
        .gated("manual", "disable-model-invocation: true")
        .file("loose/SKILL.md", "No frontmatter.");
    app.admin.equip(&files).await;
    let plan = app.admin.post("preflight", batch("coder")).await.expect(201);
    let warnings = each(&plan["assignments"][0]["warnings"], "code");
    assert_eq!(warnings, ["catalog_large", "skill_not_invocable", "skill_not_portable"]);
    for code in warnings {
        assert_eq!(
            causes(&app, json!({ "failOn": [code], "assignments": [{ "agent": "coder" }] })).await,
            code
        );
    }
    app.admin
        .post(
            "preflight",
            json!({ "failOn": ["catalog_larg"], "assignments": [{ "agent": "coder" }] }),
        )
        .await
        .refused(422, "field_invalid");
}

#[tokio::test]
async fn a_batch_is_bounded() {
    let app = TestApp::with_limits(Limits { max_preflight_skills: 5, ..Limits::default() }).await;
    app.admin.equip(&Files::skills(&["alpha", "beta"])).await;
    let of = |count| json!({ "assignments": vec![json!({ "agent": "coder" }); count] });
    app.admin.post("preflight", of(2)).await.expect(201);
    assert_eq!(causes(&app, of(3)).await, "snapshot_too_large");
    let twins = json!({ "assignments": vec![json!({ "agent": "coder", "sessionId": "same" }); 2] });
    app.admin.post("preflight", twins).await.refused(409, "session_id_taken");
    for count in [0, 101] {
        app.admin.post("preflight", of(count)).await.refused(422, "field_invalid");
    }
}

#[tokio::test]
async fn a_packs_name_granted_as_a_skill_is_told_how_to_grant_the_pack() {
    let app = TestApp::new().await;
    app.admin.push("team", &Files::skills(&["alpha"])).await;
    let stored = app.admin.agent("coder", json!([skill("team")])).await;
    assert!(text(&stored["diagnostics"][0]["message"]).contains("grant `pack:team`"), "{stored}");
}
