//! Two replicas at work on one tree or one lease, and the commit that updates share.

use futures_util::future::join_all;

use super::{ask, beat, child, leased, root, scene, status_of};
use crate::support::*;

#[tokio::test]
async fn concurrent_requests_never_pass_the_budget() {
    let app = scene().await;
    let urls = [app.url.clone(), app.replica().await.url];
    let top = root(&app, 12).await;
    let middle = child(&app, &top.worker, json!({})).await;
    let callers = (0..40).map(|n| [&top, &middle][n / 2 % 2].worker.at(&urls[n % 2]));
    let replies = join_all(callers.map(async |caller| ask(&caller, json!({})).await)).await;
    let (made, refused): (Vec<_>, Vec<_>) = replies.iter().partition(|reply| reply.status == 201);
    refused.iter().for_each(|reply| drop(reply.refused(403, "children_not_allowed")));
    assert_eq!((made.len(), app.count("children").await), (11, 12));
}

#[tokio::test]
async fn a_child_that_is_being_made_does_not_survive_an_ancestors_end() {
    let app = scene().await;
    let other = app.replica().await;
    for ended in ["the root", "the grandparent", "the whole run"] {
        let top = root(&app, 5).await;
        let upper = child(&app, &top.worker, json!({})).await;
        let lower = child(&app, &upper.worker, json!({})).await;
        let brake = Brake::on_insert(&app, "children", "true").await;
        let end = async {
            brake.engaged(&app).await;
            let request = async {
                let filter = json!({ "run": top.reply["run"] });
                match ended {
                    "the root" => top.admin.at(&other.url).set_status("failed").await,
                    "the grandparent" => upper.admin.at(&other.url).set_status("failed").await,
                    _ => other.admin.post("delegations/cancel", filter).await,
                }
            };
            // The end is under way, and gives no sign of it, while the child is still held back.
            let release = async {
                for _ in 0..10 {
                    status_of(&lower).await;
                }
                brake.release().await;
            };
            tokio::join!(request, release).0.expect(200);
        };
        let (late, ()) = tokio::join!(child(&app, &lower.worker, json!({})), end);
        assert_eq!(status_of(&late).await, "cancelled", "{ended}");
    }
}

#[tokio::test]
async fn no_token_outlasts_a_cancellation_or_a_revocation_that_races_with_it() {
    let app = scene().await;
    let urls = [app.url.clone(), app.replica().await.url];
    for round in 0..8 {
        let top = root(&app, 1000).await;
        let middle = child(&app, &top.worker, json!({})).await;
        let breed = async |n: usize| {
            let (caller, mut made) = ([&top, &middle][n / 2].worker.at(&urls[n % 2]), Vec::new());
            loop {
                let reply = ask(&caller, json!({})).await;
                if reply.status != 201 {
                    assert!([401, 409].contains(&reply.status), "{}", reply.text());
                    return made;
                }
                made.push(app.admin.delegated(&reply.expect(201)["delegations"][0]));
            }
        };
        let stop = async {
            let tree = format!("children WHERE root_id = '{}'", top.id);
            eventually(async || app.count(&tree).await > 3).await;
            match round % 2 {
                0 => top.admin.set_status("cancelled").await.expect(200),
                _ => top.admin.post("token", json!({ "revokeOthers": true })).await.expect(201),
            }
        };
        for made in tokio::join!(join_all((0..4).map(breed)), stop).0.into_iter().flatten() {
            made.worker.get("manifest").await.refused(401, "unauthenticated");
        }
    }
}

#[tokio::test]
async fn a_lease_ends_once_after_the_replica_that_gave_it_was_killed() {
    let app = scene().await;
    app.replica().await;
    let mut giver = Process::serve(&mut app.operator("serve --max-connections 4")).await;
    let assignments = vec![json!({ "agent": "coder" }); 100];
    for _ in 0..6 {
        let request = json!({ "leaseSeconds": 2, "assignments": assignments });
        app.admin.at(&giver.url).post("delegations", request).await.expect(201);
    }
    giver.child.kill().await.unwrap();
    eventually(async || app.count("delegations WHERE status = 'failed'").await == 600).await;
    assert_eq!(app.count("status_changes WHERE reason = 'lease_expired'").await, 600);
    assert_eq!([app.count("status_changes").await, app.count("leases").await], [600, 0]);
}

#[tokio::test]
async fn a_heartbeat_that_is_answered_is_not_lost_to_expiry() {
    let app = scene().await;
    let urls = [app.url.clone(), app.replica().await.url];
    let jobs = join_all((0..30).map(|_| leased(&app.admin, 600))).await;
    let mut alive = Vec::from_iter(&jobs);
    // Each round makes every lease run out, so that its heartbeat races with the replicas.
    for _ in 0..20 {
        app.sql("UPDATE leases SET expires_at = now()").await;
        let beats = alive.iter().enumerate().map(async |(n, job)| {
            let reply = beat(&job.admin.at(&urls[n % 2])).await;
            let expected = if reply.status == 200 { (200, "starting") } else { (409, "failed") };
            assert_eq!((reply.status, &*status_of(job).await), expected);
            (reply.status == 200).then_some(*job)
        });
        alive = join_all(beats).await.into_iter().flatten().collect();
    }

    // A renewal that has yet to commit is passed over, while the lease beside it ends.
    let (slow, other) = (leased(&app.admin, 600).await, leased(&app.admin, 600).await);
    let gate = Gate::on(&app, "leases", &format!("NEW.delegation_id = '{}'", slow.id)).await;
    let expire = async {
        gate.engaged(&app).await;
        app.sql("UPDATE leases SET expires_at = now()").await;
        eventually(async || status_of(&other).await == "failed").await;
        gate.open(&app).await;
    };
    tokio::join!(beat(&slow.worker), expire).0.expect(200);
    assert_eq!(status_of(&slow).await, "starting");
    assert_eq!(app.count("leases WHERE expires_at > now() + '500 s'").await, 1);
}

#[tokio::test]
async fn statuses_heartbeats_and_outcomes_share_a_commit() {
    let app = scene().await;
    let jobs = join_all((0..13).map(|_| leased(&app.admin, 600))).await;
    let (first, rest) = jobs.split_first().unwrap();
    let gate = Gate::on(&app, "leases", &format!("NEW.delegation_id = '{}'", first.id)).await;
    let others = async {
        gate.engaged(&app).await;
        let updates = rest.iter().enumerate().map(async |(n, job)| match n % 3 {
            0 => job.admin.set_status("completed").await.expect(200),
            1 => beat(&job.worker).await.expect(200),
            _ => job.admin.put("outcome", json!({ "success": true })).await.expect(200),
        });
        let open = async {
            eventually(async || app.metric("queue_length{queue=\"update\"}").await == 12).await;
            gate.open(&app).await;
        };
        tokio::join!(join_all(updates), open);
    };
    tokio::join!(beat(&first.worker), others).0.expect(200);
    let in_one = "WHERE xmin = (SELECT xmin FROM outcomes LIMIT 1)";
    for table in ["status_changes", "leases", "outcomes"] {
        assert_eq!(app.count(&format!("{table} {in_one}")).await, 4, "{table}");
    }
}

#[tokio::test]
async fn a_row_that_is_held_delays_its_own_update_alone() {
    let app = scene().await;
    let (top, other) = (root(&app, 1).await, root(&app, 0).await);
    let helper = child(&app, &top.worker, json!({})).await;
    let hold = format!("SELECT FROM delegations WHERE id = '{}' FOR UPDATE", helper.id);
    let brake = Brake::holding(&app, &hold).await;
    let meanwhile = async {
        brake.engaged(&app).await;
        other.admin.set_status("active").await.expect(200);
        assert_eq!(status_of(&top).await, "starting");
        brake.release().await;
    };
    tokio::join!(top.admin.set_status("completed"), meanwhile).0.expect(200);
    assert_eq!(status_of(&helper).await, "cancelled");
}

/// Like a `Brake`, for a statement that would give up on a lock.
struct Gate;

impl Gate {
    async fn on(app: &TestApp, table: &str, condition: &str) -> Self {
        app.sql(&format!(
            "CREATE TABLE gate_is_open ();
             CREATE FUNCTION gate() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN
                 WHILE NOT EXISTS (TABLE gate_is_open) LOOP PERFORM pg_sleep(0.05); END LOOP;
                 RETURN NEW;
             END';
             CREATE TRIGGER gate BEFORE INSERT ON {table}
             FOR EACH ROW WHEN ({condition}) EXECUTE FUNCTION gate()"
        ))
        .await;
        Self
    }

    async fn engaged(&self, app: &TestApp) {
        let asleep =
            "pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'";
        eventually(async || app.count(asleep).await > 0).await;
    }

    async fn open(&self, app: &TestApp) {
        app.sql("INSERT INTO gate_is_open DEFAULT VALUES").await;
    }
}
