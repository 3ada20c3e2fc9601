//! Delegations that were frozen elsewhere, as folders.

use crate::support::*;

async fn import(app: &TestApp, query: &str, body: Vec<u8>) -> Reply {
    app.admin.send_bytes("POST", &format!("delegations/import?agent=legacy&{query}"), body).await
}

async fn names(app: &TestApp, files: Files) -> String {
    let job =
        app.admin.delegated(&import(app, "", files.zip()).await.expect(201)["delegations"][0]);
    each(&job.worker.get("manifest").await.expect(200)["skills"], "name").join(" ")
}

#[tokio::test]
async fn our_own_archive_comes_back_as_the_same_snapshot() {
    let app = TestApp::new().await;
    app.admin
        .push(
            "kit",
            &Files::skills(&["alpha", "quiet"])
                .executable("alpha/run", "ls")
                .file("alpha/example/SKILL.md", skill_md("example", "E.")),
        )
        .await;
    app.admin
        .agent(
            "coder",
            json!([skill("alpha"), { "type": "skill", "id": "quiet", "onDemand": true }]),
        )
        .await;
    let original =
        app.admin.delegate_with(json!({ "agent": "coder", "allowUserInvocation": true })).await;
    let archive = original.worker.get("archive").await.bytes.to_vec();

    let imported =
        import(&app, "run=old&sessionId=s1", archive.clone()).await.expect(201)["delegations"][0]
            .take();
    assert_eq!(
        [&imported["snapshot"], &imported["label"], &imported["sessionId"]],
        [&original.reply["snapshot"], &json!("D-001"), &json!("s1")]
    );
    import(&app, "sessionId=s1", archive).await.refused(409, "session_id_taken");
}

#[tokio::test]
async fn either_layout_is_read_and_old_names_pass_through_the_aliases_once() {
    let app = TestApp::new().await;
    app.admin
        .push(
            "kit",
            &Files::skills(&["recon", "report"])
                .file("pack.yaml", "aliases: {old-recon: recon, Old Report: report}"),
        )
        .await;
    let legacy = Files::default()
        .skill("old-recon", "As it was.")
        .file("Old Report/SKILL.md", "No frontmatter.")
        .skill("plain", "P.")
        .wrapped("D-007/input/skills/");
    assert_eq!(
        names(&app, legacy.clone().skill("D-007/output/made", "Not granted.")).await,
        "plain recon report"
    );
    assert_eq!(
        names(
            &app,
            legacy.clone().file(
                "D-007/input/manifest.json",
                r#"{"skills": ["old-recon", {"name": "Old Report"}]}"#
            )
        )
        .await,
        "recon report"
    );
    assert_eq!(names(&app, Files::default().file("only.skill/SKILL.md", "Text.")).await, "only");
    assert_eq!(names(&app, Files::default().file("input/task.md", "No skills.")).await, "");
    assert_eq!(names(&app, Files::default()).await, "");

    let folder = scratch();
    legacy.write_to(folder.path());
    let job = app.admin.delegated(
        &run(cli(&app, "delegation import --agent legacy --json").arg(folder.path())).await.json()
            ["delegations"][0],
    );
    let manifest = job.worker.get("manifest").await.bytes;
    app.admin.delete("packs/kit").await.expect(204);
    let worker = job.worker.at(&app.replica().await.url);
    assert_eq!(
        (worker.get("manifest").await.bytes, &worker.load("recon").await.expect(200)["content"]),
        (manifest, &json!("As it was."))
    );
}

#[tokio::test]
async fn a_missing_or_broken_skill_refuses_the_whole() {
    let app = TestApp::new().await;
    let (good, before) =
        (Files::default().file("a.skill/SKILL.md", skill_md("a", "A.")), app.census().await);
    let cases = [
        (good.clone().file("manifest.json", r#"{"skills": ["a", "b"]}"#), "skill_not_available"),
        (good.clone().file("b.skill/notes.md", "x"), "skill_not_available"),
        (good.clone().file("b.skill/SKILL.md", ""), "skill_description_missing"),
        (good.clone().file("b.skill/SKILL.md", skill_md("a", "Other.")), "skill_name_conflict"),
        (good.file("manifest.json", "{"), "manifest_invalid"),
    ];
    for (files, code) in cases {
        assert_eq!(
            each(
                &import(&app, "", files.tar()).await.refused(422, "import_failed")["errors"],
                "code"
            ),
            [code]
        );
    }
    assert_eq!(app.census().await, before);
}
