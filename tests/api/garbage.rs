//! Garbage collection.

use sqlx::{AssertSqlSafe, Connection};

use crate::support::*;

async fn verify(app: &TestApp) {
    assert_eq!(run(&mut app.operator("verify --json")).await.json()["faults"], json!([]));
}

/// Leaves the pack `kit` with `body`, after a plan for it has expired and the pack has been
/// deleted.
async fn litter(app: &TestApp, body: &str) -> Value {
    app.admin.equip(&Files::default().skill("alpha", body).file("LICENSE", body)).await;
    let plan = app.admin.post("preflight", batch("coder")).await.expect(201);
    app.sql(&format!(
        "UPDATE plans SET expires_at = now() - interval '1 hour' WHERE id = '{}'",
        text(&plan["planId"])
    ))
    .await;
    app.admin.delete("packs/kit?force=true").await.expect(204);
    plan
}

#[tokio::test]
async fn it_frees_what_a_dry_run_says_and_spares_each_kind_of_root() {
    let app = TestApp::new().await;
    app.admin.equip(&Files::default().skill("alpha", "Delegated.")).await;
    let job = app.admin.delegate("coder").await;
    job.admin.set_status("completed").await.expect(200);
    app.admin.equip(&Files::default().skill("alpha", "Planned.")).await;
    let plan = app.admin.post("preflight", batch("coder")).await.expect(201);
    app.admin
        .upload(
            "spare",
            "activate=false&version=1",
            &Files::skills(&["beta"]).file("NOTES", "Loose."),
        )
        .await
        .expect(201);
    let expired = litter(&app, "Forgotten.").await;

    let census = app.census().await;
    let garbage = json!({
        "provenances": 1,
        "snapshots": 1,
        "revisions": 1,
        "files": 2,
        "bytes": skill_md("alpha", "Forgotten.").len() + 10,
    });
    assert_eq!(run(&mut app.operator("gc --dry-run --json")).await.json(), garbage);
    assert_eq!(app.census().await, census);
    assert_eq!(run(&mut app.operator("gc --json")).await.json(), garbage);
    verify(&app).await;

    let fresh = app.replica().await;
    job.admin.set_status("starting").await.expect(200);
    assert_eq!(job.worker.at(&fresh.url).load("alpha").await.expect(200)["content"], "Delegated.");
    let made =
        fresh.admin.post("delegations", json!({ "planId": plan["planId"] })).await.expect(201);
    let planned = fresh.admin.delegated(&made["delegations"][0]);
    assert_eq!(planned.worker.load("alpha").await.expect(200)["content"], "Planned.");
    assert_eq!(
        unzip(&fresh.admin.get("packs/spare/versions/1/archive").await.bytes)["NOTES"].0,
        b"Loose."
    );
    fresh
        .admin
        .post("delegations", json!({ "planId": expired["planId"] }))
        .await
        .refused(410, "plan_expired");
}

#[tokio::test]
async fn paused_at_any_step_it_takes_nothing_that_comes_back_into_use() {
    let app = TestApp::new().await;
    // Each delete first waits for a lock that is named after its table.
    app.sql(
        "CREATE FUNCTION pause() RETURNS trigger LANGUAGE plpgsql AS \
         'BEGIN PERFORM pg_advisory_xact_lock(7, hashtext(TG_TABLE_NAME)); RETURN NULL; END'",
    )
    .await;
    let waiting = async |condition: &str| {
        app.count(&format!(
            "pg_locks l JOIN pg_database d ON d.oid = l.database \
             WHERE datname = current_database() AND NOT granted AND {condition}"
        ))
        .await
            > 0
    };

    for table in ["plan_assignments", "provenances", "snapshots", "revisions", "blobs"] {
        for moment in ["BEFORE", "AFTER"] {
            let body = format!("Paused {moment} {table}.");
            litter(&app, &body).await;
            app.sql(&format!(
                "CREATE TRIGGER pause {moment} DELETE ON {table} EXECUTE FUNCTION pause()"
            ))
            .await;
            let mut brake = app.connect().await;
            sqlx::raw_sql(AssertSqlSafe(format!(
                "SELECT pg_advisory_lock(7, hashtext('{table}'))"
            )))
            .execute(&mut brake)
            .await
            .unwrap();

            let is_done = std::sync::atomic::AtomicBool::new(false);
            let revive = async {
                eventually(async || waiting("classid = 7").await).await;
                app.admin
                    .equip(&Files::default().skill("alpha", &body).file("LICENSE", &body))
                    .await;
                app.admin.post("preflight", batch("coder")).await.expect(201);
                let job = app.admin.delegate("coder").await;
                is_done.store(true, std::sync::atomic::Ordering::SeqCst);
                job
            };
            let release = async {
                eventually(async || {
                    is_done.load(std::sync::atomic::Ordering::SeqCst)
                        || waiting("classid <> 7").await
                })
                .await;
                brake.close().await.unwrap();
            };
            let mut collect = app.operator("gc");
            let (collected, job, ()) = tokio::join!(run(&mut collect), revive, release);
            collected.ok();
            app.sql(&format!("DROP TRIGGER pause ON {table}")).await;

            verify(&app).await;
            assert_eq!(
                unzip(&job.worker.get("archive").await.bytes)["alpha.skill/SKILL.md"].0,
                skill_md("alpha", &body).as_bytes()
            );
        }
    }

    app.admin.delete("packs/kit?force=true").await.expect(204);
    app.sql("DELETE FROM delegations; UPDATE plans SET expires_at = now() - interval '8 days'")
        .await;
    run(&mut app.operator("gc")).await.ok();
    for table in ["plans", "provenances", "snapshots", "revisions", "blobs"] {
        assert_eq!(app.count(table).await, 0, "{table}");
    }
}

#[tokio::test]
async fn a_server_collects_on_its_schedule() {
    let app = TestApp::new().await;
    litter(&app, "Forgotten.").await;
    let _server = Process::serve(&mut app.operator("serve --gc-interval 100ms --log error")).await;
    eventually(async || app.count("blobs").await == 0).await;
}
