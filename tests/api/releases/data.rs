//! A released database and a released backup open with today's code, and give the replies that they
//! gave.

use std::path::Path;

use super::{read_json, releases, root};
use crate::support::*;

#[tokio::test]
async fn a_released_database_opens_whole() {
    for release in releases() {
        let app = TestApp::unstarted().await;
        app.sql(&std::fs::read_to_string(release.join("database.sql")).unwrap()).await;
        let unused: Vec<_> =
            app.census().await.into_iter().filter(|(_, rows)| *rows == 0).collect();
        assert_eq!(unused, []);

        let recorded = read_json(&release.join("replies.json"));
        let server = serve(&app).await;
        let console = app.admin.at(&server.url).with_token(None);
        let signed_in = console.with_header("cookie", text(&recorded["cookie"]));
        assert!(signed_in.get("/console/workspaces/default").await.text().contains("Sign out"));
        replay(&app, &server, &release).await;
    }
}

#[tokio::test]
async fn a_released_backup_restores_whole() {
    for release in releases() {
        let app = TestApp::unstarted().await;
        run(app.operator("restore").arg(release.join("database.backup"))).await.ok();
        replay(&app, &serve(&app).await, &release).await;
    }
}

#[tokio::test]
async fn a_migration_that_meets_a_deadlock_is_tried_again() {
    let (app, release) = (TestApp::unstarted().await, root().join("tests/releases/0.1.0"));
    app.sql(&std::fs::read_to_string(release.join("database.sql")).unwrap()).await;
    // A sequence keeps its count although the migration is rolled back.
    app.sql(
        "CREATE SEQUENCE public.attempts;
         CREATE FUNCTION public.collide() RETURNS event_trigger LANGUAGE plpgsql AS $$
         BEGIN
             IF nextval('public.attempts') = 1 THEN RAISE deadlock_detected; END IF;
         END $$;
         CREATE EVENT TRIGGER collide ON ddl_command_start WHEN TAG IN ('ALTER TABLE')
         EXECUTE FUNCTION public.collide()",
    )
    .await;
    let server = serve(&app).await;
    app.admin.at(&server.url).get("/readyz").await.expect(200);
    assert_eq!(app.count("attempts WHERE last_value > 1").await, 1);
}

/// The recorded timelines must outlast the default retention.
async fn serve(app: &TestApp) -> Process {
    Process::serve(&mut app.operator("serve --activity-retention 100years --max-connections 4"))
        .await
}

async fn replay(app: &TestApp, server: &Process, release: &Path) {
    run(&mut app.operator("gc")).await.ok();
    run(&mut app.operator("verify")).await.ok();
    let recorded = read_json(&release.join("replies.json"));
    for exchange in recorded["exchanges"].as_array().unwrap() {
        let (method, path) = text(&exchange["request"]).split_once(' ').unwrap();
        let token = text(&recorded["tokens"][text(&exchange["as"])]);
        let mut caller = app.admin.at(&server.url).with_token(Some(token));
        if let Some(key) = exchange["idempotencyKey"].as_str() {
            caller = caller.with_header("idempotency-key", key);
        }
        let body = exchange["body"].as_str().unwrap_or_default().to_owned();
        let reply = caller.send_bytes(method, path, body).await;
        let place = format!("{}: {method} {path}", release.display());
        assert_eq!(reply.status, exchange["status"], "{place}: {}", reply.text());
        match exchange["sha256"].as_str() {
            Some(digest) => assert_eq!(sha256(&reply.bytes), digest, "{place}"),
            None => assert_holds(&reply.expect(reply.status), &exchange["json"], &place),
        }
    }
}

/// A reply may have gained fields.
fn assert_holds(reply: &Value, recorded: &Value, place: &str) {
    match (reply, recorded) {
        (Value::Object(reply), Value::Object(recorded)) => {
            for (name, recorded) in recorded {
                let field = reply.get(name).unwrap_or_else(|| panic!("{place} lacks `{name}`"));
                assert_holds(field, recorded, &format!("{place} .{name}"));
            }
        }
        (Value::Array(reply), Value::Array(recorded)) if reply.len() == recorded.len() => {
            for (position, (item, recorded)) in reply.iter().zip(recorded).enumerate() {
                assert_holds(item, recorded, &format!("{place}[{position}]"));
            }
        }
        _ => assert_eq!(reply, recorded, "{place}"),
    }
}

#[tokio::test]
async fn the_operators_commands_work_before_a_server_has_migrated() {
    for release in releases() {
        let (app, folder) = (TestApp::unstarted().await, scratch());
        run(app.operator("restore").arg(release.join("database.backup"))).await.ok();
        for command in ["gc", "verify", "mint-token"] {
            run(&mut app.operator(command)).await.ok();
        }
        run(app.operator("backup").arg(folder.path().join("backup"))).await.ok();
    }
}
