//! An endpoint that fails costs meaning, and nothing else.

use std::time::Duration;

use super::*;
use crate::console::Browser;

/// Checks that both kinds of search go by keywords, and returns why.
async fn cause_of_fallback(caller: &Caller) -> Value {
    let (found, advice) =
        (caller.search("river private", "").await, caller.recommend("river private").await);
    assert_eq!(each(&found["hits"], "name"), ["floods"]);
    assert_eq!(each(&advice["candidates"], "name"), ["floods"]);
    for reply in [&found, &advice] {
        assert_eq!(reply["meaning"], "unavailable");
        let said = reply["diagnostics"].to_string();
        assert!(!said.contains("private") && !said.contains("127.0.0.1"), "{said}");
    }
    found["diagnostics"][0].clone()
}

#[tokio::test]
async fn each_fault_at_a_search_is_named_and_passes() {
    let (app, endpoint) = scene(None).await;
    for (mood, cause) in [
        (Mood::Status(500), "status 500"),
        (Mood::Status(401), "--embedding-key-file"),
        (Mood::Status(404), "--embedding-url"),
        (Mood::Status(429), "rate limit"),
        (Mood::OneShort, "0 and not 1"),
        (Mood::Wider, "size 8, and earlier ones of size 7"),
        (Mood::Html, "OpenAI's form"),
    ] {
        endpoint.turn(mood);
        let diagnostic = cause_of_fallback(&app.admin).await;
        assert_eq!(diagnostic["code"], "embedding_failing");
        assert!(text(&diagnostic["message"]).contains(cause), "{diagnostic}");
        assert!(run(&mut cli(&app, "doctor")).await.ok().contains(cause));
        assert_eq!(app.metric("embedding_failing").await, 1);

        endpoint.turn(Mood::Well);
        until_used(&app.admin).await;
        assert_eq!(app.admin.items("diagnostics").await, json!([]));
    }
}

#[tokio::test]
async fn people_are_told_when_the_endpoint_is_down() {
    let (app, endpoint) = scene(None).await;
    // Bound and not listening, so that nothing else can take the port.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let url = format!("http://{}/v1?key=private", socket.local_addr().unwrap());
    let app = app.replica_calling(endpoint.outbound(|it| it.url = url.parse().unwrap())).await;

    assert!(text(&cause_of_fallback(&app.admin).await["message"]).contains("cannot be reached"));
    for command in ["search river", "recommend river"] {
        assert!(run(&mut cli(&app, command)).await.stderr.contains("by keywords alone"));
    }
    let arguments = json!({ "name": "skill_search", "arguments": { "query": "退订" } });
    let call = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": arguments });
    let worker = app.admin.delegate("coder").await.worker;
    let client = worker.with_header("accept", "application/json, text/event-stream");
    let said = client.post("/mcp", call).await.text();
    assert!(said.contains("by meaning is unavailable"), "{said}");
    let browser = Browser::sign_in(&app, &app.admin).await;
    let page = browser.get("/console/workspaces/default/skills?q=river").await.text();
    assert!(page.contains("by keywords alone") && page.contains("skills/floods"));
}

#[tokio::test]
async fn nothing_but_a_search_waits_for_a_silent_endpoint() {
    let (app, endpoint) = scene(None).await;
    endpoint.turn(Mood::Silent);
    let hasty = app.replica_calling(endpoint.outbound(|it| it.timeout = Duration::from_millis(50)));
    let hasty = hasty.await;
    assert!(text(&cause_of_fallback(&hasty.admin).await["message"]).contains("no answer in 50ms"));

    app.admin.put("experiments/hint", json!({ "candidate": { "hint": true } })).await.expect(201);
    let job =
        app.admin.delegate_with(json!({ "agent": "coder", "objective": "Watch river gauges" }));
    let job = job.await;
    assert_eq!(job.reply["experiments"][0]["id"], "hint");
    job.worker.load("floods").await.expect(200);
    app.admin.push("more", &Files::skills(&["extra"])).await;
    assert!(endpoint.calls().iter().all(|call| !call.texts.concat().contains("Watch river")));
}

#[tokio::test]
async fn a_wrong_reply_to_the_job_stores_nothing_and_every_replica_says_why() {
    for (mood, cause) in [(Mood::OneShort, "wrong number"), (Mood::Wider, "size 8")] {
        let (app, endpoint) = scene(None).await;
        endpoint.turn(mood);
        app.admin.push("more", &Files::skills(&["extra"])).await;
        eventually(async || app.count("jobs WHERE error IS NOT NULL").await == 1).await;
        let diagnostic = cause_of_fallback(&app.replica().await.admin).await;
        assert!(text(&diagnostic["message"]).contains(cause), "{diagnostic}");
        assert_eq!(app.count("embeddings").await, 5);

        endpoint.turn(Mood::Well);
        app.sql("UPDATE jobs SET run_at = now() WHERE kind = 'embed_skills'").await;
        until_used(&app.admin).await;
    }
}

#[tokio::test]
async fn a_text_of_too_many_tokens_is_shortened_and_holds_up_no_other() {
    let (app, endpoint) = scene(None).await;
    endpoint.turn(Mood::Within(300));
    let long = format!("Trains a puppy. {}", "很长".repeat(400));
    app.admin.push("more", &Files::skills(&["extra"]).described("dogs", &long, ".")).await;
    until_used(&app.admin).await;
    let reply = app.admin.recommend(&format!("puppy {}", "另外".repeat(400))).await;
    assert_eq!(reply["candidates"][0]["name"], "dogs");
    assert!(reply["candidates"][0]["similarity"].as_f64().unwrap() > 0.99);
}

#[tokio::test]
async fn a_text_that_a_filter_forbids_holds_up_no_other() {
    let (app, endpoint) = scene(None).await;
    endpoint.turn(Mood::Forbidding("poison"));
    let files = Files::skills(&["extra"]).described(
        "dogs",
        "Keeps a puppy safe, at home and outside, from poison.",
        ".",
    );
    app.admin.push("more", &files).await;
    until_used(&app.admin).await;
    assert_eq!(app.admin.search("puppy", "explain=true").await["hits"][0]["similarity"], 1.0);
}
