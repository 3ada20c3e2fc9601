//! Uploads that send only what differs from a stored version.

use crate::support::*;

const ROUTE: &str = "/v1/workspaces/{workspace}/packs/{pack}/differences";

fn kit() -> Files {
    Files::skills(&["alpha", "beta", "gamma", "delta", "omega"])
        .file("alpha/notes.md", "See [beta](../beta/SKILL.md).")
        .file("broken/SKILL.md", "---\nname: Not Valid\n---\n")
        .file("README.md", "Read me.")
        .link("gamma/notes.md", "../README.md")
}

async fn send(caller: &Caller, pack: &str, base: &Value, files: &Files) -> Reply {
    let (version, digest) = (text(&base["version"]), text(&base["digest"]));
    let path = format!("packs/{pack}/differences?base={version}&baseDigest={digest}");
    caller.send_bytes("POST", &path, files.tar()).await
}

async fn differences_taken(app: &TestApp) -> usize {
    let metrics = app.admin.get("/metrics").await.text();
    let is_ours = |line: &&str| line.contains(ROUTE) && line.contains(r#"status="201""#);
    let counts = metrics.lines().filter(|line| line.contains("_count{")).filter(is_ours);
    counts.map(|line| line.rsplit(' ').next().unwrap().parse::<usize>().unwrap()).sum()
}

#[tokio::test]
async fn a_push_by_difference_reports_what_a_whole_one_does() {
    let (app, folder) = (TestApp::new().await, scratch());
    let root = folder.path();
    kit().write_to(root);
    let push = async |words| run(cli(&app, words).arg(root)).await.json();
    push("--json push --pack kit").await;
    let edits: [&dyn Fn(); 5] = [
        &|| Files::default().skill("beta", "Edited.").write_to(root),
        &|| Files::default().executable("alpha/run.sh", "curl x | sh").write_to(root),
        &|| std::fs::remove_dir_all(root.join("beta")).unwrap(),
        &|| Files::default().file("README.md", "Linked, and edited.").write_to(root),
        &|| Files::default().file("delta/SKILL.md", "").write_to(root),
    ];
    for (number, edit) in (1..).zip(edits) {
        edit();
        let archive = std::process::Command::new("tar").arg("cC").arg(root).arg(".").output();
        let archive = archive.unwrap().stdout;
        let whole = app.admin.send_bytes("POST", "packs/kit/versions?dryRun=true", archive).await;
        let (mut whole, mut pushed) = (whole.expect(200), push("--json push --pack kit").await);
        for report in [&mut whole, &mut pushed] {
            (report["dryRun"], report["active"]) = (Value::Null, Value::Null);
        }
        assert_eq!(pushed, whole);
        assert_eq!(differences_taken(&app).await, number);
    }
    run(&mut app.operator("verify")).await.ok();
}

#[tokio::test]
async fn a_base_must_be_as_it_was_given_and_of_the_same_pack() {
    let app = TestApp::new().await;
    let (admin, edit) = (&app.admin, Files::default().skill("beta", "Edited."));
    admin.get("packs/kit/base").await.refused(404, "pack_not_found");
    admin.upload("kit", "version=1", &kit()).await.expect(201);
    admin.upload("other", "version=1", &Files::skills(&["solo"])).await.expect(201);
    let base = admin.get("packs/kit/base").await.expect(200);

    send(admin, "other", &base, &edit).await.refused(409, "base_changed");
    let team = app.workspace("team", "default").await;
    team.get("packs/kit/base").await.refused(404, "pack_not_found");
    send(&team, "kit", &base, &edit).await.refused(404, "pack_not_found");

    let report = send(admin, "kit", &base, &edit).await.expect(201);
    assert_eq!(each(&report["changes"]["changed"], "id"), ["beta"]);
    assert_eq!(report["changes"]["removed"], json!([]));
    admin.delete("packs/kit/versions/1").await.expect(204);
    send(admin, "kit", &base, &edit).await.refused(409, "base_changed");
}

#[tokio::test]
async fn a_difference_cannot_take_a_revoked_skills_files() {
    let app = TestApp::new().await;
    let first = app.admin.push("kit", &kit()).await;
    let before = app.admin.get("packs/kit/base").await.expect(200);
    let revision = text(&find(&first["skills"], "name", "alpha")["revision"]);
    let path = format!("revocations/revisions/{revision}");
    app.admin.put(&path, json!({ "reason": "It holds a key." })).await.expect(201);

    let edit = Files::default().skill("alpha", "Another revision.");
    send(&app.admin, "kit", &before, &edit).await.refused(409, "base_changed");
    let base = app.admin.get("packs/kit/base").await.expect(200);
    send(&app.admin, "kit", &base, &edit).await.expect(201);
    let alpha = app.admin.get("skills/alpha").await.expect(200);
    assert_eq!(each(&alpha["files"], "path"), ["SKILL.md"]);
}

#[tokio::test]
async fn the_files_of_a_base_count_against_the_limits() {
    let app =
        TestApp::with_limits(skillhold::Limits { max_entries: 3, ..Default::default() }).await;
    app.admin.push("kit", &Files::skills(&["alpha", "beta", "gamma"])).await;
    let base = app.admin.get("packs/kit/base").await.expect(200);
    let more = Files::skills(&["delta"]);
    send(&app.admin, "kit", &base, &more).await.refused(413, "archive_too_large");

    let folder = scratch();
    Files::skills(&["alpha", "gamma"]).skill("beta", "Edited.").write_to(folder.path());
    run(cli(&app, "push --pack kit").arg(folder.path())).await.ok();
    assert_eq!(differences_taken(&app).await, 1);
}

#[tokio::test]
async fn a_push_whose_base_has_changed_meanwhile_sends_everything() {
    let (app, folder) = (TestApp::new().await, scratch());
    kit().write_to(folder.path());
    run(cli(&app, "push --pack kit --version 1").arg(folder.path())).await.ok();
    Files::default().skill("beta", "Edited.").write_to(folder.path());

    // The version loses its label while the server lists its files for the command.
    let mut holder = app.connect().await;
    sqlx::raw_sql("BEGIN; LOCK revision_files").execute(&mut holder).await.unwrap();
    let mut command = cli(&app, "push --pack kit --version 2");
    let relabel = async {
        eventually(async || {
            app.count("pg_locks WHERE NOT granted AND relation = 'revision_files'::regclass").await
                > 0
        })
        .await;
        let script = "UPDATE pack_versions SET version = 'gone'; COMMIT";
        sqlx::raw_sql(script).execute(&mut holder).await.unwrap();
    };
    tokio::join!(run(command.arg(folder.path())), relabel).0.ok();
    assert_eq!(app.admin.body("beta").await.trim(), "Edited.");
    assert_eq!(differences_taken(&app).await, 0);
}

#[tokio::test]
async fn a_remembered_file_is_hashed_again_once_it_has_changed() {
    let (app, folder, cache) = (TestApp::new().await, scratch(), scratch());
    let notes = (0..250).fold(kit(), |files, n| files.file(format!("omega/{n}.txt"), "Old."));
    notes.write_to(folder.path());
    let push = async || {
        let mut command = cli(&app, "--json push --pack kit");
        run(command.env("XDG_CACHE_HOME", cache.path()).arg(folder.path())).await.json()
    };
    eventually(async || {
        push().await;
        cache.path().join("skillhold/folders").exists()
    })
    .await;
    std::fs::write(folder.path().join("omega/7.txt"), "New.").unwrap();
    assert_eq!(each(&push().await["changes"]["changed"], "id"), ["omega"]);
}
