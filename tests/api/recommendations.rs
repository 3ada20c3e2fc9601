//! Recommendations for a task in prose.

use crate::support::*;

fn kit() -> Files {
    Files::default()
        .described(
            "sql-tuning",
            "Speeds up slow database queries by reading the plan and adding an index.",
            "For schema changes see `safe-rollout`.",
        )
        .described("resize-png", "Resizes and crops images.", "Keep the ratio.")
        .described("resize-jpeg", "Resizes and crops images.", "Keep the ratio.")
        .described("watermark", "Stamps a logo on photographs and other images.", "Keep it faint.")
        .described("safe-rollout", "Ships in stages.", "Watch the errors.")
        .gated("cluster", "aliases: [k8s]\ntriggers: pod crashloop\nmetadata: {tags: [helm]}")
}

async fn names(caller: &Caller, request: Value) -> String {
    each(&caller.post("recommendations", request).await.expect(200)["candidates"], "name").join(" ")
}

#[tokio::test]
async fn the_tier_says_how_far_to_trust_the_first_candidate() {
    let app = TestApp::new().await;
    app.admin.push("kit", &kit()).await;

    let clear = app.admin.recommend("Our database queries are slow.").await;
    assert_eq!(clear["tier"], "HIGH");
    assert!(
        text(&clear["hint"]).ends_with(
            "`sql-tuning` (Speeds up slow database queries by reading the plan and add…)"
        )
    );

    for (task, tier, count) in [
        ("Crop and resize this.", "MEDIUM", 2),
        ("Write my cat a slow poem, and read it aloud.", "MEDIUM", 1),
        ("Keep calm.", "NONE", 3),
        ("Zebras!", "NONE", 0),
    ] {
        let reply = app.admin.recommend(task).await;
        assert_eq!(
            (text(&reply["tier"]), each(&reply["candidates"], "name").len(), &reply["hint"]),
            (tier, count, &Value::Null),
            "{task}"
        );
    }
}

#[tokio::test]
async fn labels_synonyms_and_links_lead_to_skills() {
    let app = TestApp::new().await;
    app.admin.push("kit", &kit()).await;
    for task in ["k8s", "a crashloop", "helm"] {
        assert_eq!(names(&app.admin, json!({ "task": task })).await, "cluster");
    }

    let team = app.workspace("team", "default").await;
    assert_eq!(names(&team, json!({ "task": "我的数据库很慢" })).await, "");
    app.admin
        .put("config", json!({ "synonyms": [["数据库", "database", "data store"]] }))
        .await
        .expect(200);
    assert_eq!(names(&team, json!({ "task": "我的数据库很慢" })).await, "sql-tuning");
    assert_eq!(names(&team, json!({ "task": "store this" })).await, "");
    assert_eq!(team.search("数据库", "").await["hits"][0]["match"], "partial");

    assert_eq!(
        names(&team, json!({ "task": "slow queries", "signals": "links" })).await,
        "sql-tuning safe-rollout"
    );
}

#[tokio::test]
async fn diversity_passes_over_a_twin() {
    let app = TestApp::new().await;
    app.admin.push("kit", &kit()).await;
    let request =
        |diversity: f64| json!({ "task": "crop images", "limit": 2, "diversity": diversity });
    assert_eq!(names(&app.admin, request(0.0)).await, "resize-jpeg resize-png");
    assert_eq!(names(&app.admin, request(0.7)).await, "resize-jpeg watermark");
    app.admin.post("recommendations", request(1.5)).await.refused(422, "field_invalid");
}

#[tokio::test]
async fn a_task_may_be_huge_or_hold_anything_but_not_be_empty() {
    let app = TestApp::new().await;
    app.admin.push("kit", &kit()).await;
    let noise: String = (0..20_000).map(|number| format!("w{number} ")).collect();
    for task in [format!("watermark\0 {noise}"), format!("{noise} watermark")] {
        assert_eq!(names(&app.admin, json!({ "task": task })).await, "watermark");
    }
    app.admin.post("recommendations", json!({ "task": " " })).await.refused(422, "field_invalid");
}
