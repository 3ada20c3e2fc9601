//! Reported activity, and the one projection of both origins.

use std::io::Write;
use std::time::Duration;

use futures_util::future::join_all;
use skillhold::server::{Config, Server};
use skillhold::{ByteSize, Limits};

use crate::support::*;

async fn delegated(app: &TestApp) -> Delegated {
    app.admin.equip(&Files::skills(&["alpha", "beta", "gamma"])).await;
    app.admin.delegate_with(json!({ "agent": "coder", "sessionId": "child" })).await
}

async fn activity(job: &Delegated) -> Value {
    job.admin.get("activity").await.expect(200)
}

#[tokio::test]
async fn events_are_idempotent_and_join_what_was_served() {
    let app = TestApp::new().await;
    let job = delegated(&app).await;
    job.worker.load("alpha").await.expect(200);
    job.admin.set_status("completed").await.expect(200);
    let events = concat!(
        r#"{"events": [
        {"id": "1", "kind": "load", "skills": ["alpha", "host-only"], "ok": true, "#,
        r#""at": "2026-01-01T00:00:00Z", "turn": 2},
        {"id": "1", "kind": "load", "skills": ["gamma"], "ok": true},
        {"id": "\u0000\ud800", "kind": "load", "skills": ["beta", "\udc00\u0000"], "#,
        r#""ok": false, "invoker": "user"},
        {"id": "3", "kind": "search", "skills": ["PRIVATE query"], "ok": true}
    ]}"#
    );
    for receipt in
        [json!({ "accepted": 3, "duplicates": 1 }), json!({ "accepted": 0, "duplicates": 4 })]
    {
        assert_eq!(
            job.worker.send_bytes("POST", "activity/events", events).await.expect(200),
            receipt
        );
    }
    assert_eq!(
        activity(&job).await,
        json!({
            "loadedSkillNames": ["alpha", "host-only"],
            "unusedSkillNames": ["beta", "gamma"],
            "outsideGrant": ["host-only"],
            "exported": false,
            "served": { "calls": 1, "failed": 0 },
            "reported": { "calls": 2, "failed": 1, "complete": null },
            "eventsExpired": false,
            "overflow": 0,
        })
    );
    let timeline = job.admin.items("activity/events").await;
    assert_eq!(each(&timeline, "origin")[..4], ["reported", "reported", "served", "reported"]);
    assert!(timeline[0]["turn"] == 2 && !timeline.to_string().contains("PRIVATE"));
    job.worker.get("manifest").await.refused(401, "unauthenticated");
}

#[tokio::test]
async fn a_log_in_parts_says_when_it_is_incomplete_and_stores_only_skill_events() {
    let app = TestApp::new().await;
    let job = delegated(&app).await;
    let log = Log::new("child", 0)
        .load("alpha", false)
        .load("missing", true)
        .event(
            "user/message",
            json!({
                "content": "PRIVATE prompt",
                "source": { "kind": "skill-invocation", "name": "beta" },
            }),
        )
        .tool("skill_search", json!({ "query": "PRIVATE query" }), false)
        .tool("bash", json!({ "name": "PRIVATE command" }), false);

    assert_eq!(
        job.worker.send_log(log.part(0..3)).await.expect(200),
        json!({ "accepted": 1, "duplicates": 0, "nextSeq": 3 })
    );
    assert_eq!(
        activity(&job).await["reported"],
        json!({ "calls": 1, "failed": 0, "complete": false })
    );
    assert!(job.admin.get("activity/loaded_skills.md").await.text().contains("not final"));
    assert_eq!(job.worker.send_log(log.part(4..9)).await.refused(409, "log_gap")["nextSeq"], 3);
    job.worker.send_log(log.part(3..6)).await.expect(200);
    assert_eq!(app.count("harness_logs WHERE progress::text ~ 'PRIVATE'").await, 0);
    job.worker.send_log(log.part(5..9)).await.expect(200);

    let (whole, timeline) = (activity(&job).await, job.admin.items("activity/events").await);
    assert_eq!(
        (&whole["reported"], &whole["loadedSkillNames"]),
        (&json!({ "calls": 3, "failed": 1, "complete": true }), &json!(["alpha", "beta"]))
    );
    assert_eq!(
        (each(&timeline, "kind"), each(&timeline, "invoker")),
        (vec!["load", "load", "load", "search"], vec!["model", "model", "user", "model"])
    );
    assert_eq!(
        job.worker.send_log(log.compressed()).await.expect(200),
        json!({ "accepted": 0, "duplicates": 4, "nextSeq": 9 })
    );
    assert_eq!(
        (activity(&job).await, app.count("events WHERE events::text ~ 'PRIVATE'").await),
        (whole, 0)
    );
}

#[tokio::test]
async fn a_migrated_log_as_read_about_replaces_its_own_earlier_reports_alone() {
    let app = TestApp::new().await;
    let job = delegated(&app).await;
    let old = Log::new("child", 0).load("alpha", false).load("dropped", false);
    let new = Log::new("child", 2).event("added/by-migration", json!({})).load("alpha", false);
    job.worker.report("neutral", &["beta"], true).await;
    job.worker.send_log(old.whole()).await.expect(200);
    assert_eq!(job.worker.send_log(new.part(1..3)).await.refused(409, "log_gap")["nextSeq"], 0);
    assert_eq!(activity(&job).await["reported"]["calls"], 3);

    job.worker.send_log(new.whole()).await.expect(200);
    assert_eq!(
        job.worker.send_log(old.load("gamma", false).whole()).await.expect(200)["accepted"],
        0
    );
    assert_eq!(activity(&job).await["loadedSkillNames"], json!(["alpha", "beta"]));
    assert_eq!(
        each(&job.admin.items("activity/events?origin=reported").await, "skill"),
        ["alpha", "beta"]
    );
}

#[tokio::test]
async fn a_wrong_log_is_refused_by_name_and_what_was_recorded_stays() {
    let app = TestApp::with_limits(Limits { max_log: ByteSize(10_000), ..Limits::default() }).await;
    let job = delegated(&app).await;
    let log = Log::new("child", 0).load("alpha", false);
    job.worker.send_log(log.whole()).await.expect(200);
    let (before, longer) = (app.census().await, log.load("beta", false));

    let mut damaged = longer.compressed();
    damaged.splice(damaged.len() / 2..damaged.len() / 2, [0xff; 40]);
    let cases = [
        (Vec::new(), 400, "log_invalid"),
        (b"{\"events\": []}".to_vec(), 400, "log_invalid"),
        (Files::skills(&["alpha"]).zip(), 400, "log_invalid"),
        (longer.whole().replacen("\n", "\nnot JSON\n", 1).into(), 400, "log_invalid"),
        (longer.whole().repeat(2).into(), 400, "log_invalid"),
        (damaged, 400, "log_invalid"),
        (longer.clone().event("big", json!("x".repeat(20_000))).compressed(), 413, "log_too_large"),
        (Log::new("another", 0).load("beta", false).whole().into(), 409, "session_mismatch"),
        (Log::new("child", 99).whole().into(), 422, "log_format_unsupported"),
    ];
    for (body, status, code) in cases {
        job.worker.send_log(body).await.refused(status, code);
    }
    assert_eq!(app.census().await, before);
}

#[tokio::test]
async fn summaries_equal_a_recount_after_a_race_and_outlive_the_timeline() {
    let app = TestApp::new().await;
    let (job, live) = (delegated(&app).await, app.admin.delegate("coder").await);
    live.worker.load("alpha").await.expect(200);
    let workers = [job.worker.clone(), job.worker.at(&app.replica().await.url)];
    let names = ["alpha", "beta", "leak"];
    let log = (0..20).fold(Log::new("child", 0), |log, n| log.load(names[n % 3], n % 4 == 0));
    let everything = async || {
        let loads = join_all((0..60).map(|n| workers[n % 2].load(names[n % 3])));
        let reports = join_all((0..60).map(|n| {
            let worker = &workers[n % 2];
            async move {
                worker
                    .report(&(n / 2).to_string(), &[names[n / 2 % 3], "beta"], n / 2 % 5 != 0)
                    .await
            }
        }));
        let logs = join_all((1..=20).map(|n| workers[n % 2].send_log(log.part(0..2 * n))));
        tokio::join!(loads, reports, logs).2.iter().for_each(|reply| drop(reply.expect(200)));
    };
    everything().await;

    let (summary, timeline) =
        (activity(&job).await, job.admin.items("activity/events?limit=1000").await);
    for (origin, calls, failed) in [("served", 60, 20), ("reported", 50, 11)] {
        let count = |only_failed: bool| {
            let rows = timeline
                .as_array()
                .unwrap()
                .iter()
                .filter(|row| row["origin"] == origin && (!only_failed || row["ok"] == false));
            rows.map(|row| text(&row["call"])).collect::<std::collections::HashSet<_>>().len()
        };
        assert_eq!([count(false), count(true)], [calls, failed]);
        assert_eq!([&summary[origin]["calls"], &summary[origin]["failed"]], [calls, failed]);
    }

    job.admin.set_status("completed").await.expect(200);
    let revision = app.admin.get("skills/alpha").await.expect(200)["revision"].take();
    let derived = async || {
        [
            app.admin.items("usage").await,
            app.admin.items(&format!("revisions/{}/exposure", text(&revision))).await,
        ]
    };
    let before = derived().await;
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let sweeper = Server::start(
        listener,
        Config {
            tuning: skillhold::Tuning { activity_retention: Duration::ZERO, ..app.config().tuning },
            ..app.config()
        },
    )
    .await
    .unwrap();
    tokio::spawn(sweeper.run(std::future::pending()));
    eventually(async || activity(&job).await["eventsExpired"] == true).await;

    everything().await;
    let mut after = activity(&job).await;
    after["eventsExpired"] = json!(false);
    assert_eq!((after, derived().await), (summary, before));
    assert_eq!(
        (job.admin.items("activity/events").await, app.count("events").await),
        (json!([]), 1)
    );
}

#[tokio::test]
async fn the_command_sends_a_log_and_follows_one_as_it_grows() {
    let (app, folder) = (TestApp::new().await, scratch());
    let job = delegated(&app).await;
    let file = folder.path().join("sent.jsonl");
    std::fs::write(&file, Log::new("child", 0).load("alpha", false).whole()).unwrap();
    assert!(run(cli(&app, "log").arg(&file)).await.ok().contains("1 new skill call"));
    assert!(
        run(&mut cli(&app, &format!("activity {} --timeline", job.id)))
            .await
            .ok()
            .contains("reported")
    );

    for session in ["plain", "compressed"] {
        let job = app.admin.delegate_with(json!({ "agent": "coder", "sessionId": session })).await;
        let bytes = |log: &Log| {
            if session == "plain" { log.whole().into_bytes() } else { log.compressed() }
        };
        let first = Log::new(session, 0).load("alpha", false);
        let (whole, file) =
            (bytes(&first.clone().load("beta", false)), folder.path().join(session));
        let mut command = cli(&app, &format!("log --follow --delegation {}", job.id));
        let _follower = command
            .arg(&file)
            .env("SKILLHOLD_TOKEN", job.worker.token.as_ref().unwrap())
            .stdout(std::process::Stdio::null())
            .spawn()
            .unwrap();

        let (mut growing, torn) = (std::fs::File::create(&file).unwrap(), bytes(&first).len() + 20);
        growing.write_all(&whole[..torn]).unwrap();
        eventually(async || activity(&job).await["loadedSkillNames"] == json!(["alpha"])).await;
        growing.write_all(&whole[torn..]).unwrap();
        eventually(async || {
            activity(&job).await["reported"] == json!({ "calls": 2, "failed": 0, "complete": true })
        })
        .await;
    }
}

#[tokio::test]
async fn a_log_that_is_followed_is_followed_across_a_migration() {
    let (app, folder) = (TestApp::new().await, scratch());
    let job = delegated(&app).await;
    let write = |name: &str, log: Log| std::fs::write(folder.path().join(name), log.compressed());
    write("session.jsonl.zstd", Log::new("child", 0).load("alpha", false)).unwrap();
    let mut command = cli(&app, "log --follow session.jsonl.zstd");
    let _follower =
        command.current_dir(folder.path()).stdout(std::process::Stdio::null()).spawn().unwrap();
    eventually(async || activity(&job).await["loadedSkillNames"] == json!(["alpha"])).await;

    write("session.v9.jsonl.zstd.tmp", Log::new("other", 0)).unwrap();
    let migrated = Log::new("child", 4).load("alpha", false).load("beta", false);
    write("session.v4.jsonl.zstd", migrated).unwrap();
    eventually(async || activity(&job).await["loadedSkillNames"] == json!(["alpha", "beta"])).await;
    assert_eq!(activity(&job).await["reported"]["calls"], 2);
}
