//! What meaning finds, and how it is labelled.

use super::*;
use crate::console::Browser;

#[tokio::test]
async fn a_skill_is_found_with_no_word_in_common() {
    let (app, _endpoint) = scene(None).await;
    let job = app.admin.delegate("coder").await;
    for (query, name) in
        [("people keep quitting", "churn"), ("Hochwasser", "floods"), ("飛行機", "flights")]
    {
        for caller in [&app.admin, &job.worker] {
            assert_eq!(caller.found(query, "").await, name, "{query}");
            let reply = caller.recommend(query).await;
            assert_eq!(reply["candidates"][0]["name"], name);
            assert_eq!((text(&reply["tier"]), text(&reply["meaning"])), ("MEDIUM", "used"));
        }
    }
    let found = app.admin.search("退订", "").await;
    assert_eq!(
        (&found["hits"][0]["match"], &found["hits"][0]["matchCount"]),
        (&json!("partial"), &json!(0))
    );
    assert_eq!((&found["fallback"], &found["strict"]), (&json!("partial"), &json!(0)));
    assert_eq!(app.admin.found("退订", "mode=strict").await, "");

    let browser = Browser::sign_in(&app, &app.admin).await;
    let page = browser.get("/console/workspaces/default/skills?q=quitting").await.text();
    assert!(page.contains("skills/churn") && !page.contains("skills/floods"));
    let shown = run(&mut cli(&app, "search quitting --explain")).await.ok();
    assert!(shown.contains("meaning 1.00 (cosine 1.00)"), "{shown}");
}

#[tokio::test]
async fn meaning_orders_the_hits_by_keyword_and_loses_none() {
    let (app, _endpoint) = scene(None).await;
    assert_eq!(app.admin.found("plans owes", "signals=-meaning").await, "pricing invoices");
    let found = app.admin.search("plans owes", "explain=true").await;
    assert_eq!(each(&found["hits"], "name"), ["invoices", "pricing"]);
    for hit in found["hits"].as_array().unwrap() {
        let why = hit["why"].as_array().unwrap().iter().map(|why| &why["score"]);
        let sum: f64 = why.chain([&hit["meaningScore"]]).map(|part| part.as_f64().unwrap()).sum();
        assert!((sum - hit["score"].as_f64().unwrap()).abs() < 0.001, "{hit}");
    }
    assert_eq!(app.admin.found("pdftk hochwasser", "").await, "floods churn");
}

#[tokio::test]
async fn without_the_signal_a_reply_says_nothing_of_it() {
    let (app, endpoint) = scene(None).await;
    let plain = app.replica_calling(Default::default()).await;
    let calls = endpoint.calls().len();
    let expected = plain.admin.search("plans owes", "explain=true").await;
    assert!(!expected.to_string().contains("meaning"));
    assert_eq!(app.admin.search("plans owes", "explain=true&signals=-meaning").await, expected);
    run(&mut cli(&app, "recommend owes --signals -meaning")).await.ok();
    assert_eq!(endpoint.calls().len(), calls);
}

#[tokio::test]
async fn a_task_far_from_every_skill_fits_none_unless_its_words_match_well() {
    let (app, endpoint) = scene(Some(0.5)).await;
    let lenient = app.replica_calling(endpoint.outbound(|_| {})).await;
    let chance = "My puppy barks at the river and at gauges, and chews shoes, socks and chairs";
    assert_eq!(lenient.admin.recommend(chance).await["tier"], "MEDIUM");
    assert_eq!(app.admin.recommend(chance).await["tier"], "NONE");
    assert_eq!(app.admin.recommend("A puppy that watches river gauges").await["tier"], "HIGH");
    assert_eq!(app.admin.recommend("Hochwasser").await["tier"], "MEDIUM");
}

#[tokio::test]
async fn among_few_skills_only_the_least_similarity_makes_a_hit() {
    let (app, endpoint) = scene(Some(0.5)).await;
    app.admin.agent("small", json!([skill("churn"), skill("floods")])).await;
    let job = app.admin.delegate("small").await;
    assert_eq!(job.worker.found("quitting", "").await, "churn");
    assert_eq!(job.worker.found("owes", "").await, "");
    let lenient = app.replica_calling(endpoint.outbound(|_| {})).await;
    assert_eq!(job.worker.at(&lenient.url).found("quitting", "").await, "");
}

#[tokio::test]
async fn nothing_outside_a_library_or_a_snapshot_affects_its_scores() {
    let (app, _endpoint) = scene(None).await;
    let (job, theirs) =
        (app.admin.delegate("coder").await, app.workspace("theirs", "default").await);
    let before = app.admin.search("plans quitting", "explain=true").await;
    let more = Files::default().described("win-back", "Reverses churn.", ".");

    theirs.push("more", &more).await;
    until_used(&theirs).await;
    assert!(theirs.found("quitting", "").await.contains("win-back"));
    assert_eq!(app.admin.search("plans quitting", "explain=true").await, before);

    app.admin.push("more", &more.described("dogs", "Trains a puppy.", ".")).await;
    assert_eq!(job.worker.search("plans quitting", "explain=true").await, before);
    app.admin.put("revocations/names/churn", json!({ "reason": "Wrong." })).await.expect(201);
    assert!(!job.worker.found("quitting", "").await.contains("churn"));
}

#[tokio::test]
async fn a_search_offers_nothing_that_is_far_or_for_no_word() {
    let (app, endpoint) = scene(Some(0.5)).await;
    // Its vector is that of any text without an idea, and has a cosine of 0.29 with the others'.
    app.admin.push("more", &Files::skills(&["blank"])).await;
    until_used(&app.admin).await;
    let lenient = app.replica_calling(endpoint.outbound(|_| {})).await;
    assert_eq!(lenient.admin.found("puppy", "").await, "blank");
    assert_eq!(app.admin.search("puppy", "").await["fallback"], "weak");
    assert_eq!(app.admin.found("of the ???", "").await, "");

    // Nor does it come before the skill that has a half-typed word.
    assert_eq!(app.admin.found("subscri", "").await, "churn blank");
}
