//! A change resolves without the installation's lock, and still comes out as if it had been alone.

use tokio::task::JoinHandle;

use crate::support::*;

/// A server on which several changes can be under way, with an agent that needs `alpha`.
async fn equipped() -> (TestApp, TestApp) {
    let first = TestApp::new().await;
    let app = first.tuned_replica(|tuning| tuning.max_connections = 16).await;
    app.admin.push("kit", &Files::skills(&["alpha", "beta"])).await;
    app.admin.agent("coder", json!([skill("alpha")])).await;
    (first, app)
}

/// Uploads a version of the root's pack, and stops it after it has read the libraries.
async fn begin_upload(app: &TestApp, skills: &[&str]) -> (Brake, JoinHandle<Reply>) {
    let brake = Brake::on_insert(app, "pack_versions", "NEW.version = 'held'").await;
    let (admin, files) = (app.admin.clone(), Files::skills(skills));
    let upload = tokio::spawn(async move { admin.upload("kit", "version=held", &files).await });
    brake.engaged(app).await;
    (brake, upload)
}

#[tokio::test]
async fn a_revocation_passes_a_change_and_is_not_blamed_on_it() {
    let (_first, app) = equipped().await;
    let team = app.workspace("team", "default").await;
    team.agent("own", json!([skill("beta")])).await;
    let (brake, upload) = begin_upload(&app, &["alpha", "beta", "gamma"]).await;
    // A sequence is not rolled back, so it counts attempts.
    app.sql(
        "CREATE SEQUENCE attempts;
         CREATE OR REPLACE FUNCTION brake() RETURNS trigger LANGUAGE plpgsql
         AS 'BEGIN PERFORM nextval(''attempts''); RETURN NEW; END'",
    )
    .await;
    for (caller, name) in [(&app.admin, "alpha"), (&team, "beta")] {
        caller
            .put(&format!("revocations/names/{name}"), json!({ "reason": "x" }))
            .await
            .expect(201);
    }
    app.workspace("late", "default").await;
    brake.release().await;

    assert_eq!(upload.await.unwrap().expect(201)["brokenAgents"], json!([]));
    assert_eq!(app.count("attempts WHERE is_called").await, 0);
    assert_eq!(team.served("beta").await.unwrap_err(), "skill_revoked");
    assert_eq!(team.body("gamma").await, "Body of gamma.");
    let audit = app.admin.items("audit").await;
    let actions = each(&audit, "action");
    assert_eq!(actions[actions.len() - 3..], ["revocation.put", "version.upload", "pack.update"]);
}

#[tokio::test]
async fn two_changes_that_are_safe_only_apart_do_not_both_pass() {
    let (first, app) = equipped().await;
    let team = app.workspace("team", "default").await;
    team.push("copies", &Files::skills(&["beta"])).await;
    team.agent("own", json!([skill("beta")])).await;
    let (brake, upload) = begin_upload(&app, &["alpha"]).await;
    let elsewhere = team.at(&first.url);
    let deletion = tokio::spawn(async move { elsewhere.delete("packs/copies").await });
    let stopped =
        "pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
    eventually(async || app.count(stopped).await == 2).await;
    brake.release().await;

    upload.await.unwrap().expect(201);
    deletion.await.unwrap().refused(409, "would_break_agents");
}

#[tokio::test]
async fn a_change_starts_again_after_a_write_by_an_older_release() {
    for workspace in ["default", "team"] {
        let (_first, app) = equipped().await;
        app.workspace("team", "default").await;
        let (brake, upload) = begin_upload(&app, &["alpha"]).await;
        // As 0.1.0 stores an agent, which takes the installation's lock and no other.
        app.sql(&format!(
            r#"UPDATE installation SET stamp = gen_random_uuid();
               INSERT INTO definitions
               SELECT id, 'agent', 'late', '{{"skills": [{{"type": "skill", "id": "beta"}}]}}'
               FROM workspaces WHERE name = '{workspace}';
               UPDATE workspaces SET stamp = gen_random_uuid()
               WHERE name IN ('{workspace}', 'team')"#
        ))
        .await;
        brake.release().await;

        let refusal = upload.await.unwrap().refused(409, "would_break_agents");
        assert_eq!(refusal["brokenAgents"][0]["workspace"], workspace);
        assert_eq!(app.count("pack_versions").await, 1);
    }
}

#[tokio::test]
async fn a_team_that_defines_nothing_is_told_of_as_its_nearest_ancestor_is() {
    let (_first, app) = equipped().await;
    for (name, parent) in [
        ("empty", "default"),
        ("below-empty", "empty"),
        ("safe", "default"),
        ("below-safe", "safe"),
        ("revoking", "default"),
    ] {
        app.workspace(name, parent).await;
    }
    app.admin.in_workspace("safe").push("copies", &Files::skills(&["alpha"])).await;
    let revoking = app.admin.in_workspace("revoking");
    revoking.put("revocations/names/alpha", json!({ "reason": "x" })).await.expect(201);

    for query in ["dryRun=true", "force=true"] {
        let report = app.admin.upload("kit", query, &Files::skills(&["beta"])).await.success();
        assert_eq!(each(&report["brokenAgents"], "workspace"), ["default", "empty", "below-empty"]);
    }
    let findings = app.admin.items("diagnostics?descendants=true").await;
    assert_eq!(each(&findings, "workspace"), ["default", "empty", "revoking", "below-empty"]);
}

#[tokio::test]
async fn a_change_gives_way_to_an_older_release_that_needs_its_rows() {
    let (_first, app) = equipped().await;
    // PostgreSQL would then end this side of a deadlock, which fails the test.
    let older = "SET deadlock_timeout = '900ms'; SELECT FROM installation FOR NO KEY UPDATE";
    let older = Brake::holding(&app, older).await;
    let admin = app.admin.clone();
    let ours = tokio::spawn(async move { admin.agent("coder", json!([skill("beta")])).await });
    older.engaged(&app).await;
    older.commit_with("UPDATE definitions SET body = '{}'").await;
    ours.await.unwrap();
    assert_eq!(each(&app.admin.effective("coder").await["skills"], "name"), ["beta"]);
}

#[tokio::test]
async fn a_move_reads_its_libraries_without_holding_up_revocations() {
    let (_first, app) = equipped().await;
    app.workspace("parent", "default").await.push("own", &Files::skills(&["gamma"])).await;
    let moved = app.workspace("moved", "parent").await;
    moved.agent("own", json!([skill("gamma")])).await;
    let brake = Brake::holding(&app, "LOCK TABLE definitions").await;
    let moving = tokio::spawn(async move { moved.put("", json!({ "parent": "default" })).await });
    brake.engaged(&app).await;
    // The brake keeps its effect from being worked out, too.
    let revoked = app.admin.put("revocations/names/beta", json!({ "reason": "x" })).await;
    assert_eq!(revoked.expect(201)["effectIncomplete"], true);
    brake.release().await;
    assert_eq!(each(&moving.await.unwrap().expect(200)["brokenAgents"], "agent"), ["own"]);
}
