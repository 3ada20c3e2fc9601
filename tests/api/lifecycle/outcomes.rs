//! Outcomes, and usage with them.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{child, root, scene};
use crate::support::*;

#[tokio::test]
async fn an_outcome_replaces_the_last_and_else_follows_the_status() {
    let app = scene().await;
    let job = root(&app, 0).await.admin;
    let succeeded = async || job.get("").await.expect(200)["succeeded"].take();
    for (status, expected) in [("failed", json!(false)), ("starting", json!(null))] {
        job.set_status(status).await.expect(200);
        assert_eq!(succeeded().await, expected);
    }
    let scores = r#"{"big":1.7976931348623157e+308,"exact":0.9259259259259259,"tiny":5e-324}"#;
    let sent = format!(r#"{{"success": false, "note": "No.", "scores": {scores}}}"#);
    let outcome = job.send_bytes("PUT", "outcome", sent).await.expect(200);
    let shown = job.set_status("completed").await;
    assert!(shown.text().contains(scores), "{}", shown.text());
    assert_eq!((&shown.expect(200)["outcome"], succeeded().await), (&outcome, json!(false)));

    job.put("outcome", json!({ "scores": { "tests": 1 } })).await.expect(200);
    let outcome = job.get("").await.expect(200)["outcome"].take();
    assert_eq!(json!([outcome["scores"], outcome["note"]]), json!([{ "tests": 1.0 }, null]));
    assert_eq!(succeeded().await, true);

    for score in ["NaN", "Infinity", "-Infinity", "1e999", "null", "\"1\"", "[]"] {
        let body = format!(r#"{{"scores": {{"tests": {score}}}}}"#);
        let refusal = job.send_bytes("PUT", "outcome", body).await.refused(422, "field_invalid");
        assert_eq!(refusal["errors"][0]["path"], "scores.tests", "{score}");
    }
    job.send_bytes("PUT", "outcome", r#"{"scores": {"a": "#).await.refused(400, "json_invalid");
    let many = |count| json!({ "scores": BTreeMap::from_iter((0..count).map(|n: u8| (n, n))) });
    let long = "x".repeat((64 << 10) + 1);
    for wrong in [many(17), json!({ "scores": { "": 1 } }), json!({ "note": long })] {
        job.put("outcome", wrong).await.refused(422, "field_invalid");
    }
    assert_eq!(job.get("").await.expect(200)["outcome"], outcome);
    job.put("outcome", many(16)).await.expect(200);
}

/// What a test has had one delegation do.
struct Story {
    job: Delegated,
    loaded: Vec<&'static str>,
    status: &'static str,
    success: Option<bool>,
}

#[tokio::test]
async fn usage_equals_a_recount_after_resumptions_replacements_and_retention() {
    let (app, mut dice) = (scene().await, Dice::new(7));
    let mut stories = Vec::new();
    for version in ["2", "3"] {
        let files = Files::skills(&["beta", "gamma"]).skill("alpha", version);
        app.admin.upload("kit", &format!("version={version}"), &files).await.expect(201);
        for _ in 0..12 {
            let person = dice.pick(&[Some("ada"), Some("bo"), None]);
            let job = app.admin.delegate_with(json!({ "agent": "coder", "onBehalfOf": person }));
            let job = job.await;
            let asked = json!({ "skills": dice.some(&["alpha", "beta"], 2) });
            stories.push(live_through(child(&app, &job.admin, asked).await, &mut dice).await);
            stories.push(live_through(job, &mut dice).await);
        }
    }
    // A parent's end has cancelled some.
    for story in &mut stories {
        if story.job.admin.get("").await.expect(200)["status"] == "cancelled" {
            story.status = "cancelled";
        }
    }
    // As release 0.1.0 stores them.
    app.sql("UPDATE provenances SET versions = NULL").await;
    compare(&app, &stories).await;
    app.tuned_replica(|tuning| tuning.activity_retention = Duration::from_millis(1)).await;
    eventually(async || app.count("delegations WHERE expires_from IS NOT NULL").await == 0).await;
    assert!(app.count("delegations WHERE events_expired").await > 10);
    compare(&app, &stories).await;
}

async fn live_through(job: Delegated, dice: &mut Dice) -> Story {
    let mut story = Story { job, loaded: Vec::new(), status: "starting", success: None };
    for round in 0..=dice.below(3) {
        let job = &story.job;
        job.admin.set_status("starting").await.expect(200);
        for name in dice.some(&["alpha", "beta", "gamma"], 3) {
            story.loaded.extend((job.worker.load(name).await.status == 200).then_some(name));
        }
        for name in dice.some(&["alpha", "stray"], 6) {
            job.worker.report(&format!("{round} {name}"), &[name], true).await;
            story.loaded.push(name);
        }
        if dice.one_in(2) {
            story.success = dice.pick(&[Some(true), Some(false), None]);
            job.admin.put("outcome", json!({ "success": story.success })).await.expect(200);
        }
        story.status = dice.pick(&["completed", "failed", "starting"]);
        job.admin.set_status(story.status).await.expect(200);
    }
    story
}

async fn compare(app: &TestApp, stories: &[Story]) {
    let cases: [(_, &[_], _); 7] = [
        ("skill", &["skill"], None),
        ("revision", &["skill", "revision"], None),
        ("version", &["pack", "version"], None),
        ("person", &["person"], None),
        ("person,revision", &["skill", "revision", "person"], None),
        ("person", &["person"], Some("alpha")),
        ("version", &["pack", "version"], Some("alpha")),
    ];
    for (group_by, keys, only) in cases {
        let mut expected = BTreeMap::new();
        for story in stories {
            recount(story, keys, only, &mut expected).await;
        }
        let filter = only.map_or_else(String::new, |skill| format!("&skill={skill}"));
        let rows = app.admin.items(&format!("usage?agent=coder&groupBy={group_by}{filter}")).await;
        let counts = rows.as_array().unwrap().iter().map(|row| {
            let places = ["granted", "loaded", "leaked", "outcomes/loaded/succeeded"].into_iter();
            let places = places.chain(["outcomes/loaded/failed", "outcomes/notLoaded/succeeded"]);
            let places = places.chain(["outcomes/notLoaded/failed"]);
            let count = |place| row.pointer(&format!("/{place}")).unwrap().as_u64().unwrap();
            (key_of(row, keys), Vec::from_iter(places.map(count)))
        });
        // A refused load makes a row with no other count.
        let counts = counts.filter(|(_, counts)| counts.iter().any(|count| *count > 0));
        assert_eq!(BTreeMap::from_iter(counts), expected, "{group_by}{filter}");
    }
    assert_eq!(app.admin.items("usage?agent=other").await, json!([]));
}

fn key_of(row: &Value, keys: &[&str]) -> String {
    Value::from_iter(keys.iter().map(|key| row[key].clone())).to_string()
}

async fn recount(
    Story { job, loaded, status, success }: &Story,
    keys: &[&str],
    only: Option<&str>,
    totals: &mut BTreeMap<String, Vec<u64>>,
) {
    let frozen = job.admin.get("capabilities").await.expect(200)["skills"].take();
    let person = &job.reply["onBehalfOf"];
    // For each row: whether it was granted, loaded, and loaded outside the grant.
    let mut rows = BTreeMap::<_, [bool; 3]>::new();
    if keys == ["person"] && only.is_none() {
        rows.insert(key_of(&json!({ "person": person }), keys), [true, false, false]);
    }
    for name in ["alpha", "beta", "gamma", "stray"] {
        let held = frozen.as_array().unwrap().iter().find(|skill| skill["name"] == name);
        let (is_granted, is_loaded) = (held.is_some(), loaded.contains(&name));
        if only.is_none_or(|only| only == name) && (is_granted || is_loaded) {
            let mut row = held.cloned().unwrap_or_default();
            (row["skill"], row["person"]) = (name.into(), person.clone());
            row["version"] = row["packVersion"].clone();
            let [granted, loaded, leaked] = rows.entry(key_of(&row, keys)).or_default();
            (*granted, *loaded) = (*granted || is_granted, *loaded || is_loaded);
            *leaked |= !is_granted;
        }
    }
    let by_status = ["completed", "failed"].contains(status).then_some(*status == "completed");
    let [good, bad] = [true, false].map(|result| success.or(by_status) == Some(result));
    for (key, [granted, loaded, leaked]) in rows {
        let facts = [
            granted,
            loaded,
            leaked,
            loaded && good,
            loaded && bad,
            !loaded && good,
            !loaded && bad,
        ];
        let counts = totals.entry(key).or_insert(vec![0; 7]);
        counts.iter_mut().zip(facts).for_each(|(count, fact)| *count += u64::from(fact));
    }
}

#[tokio::test]
async fn a_pinned_skill_counts_under_its_own_version_and_unknown_use_under_no_outcome() {
    let app = scene().await;
    let revision = app.admin.get("skills/alpha").await.expect(200)["revision"].take();
    let files = Files::skills(&["beta", "gamma"]).skill("alpha", "New.");
    app.admin.upload("kit", "version=2", &files).await.expect(201);
    let pinned = json!({ "type": "skill", "id": "alpha", "revision": revision });
    app.admin.agent("careful", json!([pinned, skill("beta")])).await;
    for exports in [true, false] {
        let job = app.admin.delegate("careful").await;
        if exports {
            job.worker.get("archive").await.expect(200);
        }
        job.admin.set_status("completed").await.expect(200);
    }
    let rows = app.admin.items("usage?groupBy=skill,version").await;
    assert_eq!(each(&rows, "version"), ["1", "2"]);
    assert_eq!(rows[0]["outcomes"]["notLoaded"], json!({ "succeeded": 1, "failed": 0 }));
    let csv = app.admin.get("usage.csv?outcomes=true").await.text();
    assert!(csv.contains(",notLoadedSucceeded,notLoadedFailed\r\n") && csv.ends_with(",1,0\r\n"));
}
