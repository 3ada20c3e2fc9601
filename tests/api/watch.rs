//! Watched folders, from the command and inside the server.

use std::fs;
use std::process::Stdio;

use tokio::io::{AsyncBufReadExt, BufReader};

use crate::support::*;

async fn becomes(caller: &Caller, name: &str, body: &str) {
    eventually(async || caller.served(name).await.as_deref() == Ok(body)).await;
}

async fn is_complete(caller: &Caller) -> bool {
    caller.get("catalog").await.expect(200)["complete"] == true
}

#[tokio::test]
async fn a_rejected_skill_keeps_its_last_good_revision_and_the_catalog_says_so() {
    let app = TestApp::new().await;
    let upload =
        async |files: &Files| app.admin.upload("kit", "keepLastGood=true", files).await.success();
    let good = Files::skills(&["alpha", "beta"]).file("single.md", skill_md("single", "S."));
    let first = upload(&good).await;

    let damaged =
        Files::skills(&["beta"]).file("alpha/SKILL.md", "").file("single.md", "Half saved.");
    for _ in 0..2 {
        let report = upload(&damaged).await;
        assert_eq!(
            (&report["digest"], each(&report["skills"], "outcome")),
            (&first["digest"], vec!["rejected", "imported", "rejected"])
        );
        assert_eq!(
            (app.admin.body("alpha").await.as_str(), is_complete(&app.admin).await),
            ("Body of alpha.", false)
        );
    }
    assert_eq!(
        each(&app.admin.items("diagnostics").await, "code")[..2],
        ["skill_description_missing", "skill_last_good"]
    );
    upload(&good).await;
    assert!(is_complete(&app.admin).await);

    for ok in [false, true] {
        app.admin
            .put("packs/kit/watcher", json!({ "ok": ok, "detail": "Disk\0gone." }))
            .await
            .expect(200);
        assert_eq!(is_complete(&app.admin).await, ok);
    }
    assert_eq!(
        each(&upload(&Files::default()).await["changes"]["removed"], "id"),
        ["alpha", "beta", "single"]
    );
}

#[tokio::test]
async fn a_pack_follows_its_folder_with_events_and_without() {
    let app = TestApp::new().await;
    for (workspace, flag) in [("events", "--poll-interval=1s"), ("polling", "--poll")] {
        let (team, scratch) = (app.workspace(workspace, "default").await, scratch());
        let folder = scratch.path().join("not/yet/skills");
        let mut command = cli(&app, &format!("watch --pack kit --rank 7 -w {workspace} {flag}"));
        let _watcher =
            command.arg(&folder).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        Files::skills(&["alpha", "beta"]).write_to(&folder);
        becomes(&team, "beta", "Body of beta.").await;
        team.agent("coder", json!([skill("alpha"), skill("beta")])).await;
        let job = team.delegate("coder").await;

        Files::default()
            .file("alpha/new~", skill_md("alpha", "Saved."))
            .link("alpha/.#SKILL.md", "me@host")
            .write_to(&folder);
        fs::rename(folder.join("alpha/new~"), folder.join("alpha/SKILL.md")).unwrap();
        becomes(&team, "alpha", "Saved.").await;
        fs::remove_dir_all(folder.join("beta")).unwrap();
        eventually(async || team.served("beta").await.is_err()).await;
        team.get("skills/beta").await.refused(404, "skill_not_found");
        assert_eq!(job.worker.load("alpha").await.expect(200)["content"], "Body of alpha.");

        fs::rename(&folder, scratch.path().join("away")).unwrap();
        eventually(async || !is_complete(&team).await).await;
        let failure = find(&team.items("diagnostics").await, "code", "watcher_failing").to_string();
        assert!(team.body("alpha").await == "Saved." && !failure.contains("/tmp/"), "{failure}");
        fs::rename(scratch.path().join("away"), &folder).unwrap();
        eventually(async || is_complete(&team).await).await;
        assert_eq!(team.get("packs/kit").await.expect(200)["rank"], 7);
    }
}

#[tokio::test]
async fn events_alone_bring_a_change() {
    let (app, folder) = (TestApp::new().await, scratch());
    Files::skills(&["alpha"]).write_to(folder.path());
    let _watcher = cli(&app, "watch --pack kit --poll-interval 3600s")
        .arg(folder.path())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    becomes(&app.admin, "alpha", "Body of alpha.").await;
    Files::skills(&["beta"]).wrapped("new/folder/").write_to(folder.path());
    becomes(&app.admin, "beta", "Body of beta.").await;

    let reader = app.role("reader").await;
    run(cli(&app, "watch --pack kit")
        .arg(folder.path())
        .env("SKILLHOLD_TOKEN", reader.token.unwrap()))
    .await
    .fails_with("may not upload");
}

#[tokio::test]
async fn the_server_watches_the_six_standard_roots_one_level_deep() {
    let (app, folder) = (TestApp::new().await, scratch());
    let roots = [
        "project/.dsh/skills",
        "project/.agents/skills",
        "given",
        "dsh/skills",
        "home/.agents/skills",
        "bundled",
    ];
    for root in roots {
        Files::default().skill("alpha", root).write_to(&folder.path().join(root));
    }
    let others = Files::default()
        .file("dsh/skills/.system/SKILL.md", skill_md("system", "S."))
        .file("given/group/deep/SKILL.md", skill_md("deep", "D."))
        .file("given/alpha/example/SKILL.md", skill_md("example", "E."))
        .file("given/flat.md", skill_md("flat", "F."))
        .file("given/pack.yaml", "agents: {coder: {}}")
        .link("given/linked", "../bundled/alpha")
        .file("project/.git/HEAD", "")
        .file("project/src/main.rs", "");
    others.write_to(folder.path());

    let mut serve = binary();
    serve.args([
        "serve",
        "--log=warn",
        "--standard-roots",
        "--watch",
        "mine=../../given",
        "--bundled",
        "../../bundled",
    ]);
    serve
        .env("HOME", folder.path().join("home"))
        .env("DSH_HOME", folder.path().join("dsh"))
        .current_dir(folder.path().join("project/src"));
    let _server = Process::serve(serve.env("DATABASE_URL", app.database_url())).await;
    eventually(async || app.count("packs").await == 6).await;
    let mut ranks: Vec<_> = app
        .admin
        .items("packs")
        .await
        .as_array()
        .unwrap()
        .iter()
        .map(|pack| pack["rank"].as_i64().unwrap())
        .collect();
    ranks.sort();
    assert_eq!(ranks, [100, 200, 300, 400, 500, 600]);
    assert_eq!(each(&app.admin.items("skills").await, "name"), ["alpha", "flat"]);
    assert_eq!(each(&app.admin.items("agents").await, "id"), ["coder"]);
    assert_eq!(each(&app.admin.items("diagnostics").await, "code"), ["link_skipped"]);
    for root in roots {
        becomes(&app.admin, "alpha", root).await;
        fs::remove_dir_all(folder.path().join(root).join("alpha")).unwrap();
    }
}

#[tokio::test]
async fn the_server_outlives_the_workspace_that_it_feeds() {
    let (app, folder) = (TestApp::new().await, scratch());
    Files::skills(&["alpha"]).write_to(folder.path());
    let mut serve = app.operator("serve -w team --watch");
    serve.arg(format!("kit={}", folder.path().display())).stderr(std::process::Stdio::piped());
    let mut server = Process::serve(&mut serve).await;
    let mut log = BufReader::new(server.child.stderr.take().unwrap()).lines();

    for body in ["It was missing at the start.", "It was deleted."] {
        Files::default().skill("alpha", body).write_to(folder.path());
        while !log.next_line().await.unwrap().unwrap().contains("its workspace does not exist") {}
        app.admin.at(&server.url).get("/readyz").await.expect(200);
        let team = app.workspace("team", "default").await;
        becomes(&team, "alpha", body).await;
        team.delete("packs/kit").await.expect(204);
        team.delete("").await.expect(204);
    }
}

#[tokio::test]
async fn saves_that_land_while_the_folder_is_read_are_no_failure() {
    let (app, folder) = (TestApp::new().await, scratch());
    let names = ["alpha", "beta", "gamma"];
    let bulk = (0..3000).fold(Files::skills(&names), |files, n| {
        files.file(format!("bulk/{n}"), sha256(n.to_string()).repeat(40))
    });
    bulk.write_to(folder.path());
    let mut watch = cli(&app, "watch --pack kit");
    let _watcher = watch.arg(folder.path()).stdout(Stdio::null()).spawn().unwrap();
    becomes(&app.admin, "alpha", "Body of alpha.").await;

    // Each pair of saves is further apart, so that some second one lands in a read.
    for (round, pause) in (200..800).step_by(100).enumerate() {
        let body = format!("Round {round}.");
        Files::default().skill("alpha", &body).write_to(folder.path());
        tokio::time::sleep(std::time::Duration::from_millis(pause)).await;
        fs::remove_file(folder.path().join(format!("bulk/99{round}"))).unwrap();
        Files::default().skill("gamma", &body).write_to(folder.path());
        becomes(&app.admin, "gamma", &body).await;
    }
    assert_eq!(app.count("audit WHERE action = 'pack.watcher'").await, 0);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn skipped_folders_cost_no_inotify_watch() {
    let (app, folder) = (TestApp::new().await, scratch());
    let files = Files::skills(&["alpha"]).file(".gitignore", "target/").file("env/pyvenv.cfg", "");
    let skipped = ["alpha/node_modules", "target", "env"]
        .iter()
        .flat_map(|parent| (0..20).map(move |n| format!("{parent}/{n}/file")));
    skipped.fold(files, |files, path| files.file(path, "")).write_to(folder.path());
    let mut watch = cli(&app, "watch --pack kit");
    let watcher = watch.arg(folder.path()).stdout(Stdio::null()).spawn().unwrap();
    becomes(&app.admin, "alpha", "Body of alpha.").await;

    let descriptors = fs::read_dir(format!("/proc/{}/fdinfo", watcher.id().unwrap())).unwrap();
    let all = descriptors.filter_map(|entry| fs::read_to_string(entry.ok()?.path()).ok());
    assert_eq!(all.collect::<String>().matches("inotify wd:").count(), 2);
}

#[tokio::test]
async fn a_watcher_that_fails_from_the_start_hides_no_ancestors_pack() {
    let (app, folder) = (TestApp::new().await, scratch());
    app.admin.push("kit", &Files::skills(&["alpha"])).await;
    let team = app.workspace("team", "default").await;
    Files::skills(&["beta"]).file("pack.yaml", "unknown: 1").write_to(folder.path());
    let mut command = cli(&app, "watch --pack kit -w team");
    command.arg(folder.path()).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut watcher = command.spawn().unwrap();
    let mut lines = BufReader::new(watcher.stderr.take().unwrap()).lines();
    while !lines.next_line().await.unwrap().unwrap().contains("nothing was published") {}
    assert_eq!(team.body("alpha").await, "Body of alpha.");

    fs::remove_file(folder.path().join("pack.yaml")).unwrap();
    becomes(&team, "beta", "Body of beta.").await;
}

#[tokio::test]
async fn a_watcher_goes_on_once_its_version_has_passed_a_required_check() {
    let (app, folder) = (TestApp::new().await, scratch());
    app.admin.push("kit", &Files::skills(&["alpha"])).await;
    app.admin.patch("packs/kit", json!({ "requiredChecks": ["scan"] })).await.expect(200);
    Files::skills(&["beta"]).write_to(folder.path());
    let mut command = cli(&app, "watch --pack kit");
    let _watcher =
        command.arg(folder.path()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    eventually(async || !is_complete(&app.admin).await).await;

    let pending = app.admin.items("reviews").await;
    let check = format!("packs/kit/versions/{}/checks/scan", text(&pending[0]["version"]));
    app.admin.put(&check, json!({ "passed": true })).await.success();
    becomes(&app.admin, "beta", "Body of beta.").await;
    assert!(is_complete(&app.admin).await);
}
