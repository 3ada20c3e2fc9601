//! Requests that are wrong in form get a problem document that names the cause.

use std::convert::Infallible;

use skillhold::{ByteSize, Limits};

use crate::support::*;

#[tokio::test]
async fn a_wrong_body_is_refused_by_name_and_changes_nothing() {
    let app = TestApp::new().await;
    app.admin.agent("coder", json!([skill("alpha")])).await;
    let deep = format!("{}1{}", "{\"a\":".repeat(5_000), "}".repeat(5_000));
    let cases = [
        (r#"{"skillRemove": []}"#, 422, "skillRemove"),
        (r#"{"skills": [{"type": "skill", "id": "a", "ondemand": true}]}"#, 422, "ondemand"),
        (r#"{"skills": "alpha"}"#, 422, "skills"),
        (r#"{"extends": "Not A Name"}"#, 422, "extends"),
        (r#"{"skillsRemove": ["a\u0000"]}"#, 422, "skillsRemove[0]"),
        ("[]", 422, "object"),
        ("", 400, "not JSON"),
        ("{", 400, "not JSON"),
        ("{} {}", 400, "not JSON"),
        (r#"{"description": "\ud800"}"#, 400, "not JSON"),
    ];
    for (body, status, cause) in cases {
        let problem = app.admin.send_bytes("PUT", "agents/coder", body).await.problem(status);
        assert!(text(&problem["detail"]).contains(cause), "{body}: {problem}");
    }
    app.admin
        .send_bytes(
            "POST",
            "preflight",
            format!(r#"{{"assignments": [{{"agent": "coder", "metadata": {deep}}}]}}"#),
        )
        .await
        .problem(400);
    for field in ["objective", "sessionId", "stage"] {
        let problem = app
            .admin
            .post("delegations", json!({ "assignments": [{ "agent": "coder", field: "a\0" }] }))
            .await
            .problem(422);
        assert_eq!(problem["errors"][0]["path"], format!("assignments[0].{field}"));
    }
    assert_eq!(app.admin.get("agents/coder").await.expect(200)["skills"], json!([skill("alpha")]));
}

#[tokio::test]
async fn a_wrong_path_query_or_method_is_refused() {
    let app = TestApp::new().await;
    app.admin
        .upload("kit", "dryrun=true", &Files::skills(&["alpha"]))
        .await
        .refused(400, "query_invalid");
    app.admin.put("agents/a?dry-run=true", json!({})).await.refused(400, "query_invalid");
    let cases = [
        ("skills?limit=many", 400),
        ("skills?limit=0", 422),
        ("skills?limit=1001", 422),
        ("skills?cursor=%21", 422),
        ("delegations?cursor=YWJj", 422),
        ("delegations?run=%00", 400),
        ("delegations?status=done", 400),
        ("delegations?createdBefore=-9999-01-01T00:00:00Z", 422),
        ("skills/%FF", 400),
        ("skills/%00", 404),
        ("packs/%00/versions/%00", 404),
        ("agents/%00/effective", 404),
        ("revisions/abc", 404),
        ("/v1/workspaces/%00/skills", 404),
        ("/v1/delegations/not-a-uuid", 404),
        ("/nowhere", 404),
    ];
    for (path, status) in cases {
        app.admin.get(path).await.problem(status);
    }
    assert!(
        app.admin.post("skills", json!({})).await.refused(405, "method_not_allowed")["detail"]
            .is_string()
    );
}

#[tokio::test]
async fn a_body_that_never_ends_is_refused_while_it_streams() {
    let app =
        TestApp::with_limits(Limits { max_upload: ByteSize(1 << 20), ..Limits::default() }).await;
    let endless = |start: &'static [u8], filler: u8| {
        let chunks =
            std::iter::once(start.to_vec()).chain(std::iter::repeat(vec![filler; 64 << 10]));
        reqwest::Body::wrap_stream(futures_util::stream::iter(chunks.map(Ok::<_, Infallible>)))
    };
    let problem = app
        .admin
        .send_bytes("PUT", "agents/a", endless(b"{", b' '))
        .await
        .refused(413, "body_too_large");
    assert!(text(&problem["detail"]).contains("4 MiB (--max-json)"));
    app.admin
        .send_bytes("POST", "packs/kit/versions", endless(b"PK\x03\x04", 0))
        .await
        .refused(413, "archive_too_large");
    app.admin
        .send_bytes("PUT", "skills/a", endless(b"---\n", b'x'))
        .await
        .refused(413, "skill_too_large");
}

#[tokio::test]
async fn a_database_from_a_newer_release_opens_unless_it_says_otherwise() {
    let app = TestApp::new().await;
    let job = app.admin.delegate_assortment().await;
    app.sql(
        "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time) \
         VALUES (9999, 'later', true, '', 0)",
    )
    .await;
    app.replica().await.admin.get("/readyz").await.expect(200);

    let reader = app.role("reader").await;
    app.sql("UPDATE tokens SET role = 'auditor'").await;
    reader.get("skills").await.refused(401, "unauthenticated");
    let server = Process::serve(&mut app.operator("serve --gc-interval 10ms --log off")).await;
    let metrics = async || app.admin.at(&server.url).get("/metrics").await.text();
    eventually(async || metrics().await.contains(r#"gc_runs_total{outcome="failed"}"#)).await;
    assert!(!metrics().await.contains(r#"outcome="ok""#));

    app.sql("UPDATE installation SET min_reader = 9999").await;
    for (caller, path) in
        [(&app.admin, "/readyz"), (&app.admin, "skills"), (&job.worker, "manifest")]
    {
        caller.get(path).await.refused(503, "server_outdated");
    }
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let refusal = skillhold::server::Server::start(listener, app.config()).await.err().unwrap();
    assert!(refusal.to_string().contains("upgrade"), "{refusal}");
}
