//! The record of what was served.

use futures_util::future::join_all;

use crate::support::*;

#[tokio::test]
async fn loads_reads_exports_and_refusals_are_all_on_record() {
    let app = TestApp::new().await;
    app.admin.equip(&Files::skills(&["alpha", "beta", "gamma"]).file("gamma/notes.md", "N.")).await;
    let job = app.admin.delegate("coder").await;
    job.worker.get("manifest").await.expect(200);
    job.worker.load("alpha").await.expect(200);
    job.admin.load("alpha").await.expect(200);
    job.worker.load("no%00%60such%7C").await.refused(404, "skill_not_granted");
    job.worker.get("skills/beta/files/SKILL.md").await.expect(200);
    job.worker.get("skills/gamma/files/notes.md").await.expect(200);
    assert_eq!(
        job.admin.get("activity").await.expect(200),
        json!({
            "loadedSkillNames": ["alpha", "beta"],
            "unusedSkillNames": ["gamma"],
            "outsideGrant": [],
            "exported": false,
            "served": { "calls": 4, "failed": 1 },
            "reported": { "calls": 0, "failed": 0, "complete": null },
            "eventsExpired": false,
            "overflow": 0,
        })
    );

    job.worker.get("archive").await.expect(200);
    let events = job.admin.items("activity/events").await;
    assert_eq!(
        each(&events, "kind"),
        ["load", "load", "load", "load", "read", "export", "export", "export"]
    );
    assert_eq!(each(&events, "actor")[..2], ["worker", "admin"]);
    assert_eq!((&events[2]["ok"], text(&events[2]["code"])), (&json!(false), "skill_not_granted"));
    assert_eq!(each(&job.admin.items("activity/events?kind=read").await, "path"), ["notes.md"]);
    assert_eq!(job.admin.items("activity/events?origin=reported").await, json!([]));
    let activity = job.admin.get("activity").await.expect(200);
    assert_eq!(
        (&activity["exported"], &activity["unusedSkillNames"]),
        (&json!(true), &json!(["gamma"]))
    );

    let page = job.admin.get("activity/loaded_skills.md").await.text();
    assert!(
        page.contains("## Loaded\n\n- `alpha`\n- `beta`\n")
            && page.contains("| `` no\u{fffd}`such\\| `` |"),
        "{page}"
    );
}

#[tokio::test]
async fn concurrent_loads_on_two_replicas_are_each_counted_once() {
    let app = TestApp::new().await;
    app.admin.equip(&Files::skills(&["alpha", "beta"])).await;
    let job = app.admin.delegate("coder").await;
    let workers = [job.worker.clone(), job.worker.at(&app.replica().await.url)];
    let replies =
        join_all((0..150).map(|n| workers[n % 2].load(["alpha", "beta", "%00"][n % 3]))).await;
    assert_eq!(replies.iter().filter(|reply| reply.status == 200).count(), 100);
    assert_eq!(
        job.admin.get("activity").await.expect(200)["served"],
        json!({ "calls": 150, "failed": 50 })
    );

    let first = job.admin.get("activity/events").await.expect(200);
    let second = job
        .admin
        .get(&format!("activity/events?cursor={}", text(&first["nextCursor"])))
        .await
        .expect(200);
    let calls: std::collections::BTreeSet<_> =
        [each(&first["items"], "call"), each(&second["items"], "call")]
            .concat()
            .into_iter()
            .collect();
    assert_eq!((calls.len(), &second["nextCursor"]), (150, &Value::Null));
}

#[tokio::test]
async fn reading_skill_md_is_a_load_in_any_unicode_form() {
    let app = TestApp::new().await;
    let job = app.admin.delegate_assortment().await;
    // NFC makes the Kelvin sign a `K`.
    job.worker.get("skills/plain/files/S%E2%84%AAILL.md").await.expect(200);
    assert_eq!(job.admin.get("activity").await.expect(200)["loadedSkillNames"], json!(["plain"]));
}
