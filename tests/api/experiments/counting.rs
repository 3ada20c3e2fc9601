//! A run's value, and what a verdict leads to.

use futures_util::future::join_all;

use super::*;

/// Dispatches runs, and ends each with the status that its arm calls for.
async fn play(caller: &Caller, runs: usize, [control, candidate]: [&str; 2]) {
    for _ in 0..runs {
        let job = caller.delegate("coder").await;
        let status = if arm(&job.reply) == "candidate" { candidate } else { control };
        job.admin.set_status(status).await.expect(200);
    }
}

async fn values(caller: &Caller) -> Vec<(String, f64)> {
    let runs = caller.items("experiments/try/runs").await;
    let of = |run: &Value| (text(&run["run"]).to_owned(), run["value"].as_f64().unwrap());
    runs.as_array().unwrap().iter().map(of).collect()
}

#[tokio::test]
async fn runs_are_counted_in_the_order_of_enrolment_and_never_change() {
    let app = scene().await;
    start(&app.admin, json!({})).await;
    let mut jobs = Vec::new();
    for run in ["slow", "mixed", "deleted", "mixed", "silent"] {
        jobs.push(join_run(&app.admin, run, "coder").await);
    }
    join_run(&app.admin, "mixed", "writer").await.admin.set_status("failed").await.expect(200);
    for (job, status) in [(3, "failed"), (2, "completed"), (1, "completed"), (0, "completed")] {
        jobs[job].admin.set_status(status).await.expect(200);
    }
    jobs[2].admin.delete("").await.expect(204);
    let counted = count_all(&app).await;
    let expected = [("slow", 1.0), ("mixed", 0.5), ("deleted", 1.0), ("silent", 0.0)];
    let expected = expected.map(|(run, value)| (run.to_owned(), value));
    assert_eq!(values(&app.admin).await, expected);
    assert_eq!(counted["arms"][arm(&jobs[4].reply)]["missing"], 1);

    jobs[4].admin.set_status("completed").await.expect(200);
    jobs[0].admin.delete("").await.expect(204);
    let late = join_run(&app.admin, "mixed", "coder").await;
    assert_eq!(arm(&late.reply), arm(&jobs[1].reply));
    assert_eq!(count_all(&app).await, counted);

    let csv = app.admin.with_header("accept", "text/csv").get("experiments/try/runs").await.text();
    let lines = Vec::from_iter(csv.lines());
    assert!(lines[0].starts_with("run,arm,share,value,delegations"), "{csv}");
    assert!(lines[2].starts_with(&format!("mixed,{},0.5,0.5,2", arm(&late.reply))), "{csv}");
    let first = app.admin.get("experiments/try/runs?limit=3").await.expect(200);
    let rest = format!("experiments/try/runs?cursor={}", text(&first["nextCursor"]));
    assert_eq!(each(&app.admin.items(&rest).await, "run"), ["silent"]);
    let history = app.admin.get("experiments/try/history").await.expect(200);
    assert_eq!(history["checkpoints"].as_array().unwrap().last().unwrap()["runs"], 4);
}

#[tokio::test]
async fn runs_that_share_statements_are_each_enrolled_once_while_the_share_changes() {
    let app = scene().await;
    start(&app.admin, json!({ "share": 1.0 / 3.0 })).await;
    let names = Vec::from_iter((0..24).map(|run| format!("run-{run:02}")));
    // Half of the runs begin with a worker that is not covered.
    join_all(names.iter().step_by(2).map(|run| join_run(&app.admin, run, "writer"))).await;
    let workers = names.iter().flat_map(|run| [run; 3]);
    let (jobs, widened) = tokio::join!(
        join_all(workers.map(|run| join_run(&app.admin, run, "coder"))),
        app.admin.patch("experiments/try", json!({ "share": 2.0 / 3.0 }))
    );
    widened.expect(200);
    assert_eq!(read(&app.admin).await["pending"], 24);

    for (run, workers) in jobs.chunks(3).enumerate() {
        for (place, job) in workers.iter().enumerate() {
            assert_eq!(arm(&job.reply), arm(&workers[0].reply));
            let status = if place < run % 4 { "completed" } else { "failed" };
            job.admin.set_status(status).await.expect(200);
            if place < 2 {
                job.admin.delete("").await.expect(204);
            }
        }
    }
    count_all(&app).await;
    let mut counted = values(&app.admin).await;
    counted.sort_by(|a, b| a.0.cmp(&b.0));
    let expected = names.into_iter().zip(0..).map(|(name, run)| (name, f64::from(run % 4) / 3.0));
    assert_eq!(counted, Vec::from_iter(expected));
}

#[tokio::test]
async fn a_window_closes_by_itself_although_the_experiment_has_stopped() {
    let app = scene().await;
    start(&app.admin, json!({ "windowSeconds": 1 })).await;
    join_run(&app.admin, "only", "coder").await;
    stop(&app.admin).await;
    eventually(async || values(&app.admin).await == [("only".to_owned(), 0.0)]).await;
}

#[tokio::test]
async fn a_score_and_a_load_are_metrics_too() {
    let app = scene().await;
    let cost = json!({ "name": "cost", "min": 0, "max": 8, "lowerIsBetter": true });
    start(&app.admin, json!({ "metric": cost })).await;
    let loaded =
        json!({ "candidate": { "add": [skill("extra")] }, "metric": { "name": "loaded" } });
    app.admin.put("experiments/used", loaded).await.expect(201);

    let jobs = [
        join_run(&app.admin, "cheap", "coder").await,
        join_run(&app.admin, "dear", "coder").await,
        join_run(&app.admin, "unseen", "coder").await,
    ];
    for (job, cost) in jobs.iter().zip([2, 100]) {
        job.admin.put("outcome", json!({ "scores": { "cost": cost } })).await.success();
    }
    alpha(&jobs[0]).await;
    jobs[2].worker.get("archive").await.expect(200);
    count_all(&app).await;
    eventually(async || app.admin.get("experiments/used").await.expect(200)["pending"] == 0).await;
    for (id, best) in [("try", 0.75), ("used", 1.0)] {
        let runs = app.admin.items(&format!("experiments/{id}/runs")).await;
        let figures = [0, 1, 2].map(|run| json!([runs[run]["value"], runs[run]["missing"]]));
        assert_eq!(json!(figures), json!([[best, 0], [0.0, 0], [0.0, 1]]), "{id}");
    }
}

#[tokio::test]
async fn a_worse_candidate_is_stopped_unless_it_is_held() {
    for (on_worse, state) in [("stop", "stopped"), ("hold", "running")] {
        let app = scene().await;
        start(&app.admin, json!({ "onWorse": on_worse })).await;
        play(&app.admin, 40, ["completed", "failed"]).await;
        let found = count_all(&app).await;
        assert_eq!((text(&found["verdict"]), text(&found["state"])), ("worse", state), "{found}");
        assert_eq!(found["reason"] == "worse", on_worse == "stop");
        let told = app.admin.items("events?type=experiment.decided").await;
        assert_eq!(
            (each(&told, "actor"), &told[0]["data"]["verdict"]),
            (vec!["experiment"], &found["verdict"])
        );
        assert_eq!(arm(&app.admin.delegate("coder").await.reply).is_empty(), on_worse == "stop");
    }
}

#[tokio::test]
async fn missing_outcomes_hold_back_the_stop_until_they_are_few() {
    let app = scene().await;
    start(&app.admin, json!({})).await;
    for _ in 0..3 {
        let job = loop {
            let job = app.admin.delegate("coder").await;
            if arm(&job.reply) == "candidate" {
                break job;
            }
            job.admin.set_status("completed").await.expect(200);
        };
        job.admin.set_status("active").await.expect(200);
    }
    while count_all(&app).await["verdict"] == "undecided" {
        play(&app.admin, 8, ["completed", "failed"]).await;
    }
    let held = read(&app.admin).await;
    assert_eq!(each(&held["warnings"], "code"), ["outcomes_missing"]);
    assert_eq!((text(&held["verdict"]), text(&held["state"])), ("worse", "running"));

    play(&app.admin, 110, ["completed", "failed"]).await;
    let later = count_all(&app).await;
    assert_eq!((text(&later["state"]), &later["warnings"]), ("stopped", &json!([])));
}

#[tokio::test]
async fn a_better_candidate_is_promoted_if_that_was_asked_for() {
    for (on_better, state, served) in [("promote", "promoted", NEW), ("hold", "running", OLD)] {
        let app = scene().await;
        start(&app.admin, json!({ "onBetter": on_better })).await;
        play(&app.admin, 40, ["failed", "completed"]).await;
        let found = count_all(&app).await;
        assert_eq!((text(&found["verdict"]), text(&found["state"])), ("better", state), "{found}");
        assert_eq!(app.admin.body("alpha").await.trim(), served);
    }
}

#[tokio::test]
async fn a_promotion_that_would_break_an_agent_is_left_to_a_curator() {
    let app = scene().await;
    offer(&app.admin, "3", &Files::skills(&["alpha"])).await;
    let candidate = json!({ "packs": { "kit": "3" } });
    start(
        &app.admin,
        json!({ "candidate": candidate, "agents": ["coder"], "onBetter": "promote" }),
    )
    .await;
    play(&app.admin, 40, ["failed", "completed"]).await;
    let found = count_all(&app).await;
    assert_eq!((text(&found["verdict"]), text(&found["state"])), ("better", "running"));
    assert_eq!(each(&found["warnings"], "code"), ["promotion_refused"]);
    app.admin.delegate("writer").await;
}
