//! Rate limits, timeouts, metrics, logs and the operator's own token.

use std::process::Stdio;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::support::*;

#[tokio::test]
async fn each_token_has_a_rate_of_its_own() {
    let app = TestApp::new().await;
    let server = Process::serve(&mut app.operator("serve --rate-limit 2")).await;
    let (eager, other) =
        (app.role("reader").await.at(&server.url), app.role("reader").await.at(&server.url));

    let replies = futures_util::future::join_all((0..40).map(|_| eager.get("packs"))).await;
    let refusal = replies.iter().find(|reply| reply.status != 200).unwrap();
    refusal.refused(429, "rate_limited");
    assert_eq!(refusal.header("retry-after"), "1");
    other.get("packs").await.expect(200);
    eventually(async || eager.get("packs").await.status == 200).await;
}

#[tokio::test]
async fn slow_clients_and_slow_queries_are_cut_off() {
    let app = TestApp::new().await;
    let server = Process::serve(
        &mut app.operator("serve --no-starter --log off --client-timeout 300ms --query-timeout 2s"),
    )
    .await;
    let upload = format!(
        "POST /v1/workspaces/default/packs/kit/versions HTTP/1.1\r\nHost: x\r\n\
         Authorization: Bearer {ADMIN_TOKEN}\r\nContent-Length: 100\r\n\r\nPK"
    );
    let call = upload.replace("/v1/workspaces/default/packs/kit/versions", "/mcp");
    let call = call.replace("Length: 100", "Length: 10000");
    for (sent, told) in
        [("GET /healthz HT", ""), (&upload, "--client-timeout"), (&call, "--client-timeout")]
    {
        let (mut stream, mut reply) = (
            TcpStream::connect(server.url.trim_start_matches("http://")).await.unwrap(),
            String::new(),
        );
        stream.write_all(sent.as_bytes()).await.unwrap();
        stream.read_to_string(&mut reply).await.unwrap();
        assert!(reply.contains(told) && !reply.contains("200 OK"), "{reply}");
    }

    let mut holder = app.connect().await;
    sqlx::raw_sql("BEGIN; LOCK audit").execute(&mut holder).await.unwrap();
    app.admin.at(&server.url).get("audit").await.refused(503, "timed_out");
}

#[tokio::test]
async fn logs_and_metrics_tell_of_requests_and_hold_no_secret() {
    let app = TestApp::new().await;
    let job = app.admin.delegate_assortment().await;
    let mut server = Process::serve(
        app.operator("serve --log-format json --log debug,sqlx=warn,tantivy=warn")
            .stderr(Stdio::piped()),
    )
    .await;
    let mut stderr = server.child.stderr.take().unwrap();
    let log = tokio::spawn(async move {
        let mut log = String::new();
        stderr.read_to_string(&mut log).await.map(|_| log)
    });

    let trace = "4bf92f3577b34da6a3ce929d0e0e4736";
    let worker = job.by_url().at(&server.url);
    worker
        .with_header("traceparent", &format!("00-{trace}-00f067aa0ba902b7-01"))
        .with_header("x-request-id", "mine")
        .load("plain")
        .await
        .expect(200);
    worker.search("confidential", "").await;
    let call = json!({
        "jsonrpc": "2.0",
        "id": 1,
        "method": "tools/call",
        "params": { "name": "skill_search", "arguments": { "query": "confidential" } },
    });
    worker
        .with_header("accept", "application/json, text/event-stream")
        .post("mcp", call)
        .await
        .expect(200);
    worker.get("confidential").await.problem(404);

    app.workspace("team", "default").await;
    for (caller, status) in
        [(app.admin.with_token(None), 401), (app.role_in("admin", "team").await, 403)]
    {
        caller.at(&server.url).get("/metrics").await.problem(status);
    }
    let metrics = app.role("reader").await.at(&server.url).get("/metrics").await.text();
    let route = "/v1/delegations/{id}/skills/{name}/load";
    assert!(
        metrics
            .contains(&format!("_count{{method=\"POST\",route=\"{route}\",status=\"200\"}} 1\n")),
        "{metrics}"
    );
    assert!(server.terminate().await);

    let log = log.await.unwrap().unwrap();
    let lines: Value =
        log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect();
    let line = find(&lines, "request_id", "mine");
    assert_eq!(
        (text(&line["trace_id"]), text(&line["route"]), &line["status"]),
        (trace, route, &json!(200))
    );
    assert_eq!(line["span"]["route"], route);
    for secret in [text(&job.reply["token"]), ADMIN_TOKEN, "confidential"] {
        assert!(!log.contains(secret) && !metrics.contains(secret), "{secret}");
    }
}

#[tokio::test]
async fn an_operator_can_mint_an_admin_token_and_ask_for_health_without_one() {
    let app = TestApp::new().await;
    let token = run(&mut app.operator("mint-token rescue --expires-in 1h")).await.ok();
    let rescuer = app.admin.with_token(Some(token.trim()));
    assert_eq!(each(&rescuer.items("/v1/tokens").await, "name"), ["rescue"]);
    assert_eq!(each(&rescuer.items("audit").await, "actor"), ["operator"]);

    let health = |address: &str| {
        let mut command = binary();
        command
            .arg("health")
            .env("SKILLHOLD_LISTEN", address.replace("http://127.0.0.1", "0.0.0.0"));
        command
    };
    run(&mut health(&app.url)).await.ok();
    let server = Process::serve(&mut app.operator("serve")).await;
    let url = server.url.clone();
    assert!(server.terminate().await);
    run(&mut health(&url)).await.fails_with("no answer");
}

#[tokio::test]
async fn a_change_stream_uses_none_of_its_tokens_rate() {
    let app = TestApp::new().await;
    let server = Process::serve(&mut app.operator("serve --rate-limit 1")).await;
    let reader = app.role("reader").await.at(&server.url);
    let mut stream = reader.request("GET", "changes").send().await.unwrap();
    stream.chunk().await.unwrap().unwrap();
    for agent in ["first", "second", "third"] {
        app.admin.agent(agent, json!([])).await;
        assert!(stream.chunk().await.unwrap().unwrap().starts_with(b"event: change"));
    }
}

#[tokio::test]
async fn the_databases_own_isolation_level_is_not_relied_on() {
    let app = TestApp::new().await;
    app.admin.equip(&Files::skills(&["alpha"])).await;
    app.sql(
        "DO $$ BEGIN EXECUTE format(\
         'ALTER DATABASE %I SET default_transaction_isolation = serializable', \
         current_database()); END $$",
    )
    .await;
    let admin = app.replica().await.admin;
    let writes =
        (0..20).map(async |number| admin.agent(&format!("agent-{number}"), json!([])).await);
    futures_util::future::join_all(writes).await;
    assert_eq!(each(&admin.items("agents").await, "id").len(), 21);
}

#[tokio::test]
async fn the_index_keeps_to_its_size_and_builds_again_what_it_let_go() {
    let app = TestApp::new().await;
    let server = Process::serve(&mut app.operator("serve --index-size 1")).await;
    let used = async || {
        let metrics = app.admin.at(&server.url).get("/metrics").await.text();
        let line = metrics.lines().find(|line| line.contains(r#"index_bytes{state="used"}"#));
        line.unwrap().rsplit(' ').next().unwrap().parse::<u64>().unwrap()
    };
    let (small, large) =
        (app.workspace("small", "default").await, app.workspace("large", "default").await);
    small.push("kit", &Files::skills(&["alpha"])).await;
    large.push("kit", &Files::skills(&["beta", "gamma", "delta"])).await;
    let (small, large) = (small.at(&server.url), large.at(&server.url));

    // The root's index is built at the start, and must not come between the two.
    app.admin.at(&server.url).found("alpha", "").await;
    assert_eq!(large.found("beta", "").await, "beta");
    let with_large = used().await;
    assert_eq!(small.found("alpha", "").await, "alpha");
    assert!(used().await < with_large);
    assert_eq!(large.found("beta", "").await, "beta");
}

#[tokio::test]
async fn a_read_only_database_is_not_ready() {
    let app = TestApp::new().await;
    let set_read_only = async |value: &str| {
        app.sql(&format!(
            "BEGIN READ WRITE;
             DO $$ BEGIN
                 EXECUTE format(
                     'ALTER DATABASE %I SET default_transaction_read_only = {value}',
                     current_database()
                 );
             END $$;
             COMMIT"
        ))
        .await;
    };
    set_read_only("on").await;
    app.sql(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity
         WHERE datname = current_database() AND application_name = 'skillhold'",
    )
    .await;
    eventually(async || app.admin.get("/readyz").await.text().contains("read-only")).await;
    app.admin.get("/readyz").await.refused(503, "database_unavailable");
    run(&mut app.operator("serve --listen 127.0.0.1:0")).await.fails_with("to the primary");

    // Sessions keep the setting that they began with, so this needs new ones.
    set_read_only("off").await;
    eventually(async || app.admin.get("/readyz").await.status == 200).await;
    app.admin.equip(&Files::skills(&["alpha"])).await;
}
