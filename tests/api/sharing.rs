//! Whatever one team holds, another is served, and whoever is over a share is told so.

use std::io;
use std::time::Duration;

use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use skillhold::ByteSize;
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use crate::support::*;

const MIB: usize = 1 << 20;

/// The admins of the teams `loud` and `quiet`, who both see the root's agent `coder`.
async fn two_teams(app: &TestApp) -> [Caller; 2] {
    app.admin.equip(&Files::skills(&["alpha", "beta"])).await;
    for team in ["loud", "quiet"] {
        app.workspace(team, "default").await;
    }
    [app.role_in("admin", "loud").await, app.role_in("admin", "quiet").await]
}

async fn see_a_worker_through(team: &Caller) {
    let job = team.delegate("coder").await;
    job.worker.get("manifest").await.expect(200);
    job.worker.load("alpha").await.expect(200);
    job.worker.load("made-up").await.refused(404, "skill_not_granted");
    job.admin.set_status("cancelled").await.expect(200);
}

async fn revoke_and_lift(team: &Caller) {
    team.put("revocations/names/beta", json!({ "reason": "wrong" })).await.expect(201);
    team.delete("revocations/names/beta").await.expect(204);
}

fn twenty<F: Future<Output = Reply> + Send + 'static>(
    request: impl Fn(usize) -> F,
) -> JoinHandle<Vec<Reply>> {
    tokio::spawn(join_all((0..20).map(request).collect::<Vec<_>>()))
}

async fn until_waiting(app: &TestApp, resource: &str, count: u64) {
    let series = format!("capacity_waiting{{resource=\"{resource}\"}}");
    eventually(async || app.metric(&series).await >= count).await;
}

#[tokio::test]
async fn reports_in_progress_hold_up_no_other_team_and_no_cancellation() {
    let app = TestApp::new().await;
    let [loud, quiet] = two_teams(&app).await;
    let job = loud.delegate("coder").await;
    let brake = Brake::on_insert(&app, "events", "NEW.channel = 'events'").await;
    let reports = twenty(|number| {
        let event =
            json!({ "id": number.to_string(), "kind": "load", "skills": ["alpha"], "ok": true });
        let worker = job.worker.clone();
        async move { worker.post("activity/events", json!({ "events": [event] })).await }
    });
    brake.engaged(&app).await;
    until_waiting(&app, "records", 19).await;

    see_a_worker_through(&quiet).await;
    revoke_and_lift(&quiet).await;
    job.worker.load("alpha").await.expect(200);
    job.admin.set_status("cancelled").await.expect(200);

    brake.release().await;
    for reply in reports.await.unwrap() {
        assert_eq!(reply.expect(200)["accepted"], 1);
    }
}

#[tokio::test]
async fn writers_behind_a_slow_change_hold_up_no_other_team() {
    let app = TestApp::new().await;
    let [loud, quiet] = two_teams(&app).await;
    let brake = Brake::on_insert(&app, "definitions", "NEW.name LIKE 'slow-%'").await;
    let writes = twenty(|number| {
        let loud = loud.clone();
        async move { loud.put(&format!("agents/slow-{number}"), json!({})).await }
    });
    brake.engaged(&app).await;
    until_waiting(&app, "changes", 19).await;

    see_a_worker_through(&quiet).await;
    quiet.agent("own", json!([skill("alpha")])).await;
    revoke_and_lift(&quiet).await;
    revoke_and_lift(&loud).await;

    brake.release().await;
    writes.await.unwrap().iter().for_each(|reply| drop(reply.expect(201)));
}

#[tokio::test]
async fn writers_behind_the_installations_lock_hold_up_no_worker() {
    let app = TestApp::new().await;
    let [loud, quiet] = two_teams(&app).await;
    let orchestrator = app.role_in("orchestrator", "loud").await;
    let brake = Brake::holding(&app, "SELECT FROM installation FOR NO KEY UPDATE").await;
    let writes = twenty(|number| {
        let (loud, name) = (loud.clone(), format!("name-{number}"));
        let token = json!({ "name": name, "role": "reader", "workspace": "loud" });
        async move {
            match number % 3 {
                0 => loud.put(&format!("agents/{name}"), json!({})).await,
                1 => loud.put(&format!("revocations/names/{name}"), json!({ "reason": "x" })).await,
                _ => loud.post("/v1/tokens", token).await,
            }
        }
    });
    brake.engaged(&app).await;
    until_waiting(&app, "changes", 6).await;
    until_waiting(&app, "revocation_connections", 6).await;

    see_a_worker_through(&quiet).await;
    see_a_worker_through(&orchestrator).await;

    brake.release().await;
    writes.await.unwrap().iter().for_each(|reply| drop(reply.expect(201)));
}

#[tokio::test]
async fn slow_reads_leave_connections_for_others_even_once_their_clients_have_gone() {
    let app = TestApp::new().await;
    let [loud, quiet] = two_teams(&app).await;
    let brake = Brake::holding(&app, "LOCK TABLE harness_logs").await;
    for _ in 0..3 {
        let reads = twenty(|_| {
            let loud = loud.clone();
            async move { loud.get("usage").await }
        });
        until_waiting(&app, "connections", 19).await;
        reads.abort();
        eventually(async || app.metric("capacity_waiting{resource=\"connections\"}").await == 0)
            .await;
    }
    let stopped =
        "pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
    assert_eq!(app.count(stopped).await, 1);
    see_a_worker_through(&quiet).await;
    brake.release().await;
    loud.get("usage").await.expect(200);
}

#[tokio::test]
async fn a_locked_row_does_not_hold_up_the_statement_that_others_share() {
    let app = TestApp::new().await;
    let [loud, quiet] = two_teams(&app).await;
    let in_run = json!({ "run": "one", "assignments": [{ "agent": "coder" }] });
    let job = loud
        .delegated(&loud.post("delegations", in_run.clone()).await.expect(201)["delegations"][0]);
    job.worker.load("alpha").await.expect(200);
    // With five connections, the lane for workers is a single one.
    let app = app.tuned_replica(|tuning| tuning.max_connections = 16).await;
    let (loud, quiet, worker) = (loud.at(&app.url), quiet.at(&app.url), job.worker.at(&app.url));
    loud.delegate("coder").await;
    let locks = "SELECT FROM runs WHERE name = 'one' FOR UPDATE; SELECT FROM tallies FOR UPDATE";
    let brake = Brake::holding(&app, locks).await;
    let blocked = tokio::spawn(async move {
        tokio::join!(worker.load("alpha"), loud.post("delegations", in_run))
    });
    let stopped =
        "pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
    eventually(async || app.count(stopped).await == 2).await;

    see_a_worker_through(&quiet).await;

    brake.release().await;
    let (load, dispatch) = blocked.await.unwrap();
    load.expect(200);
    assert_eq!(dispatch.expect(201)["delegations"][0]["label"], "D-002");
    assert_eq!(job.admin.get("activity").await.expect(200)["served"]["calls"], 2);
}

#[tokio::test]
async fn bodies_that_trickle_in_take_no_slot() {
    let app = TestApp::new().await;
    let [loud, quiet] = two_teams(&app).await;
    let (job, go_on) = (loud.delegate("coder").await, CancellationToken::new());
    let held_back = |bytes: Vec<u8>| {
        let (first, rest) = (bytes[..MIB / 8].to_vec(), bytes[MIB / 8..].to_vec());
        let rest = stream::once(go_on.clone().cancelled_owned()).map(move |()| rest.clone());
        reqwest::Body::wrap_stream(stream::iter([first]).chain(rest).map(io::Result::Ok))
    };
    let archive = Files::skills(&["gamma"]).file("gamma/large", vec![0; MIB]).tar();
    let log =
        Log::new(text(&job.reply["sessionId"]), 0).event("pad", json!("x".repeat(MIB))).whole();
    let requests = (0..4).flat_map(|_| {
        [
            loud.request("POST", "packs/slow/versions").body(held_back(archive.clone())),
            job.worker.request("POST", "activity/dsh-log").body(held_back(log.clone().into())),
        ]
    });
    let slow = tokio::spawn(join_all(requests.map(Reply::read).collect::<Vec<_>>()));
    eventually(async || app.metric("capacity_used{resource=\"bodies\"}").await == 8).await;
    assert_eq!(app.metric("heavy_jobs{kind=\"upload\"}").await, 0);

    quiet.push("own", &Files::skills(&["delta"])).await;
    let own = quiet.delegate("coder").await;
    let own_log = Log::new(text(&own.reply["sessionId"]), 0).load("alpha", false);
    own.worker.send_log(own_log.whole()).await.expect(200);

    go_on.cancel();
    slow.await.unwrap().iter().for_each(|reply| drop(reply.success()));
}

#[tokio::test]
async fn unread_downloads_use_up_their_own_tokens_share_alone() {
    let first = TestApp::new().await;
    let [loud, quiet] = two_teams(&first).await;
    let large = Files::skills(&["large"]).file("large/zeros", vec![0; 30 * MIB]);
    let revision =
        loud.upload("large", "version=1", &large).await.expect(201)["skills"][0]["revision"].take();
    let app = first.tuned_replica(|tuning| tuning.query_timeout = Duration::from_secs(8)).await;
    let (loud, quiet) = (loud.at(&app.url), quiet.at(&app.url));
    let paths = [
        "packs/large/versions/1/archive".to_owned(),
        format!("revisions/{}/files/zeros", text(&revision)),
    ];

    let mut unread = Vec::new();
    for path in paths.iter().cycle().take(5) {
        unread.push(loud.request("GET", path).send().await.unwrap().error_for_status().unwrap());
    }
    for refused in join_all(paths.iter().map(|path| loud.get(path))).await {
        assert!(text(&refused.refused(429, "over_share")["detail"]).contains("This token"));
        assert_eq!(refused.header("retry-after"), "1");
    }
    let refusals = "capacity_refusals_total{resource=\"download_bytes\",cap=\"token\"}";
    assert_eq!(app.metric(refusals).await, 2);
    quiet.delegate("coder").await.worker.get("archive").await.expect(200);

    drop(unread);
    eventually(async || app.metric("capacity_used{resource=\"download_bytes\"}").await == 0).await;
}

#[tokio::test]
async fn large_json_bodies_wait_unread_beyond_a_tokens_share() {
    let app = TestApp::new().await;
    let [loud, quiet] = two_teams(&app).await;
    let large = json!({ "systemPrompt": "x".repeat(MIB / 10) });
    let brake = Brake::on_insert(&app, "definitions", "NEW.name LIKE 'slow-%'").await;
    let writes = twenty(|number| {
        let (loud, large) = (loud.clone(), large.clone());
        async move { loud.put(&format!("agents/slow-{number}"), large).await }
    });
    until_waiting(&app, "bodies", 12).await;
    assert_eq!(app.metric("capacity_used{resource=\"bodies\"}").await, 8);
    quiet.put("agents/own", large).await.expect(201);
    brake.release().await;
    writes.await.unwrap().iter().for_each(|reply| drop(reply.expect(201)));
}

#[tokio::test]
async fn one_busy_orchestrator_on_an_idle_server_is_served_in_full() {
    let app = TestApp::new().await;
    let [team, _] = two_teams(&app).await;
    let hundred = json!({ "assignments": vec![json!({ "agent": "coder" }); 100] });
    let made = join_all((0..8).map(|_| team.post("delegations", hundred.clone()))).await;
    let made: Vec<_> = made.iter().map(|reply| reply.expect(201)).collect();
    join_all(made[0]["delegations"].as_array().unwrap().iter().map(async |made| {
        let job = team.delegated(made);
        job.admin.set_status("active").await.expect(200);
        job.admin.get("archive").await.expect(200);
        job.admin.load("alpha").await.expect(200);
        job.admin.report("one", &["alpha"], true).await;
        job.admin.set_status("completed").await.expect(200);
    }))
    .await;
}

#[tokio::test]
async fn teams_that_define_nothing_share_what_is_cached_and_the_budget_holds() {
    let first = TestApp::new().await;
    let names: Vec<_> = (0..200).map(|number| format!("skill-{number}")).collect();
    first.admin.equip(&Files::skills(&names.iter().map(String::as_str).collect::<Vec<_>>())).await;
    let app = first.tuned_replica(|tuning| tuning.cache_size = ByteSize(2 << 20)).await;
    let used = async || app.metric("cache_bytes{state=\"used\"}").await;
    let expected = app.admin.effective("coder").await;
    let for_one = used().await;
    for number in 0..10 {
        let team = app.workspace(&format!("team-{number}"), "default").await;
        assert_eq!(team.effective("coder").await, expected);
    }
    assert!(used().await < 2 * for_one);

    for number in 0..30 {
        app.admin.get(&format!("agents/coder/effective?stage=none-{number}")).await.expect(200);
        assert!(used().await <= 2 << 20);
    }
    let team = app.admin.in_workspace("team-0");
    team.put("revocations/names/skill-0", json!({ "reason": "wrong" })).await.expect(201);
    assert_eq!(each(&team.effective("coder").await["skills"], "name").len(), 199);
    assert_eq!(app.admin.in_workspace("team-1").effective("coder").await, expected);
}

#[tokio::test]
async fn a_server_with_no_cache_and_two_connections_still_serves() {
    let first = TestApp::new().await;
    let tune = |tuning: &mut skillhold::Tuning| {
        (tuning.cache_size, tuning.max_connections) = (ByteSize(0), 2)
    };
    let app = first.tuned_replica(tune).await;
    let [loud, quiet] = two_teams(&app).await;
    tokio::join!(
        see_a_worker_through(&loud),
        see_a_worker_through(&quiet),
        revoke_and_lift(&quiet)
    );
}

#[tokio::test]
async fn unread_replies_count_until_they_are_taken() {
    let app = TestApp::new().await;
    let [loud, quiet] = two_teams(&app).await;
    let large = Files::skills(&["large"]).file("large/text", vec![b'x'; 12 * MIB]);
    loud.push("large", &large).await;
    loud.agent("large", json!([skill("large")])).await;
    let mut job = loud.delegate("large").await;
    for _ in 0..4 {
        job =
            loud.delegate_with(json!({ "agent": "large", "objective": "x".repeat(3 * MIB) })).await;
    }
    let used =
        async |resource| app.metric(&format!("capacity_used{{resource=\"{resource}\"}}")).await;

    let params = json!({ "uri": "skill://large/text" });
    let read = json!({ "jsonrpc": "2.0", "id": 1, "method": "resources/read", "params": params });
    let mcp = job.worker.with_header("accept", "application/json, text/event-stream");
    let mut unread = vec![mcp.request("POST", "/mcp").json(&read).send().await.unwrap()];
    assert_eq!(used("download_bytes").await, 12 * MIB as u64);
    for _ in 0..3 {
        unread.push(loud.request("GET", "delegations").send().await.unwrap());
    }
    let fourth = tokio::spawn(async move { loud.get("delegations").await });
    until_waiting(&app, "replies", 1).await;
    quiet.post("preflight", batch("coder")).await.expect(201);

    drop(unread);
    fourth.await.unwrap().expect(200);
    eventually(async || used("download_bytes").await + used("replies").await == 0).await;
}
