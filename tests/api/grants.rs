//! Bundles, agents, shared capabilities and the preview.

use crate::support::*;

#[tokio::test]
async fn agent_global_and_stage_add_up_with_their_provenance() {
    let app = TestApp::new().await;
    let admin = &app.admin;
    admin
        .upload(
            "kit",
            "version=1",
            &Files::skills(&["kept", "dropped", "shared", "staged", "excepted", "quiet"]),
        )
        .await
        .expect(201);
    admin
        .put(
            "bundles/inner",
            json!({ "skills": [skill("kept"), skill("dropped"), skill("excepted")] }),
        )
        .await
        .expect(201);
    admin.put("bundles/outer", json!({ "skills": [bundle("inner")] })).await.expect(201);
    let base = json!({
        "systemPrompt": "Be brief.",
        "skills": [
            { "type": "bundle", "id": "outer", "except": ["excepted", "never-was"] },
            skill("shared"),
        ],
        "mcpServers": [{ "id": "github", "required": false }],
        "tools": { "required": ["read"] },
    });
    admin.put("agents/base", base).await.expect(201);
    let child = json!({
        "extends": "base",
        "skills": [{ "type": "skill", "id": "quiet", "onDemand": true }],
        "skillsRemove": ["dropped", "shared", "typo"],
        "tools": { "denied": ["shell"] },
    });
    admin.put("agents/child", child).await.expect(201);
    admin.put("capabilities/global", json!({ "skills": [skill("shared")] })).await.expect(201);
    admin
        .put(
            "capabilities/stages/review",
            json!({
                "skills": [skill("staged"), skill("kept")],
                "mcpServers": [{ "id": "github" }],
            }),
        )
        .await
        .expect(201);

    let alone = admin.effective("child").await;
    assert_eq!(each(&alone["skills"], "name"), ["kept", "quiet", "shared"]);
    assert_eq!(
        (each(&alone["diagnostics"], "code"), each(&alone["diagnostics"], "skill")),
        (vec!["except_unmatched", "removal_unmatched"], vec!["-", "typo"])
    );
    assert_eq!(alone["tools"], json!({ "required": ["read"], "denied": ["shell"] }));
    assert_eq!(alone["catalogChars"], "- `kept`: About kept.\n- `shared`: About shared.\n".len());
    assert_eq!(each(&find(&alone["skills"], "name", "shared")["grantedBy"], "layer"), ["global"]);

    let staged = admin.get("agents/child/effective?stage=review").await.expect(200);
    assert_eq!(
        find(&staged["skills"], "name", "kept")["grantedBy"],
        json!([
            {
                "layer": "agent",
                "workspace": "default",
                "via": ["agent:child", "agent:base", "bundle:outer", "bundle:inner"],
            },
            { "layer": "stage", "workspace": "default", "via": ["stage:review"] },
        ])
    );
    assert_eq!(
        (&alone["mcpServers"][0]["required"], &staged["mcpServers"][0]["required"]),
        (&json!(false), &json!(true))
    );
    assert_eq!(
        admin.delegate("child").await.admin.get("capabilities").await.expect(200)["systemPrompt"],
        "Be brief."
    );
}

#[tokio::test]
async fn on_demand_passes_down_and_the_catalog_wins() {
    let app = TestApp::new().await;
    app.admin.push("kit", &Files::skills(&["both", "quiet"])).await;
    app.admin.put("bundles/all", json!({ "skills": [{ "type": "library" }] })).await.expect(201);
    app.admin
        .agent("coder", json!([{ "type": "bundle", "id": "all", "onDemand": true }, skill("both")]))
        .await;
    let worker = app.admin.delegate("coder").await.worker;
    let manifest = worker.get("manifest").await.expect(200);
    assert_eq!(
        (each(&manifest["skills"], "name"), each(&manifest["onDemand"], "name")),
        (vec!["both"], vec!["quiet"])
    );
    assert_eq!(worker.get("catalog").await.expect(200)["onDemandCount"], 1);
    worker.load("quiet").await.expect(200);
}

#[tokio::test]
async fn a_named_skill_beats_a_broad_grant_and_can_be_pinned() {
    let app = TestApp::new().await;
    let old = app
        .admin
        .upload("low", "rank=500", &Files::default().skill("alpha", "Old."))
        .await
        .expect(201);
    app.admin
        .push(
            "low",
            &Files::default()
                .skill("alpha", "Low.")
                .file("z/alpha/SKILL.md", skill_md("alpha", "Shadowed.")),
        )
        .await;
    let never_active = app
        .admin
        .upload("low", "activate=false", &Files::default().skill("alpha", "Unreviewed."))
        .await
        .expect(201);
    app.admin.push("high", &Files::default().skill("alpha", "High.")).await;

    let pin = |report: &Value| {
        json!({
            "type": "skill",
            "id": "alpha",
            "revision": report["skills"][0]["revision"],
        })
    };
    let cases = [
        (json!([pack("low"), pack("high")]), "High."),
        (json!([pack("low")]), "Low."),
        (json!([{ "type": "library" }, { "type": "skill", "id": "alpha", "pack": "low" }]), "Low."),
        (
            json!([{ "type": "skill", "id": "alpha", "pack": "low", "path": "z/alpha/SKILL.md" }]),
            "Shadowed.",
        ),
        (json!([pack("high"), pin(&old)]), "Old."),
    ];
    for (grants, body) in cases {
        app.admin.agent("coder", grants).await;
        assert_eq!(
            app.admin.delegate("coder").await.worker.load("alpha").await.expect(200)["content"],
            body
        );
    }
    assert_eq!(
        each(&app.admin.agent("coder", json!([pin(&never_active)])).await["diagnostics"], "code"),
        ["skill_not_available"]
    );
}

#[tokio::test]
async fn a_dangling_grant_is_stored_and_can_be_removed_or_excepted() {
    let app = TestApp::new().await;
    let stored =
        app.admin.put("bundles/later", json!({ "skills": [skill("alpha")] })).await.expect(201);
    assert_eq!(each(&stored["diagnostics"], "code"), ["skill_not_available"]);
    app.admin.agent("base", json!([bundle("later")])).await;
    assert_eq!(
        app.admin
            .agent("excepts", json!([{ "type": "bundle", "id": "later", "except": ["alpha"] }]))
            .await["diagnostics"],
        json!([])
    );
    assert_eq!(
        app.admin
            .put("agents/removes", json!({ "extends": "base", "skillsRemove": ["alpha"] }))
            .await
            .expect(201)["diagnostics"],
        json!([])
    );
    app.admin.push("kit", &Files::skills(&["alpha"])).await;
    assert_eq!(app.admin.delegate("base").await.reply["skillCount"], 1);
}

#[tokio::test]
async fn a_cycle_or_a_wrong_grant_is_refused_when_written() {
    let app = TestApp::new().await;
    app.admin.put("bundles/a", json!({ "skills": [bundle("b")] })).await.expect(201);
    app.admin
        .put("bundles/b", json!({ "skills": [bundle("a")] }))
        .await
        .refused(422, "bundle_cycle");
    app.admin.get("bundles/b").await.refused(404, "bundle_not_found");
    app.admin.put("agents/a", json!({ "extends": "b" })).await.expect(201);
    app.admin
        .put("agents/b", json!({ "extends": "a" }))
        .await
        .refused(422, "agent_inheritance_cycle");

    for grant in [
        json!({ "type": "skill" }),
        json!({ "type": "library", "id": "x" }),
        json!({ "type": "skill", "id": "x", "except": ["y"] }),
        pack("Not A Name"),
    ] {
        assert_eq!(
            app.admin
                .put("agents/c", json!({ "skills": [grant] }))
                .await
                .refused(422, "grant_invalid")["errors"][0]["path"],
            "skills[0]"
        );
    }
}

#[tokio::test]
async fn bundles_that_repeat_each_other_expand_once_and_nest_to_a_limit() {
    let app = TestApp::new().await;
    app.admin.push("kit", &Files::skills(&["alpha"])).await;
    app.admin.put("bundles/b1", json!({ "skills": [skill("alpha")] })).await.expect(201);
    let level = async |n: usize| {
        app.admin
            .put(
                &format!("bundles/b{n}"),
                json!({ "skills": vec![bundle(&format!("b{}", n - 1)); 20] }),
            )
            .await
    };
    for n in 2..=16 {
        level(n).await.expect(201);
    }
    level(17).await.refused(422, "nesting_too_deep");
    app.admin.agent("coder", json!([bundle("b16")])).await;
    assert_eq!(each(&app.admin.effective("coder").await["skills"], "name"), ["alpha"]);
}

#[tokio::test]
async fn two_editors_cannot_overwrite_each_other() {
    let app = TestApp::new().await;
    for path in ["agents/a", "bundles/a", "capabilities/global", "capabilities/stages/a"] {
        let created = app.admin.put(path, json!({ "skills": [] })).await;
        let tag = created.header("etag");
        app.admin.with_header("if-none-match", tag).get(path).await.expect(304);
        let editor = app.admin.with_header("if-match", tag);
        editor.put(path, json!({ "skills": [skill("one")] })).await.expect(200);
        editor
            .put(path, json!({ "skills": [skill("two")] }))
            .await
            .refused(412, "precondition_failed");
        editor.delete(path).await.refused(412, "precondition_failed");
        assert_eq!(
            app.admin.with_header("if-none-match", tag).get(path).await.expect(200)["skills"],
            json!([skill("one")])
        );
    }
}

#[tokio::test]
async fn a_definition_can_be_sent_back_as_it_was_read() {
    let app = TestApp::new().await;
    for path in
        ["agents/coder", "bundles/core", "capabilities/global", "capabilities/stages/review"]
    {
        app.admin.put(path, json!({ "skills": [skill("alpha")] })).await.success();
        let mut read = app.admin.get(path).await.expect(200);
        read["skills"][0]["id"] = json!("beta");
        app.admin.put(path, read.clone()).await.expect(200);
        assert_eq!(app.admin.get(path).await.expect(200), read);

        read["skill"] = json!([]);
        app.admin.put(path, read).await.refused(422, "unknown_field");
        for field in ["id", "workspace", "stage", "pack"] {
            app.admin.put(path, json!({ field: "other" })).await.refused(422, "unknown_field");
        }
    }
}
