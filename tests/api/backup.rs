//! Backup and restore, between an external database and an embedded one.

use crate::support::*;

#[tokio::test]
async fn a_backup_moves_to_an_embedded_database_and_back_and_serves_the_same() {
    let (app, scratch) = (TestApp::new().await, scratch());
    let team = app.workspace("team", "default").await;
    let job = team.delegate_assortment().await;
    job.worker.load("odd").await.expect(200);
    job.worker.report("call\t1\\.", &["leak"], true).await;
    job.admin
        .put("status", json!({ "status": "active", "reason": "Two\nlines,\n\\.\nand more." }))
        .await
        .expect(200);
    let reads = async |url: &str| {
        let mut replies = Vec::new();
        for route in [
            "",
            "manifest",
            "activity",
            "activity/events",
            "capabilities",
            "/v1/workspaces/team/audit",
        ] {
            replies.push(job.admin.at(url).get(route).await.expect(200));
        }
        replies
    };
    let (before, census) = (reads(&app.url).await, app.census().await);
    let (first, second, data) =
        (scratch.path().join("first"), scratch.path().join("second"), scratch.path().join("data"));
    run(app.operator("backup").arg(&first)).await.ok();

    let embedded = |words: &str| {
        let mut command = binary();
        command
            .env("SKILLHOLD_DATA_DIR", &data)
            .env("SKILLHOLD_ADMIN_TOKEN", ADMIN_TOKEN)
            .args(words.split(' '));
        command
    };
    run(&mut embedded("verify")).await.fails_with("there is no database");
    run(embedded("restore").arg(&first)).await.ok();
    let server = Process::serve(&mut embedded("serve")).await;
    assert_eq!(reads(&server.url).await, before);
    run(embedded("backup").arg(&second)).await.ok();
    assert!(server.terminate().await);

    run(app.operator("restore").arg(&second)).await.fails_with("a restore replaces nothing");
    let archive = job.worker.get("archive").await.bytes;
    app.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public").await;
    let whole = std::fs::read(&second).unwrap();
    for length in [0, whole.len() / 2, whole.len() - 1] {
        std::fs::write(&first, &whole[..length]).unwrap();
        run(app.operator("restore").arg(&first)).await.fails_with("cut short");
        assert_eq!(app.census().await, []);
    }
    run(app.operator("restore").arg(&second)).await.ok();
    assert_eq!(app.census().await, census);

    let restored = app.replica().await;
    assert_eq!(reads(&restored.url).await, before);
    assert_eq!(job.worker.at(&restored.url).get("archive").await.bytes, archive);
    restored.workspace("another", "default").await;
    job.admin.at(&restored.url).set_status("completed").await.expect(200);
    assert_eq!(
        each(&job.admin.at(&restored.url).get("").await.expect(200)["statusHistory"], "status"),
        ["starting", "active", "completed"]
    );
}

#[tokio::test]
async fn a_backup_has_every_table() {
    let (app, scratch) = (TestApp::new().await, scratch());
    let file = scratch.path().join("backup");
    run(app.operator("backup").arg(&file)).await.ok();
    let content =
        String::from_utf8(zstd::decode_all(&std::fs::read(file).unwrap()[..]).unwrap()).unwrap();
    let mut tables = app.census().await.into_iter().map(|(table, _)| table);
    // The migrations' own table is made anew, and a restore signs everyone out of the console.
    let left_out = ["_sqlx_migrations", "console_sessions"];
    assert_eq!(
        tables.find(|table| !left_out.contains(&table.as_str())
            && !content.contains(&format!("[\"{table}\",["))),
        None
    );
}
