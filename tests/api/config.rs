//! A workspace's configuration as one document.

use crate::support::*;

fn sample() -> Value {
    let awkward =
        ["no", "1.0", "null", "a: b #c", " padded ", "- x", "旧名", "~", "0x1F", "2026-01-01"];
    json!({
        "packs": { "kit": { "activeVersion": "1.10", "enabled": true, "rank": 10 } },
        "bundles": {
            "007": {
                "description": "Line one.\n  Line two.\r\n\u{1}\u{85}\n\n",
                "skills": [{ "type": "pack", "id": "kit", "except": awkward, "onDemand": true }],
            },
        },
        "agents": {
            "true": {
                "systemPrompt": format!(
                    "{}\n\tEnd ",
                    "A long line that a writer might fold. ".repeat(9)
                ),
                "skills": [bundle("007")],
                "skillsRemove": [],
                "mcpServers": [{ "id": "github", "required": false }],
                "tools": { "required": awkward, "denied": [] },
            },
        },
        "capabilities": {
            "global": { "skills": [skill("alpha")], "mcpServers": [] },
            "stages": { "review": { "skills": [], "mcpServers": [] } },
        },
        "synonyms": [["k8s", "kubernetes"]],
    })
}

#[tokio::test]
async fn an_export_applies_back_unchanged() {
    let (app, folder) = (TestApp::new().await, scratch());
    app.admin
        .upload("kit", "version=1.10&activate=false", &Files::skills(&["alpha"]))
        .await
        .expect(201);
    let applied = app.admin.put("config", sample()).await.expect(200);
    assert_eq!(
        each(&applied["changes"]["added"], "kind"),
        ["agent", "bundle", "global", "skill", "stage", "synonyms"]
    );
    assert_eq!(app.admin.get("config").await.expect(200), sample());

    let (file, audit) = (folder.path().join("config.yaml"), app.count("audit").await);
    let yaml = run(&mut cli(&app, "export")).await.ok();
    for form in [
        yaml.clone(),
        format!("\u{feff}\n{yaml}").replace('\n', "\r\n"),
        run(&mut cli(&app, "export --json")).await.ok(),
    ] {
        std::fs::write(&file, form).unwrap();
        assert!(run(cli(&app, "apply -f").arg(&file)).await.ok().contains("No changes."), "{yaml}");
    }
    assert_eq!(app.count("audit").await, audit);
}

#[tokio::test]
async fn a_present_section_is_replaced_and_an_absent_one_stays() {
    let app = TestApp::new().await;
    app.admin.upload("kit", "version=1.10", &Files::skills(&["alpha"])).await.expect(201);
    let editor =
        app.admin.with_header("if-match", app.admin.put("config", sample()).await.header("etag"));
    let edit = json!({ "packs": {}, "agents": { "other": { "skills": [skill("later")] } } });
    let dry = editor.put("config?dryRun=true", edit.clone()).await.expect(200);
    assert_eq!(each(&dry["changes"]["removed"], "id"), ["true"]);
    assert_eq!(find(&dry["diagnostics"], "severity", "error")["subject"], "agent:other");
    assert_eq!(app.admin.get("config").await.expect(200), sample());

    assert_eq!(editor.put("config", edit.clone()).await.expect(200), dry);
    editor.put("config", edit).await.refused(412, "precondition_failed");
    let config = app.admin.get("config").await.expect(200);
    assert_eq!(config["agents"].as_object().unwrap().keys().collect::<Vec<_>>(), ["other"]);
    assert!(
        ["packs", "bundles", "capabilities", "synonyms"]
            .iter()
            .all(|section| config[section] == sample()[section])
    );
}

#[tokio::test]
async fn a_mistake_is_reported_with_its_line_and_nothing_is_applied() {
    let (app, folder) = (TestApp::new().await, scratch());
    let before = app.census().await;
    let good = "agents:\n  fine: {}\n";
    let cases = [
        ("  coder:\n    skillRemove: [a]\n", ":4: ", "skillRemove"),
        ("  coder:\n    skills: [\n", ":4: ", ""),
        ("  coder:\n\tskills: []\n", ":4: ", ""),
        (
            "  coder:\n    skills:\n      - {type: skill, id: a}\n      - {type: skill}\n",
            ":6: ",
            "needs an `id`",
        ),
        ("  Bad Name: {}\n", ":3: ", "not a valid name"),
        ("  fine: {}\n", ":3: ", "fine"),
        (
            "bundles:\n  \
             a: {skills: [{type: bundle, id: b}]}\n  \
             b: {skills: [{type: bundle, id: a}]}\n",
            ":4: ",
            "bundle_cycle",
        ),
        ("packs:\n  absent: {rank: 1}\n", ":4: ", "pack_not_found"),
        ("synonyms:\n  - [a, b]\n  - [alone]\n", ":5: ", "two terms"),
    ];
    let file = folder.path().join("config.yaml");
    for (rest, line, cause) in cases {
        std::fs::write(&file, format!("{good}{rest}")).unwrap();
        let output = run(cli(&app, "apply -f").arg(&file)).await;
        assert!(output.stderr.contains(cause), "{}", output.stderr);
        output.fails_with(&format!("config.yaml{line}"));
    }
    assert_eq!(app.census().await, before);
}
