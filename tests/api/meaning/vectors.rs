//! When vectors are made, and how long they are kept.

use super::*;

const AGE: &str = "UPDATE embeddings SET used_at = now() - interval '31 days';
                   UPDATE embedded_versions SET checked_at = now() - interval '31 days'";

#[tokio::test]
async fn each_text_is_embedded_once_before_anyone_searches() {
    let endpoint = Endpoint::start().await;
    let app = TestApp::calling(Limits::default(), endpoint.outbound(|_| {})).await;
    let (other, team) = (app.replica().await, app.workspace("team", "default").await);
    let copy = team.at(&other.url);
    let files = kit();
    tokio::join!(app.admin.push("kit", &files), copy.push("copy", &files));
    eventually(async || app.count("embeddings").await == 5).await;
    assert_eq!(other.admin.search("quitting", "").await["meaning"], "used");
    let sent = endpoint.skills_sent("first");
    assert_eq!((sent.len(), &*sent[0]), (5, "churn: Keeps subscribers."));

    // Only the name and the description are embedded, so another edit costs nothing.
    app.admin.push("kit", &kit().file("pricing/notes.md", "New.")).await;
    assert_eq!(app.admin.search("quitting", "").await["meaning"], "used");
    assert_eq!(app.restored().await.admin.found("quitting", "").await, "churn");
    assert_eq!(endpoint.skills_sent("first"), sent);
}

#[tokio::test]
async fn a_text_that_is_queued_just_as_its_vector_arrives_is_not_sent_again() {
    let (app, endpoint) = scene(None).await;
    let sent = endpoint.skills_sent("first");
    app.sql(
        "INSERT INTO embedding_queue (model, digest, text, company)
         SELECT model, digest, 'churn: Keeps subscribers.', 1 FROM embeddings
         ON CONFLICT DO NOTHING",
    )
    .await;
    eventually(async || app.count("embedding_queue").await == 0).await;
    assert_eq!(endpoint.skills_sent("first"), sent);
}

#[tokio::test]
async fn another_model_embeds_again_and_has_its_own_vectors() {
    let (app, endpoint) = scene(None).await;
    let other = app.replica_calling(endpoint.outbound(|it| it.model = "second".to_owned())).await;
    until_used(&other.admin).await;
    assert_eq!(endpoint.skills_sent("second"), endpoint.skills_sent("first"));
    for server in [&app, &other] {
        assert_eq!(server.admin.found("quitting", "").await, "churn");
    }
}

#[tokio::test]
async fn a_snapshot_from_before_the_endpoint_is_embedded_when_it_is_searched() {
    let (app, endpoint) = (TestApp::new().await, Endpoint::start().await);
    app.admin.equip(&kit()).await;
    let job = app.admin.delegate("coder").await;
    app.admin.delete("packs/kit?force=true").await.expect(204);

    let later = app.replica_calling(endpoint.outbound(|_| {})).await;
    let worker = job.worker.at(&later.url);
    let first = worker.search("subscribers", "").await;
    assert_eq!((&first["meaning"], &first["total"]), (&json!("unavailable"), &json!(1)));
    assert_eq!(each(&first["diagnostics"], "code"), ["embedding_pending"]);
    until_used(&worker).await;
    assert_eq!(worker.found("quitting", "").await, "churn");
}

#[tokio::test]
async fn garbage_collection_takes_the_vectors_that_nothing_has_used_for_long() {
    let (app, _endpoint) = scene(None).await;
    app.admin.push("kit", &Files::default().described("churn", "Keeps subscribers.", ".")).await;
    run(&mut app.operator("gc")).await.ok();
    assert_eq!(app.count("embeddings").await, 5);

    app.sql(AGE).await;
    let renewed = "embeddings WHERE used_at > now() - interval '1 day'";
    eventually(async || app.count(renewed).await == 1).await;
    run(&mut app.operator("gc")).await.ok();
    assert_eq!((app.count("embeddings").await, app.count(renewed).await), (1, 1));
}

#[tokio::test]
async fn vectors_count_against_the_size_of_the_index() {
    let (app, _endpoint) = scene(None).await;
    let plain = app.replica_calling(Default::default()).await;
    plain.admin.search("anything", "").await;
    let used = r#"search_index_bytes{state="used"}"#;
    assert_eq!(app.metric(used).await - plain.metric(used).await, 5 * 7);
}

#[tokio::test]
async fn the_flags_turn_it_on_and_the_key_is_sent_as_it_was_meant() {
    let (app, endpoint, folder) = (TestApp::new().await, Endpoint::start().await, scratch());
    let key = folder.path().join("key");
    std::fs::write(&key, "\u{feff}sk-secret\r\n").unwrap();
    let serve = |flags: &str| app.operator(&format!("serve {flags}"));
    let base = format!("--embedding-url {}/ --embedding-model first", endpoint.url);
    let server = Process::serve(serve(&base).arg("--embedding-key-file").arg(&key)).await;
    app.admin.push("kit", &kit()).await;
    until_used(&app.admin.at(&server.url)).await;
    assert_eq!(endpoint.calls()[0].authorization.as_deref(), Some("Bearer sk-secret"));

    for (flags, cause) in [
        (format!("--embedding-url {}", endpoint.url), "--embedding-model"),
        ("--embedding-model first".to_owned(), "--embedding-url"),
        ("--embedding-url localhost:11434 --embedding-model first".to_owned(), "http://"),
        (format!("{base} --embedding-key-file absent"), "--embedding-key-file"),
        (format!("{base} --embedding-min-similarity 43"), "-1 to 1"),
    ] {
        run(serve(&flags).args(["--listen", "127.0.0.1:0"])).await.fails_with(cause);
    }
}
