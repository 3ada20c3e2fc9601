//! Following a repository.

use futures_util::future::join_all;

use super::*;

#[tokio::test]
async fn a_commit_gives_one_pending_version_however_many_replicas_poll() {
    let scene = Scene::following("review").await;
    let (admin, other) = (&scene.app.admin, scene.app.replica().await.admin);
    scene.follow(json!({ "intervalSeconds": 1 })).await.expect(200);
    let head = commit(&scene.repository, Files::default().skill("alpha", "New.")).await;
    let syncs =
        [admin, &other, admin, &other].map(|it| it.post("packs/kit/source/sync", json!({})));
    let synced = Vec::from_iter(join_all(syncs).await.iter().map(|reply| reply.expect(200)));
    assert!(synced.iter().filter(|synced| synced["changed"] == true).count() <= 1);
    scene.wait_for_poll().await;

    let version = &synced[0];
    assert_eq!((&version["commit"], &scene.source().await["commit"]), (&json!(head), &json!(head)));
    assert_eq!(pending(&other).await, [version["version"].clone()]);
    assert_eq!(events(admin, "version.pending").await.len(), 2);
    assert_ne!(admin.body("alpha").await.trim(), "New.");
    decide(&other, version, "approve").await.expect(200);
    assert_eq!(admin.body("alpha").await.trim(), "New.");
    assert_eq!(
        (pending(admin).await, scene.sync().await["changed"].take()),
        (vec![], json!(false))
    );
}

#[tokio::test]
async fn a_rejection_holds_for_that_content_whatever_commit_brings_it() {
    let scene = Scene::following("review").await;
    let admin = &scene.app.admin;
    let bad = scene.edit_alpha("Bad.").await;
    decide(admin, &bad, "reject").await.expect(200);
    scene.follow(json!({ "updates": "auto", "intervalSeconds": 1 })).await.expect(200);
    git(&scene.repository, "commit --quiet --allow-empty --message=Nothing").await;
    scene.wait_for_poll().await;
    assert_eq!(scene.sync().await["review"]["state"], "rejected");

    let beside = scene.arrive(Files::skills(&["gamma"])).await;
    assert_eq!(beside["review"]["concerns"], json!(["repeats_rejected"]));
    git(&scene.repository, "rm -r --quiet gamma").await;

    let good = scene.edit_alpha("Good.").await;
    let again = scene.edit_alpha("Bad.").await;
    assert_eq!(
        (&again["version"], &again["review"]["state"]),
        (&bad["version"], &json!("rejected"))
    );
    assert_eq!((active(admin).await, pending(admin).await), (good["version"].clone(), vec![]));
}

#[tokio::test]
async fn a_newer_version_supersedes_and_twenty_of_those_are_kept() {
    let scene = Scene::following("review").await;
    let admin = &scene.app.admin;
    let by_hand = admin.upload("kit", "activate=false", &Files::skills(&["own"])).await.expect(201);
    let mut versions = Vec::new();
    for number in 0..23 {
        versions.push(scene.edit_alpha(&format!("Number {number}.")).await);
    }
    assert_eq!(pending(admin).await, [&by_hand, &versions[22]].map(|it| it["version"].clone()));
    admin.get(&path_of(&versions[1])).await.refused(404, "version_not_found");
    assert_eq!(
        admin.get(&path_of(&versions[2])).await.expect(200)["review"]["state"],
        "superseded"
    );

    let back = scene.edit_alpha("Number 21.").await;
    assert_eq!((&back["version"], &back["changed"]), (&versions[21]["version"], &json!(true)));
    assert_eq!(pending(admin).await, [&by_hand, &back].map(|it| it["version"].clone()));
}

#[tokio::test]
async fn a_return_to_what_was_once_active_is_reviewed_again() {
    let scene = Scene::following("review").await;
    let admin = &scene.app.admin;
    let first = active(admin).await;
    scene.edit_alpha("New.").await;
    let withdrawn = scene.arrive(Files::skills(&["alpha"])).await;
    assert_eq!((&withdrawn["version"], pending(admin).await), (&first, vec![]));

    decide(admin, &scene.edit_alpha("New.").await, "approve").await.expect(200);
    let reverted = scene.arrive(Files::skills(&["alpha"])).await;
    assert_eq!(pending(admin).await, [json!(format!("{}-2", text(&first)))]);
    assert_eq!(reverted["active"], false);
}

#[tokio::test]
async fn a_configuration_declares_a_source_and_applies_back_unchanged() {
    let scene = Scene::new().await;
    let admin = &scene.app.admin;
    commit(&scene.repository, Files::skills(&["alpha"]).wrapped("skills/").skill("beta", "No."))
        .await;
    git(&scene.repository, "branch stable").await;
    let source =
        json!({ "url": scene.url, "ref": "stable", "subdir": "skills", "updates": "auto" });
    let config = json!({ "packs": { "kit": { "source": source } } });
    admin.put("config?dryRun=true", config.clone()).await.expect(200);
    admin.get("packs/kit").await.refused(404, "pack_not_found");

    admin.put("config", config).await.expect(200);
    eventually(async || !active(admin).await.is_null()).await;
    assert_eq!(each(&admin.items("skills").await, "name"), ["alpha"]);
    let exported = admin.get("config").await.expect(200);
    assert_eq!(exported["packs"]["kit"], json!({ "enabled": true, "rank": 300, "source": source }));
    let audited = scene.app.count("audit").await;
    admin.put("config", exported).await.expect(200);
    assert_eq!(scene.app.count("audit").await, audited);
    assert_eq!(scene.app.count("installation WHERE min_reader = 2").await, 1);

    // A poll in between must not refuse a curator's write.
    let tag = admin.get("packs/kit").await.header("etag").to_owned();
    scene.sync().await;
    assert_ne!(admin.get("packs/kit").await.header("etag"), tag);
    admin.with_header("if-match", &tag).patch("packs/kit", json!({ "rank": 1 })).await.expect(200);

    admin.put("config", json!({ "packs": { "kit": { "source": null } } })).await.expect(200);
    admin.get(SOURCE).await.refused(404, "source_not_found");
    assert_eq!(each(&admin.items("skills").await, "name"), ["alpha"]);
}

#[tokio::test]
async fn a_wrong_source_names_its_cause_and_makes_no_pack() {
    let scene = Scene::new().await;
    for (fields, code) in [
        (json!({ "ref": "--upload-pack=x" }), "field_invalid"),
        (json!({ "updates": "always" }), "field_invalid"),
        (json!({ "intervalSeconds": 0 }), "field_invalid"),
        (json!({ "subdir": "../up" }), "field_invalid"),
        (json!({ "branch": "main" }), "unknown_field"),
    ] {
        scene.follow(fields).await.refused(422, code);
    }
    let custom = scene.app.admin.put("packs/custom/source", json!({ "url": scene.url })).await;
    custom.refused(422, "pack_reserved");
    assert_eq!(scene.app.count("packs").await, 0);
}

#[tokio::test]
async fn a_restored_source_goes_on_where_it_was() {
    let scene = Scene::following("review").await;
    let bad = scene.edit_alpha("Bad.").await;
    check(&scene.app.admin, &bad, json!({ "passed": false })).await.expect(201);
    decide(&scene.app.admin, &bad, "reject").await.expect(200);
    let before = scene.app.admin.get(&path_of(&bad)).await.expect(200);

    let scene = Scene { app: scene.app.restored().await, ..scene };
    assert_eq!(scene.app.admin.get(&path_of(&bad)).await.expect(200), before);
    assert_eq!(scene.sync().await["changed"], false);
    scene.edit_alpha("Good.").await;
    assert_eq!(events(&scene.app.admin, "version.pending").await.len(), 3);
}

#[tokio::test]
async fn a_source_is_changed_only_as_it_was_read_whatever_polls_come_between() {
    let scene = Scene::following("review").await;
    let (admin, read) = (&scene.app.admin, scene.app.admin.get(SOURCE).await);
    let editor = admin.with_header("if-match", read.header("etag"));
    let source = |updates| json!({ "url": scene.url, "updates": updates });
    scene.edit_alpha("Polled.").await;
    let saved = editor.put(SOURCE, source("auto")).await;
    saved.expect(200);

    for stale in [editor, admin.with_header("if-none-match", "*")] {
        stale.put(SOURCE, source("review")).await.refused(412, "precondition_failed");
        stale.delete(SOURCE).await.refused(412, "precondition_failed");
    }
    admin.with_header("if-match", saved.header("etag")).delete(SOURCE).await.expect(204);
}

#[tokio::test]
async fn a_sync_and_a_check_tell_their_effect_and_have_a_dry_run() {
    let scene = Scene::following("auto").await;
    let app = &scene.app;
    // After the first poll, the next is minutes away.
    eventually(async || {
        app.count("jobs WHERE kind = 'poll_source' AND run_at > now() + '1 minute'").await == 1
    })
    .await;
    commit(&scene.repository, Files::default().skill("alpha", "Edited.")).await;
    let (publisher, audit) = (app.role("publisher").await, app.count("audit").await);
    let foreseen = publisher.post("packs/kit/source/sync?dryRun=true", json!({})).await.expect(200);
    assert_eq!(foreseen["affectedAgents"][0]["changed"], json!(["alpha"]));
    let told = run(&mut cli(app, "pack update kit --dry-run")).await.ok();
    assert!(told.contains("would be active") && told.contains("coder"), "{told}");
    assert_eq!(app.admin.body("alpha").await, "Body of alpha.");
    assert_eq!(app.count("audit").await, audit);

    let synced = scene.sync().await;
    assert_eq!(synced["affectedAgents"], foreseen["affectedAgents"]);
    let dry_check = format!("{}/checks/scan?dryRun=true", path_of(&synced));
    assert_eq!(
        publisher.put(&dry_check, json!({ "passed": true })).await.expect(200)["passed"],
        true
    );
    check(&publisher, &synced, json!({ "passed": true })).await.expect(201);
}
