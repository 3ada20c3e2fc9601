//! What changes, records, garbage collection and backups know of candidates.

use super::*;

async fn reason(caller: &Caller) -> Value {
    read(caller).await["reason"].take()
}

#[tokio::test]
async fn a_new_active_version_stops_the_experiment_and_says_so_first() {
    let app = scene().await;
    start(&app.admin, json!({})).await;
    let next = Files::skills(&["alpha", "beta", "gamma"]);
    let dry = app.admin.upload("kit", "dryRun=true", &next).await.success();
    assert_eq!(each(&dry["stoppedExperiments"], "reason"), ["active_version_changed"]);
    assert_eq!(reason(&app.admin).await, Value::Null);
    app.admin.push("kit", &next).await;
    assert_eq!(reason(&app.admin).await, "active_version_changed");
    assert_eq!(arm(&app.admin.delegate("coder").await.reply), "");
}

#[tokio::test]
async fn a_candidate_that_stops_resolving_costs_no_worker() {
    for cause in ["deletion", "revocation", "team"] {
        let app = scene().await;
        let team = app.workspace("team", "default").await;
        offer(&app.admin, "3", &Files::skills(&["beta"])).await;
        let candidate = json!({ "packs": { "kit": "3" }, "add": [skill("extra")] });
        start(&app.admin, json!({ "candidate": candidate, "share": 0.99 })).await;
        let earlier = coder_in(&team, "candidate").await;
        match cause {
            "deletion" => drop(app.admin.delete("packs/shelf").await),
            "revocation" => {
                let reason = json!({ "reason": "Harmful." });
                app.admin.put("revocations/names/extra", reason).await.expect(201);
            }
            _ => drop(team.agent("coder", json!([skill("alpha"), skill("beta")])).await),
        }
        let job = team.delegate("coder").await;
        assert_eq!((arm(&job.reply), skills_of(&job).await), ("".into(), "alpha beta".into()));
        eventually(async || reason(&app.admin).await == "candidate_broken").await;
        assert_eq!(
            text(&read(&app.admin).await["reasonDetail"]).contains("`team`"),
            cause == "team"
        );
        assert_eq!(skills_of(&earlier).await, "beta extra");
    }
}

#[tokio::test]
async fn revoking_the_candidates_revision_stops_the_experiment() {
    let app = scene().await;
    start(&app.admin, json!({ "share": 0.99 })).await;
    let loaded = coder_in(&app.admin, "candidate").await.worker.load("alpha").await.expect(200);
    let path = format!("revocations/revisions/{}", text(&loaded["revision"]));
    app.admin.put(&path, json!({ "reason": "Harmful." })).await.expect(201);
    assert_eq!(alpha(&app.admin.delegate("coder").await).await, OLD);
    eventually(async || reason(&app.admin).await == "candidate_broken").await;
    app.admin.put("experiments/again", trial(json!({}))).await.refused(422, "field_invalid");
}

#[tokio::test]
async fn a_candidate_version_outlasts_deletion_and_garbage_collection() {
    let app = scene().await;
    start(&app.admin, json!({})).await;
    app.admin.delete("packs/kit/versions/2").await.refused(409, "experiment_running");
    app.admin.delete("packs/kit?force=true").await.refused(409, "experiment_running");
    run(&mut app.operator("gc")).await.ok();
    let job = coder_in(&app.admin, "candidate").await;

    stop(&app.admin).await;
    let result = count_all(&app).await;
    app.admin.delete("packs/kit/versions/2").await.expect(204);
    run(&mut app.operator("gc")).await.ok();
    assert_eq!(alpha(&job).await, NEW);
    assert_eq!(read(&app.admin).await, result);

    app.admin.delete("experiments/try").await.expect(204);
    run(&mut app.operator("gc")).await.ok();
    let mut census = app.census().await;
    census.retain(|(table, rows)| table.starts_with("experiment") && *rows > 0);
    assert_eq!(census, []);
    assert_eq!(arm(&job.admin.get("").await.expect(200)), "candidate");
}

#[tokio::test]
async fn a_run_that_was_reserved_and_never_dispatched_is_garbage_after_a_day() {
    let app = scene().await;
    start(&app.admin, json!({})).await;
    let batch = json!({ "assignments": [{ "agent": "coder" }] });
    app.admin.post("preflight", batch).await.expect(201);
    app.admin.delegate("coder").await;
    for (days, left) in [(0, 2), (2, 1)] {
        app.sql(&format!("UPDATE runs SET created_at = now() - interval '{days} days'")).await;
        run(&mut app.operator("gc")).await.ok();
        assert_eq!(app.count("runs").await, left);
    }
}

#[tokio::test]
async fn pruning_passes_over_a_candidate() {
    let app = scene().await;
    let roll = async |edit: u32| {
        let files = Files::skills(&["beta"]).skill("alpha", &format!("Edit {edit}."));
        let report = app.admin.upload("kit", "keepLastGood=true", &files).await.success();
        text(&report["version"]).to_owned()
    };
    let (candidate, pruned) = (roll(0).await, roll(1).await);
    roll(2).await;
    start(&app.admin, json!({ "candidate": { "packs": { "kit": candidate } } })).await;
    // Another active version would stop the experiment, so the history is lengthened behind it.
    app.sql(
        "INSERT INTO pack_versions
         SELECT (jsonb_populate_record(v, jsonb_build_object(
             'id', gen_random_uuid(), 'version', 'copy-' || n
         ))).*
         FROM pack_versions v JOIN packs p ON p.active_version_id = v.id, generate_series(1, 50) n
         WHERE p.name = 'kit'",
    )
    .await;
    roll(2).await;
    app.admin.get(&format!("packs/kit/versions/{pruned}")).await.problem(404);
    assert_eq!(alpha(&coder_in(&app.admin, "candidate").await).await, "Edit 0.");
}

#[tokio::test]
async fn explain_drift_exposure_and_usage_know_the_arms() {
    let app = scene().await;
    let candidate = json!({ "packs": { "kit": "2" }, "add": [skill("extra")], "remove": ["beta"] });
    start(&app.admin, json!({ "candidate": candidate })).await;
    let (job, control) =
        (coder_in(&app.admin, "candidate").await, coder_in(&app.admin, "control").await);
    for (name, verdict) in [("alpha", "catalog"), ("extra", "catalog"), ("beta", "removed")] {
        let why = job.admin.get(&format!("explain?skill={name}")).await.expect(200);
        assert!(why["verdict"] == verdict && text(&why["detail"]).contains("experiment"), "{why}");
    }

    let drift = async |job: &Delegated| {
        let drift = job.admin.get("drift").await.expect(200);
        json!([drift["added"], drift["changed"], drift["removed"]])
    };
    assert_eq!([drift(&job).await, drift(&control).await], [(); 2].map(|()| json!([[], [], []])));

    let holders = app.admin.items("skills/extra/exposure").await;
    assert_eq!(arm(find(&holders, "delegation", &job.id)), "candidate");
    alpha(&job).await;
    for (arm, skills, loads) in
        [("candidate", ["alpha", "extra"], 1), ("control", ["alpha", "beta"], 0)]
    {
        let usage = app.admin.items(&format!("usage?experiment=try&arm={arm}")).await;
        assert_eq!(each(&usage, "skill"), skills);
        assert_eq!(usage[0]["loaded"], loads, "{usage}");
    }

    stop(&app.admin).await;
    assert_eq!(drift(&job).await, json!([["beta"], ["alpha"], ["extra"]]));
}

#[tokio::test]
async fn a_restored_experiment_keeps_its_result_and_its_arms_and_goes_on() {
    let (app, scratch) = (scene().await, scratch());
    start(&app.admin, json!({})).await;
    coder_in(&app.admin, "control").await;
    count_all(&app).await;
    let open = coder_in(&app.admin, "candidate").await;
    open.admin.set_status("completed").await.expect(200);
    let (before, file) = (read(&app.admin).await, scratch.path().join("backup"));
    run(app.operator("backup").arg(&file)).await.ok();

    let empty = TestApp::unstarted().await;
    run(empty.operator("restore").arg(&file)).await.ok();
    let restored = empty.replica().await;
    assert_eq!(read(&restored.admin).await, before);
    let later = join_run(&restored.admin, text(&open.reply["run"]), "coder").await;
    assert_eq!(alpha(&later).await, NEW);
    count_all(&restored).await;
    let runs = restored.admin.items("experiments/try/runs").await;
    assert_eq!(find(&runs, "run", text(&open.reply["run"]))["value"], 0.5);
}
