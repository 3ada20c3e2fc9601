//! The seven promises of docs/architecture.md.

use crate::support::*;

#[tokio::test]
async fn frozen_whatever_changes_later() {
    let app = TestApp::new().await;
    app.admin.equip(&Files::skills(&["alpha"]).file("alpha/notes.txt", "first")).await;
    let job = app.admin.delegate("coder").await;
    let served = async |worker: &Caller| {
        let mut replies = vec![worker.load("alpha").await];
        for path in ["manifest", "catalog?render=true", "skills/alpha/files/notes.txt", "archive"] {
            replies.push(worker.get(path).await);
        }
        replies.into_iter().map(|reply| (reply.status, reply.bytes)).collect::<Vec<_>>()
    };
    let before = served(&job.worker).await;
    assert!(before.iter().all(|(status, _)| *status == 200));

    app.admin
        .push(
            "kit",
            &Files::skills(&["beta"]).skill("alpha", "Replaced.").file("alpha/notes.txt", "second"),
        )
        .await;
    app.admin.put("capabilities/global", json!({ "skills": [skill("beta")] })).await.expect(201);
    assert_eq!(served(&job.worker).await, before);

    app.admin.delete("agents/coder").await.expect(204);
    app.admin.delete("packs/kit").await.expect(204);
    assert_eq!(served(&job.worker.at(&app.replica().await.url)).await, before);
}

#[tokio::test]
async fn whole_or_nothing() {
    let app = TestApp::new().await;
    app.admin.equip(&Files::skills(&["alpha"])).await;
    app.admin.agent("broken", json!([skill("alpha"), skill("missing"), bundle("absent")])).await;
    app.admin.agent("empty", json!([])).await;
    app.admin.delegate_with(json!({ "agent": "empty", "sessionId": "taken" })).await;
    let before = app.census().await;

    let assignments = json!({
        "assignments": [{ "agent": "coder" }, { "agent": "broken" }, { "agent": "nobody" }],
    });
    for route in ["preflight", "delegations"] {
        let problem =
            app.admin.post(route, assignments.clone()).await.refused(422, "preflight_failed");
        let causes: Vec<_> = problem["errors"]
            .as_array()
            .unwrap()
            .iter()
            .map(|cause| (text(&cause["code"]), cause["index"].as_u64().unwrap()))
            .collect();
        assert_eq!(
            causes,
            [("bundle_not_found", 1), ("skill_not_available", 1), ("agent_not_found", 2)]
        );
    }
    let clash = json!({
        "run": "new",
        "assignments": [{ "agent": "coder" }, { "agent": "coder", "sessionId": "taken" }],
    });
    app.admin
        .with_header("idempotency-key", "k")
        .post("delegations", clash)
        .await
        .refused(409, "session_id_taken");
    let version = app.admin.get("packs/kit").await.expect(200)["activeVersion"].take();
    app.admin
        .upload("kit", &format!("version={}", text(&version)), &Files::skills(&["new"]))
        .await
        .refused(409, "pack_version_exists");
    app.admin.upload("other", "dryRun=true", &Files::skills(&["new"])).await.expect(200);
    assert_eq!(app.census().await, before);
}

#[tokio::test]
async fn current_on_every_replica_then_resolved_once() {
    let app = TestApp::new().await;
    let other = app.replica().await;
    app.admin.push("kit", &Files::skills(&["alpha", "beta"])).await;
    for name in ["alpha", "beta", "alpha", "beta"] {
        app.admin.agent("coder", json!([skill(name)])).await;
        assert_eq!(each(&other.admin.effective("coder").await["skills"], "name"), [name]);
    }

    let issued = app
        .admin
        .post("/v1/tokens", json!({ "name": "r", "role": "reader", "workspace": "default" }))
        .await
        .expect(201);
    let reader = other.admin.with_token(issued["token"].as_str());
    reader.get("skills").await.expect(200);
    app.admin.delete(&format!("/v1/tokens/{}", text(&issued["id"]))).await.expect(204);
    reader.get("skills").await.refused(401, "unauthenticated");

    let plan = app.admin.post("preflight", batch("coder")).await.expect(201);
    app.admin.delete("agents/coder").await.expect(204);
    app.admin.delete("packs/kit").await.expect(204);
    let made =
        other.admin.post("delegations", json!({ "planId": plan["planId"] })).await.expect(201);
    assert_eq!(made["delegations"][0]["snapshot"], plan["assignments"][0]["snapshot"]);
    let planned = other.admin.delegated(&made["delegations"][0]);
    assert_eq!(planned.worker.load("beta").await.expect(200)["content"], "Body of beta.");
}

#[tokio::test]
async fn closed_to_all_but_its_own_snapshot() {
    let app = TestApp::new().await;
    let report = app.admin.push("kit", &Files::skills(&["mine", "theirs"])).await;
    app.admin.agent("me", json!([skill("mine")])).await;
    app.admin.agent("them", json!([skill("theirs")])).await;
    let (me, them) = (app.admin.delegate("me").await, app.admin.delegate("them").await);
    let unknown = "019b53a2-6f10-7c3e-9a41-5d2f8e7b1c04";

    let detail = |reply: Reply, name: &str| text(&reply.problem(404)["detail"]).replace(name, "X");
    assert_eq!(
        detail(me.worker.load("theirs").await, "theirs"),
        detail(me.worker.load("nowhere").await, "nowhere")
    );
    let manifest = async |id: &str| detail(me.worker.in_delegation(id).get("manifest").await, id);
    assert_eq!(manifest(&them.id).await, manifest(unknown).await);

    let revision = text(&find(&report["skills"], "name", "theirs")["revision"]);
    me.worker
        .get(&format!("/v1/workspaces/default/revisions/{revision}/files/SKILL.md"))
        .await
        .problem(404);
    me.worker.get("skills/theirs/files/SKILL.md").await.refused(404, "skill_not_granted");
    me.worker.get("skills/mine/files/..%2Ftheirs%2FSKILL.md").await.refused(404, "file_not_found");
    assert_eq!(them.admin.items("activity/events").await, json!([]));
}

#[tokio::test]
async fn recorded_before_it_is_answered() {
    let app = TestApp::new().await;
    app.admin.equip(&Files::skills(&["alpha"]).file("alpha/notes.txt", "secret notes")).await;
    let job = app.admin.delegate("coder").await;
    for count in 1..=20 {
        job.worker.load("alpha").await.expect(200);
        assert_eq!(app.count("events").await, count);
    }

    app.sql("ALTER TABLE events ADD CONSTRAINT refuses_all CHECK (false) NOT VALID").await;
    for reply in [
        job.worker.load("alpha").await,
        job.worker.get("skills/alpha/files/notes.txt").await,
        job.worker.get("archive").await,
    ] {
        reply.problem(500);
    }
}

#[tokio::test]
async fn verbatim_or_not_at_all() {
    let app = TestApp::new().await;
    let every_byte: Vec<u8> = (0..=255).collect();
    let crlf = "\u{feff}---\r\nname: alpha\r\ndescription: A.\r\n---\r\nBody\r\n";
    let files = Files::default()
        .file("alpha/SKILL.md", crlf)
        .file("alpha/data.bin", &every_byte)
        .executable("alpha/bin/run", "#!/bin/sh\n");
    app.admin.equip(&files.skill("beta", "Sound.")).await;
    let job = app.admin.delegate("coder").await;
    assert_eq!(job.worker.get("skills/alpha/files/data.bin").await.bytes, every_byte);
    let archive = unzip(&job.worker.get("archive").await.bytes);
    assert_eq!(archive["alpha.skill/SKILL.md"], (crlf.into(), false));
    assert_eq!(archive["alpha.skill/bin/run"], ("#!/bin/sh\n".into(), true));

    let after_damage = async |sql: &str| {
        app.sql(sql).await;
        job.worker.at(&app.replica().await.url)
    };
    let worker =
        after_damage("UPDATE blobs SET content = content || 'x' WHERE length(content) = 256").await;
    worker.get("skills/alpha/files/data.bin").await.refused(500, "content_corrupt");
    worker.get("archive").await.refused(500, "content_corrupt");
    let worker = after_damage("UPDATE revision_files SET executable = false").await;
    worker.load("alpha").await.refused(500, "content_corrupt");
    worker.load("beta").await.expect(200);
    let worker = after_damage("UPDATE snapshots SET canonical = canonical || ' '").await;
    worker.get("manifest").await.refused(500, "content_corrupt");
}

#[tokio::test]
async fn nothing_vanishes_quietly() {
    let app = TestApp::new().await;
    let files = Files::skills(&["good"])
        .file("copies/good/SKILL.md", skill_md("good", "Body of good."))
        .file("others/good/SKILL.md", skill_md("good", "Different."))
        .file("empty/SKILL.md", "")
        .file("Bad Name/SKILL.md", "Text.")
        .gated("gate", "user-invocable: maybe")
        .skill("linked", "Body.")
        .link("linked/more", "../../outside");
    let report = app.admin.push("kit", &files).await;
    let outcomes: Vec<_> = report["skills"]
        .as_array()
        .unwrap()
        .iter()
        .map(|skill| {
            (text(&skill["path"]), text(&skill["outcome"]), each(&skill["diagnostics"], "code"))
        })
        .collect();
    assert_eq!(
        outcomes,
        [
            (
                "Bad Name/SKILL.md",
                "rejected",
                vec!["skill_description_inferred", "skill_name_invalid"]
            ),
            ("copies/good/SKILL.md", "copy", vec!["skill_copy"]),
            (
                "empty/SKILL.md",
                "rejected",
                vec!["skill_description_missing", "skill_name_from_folder"]
            ),
            ("gate/SKILL.md", "rejected", vec!["skill_invocation_invalid"]),
            ("good/SKILL.md", "imported", vec![]),
            ("linked/SKILL.md", "rejected", vec!["skill_symlink"]),
            ("others/good/SKILL.md", "shadowed", vec!["skill_shadowed"]),
        ]
    );
    let stored = app
        .replica()
        .await
        .admin
        .get(&format!("packs/kit/versions/{}", text(&report["version"])))
        .await
        .expect(200);
    assert_eq!(stored["skills"], report["skills"]);
}
