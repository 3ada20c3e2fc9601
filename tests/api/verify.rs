//! `skillhold verify`, and what is served of damaged content.

use crate::support::*;

#[tokio::test]
async fn each_kind_of_damage_is_named_with_what_it_touches_and_never_served() {
    let damages = [
        (
            "UPDATE blobs SET content = content || 'x' WHERE position('of alpha' IN content) > 0",
            "file",
            "archive",
        ),
        (
            "DELETE FROM blobs WHERE position('of alpha' IN content) > 0",
            "file",
            "skills/alpha/files/SKILL.md",
        ),
        (
            "UPDATE revision_files SET executable = true WHERE path = 'notes.md'",
            "revision",
            "skills/alpha/files/notes.md",
        ),
        ("UPDATE snapshots SET canonical = canonical || ' '", "snapshot", "manifest"),
        ("UPDATE provenances SET content = content || ' '", "provenance", "capabilities"),
    ];
    for (damage, kind, route) in damages {
        let app = TestApp::new().await;
        app.admin
            .upload(
                "kit",
                "version=1",
                &Files::skills(&["alpha", "beta"])
                    .file("alpha/notes.md", "Notes.")
                    .wrapped("repo/"),
            )
            .await
            .expect(201);
        app.admin.agent("coder", json!([pack("kit")])).await;
        let job = app.admin.delegate("coder").await;
        assert_eq!(
            run(&mut app.operator("verify")).await.ok(),
            "Checked 8 items, and found 0 faults.\n"
        );

        app.sql(&format!("SET session_replication_role = replica; {damage}")).await;
        let output = run(&mut app.operator("verify --json")).await;
        let fault = &serde_json::from_str::<Value>(&output.stdout).unwrap()["faults"][0];
        assert_eq!(
            (output.is_success, text(&fault["kind"]), &fault["delegations"]),
            (false, kind, &json!([job.id]))
        );
        if ["file", "revision"].contains(&kind) {
            assert_eq!(fault["skills"], json!(["default/kit@1: repo/alpha/SKILL.md"]));
        }
        job.admin.at(&app.replica().await.url).get(route).await.refused(500, "content_corrupt");
    }
}

#[tokio::test]
async fn a_version_that_has_lost_a_skill_is_found() {
    let app = TestApp::new().await;
    app.admin.upload("kit", "version=1", &Files::skills(&["alpha", "beta"])).await.expect(201);
    app.sql("DELETE FROM pack_entries WHERE name = 'beta'").await;
    let output = run(&mut app.operator("verify")).await;
    assert!(
        !output.is_success && output.stdout.contains("is damaged.\n  in default/kit@1\n"),
        "{}",
        output.stdout
    );
}
