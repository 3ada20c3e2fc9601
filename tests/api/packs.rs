//! Versions, activation, rollback, rank and deletion.

use crate::support::*;

#[tokio::test]
async fn a_version_is_immutable_and_can_be_sent_again() {
    let app = TestApp::new().await;
    let (first, second) =
        (Files::skills(&["alpha", "beta"]), Files::skills(&["gamma"]).skill("alpha", "New."));
    app.admin.upload("kit", "version=1", &first).await.expect(201);
    let report = app.admin.upload("kit", "version=2", &second).await.expect(201);
    let item = |id| json!([{ "kind": "skill", "id": id }]);
    assert_eq!(
        report["changes"],
        json!({ "added": item("gamma"), "changed": item("alpha"), "removed": item("beta") })
    );

    app.admin.upload("kit", "version=1", &second).await.refused(409, "pack_version_exists");
    assert_eq!(app.admin.upload("kit", "version=1", &first).await.expect(200)["active"], true);
    assert_eq!(each(&app.admin.items("skills").await, "name"), ["alpha", "beta"]);
    assert_eq!(each(&app.admin.items("packs/kit/versions").await, "version"), ["1", "2"]);
    app.admin.upload("kit", "version=a%2Fb", &first).await.refused(422, "field_invalid");
    app.admin.upload("Kit", "", &first).await.refused(422, "name_invalid");
    app.admin.upload("custom", "", &first).await.refused(422, "pack_reserved");
}

#[tokio::test]
async fn activate_roll_back_disable_and_delete() {
    let app = TestApp::new().await;
    let library = async || each(&app.admin.items("skills").await, "name").join(" ");
    app.admin.upload("kit", "version=1", &Files::skills(&["alpha"])).await.expect(201);
    let staged = app
        .admin
        .upload("kit", "version=2&activate=false", &Files::skills(&["alpha", "beta"]))
        .await
        .expect(201);
    assert_eq!(
        (each(&staged["diagnostics"], "code"), library().await.as_str()),
        (vec!["pack_size_changed"], "alpha")
    );

    let pack = app.admin.patch("packs/kit", json!({ "activeVersion": "2" })).await.expect(200);
    assert_eq!(
        (text(&pack["previousVersion"]), each(&pack["changes"]["added"], "id")),
        ("1", vec!["beta"])
    );
    assert_eq!(library().await, "alpha beta");
    app.admin.delete("packs/kit/versions/2").await.refused(409, "pack_version_active");
    app.admin
        .patch("packs/kit", json!({ "activeVersion": "9" }))
        .await
        .refused(404, "version_not_found");

    app.admin
        .patch("packs/kit", json!({ "activeVersion": pack["previousVersion"] }))
        .await
        .expect(200);
    assert_eq!(library().await, "alpha");
    app.admin.delete("packs/kit/versions/2").await.expect(204);
    assert_eq!(
        app.admin
            .patch(
                "packs/kit",
                json!({
                    "enabled": false,
                })
            )
            .await
            .expect(200)["previousVersion"],
        Value::Null
    );
    assert_eq!(library().await, "");
    app.admin.delete("packs/kit").await.expect(204);
    app.admin.get("packs/kit").await.refused(404, "pack_not_found");
}

#[tokio::test]
async fn the_lowest_rank_wins_and_a_tie_is_contested() {
    let app = TestApp::new().await;
    app.admin.push("one", &Files::skills(&["same"]).skill("alpha", "One.")).await;
    app.admin.push("two", &Files::skills(&["same"]).skill("alpha", "Two.")).await;
    app.admin.get("skills/alpha").await.refused(409, "skill_duplicate_name");
    assert_eq!(each(&app.admin.items("skills").await, "name"), ["same"]);
    assert_eq!(app.admin.get("skills/alpha?pack=two").await.expect(200)["content"], "Two.");
    assert!(
        text(&app.admin.get("skills/alpha?pack=three").await.problem(404)["detail"])
            .contains("two: alpha/SKILL.md")
    );

    let ranked = app.admin.patch("packs/two", json!({ "rank": 100 })).await.expect(200);
    assert_eq!(each(&ranked["changes"]["changed"], "id"), ["alpha"]);
    let winner = app.admin.get("skills/alpha").await.expect(200);
    assert_eq!((text(&winner["pack"]), &winner["copies"]), ("two", &json!(2)));
}

#[tokio::test]
async fn content_is_stored_once() {
    let app = TestApp::new().await;
    let files = Files::skills(&["alpha", "beta"])
        .file("alpha/LICENSE", "same")
        .file("beta/LICENSE", "same");
    let packs = ["one", "two", "three"];
    futures_util::future::join_all(packs.map(|pack| app.admin.push(pack, &files))).await;
    for name in packs {
        app.admin.agent(name, json!([pack(name)])).await;
        app.admin.delegate(name).await;
    }
    assert_eq!(
        [app.count("blobs").await, app.count("revisions").await, app.count("snapshots").await],
        [3, 2, 1]
    );
}

#[tokio::test]
async fn a_downloaded_version_uploads_to_the_same_digest() {
    let app = TestApp::new().await;
    let files = Files::skills(&["alpha", "alpha/inner"])
        .file("LICENSE", "Terms.")
        .file("single.md", skill_md("single", "S."))
        .executable("alpha/run", "ls");
    let report = app.admin.upload("kit", "version=1", &files.wrapped("repo/")).await.expect(201);
    let archive = app.admin.get("packs/kit/versions/1/archive").await.bytes;
    assert_eq!(unzip(&archive)["repo/LICENSE"].0, b"Terms.");
    assert_eq!(
        app.admin.send_bytes("POST", "packs/again/versions", archive).await.expect(201)["digest"],
        report["digest"]
    );
}

#[tokio::test]
async fn lists_page_without_gaps_or_repeats() {
    let app = TestApp::new().await;
    let names = ["a", "a-b", "a1", "b", "c"];
    for name in names {
        app.admin.push(name, &Files::skills(&[name])).await;
        app.admin.agent(name, json!([])).await;
        app.admin.delegate(name).await;
    }
    for (list, field) in [
        ("packs?", "name"),
        ("skills?", "name"),
        ("agents?", "id"),
        ("delegations?", "agent"),
        ("delegations?newestFirst=true&", "agent"),
    ] {
        let (mut seen, mut cursor) = (Vec::new(), Some(String::new()));
        while let Some(after) = cursor {
            let page = app.admin.get(&format!("{list}limit=2&cursor={after}")).await.expect(200);
            seen.extend(each(&page["items"], field).into_iter().map(str::to_owned));
            cursor = page["nextCursor"].as_str().map(str::to_owned);
        }
        if list.contains("newestFirst") {
            seen.reverse();
        }
        assert_eq!(seen, names, "{list}");
    }
}
