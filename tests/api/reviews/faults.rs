//! Sources that may not be called, or that fail.

use std::time::Duration;

use skillhold::ByteSize;
use skillhold::server::Outbound;

use super::*;

async fn sync(caller: &Caller) -> Reply {
    caller.post("packs/kit/source/sync", json!({})).await
}

#[tokio::test]
async fn a_url_is_refused_before_it_is_contacted_and_again_at_each_use() {
    let remote = Receiver::start().await;
    let prefix = format!("{}/org", remote.url);
    let outbound = allowing(&[&format!("team={prefix}")], &[&remote.url]);
    let app = TestApp::calling(Limits::default(), outbound).await;
    let team = app.workspace("team", "default").await;
    let below = app.workspace("below", "team").await;
    let with_password = prefix.replace("://", "://me:secret@");
    for (caller, url) in [
        (&app.admin, format!("{prefix}/kit")),
        (&team, format!("{prefix}-other/kit")),
        (&team, format!("{prefix}/..%2Fother")),
        (&team, format!("{with_password}/kit")),
    ] {
        let refusal =
            caller.put(SOURCE, json!({ "url": url })).await.refused(422, "url_not_allowed");
        assert!(!refusal.to_string().contains("secret"), "{refusal}");
        let config = json!({ "packs": { "kit": { "source": { "url": url } } } });
        caller.put("config", config).await.refused(422, "url_not_allowed");
    }
    assert_eq!((app.count("packs").await, remote.at("/").len()), (0, 0));

    below.put(SOURCE, json!({ "url": format!("{prefix}/kit") })).await.expect(201);
    eventually(async || below.get(SOURCE).await.expect(200)["failure"].is_string()).await;
    app.admin.put("/v1/workspaces/below", json!({ "parent": "default" })).await.expect(200);
    let contacts = remote.at("/").len();
    sync(&below).await.refused(422, "url_not_allowed");
    assert!(text(&below.get(SOURCE).await.expect(200)["failure"]).contains("--allow-source"));
    assert_eq!(remote.at("/").len(), contacts);
}

#[tokio::test]
async fn git_follows_no_redirect_and_is_stopped_if_it_stalls() {
    let remote = Receiver::start().await;
    let outbound =
        Outbound { git_timeout: Duration::from_secs(3), ..allowing(&[&remote.url], &[]) };
    let admin = &TestApp::calling(Limits::default(), outbound).await.admin;
    admin.push("kit", &Files::skills(&["alpha"])).await;
    for (path, cause) in [("moved", "redirects"), ("slow", "--git-timeout")] {
        admin.put(SOURCE, json!({ "url": format!("{}/{path}/kit", remote.url) })).await.success();
        assert!(text(&sync(admin).await.refused(422, "source_failed")["detail"]).contains(cause));
        let pack = admin.get("packs/kit").await.expect(200);
        assert!(text(&pack["source"]["failure"]).contains(cause), "{pack}");
    }
    assert_eq!((remote.at("/elsewhere").len(), admin.served("alpha").await.is_ok()), (0, true));
}

#[tokio::test]
async fn one_teams_stalled_sources_hold_up_no_others() {
    let remote = Receiver::start().await;
    let app = TestApp::calling(Limits::default(), allowing(&[&remote.url], &[])).await;
    let (loud, quiet) =
        (app.workspace("loud", "default").await, app.workspace("quiet", "default").await);
    for number in 0..6 {
        let source = json!({ "url": format!("{}/slow/{number}", remote.url) });
        loud.put(&format!("packs/kit-{number}/source"), source).await.expect(201);
    }
    remote.wait_for("/slow", 6).await;
    quiet.put(SOURCE, json!({ "url": format!("{}/moved/kit", remote.url) })).await.expect(201);
    sync(&quiet).await.refused(422, "source_failed");
}

#[tokio::test]
async fn a_dry_sync_takes_its_teams_turn_and_ends_with_its_request() {
    let remote = Receiver::start().await;
    let app = TestApp::calling(Limits::default(), allowing(&[&remote.url], &[])).await;
    let source = json!({ "url": format!("{}/slow/kit", remote.url) });
    app.admin.put(SOURCE, source).await.expect(201);
    let publisher = app.role("publisher").await;
    let dry_sync = || publisher.post("packs/kit/source/sync?dryRun=true", json!({}));
    // A team has six turns, and the source's first poll holds one.
    let five = || futures_util::future::join_all((0..5).map(|_| dry_sync()));
    let one_more = async {
        remote.wait_for("/slow", 6).await;
        dry_sync().await
    };
    tokio::select! {
        _ = five() => panic!("a remote that stalls has answered"),
        reply = one_more => reply.expect(429),
    };
    tokio::select! {
        _ = five() => panic!("the turns were not given back"),
        _ = remote.wait_for("/slow", 11) => {}
    }
    assert!(app.admin.get(SOURCE).await.expect(200)["failure"].is_null());
}

#[tokio::test]
async fn a_source_that_vanishes_says_so_once_and_recovers() {
    let scene = Scene::following("auto").await;
    let (admin, aside) = (&scene.app.admin, scene.folder.path().join("aside"));
    let first = active(admin).await;
    scene.follow(json!({ "updates": "auto", "intervalSeconds": 1 })).await.expect(200);
    std::fs::rename(&scene.repository, &aside).unwrap();
    scene.try_to_sync().await.refused(422, "source_failed");
    scene.wait_for_poll().await;
    let failure = scene.source().await["failure"].take();
    assert_eq!(
        events(admin, "source.failed").await,
        [json!({ "pack": "kit", "failure": failure })]
    );
    assert_eq!(each(&admin.items("diagnostics").await, "code"), ["source_failing"]);
    assert_eq!(active(admin).await, first);

    std::fs::rename(&aside, &scene.repository).unwrap();
    eventually(async || scene.source().await["failure"].is_null()).await;
    assert_eq!((admin.items("diagnostics").await, active(admin).await), (json!([]), first));
}

#[tokio::test]
async fn a_commit_that_is_huge_or_holds_no_skill_leaves_the_active_version() {
    let scene = Scene::with_limits(Limits { max_upload: ByteSize(64 << 10), ..Limits::default() });
    let scene = scene.await;
    commit(&scene.repository, Files::skills(&["alpha"])).await;
    scene.follow(json!({ "updates": "auto", "intervalSeconds": 1 })).await.expect(201);
    let first = scene.sync().await;
    let noise = String::from_iter((0..4000).map(|number| sha256(number.to_string())));
    commit(&scene.repository, Files::default().file("alpha/noise.txt", noise)).await;
    scene.wait_for_poll().await;
    assert!(text(&scene.source().await["failure"]).contains("--max-upload"));

    git(&scene.repository, "rm -r --quiet alpha").await;
    commit(&scene.repository, Files::default().file("README.md", "Moved.")).await;
    let refusal = scene.try_to_sync().await.refused(422, "source_failed");
    assert!(text(&refusal["detail"]).contains("no usable skill"), "{refusal}");
    let source = scene.source().await;
    assert_eq!((&source["commit"], &source["version"]), (&first["commit"], &first["version"]));
    assert_eq!(active(&scene.app.admin).await, first["version"]);
}

#[tokio::test]
async fn after_a_force_push_nothing_is_activated_until_a_curator_approves() {
    let scene = Scene::following("auto").await;
    let admin = &scene.app.admin;
    for _ in 0..20 {
        git(&scene.repository, "commit --quiet --allow-empty --message=Nothing").await;
    }
    let honest = scene.edit_alpha("Far ahead.").await;
    assert_eq!(honest["active"], true);

    git(&scene.repository, "reset --quiet --hard HEAD~1").await;
    scene.edit_alpha("Rewritten.").await;
    let later = scene.edit_alpha("On top of that.").await;
    assert_eq!(later["review"]["concerns"], json!(["history_rewritten"]));
    assert!(text(&scene.source().await["failure"]).contains("force-pushed"));
    assert_eq!(active(admin).await, honest["version"]);

    decide(admin, &later, "approve").await.expect(200);
    assert_eq!(scene.source().await["failure"], Value::Null);
    assert_eq!(scene.edit_alpha("Trusted again.").await["active"], true);
}
