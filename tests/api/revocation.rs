//! Withholding a skill on every route, and finding who had it.

use crate::support::*;

fn reason() -> Value {
    json!({ "reason": "It leaks keys." })
}

#[tokio::test]
async fn a_revoked_skill_is_withheld_on_every_route_until_it_is_lifted() {
    let app = TestApp::new().await;
    let team = app.workspace("team", "default").await;
    let revision = app
        .admin
        .upload("kit", "version=1", &Files::skills(&["bad", "good"]).file("bad/notes.md", "N."))
        .await
        .expect(201)["skills"][0]["revision"]
        .take();
    let revision = text(&revision);
    app.admin.agent("broad", json!([pack("kit")])).await;
    app.admin.agent("exact", json!([skill("bad")])).await;
    let job = team.delegate("broad").await;
    let plan =
        json!({ "planId": team.post("preflight", batch("broad")).await.expect(201)["planId"] });
    let (manifest, file) =
        (job.worker.get("manifest").await.bytes, job.worker.get("skills/bad/files/notes.md").await);
    let other = app.replica().await;
    let (worker, reader) =
        (job.worker.at(&other.url), app.role_in("reader", "team").await.at(&other.url));

    for target in [format!("revocations/revisions/{revision}"), "revocations/names/bad".to_owned()]
    {
        worker.load("bad").await.expect(200);
        app.admin.put(&target, reason()).await.expect(201);
        assert!(
            text(&worker.load("bad").await.refused(410, "skill_revoked")["detail"])
                .contains("It leaks keys.")
        );
        worker.get("skills/bad/files").await.refused(410, "skill_revoked");
        worker
            .with_header("if-none-match", file.header("etag"))
            .get("skills/bad/files/notes.md")
            .await
            .refused(410, "skill_revoked");
        for path in [
            "skills/bad",
            "skills/bad?pack=kit",
            &format!("revisions/{revision}"),
            &format!("revisions/{revision}/files/SKILL.md"),
        ] {
            reader.get(path).await.refused(410, "skill_revoked");
        }
        for (caller, path) in [
            (&worker, "catalog?render=true"),
            (&reader, "catalog"),
            (&reader, "skills"),
            (&reader, "skills?pack=kit"),
            (&reader, "index.tsv"),
        ] {
            let listed = caller.get(path).await.text();
            assert!(listed.contains("About good.") && !listed.contains("About bad."), "{path}");
        }
        assert_eq!(
            unzip(&worker.get("archive").await.bytes).keys().collect::<Vec<_>>(),
            ["good.skill/SKILL.md", "manifest.json", "withheld.json"]
        );
        assert_eq!(
            unzip(&reader.get("packs/kit/versions/1/archive").await.bytes)
                .keys()
                .collect::<Vec<_>>(),
            ["good/SKILL.md", "withheld.json"]
        );
        assert_eq!(worker.get("manifest").await.bytes, manifest);
        assert_eq!(job.admin.get("").await.expect(200)["revokedSkillNames"], json!(["bad"]));
        team.get(&format!("revisions/{revision}/files/SKILL.md")).await.expect(200);

        for (route, request) in [
            ("preflight", batch("exact")),
            ("preflight", json!({ "assignments": [{ "replayOf": job.id }] })),
            ("delegations", plan.clone()),
        ] {
            assert_eq!(
                each(
                    &team.post(route, request).await.refused(422, "preflight_failed")["errors"],
                    "code"
                ),
                ["skill_revoked"]
            );
        }
        let broad =
            team.post("preflight", batch("broad")).await.expect(201)["assignments"][0].take();
        assert_eq!(
            (each(&broad["skills"], "name"), each(&broad["warnings"], "code")),
            (vec!["good"], vec!["skill_revoked"])
        );

        assert_eq!(each(&team.items("revocations").await, "workspace"), ["default"]);
        team.delete(&target).await.refused(404, "revocation_not_found");
        app.admin.delete(&target).await.expect(204);
    }
    team.post("delegations", plan).await.expect(201);
}

#[tokio::test]
async fn it_holds_below_only_reaches_holders_and_never_falls_back() {
    let app = TestApp::new().await;
    let team = app.workspace("team", "default").await;
    let revision =
        app.admin.push("top", &Files::skills(&["inner"])).await["skills"][0]["revision"].take();
    app.admin
        .upload("low", "rank=900", &Files::default().skill("inner", "Shadowed."))
        .await
        .expect(201);
    team.put(&format!("revocations/revisions/{}", text(&revision)), reason()).await.expect(201);

    let holder = Files::skills(&["outer"])
        .file("outer/examples/x/skill.md", skill_md("inner", "Body of inner."));
    app.admin.send_bytes("PUT", "skills/outer", holder.zip()).await.expect(201);
    app.admin.agent("all", json!([{ "type": "library" }])).await;
    assert_eq!(team.effective("all").await["skills"], json!([]));
    assert_eq!(each(&app.admin.effective("all").await["skills"], "name"), ["inner", "outer"]);
}

#[tokio::test]
async fn exposure_tells_who_held_loaded_and_exported_it() {
    let app = TestApp::new().await;
    let team = app.workspace("team", "default").await;
    let files =
        Files::skills(&["other", "outer"]).file("outer/bad/SKILL.md", skill_md("bad", "B."));
    let revision =
        find(&app.admin.push("kit", &files).await["skills"], "name", "bad")["revision"].clone();
    for name in ["bad", "other", "outer"] {
        app.admin.agent(name, json!([skill(name), skill("other")])).await;
    }
    let [held, loaded, exported, nested] = [
        app.admin.delegate("bad").await,
        team.delegate("bad").await,
        team.delegate("bad").await,
        team.delegate("outer").await,
    ];
    team.delegate("other").await;
    held.worker.load("other").await.expect(200);
    loaded.worker.load("bad").await.expect(200);
    exported.worker.get("archive").await.expect(200);
    nested.worker.get("skills/outer/files/bad/SKILL.md").await.expect(200);
    run(&mut cli(&app, &format!("revoke {} --reason leak", text(&revision)))).await.ok();
    held.worker.load("bad").await.expect(410);
    held.worker.get("archive").await.expect(200);
    app.admin.delete("packs/kit?force=true").await.expect(204);

    let path = format!("revisions/{}/exposure", text(&revision));
    let rows = app.admin.items(&path).await;
    assert_eq!(each(&rows, "delegation"), [&held.id, &loaded.id, &exported.id, &nested.id]);
    let flags: Vec<_> = rows
        .as_array()
        .unwrap()
        .iter()
        .map(|row| ["loaded", "exported", "read"].map(|flag| row[flag] == true))
        .collect();
    assert_eq!(
        flags,
        [[false, false, false], [true, false, false], [false, true, false], [false, false, true]]
    );
    assert_eq!(each(&team.items(&path).await, "workspace"), ["team"; 3]);
    assert!(
        run(&mut cli(&app, &format!("exposure {}", text(&revision))))
            .await
            .ok()
            .contains("held, exported")
    );
    run(&mut cli(&app, &format!("revoke {} --reason leak", &text(&revision)[..12]))).await.ok();
    assert_eq!(app.admin.items("revocations").await[0]["revision"], revision);
}

#[tokio::test]
async fn a_running_worker_follows_its_workspace_to_a_parent_that_revokes() {
    let app = TestApp::new().await;
    let (strict, team) =
        (app.workspace("strict", "default").await, app.workspace("team", "default").await);
    strict.put("revocations/names/plain", json!({ "reason": "Not here." })).await.expect(201);
    let worker = team.delegate_assortment().await.worker.at(&app.replica().await.url);
    worker.load("plain").await.expect(200);
    team.put("", json!({ "parent": "strict" })).await.expect(200);
    worker.load("plain").await.refused(410, "skill_revoked");
}

#[tokio::test]
async fn only_a_name_that_no_agent_had_is_taken_for_a_slip() {
    let app = TestApp::new().await;
    app.workspace("team", "default").await.equip(&Files::skills(&["refunds"])).await;
    for (name, is_slip) in [("refunds", false), ("refnuds", true)] {
        let output = run(&mut cli(&app, &format!("revoke {name} --reason Bad."))).await;
        assert_eq!(output.stderr.contains("Check the spelling"), is_slip, "{name}");
        output.ok();
    }
}
