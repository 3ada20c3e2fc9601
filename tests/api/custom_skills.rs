//! Single skills in the pack `custom`.

use skillhold::{ByteSize, Limits};

use crate::support::*;

#[tokio::test]
async fn a_skill_is_put_bare_or_as_an_archive_and_deleted() {
    let app = TestApp::new().await;
    let bare = app
        .admin
        .send_bytes("PUT", "skills/alpha", "---\ndescription: No name.\n---\nBare.")
        .await
        .expect(201);
    assert_eq!([&bare["name"], &bare["pack"], &bare["content"]], ["alpha", "custom", "Bare."]);

    let files = Files::default().file("SKILL.md", skill_md("beta", "B.")).executable("run", "ls");
    let zipped = app.admin.send_bytes("PUT", "skills/beta", files.zip()).await.expect(201);
    let wrapped = app
        .admin
        .send_bytes("PUT", "skills/beta", files.wrapped("Any Folder/").tar_gz())
        .await
        .expect(200);
    assert_eq!(zipped, wrapped);

    let stray = app
        .admin
        .send_bytes("PUT", "skills/beta", Files::skills(&["beta"]).file("scripts/run", "ls").zip())
        .await
        .expect(200);
    assert_eq!(each(&stray["diagnostics"], "code"), ["file_skipped"]);

    app.admin.delete("skills/alpha").await.expect(204);
    app.admin.delete("skills/alpha").await.refused(404, "skill_not_found");
    assert_eq!(each(&app.admin.items("skills").await, "name"), ["beta"]);
    app.admin.delete("skills/beta").await.expect(204);
    assert_eq!(app.admin.items("skills").await, json!([]));
}

#[tokio::test]
async fn a_wrong_skill_is_refused_with_its_reason() {
    let app =
        TestApp::with_limits(Limits { max_custom_skill: ByteSize(1_000), ..Limits::default() })
            .await;
    let put = async |body: Vec<u8>| app.admin.send_bytes("PUT", "skills/alpha", body).await;
    put(skill_md("beta", "B.").into()).await.refused(422, "skill_name_mismatch");
    put(Vec::new()).await.refused(422, "skill_description_missing");
    put(Files::skills(&["alpha", "beta"]).zip()).await.refused(422, "skill_not_single");
    put(Files::default().file("a.txt", "x").zip()).await.refused(422, "no_skills_found");
    put(Files::skills(&["alpha"]).file("alpha/big", [0; 1_000]).zip())
        .await
        .refused(413, "skill_too_large");
    let mistakes: [&[u8]; 4] = [
        b"--x\r\nContent-Disposition: form-data\r\n\r\nText",
        b"---name: alpha---Text",
        b"{\"content\": \"Text\"}",
        b"\xfd7zXZ\0\0\x04",
    ];
    for body in mistakes {
        put(body.to_vec()).await.refused(400, "archive_unreadable");
    }
    put(vec![b'x'; 2 << 20]).await.refused(413, "skill_too_large");
    assert_eq!(app.admin.items("packs").await, json!([]));
}

#[tokio::test]
async fn concurrent_writers_lose_nothing_and_a_stale_one_is_stopped() {
    let app = TestApp::new().await;
    let names = ["a", "b", "c", "d", "e", "f"];
    let put = async |caller: &Caller, name: &str, body: &str| {
        caller.send_bytes("PUT", &format!("skills/{name}"), skill_md(name, body)).await
    };
    futures_util::future::join_all(names.map(|name| put(&app.admin, name, "One."))).await;
    assert_eq!(each(&app.admin.items("skills").await, "name"), names);

    let editor = app.admin.with_header("if-match", app.admin.get("skills/a").await.header("etag"));
    put(&editor, "a", "Two.").await.expect(200);
    put(&editor, "a", "Three.").await.refused(412, "precondition_failed");
}

#[tokio::test]
async fn old_versions_are_dropped_unless_a_grant_pins_them() {
    let app = TestApp::new().await;
    let put = async |edit: usize| {
        app.admin
            .send_bytes("PUT", "skills/alpha", skill_md("alpha", &format!("Edit {edit}.")))
            .await
            .success()
    };
    let first = put(0).await;
    app.admin
        .agent("pinned", json!([{ "type": "skill", "id": "alpha", "revision": first["revision"] }]))
        .await;
    for edit in 1..25 {
        put(edit).await;
    }
    assert_eq!(app.count("pack_versions").await, 21);
    assert_eq!(
        app.admin.delegate("pinned").await.worker.load("alpha").await.expect(200)["content"],
        "Edit 0."
    );
}
