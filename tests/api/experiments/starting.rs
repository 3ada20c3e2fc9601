//! Starting and ending an experiment, and what is refused.

use super::*;

#[tokio::test]
async fn only_the_candidate_is_required_and_only_the_share_can_change() {
    let app = scene().await;
    let is_open_to_old_replicas =
        async || app.count("installation WHERE min_reader = 1").await == 1;
    assert!(is_open_to_old_replicas().await);
    let started = start(&app.admin, json!({})).await;
    assert!(!is_open_to_old_replicas().await);
    let empty = json!({ "runs": 0, "mean": null, "missing": 0 });
    let expected = json!({
        "agents": null, "share": 0.5, "windowSeconds": 3600, "metric": { "name": "success" },
        "onWorse": "stop", "onBetter": "hold", "state": "running", "reason": null,
        "verdict": "undecided", "pending": 0, "arms": { "control": empty, "candidate": empty },
        "effect": { "estimate": 0.0, "low": -1.0, "high": 1.0 },
        "evidence": { "better": 1.0, "worse": 1.0 }, "warnings": [],
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&started[field], value, "{field}");
    }
    assert_eq!(app.admin.items("experiments").await, json!([started]));

    let again = async |fields| app.admin.put("experiments/try", trial(fields)).await;
    assert_eq!(again(json!({})).await.expect(200), started);
    assert_eq!(again(json!({ "share": 0.2 })).await.expect(200)["share"], 0.2);
    assert_eq!(again(json!({})).await.expect(200)["share"], 0.2);
    again(json!({ "windowSeconds": 5 })).await.refused(409, "experiment_exists");
    app.admin.delete("experiments/try").await.refused(409, "experiment_running");

    let stopped = stop(&app.admin).await;
    assert_eq!((text(&stopped["state"]), text(&stopped["reason"])), ("stopped", "requested"));
    assert_eq!(stop(&app.admin).await, stopped);
    again(json!({})).await.refused(409, "experiment_ended");
    app.admin.post("experiments/try/promote", json!({})).await.refused(409, "experiment_ended");
    app.admin.delete("experiments/try").await.expect(204);
    app.admin.get("experiments/try").await.refused(404, "experiment_not_found");
    let audit = app.admin.items("audit").await;
    let actions = each(&audit, "action");
    assert_eq!(actions.iter().filter(|it| it.starts_with("experiment")).count(), 4, "{actions:?}");
}

#[tokio::test]
async fn a_bad_request_names_its_cause_and_leaves_nothing() {
    let app = scene().await;
    let census = app.census().await;
    let score = |min, max| json!({ "metric": { "name": "cost", "min": min, "max": max } });
    let cases = [
        (json!({ "candidate": {} }), "Give `packs`"),
        (json!({ "candidate": { "packs": { "kit": "9" } } }), "`9`"),
        (json!({ "candidate": { "packs": { "kit": "1" } } }), "is the active version"),
        (json!({ "candidate": { "packs": { "absent": "1" } } }), "`absent`"),
        (json!({ "candidate": { "remove": ["alpha", "absent"] } }), "no skill `absent`"),
        (json!({ "agents": ["codr"] }), "`coder`"),
        (json!({ "agents": [] }), "at least one"),
        (json!({ "agents": ["writer"] }), "changes nothing"),
        (json!({ "candidate": { "remove": ["extra"] } }), "changes nothing"),
        (json!({ "candidate": { "add": [skill("beta")] } }), "changes nothing"),
        (json!({ "metric": { "name": "sucess" } }), "`metric`"),
        (score(3, 3), "`metric`"),
        (score(4, 3), "`metric`"),
        (json!({ "share": 1 }), "0.01 to 0.99"),
        (json!({ "windowSeconds": 0 }), "`windowSeconds`"),
        (json!({ "candidate": { "hint": true }, "onBetter": "promote" }), "`packs` alone"),
    ];
    for (fields, cause) in cases {
        let problem = app.admin.put("experiments/try", trial(fields.clone())).await.problem(422);
        assert!(problem.to_string().contains(cause), "{fields}: {problem}");
    }

    let breaking = json!({ "candidate": { "add": [skill("absent")] } });
    let refusal = app.admin.put("experiments/try", breaking).await;
    assert!(text(&refusal.refused(409, "would_break_agents")["detail"]).contains("`writer`"));
    assert_eq!(app.census().await, census);

    // A team may not try a version of a pack that it only inherits.
    let team = app.workspace("team", "default").await;
    team.put("experiments/try", trial(json!({}))).await.problem(422);
}

#[tokio::test]
async fn a_candidate_that_breaks_a_teams_agent_is_refused_unless_that_one_is_left_out() {
    let app = scene().await;
    offer(&app.admin, "3", &Files::skills(&["beta"])).await;
    app.workspace("team", "default").await.agent("tester", json!([skill("alpha")])).await;
    let mut request = json!({ "candidate": { "packs": { "kit": "3" } } });
    let refusal = app.admin.put("experiments/try", request.clone()).await;
    assert_eq!(
        each(&refusal.refused(409, "would_break_agents")["brokenAgents"], "agent"),
        ["tester"]
    );
    request["agents"] = json!(["coder"]);
    app.admin.put("experiments/try", request).await.expect(201);
    app.admin.post("experiments/try/promote", json!({})).await.refused(409, "would_break_agents");
    assert_eq!(read(&app.admin).await["state"], "running");
}

#[tokio::test]
async fn experiments_in_one_chain_share_no_pack_and_no_skill() {
    let app = scene().await;
    let (one, two) = (app.workspace("one", "default").await, app.workspace("two", "default").await);
    let without = |name| json!({ "candidate": { "remove": [name] } });
    one.put("experiments/less", without("alpha")).await.expect(201);
    two.put("experiments/less", without("alpha")).await.expect(201);
    app.admin.put("experiments/try", trial(json!({}))).await.refused(409, "experiment_overlaps");
    two.put("", json!({ "parent": "one" })).await.refused(409, "experiment_overlaps");
    for team in [&one, &two] {
        team.post("experiments/less/stop", json!({})).await.expect(200);
    }

    start(&app.admin, json!({})).await;
    app.admin.put("experiments/again", trial(json!({}))).await.refused(409, "experiment_overlaps");
    one.put("experiments/other", without("beta")).await.refused(409, "experiment_overlaps");
    let more = json!({ "candidate": { "add": [skill("extra")] } });
    one.put("experiments/other", more).await.expect(201);
    one.put("", json!({ "parent": "two" })).await.expect(200);
}

#[tokio::test]
async fn of_two_that_overlap_and_start_at_once_one_is_refused() {
    let app = scene().await;
    let team = app.workspace("team", "default").await.at(&app.replica().await.url);
    for round in 0..5 {
        let request = json!({ "candidate": { "remove": ["alpha"] } });
        let (above, below) = (format!("experiments/a{round}"), format!("experiments/b{round}"));
        let (first, second) =
            tokio::join!(app.admin.put(&above, request.clone()), team.put(&below, request));
        assert_eq!(first.status + second.status, 201 + 409, "{} {}", first.text(), second.text());
        let (winner, path) = if first.status == 201 { (&app.admin, above) } else { (&team, below) };
        winner.post(&format!("{path}/stop"), json!({})).await.expect(200);
    }
}

#[tokio::test]
async fn promotion_activates_the_versions_and_has_a_dry_run() {
    let app = scene().await;
    start(&app.admin, json!({})).await;
    let dry = app.admin.post("experiments/try/promote?dryRun=true", json!({})).await.expect(200);
    assert_eq!(each(&dry["affectedAgents"], "agent"), ["coder"]);
    assert_eq!(read(&app.admin).await["state"], "running");

    app.admin.post("experiments/try/promote", json!({})).await.expect(200);
    assert_eq!(read(&app.admin).await["state"], "promoted");
    assert_eq!(alpha(&coder_in(&app.admin, "").await).await, NEW);

    app.admin
        .put("experiments/less", json!({ "candidate": { "remove": ["beta"] } }))
        .await
        .success();
    app.admin.post("experiments/less/promote", json!({})).await.refused(422, "field_invalid");
}
