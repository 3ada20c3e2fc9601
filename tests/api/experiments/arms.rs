//! Which assignments are covered, and what each arm gets.

use std::collections::BTreeSet;

use super::*;

#[tokio::test]
async fn a_run_keeps_its_arm_on_every_replica_whatever_the_share_becomes() {
    let app = scene().await;
    let other = app.admin.at(&app.replica().await.url);
    start(&app.admin, json!({})).await;
    let mut first = Vec::new();
    for run in 0..40 {
        first.push(join_run(&app.admin, &format!("run-{run}"), "coder").await);
    }
    assert_eq!(BTreeSet::from_iter(first.iter().map(|job| arm(&job.reply))).len(), 2);

    for (share, caller) in [(0.99, &other), (0.01, &app.admin)] {
        app.admin.patch("experiments/try", json!({ "share": share })).await.expect(200);
        for job in &first {
            let later = join_run(caller, text(&job.reply["run"]), "coder").await;
            assert_eq!(later.reply["experiments"], job.reply["experiments"]);
            assert_eq!(later.reply["label"] == "D-002", share == 0.99);
            assert_eq!(alpha(&later).await, if arm(&job.reply) == "candidate" { NEW } else { OLD });
        }
    }
    let stored = first[0].admin.get("").await.expect(200);
    assert_eq!(stored["experiments"], json!([{ "id": "try", "arm": arm(&first[0].reply) }]));
    assert_eq!(read(&app.admin).await["pending"], 40);
}

#[tokio::test]
async fn what_the_candidate_would_not_change_or_was_there_before_stays_out() {
    let app = scene().await;
    app.admin.agent("other", json!([pack("kit")])).await;
    let older = join_run(&app.admin, "older", "coder").await;
    start(&app.admin, json!({ "share": 0.99, "agents": ["coder", "writer"] })).await;

    let assignments = json!([{ "agent": "coder" }]);
    let requests = [
        json!({ "run": "older", "assignments": assignments }),
        json!({ "experiments": false, "assignments": assignments }),
        json!({ "assignments": [{ "replayOf": older.id }] }),
        batch("other"),
        batch("writer"),
    ];
    for request in requests {
        let plan = app.admin.post("preflight", request.clone()).await.expect(201);
        assert_eq!(arm(&plan["assignments"][0]), "", "{request}");
        let made = app.admin.post("delegations", request.clone()).await.expect(201);
        let job = app.admin.delegated(&made["delegations"][0]);
        assert_eq!(arm(&job.reply), "", "{request}");
        if job.reply["agent"] != "writer" {
            assert_eq!(alpha(&job).await, OLD);
        }
    }
    let folder = Files::skills(&["alpha"]).wrapped("input/skills/").tar();
    app.admin.send_bytes("POST", "delegations/import?agent=coder", folder).await.expect(201);
    assert_eq!(read(&app.admin).await["pending"], 0);
}

#[tokio::test]
async fn a_request_that_the_candidate_would_fail_is_left_out_in_both_arms() {
    let app = scene().await;
    let needy = Files::skills(&["beta"]).gated("alpha", "disable-model-invocation: true");
    offer(&app.admin, "3", &needy).await;
    start(&app.admin, json!({ "candidate": { "packs": { "kit": "3" } } })).await;
    let job = coder_in(&app.admin, "candidate").await;
    let warnings = job.admin.get("capabilities").await.expect(200)["warnings"].take();
    let codes = each(&warnings, "code");
    assert!(!codes.is_empty());

    for _ in 0..20 {
        let request = json!({ "failOn": codes, "assignments": [{ "agent": "coder" }] });
        let made = app.admin.post("delegations", request).await.expect(201);
        assert_eq!(arm(&made["delegations"][0]), "");
    }
}

#[tokio::test]
async fn a_plan_keeps_its_arm_enrols_at_dispatch_and_ends_with_its_candidate() {
    let app = scene().await;
    start(&app.admin, json!({})).await;
    let plan_in = async |wanted: &str| loop {
        let plan = app.admin.post("preflight", batch("coder")).await.expect(201);
        if arm(&plan["assignments"][0]) == wanted {
            break plan;
        }
    };
    let dispatch = async |plan: &Value| {
        app.admin.post("delegations", json!({ "planId": plan["planId"] })).await
    };
    let (used, late, control) =
        (plan_in("candidate").await, plan_in("candidate").await, plan_in("control").await);
    assert_eq!(read(&app.admin).await["pending"], 0);

    app.admin.patch("experiments/try", json!({ "share": 0.01 })).await.expect(200);
    let job = app.admin.delegated(&dispatch(&used).await.expect(201)["delegations"][0]);
    assert_eq!((arm(&job.reply), &job.reply["run"]), ("candidate".to_owned(), &used["run"]));
    assert_eq!(arm(&join_run(&app.admin, text(&used["run"]), "coder").await.reply), "candidate");
    assert_eq!(read(&app.admin).await["pending"], 1);

    stop(&app.admin).await;
    dispatch(&late).await.refused(410, "plan_expired");
    dispatch(&control).await.expect(201);
    assert_eq!(dispatch(&used).await.success()["delegations"][0]["id"], job.id);
    assert_eq!(alpha(&job).await, NEW);
    let later = join_run(&app.admin, text(&used["run"]), "coder").await;
    assert_eq!((arm(&later.reply), alpha(&later).await), (String::new(), OLD.to_owned()));
    count_all(&app).await;
    let counted = app.admin.items("experiments/try/runs").await;
    assert_eq!((&counted[0]["share"], &counted[0]["delegations"]), (&json!(0.5), &json!(2)));
}

#[tokio::test]
async fn experiments_above_and_below_mix_freely() {
    let app = scene().await;
    let team = app.workspace("team", "default").await;
    start(&app.admin, json!({ "candidate": { "remove": ["alpha"] } })).await;
    let more = json!({ "candidate": { "add": [skill("extra")] } });
    team.put("experiments/more", more).await.expect(201);
    for (arms, skills) in [
        ("control control", "alpha beta"),
        ("control candidate", "alpha beta extra"),
        ("candidate control", "beta"),
        ("candidate candidate", "beta extra"),
    ] {
        assert_eq!(skills_of(&coder_in(&team, arms).await).await, skills);
    }
    assert_eq!(each(&app.admin.delegate("coder").await.reply["experiments"], "id"), ["try"]);
    assert_eq!(each(&team.effective("coder").await["skills"], "name"), ["alpha", "beta"]);
}

#[tokio::test]
async fn only_the_candidate_arm_gets_a_hint_and_only_for_a_clear_objective() {
    let app = scene().await;
    let files = Files::skills(&["one", "two", "three", "four"]).described(
        "sql-tuning",
        "Speeds up slow database queries by reading the plan and adding an index.",
        "Read the plan.",
    );
    app.admin.push("data", &files).await;
    app.admin.agent("analyst", json!([pack("data")])).await;
    start(&app.admin, json!({ "candidate": { "hint": true } })).await;

    let task = |objective| json!({ "agent": "analyst", "objective": objective });
    let clear = task("Our database queries are slow.");
    let hint = async |job: &Delegated| job.worker.get("profile").await.expect(200)["hint"].take();
    let hinted = worker_in(&app.admin, "candidate", clear.clone()).await;
    let control = worker_in(&app.admin, "control", clear).await;
    assert!(text(&hint(&hinted).await).contains("`sql-tuning`"));
    assert_eq!(hint(&control).await, Value::Null);
    assert_eq!(hinted.reply["snapshot"], control.reply["snapshot"]);
    assert_eq!(arm(&app.admin.delegate_with(task("Zebras!")).await.reply), "");
    assert_eq!(arm(&app.admin.delegate("analyst").await.reply), "");
}
