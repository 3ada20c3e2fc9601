//! Experiments. The salt is secret, so tests dispatch until they meet the arm that they need.

mod arms;
mod children;
mod commands;
mod counting;
mod library;
mod starting;

use crate::support::*;

const OLD: &str = "Body of alpha.";
const NEW: &str = "A new alpha.";

/// The pack `kit` has `alpha` and `beta`, and its inactive version 2 has a new `alpha`. The agent
/// `coder` has all of it, and `writer` has `beta`. Nobody has `extra`.
async fn scene() -> TestApp {
    let app = TestApp::new().await;
    let admin = &app.admin;
    admin.upload("kit", "version=1", &Files::skills(&["alpha", "beta"])).await.expect(201);
    offer(admin, "2", &Files::skills(&["beta"]).skill("alpha", NEW)).await;
    admin.push("shelf", &Files::skills(&["extra"])).await;
    admin.agent("coder", json!([pack("kit")])).await;
    admin.agent("writer", json!([skill("beta")])).await;
    app
}

async fn offer(caller: &Caller, version: &str, files: &Files) {
    caller.upload("kit", &format!("version={version}&activate=false"), files).await.expect(201);
}

/// A request to try version 2 of `kit`, unless `fields` say otherwise.
fn trial(fields: Value) -> Value {
    let mut request = json!({ "candidate": { "packs": { "kit": "2" } } });
    request.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    request
}

async fn start(caller: &Caller, fields: Value) -> Value {
    caller.put("experiments/try", trial(fields)).await.expect(201)
}

async fn read(caller: &Caller) -> Value {
    caller.get("experiments/try").await.expect(200)
}

async fn stop(caller: &Caller) -> Value {
    caller.post("experiments/try/stop", json!({})).await.expect(200)
}

/// The arms of a delegation or an assignment, joined by spaces.
fn arm(covered: &Value) -> String {
    each(&covered["experiments"], "arm").join(" ")
}

async fn join_run(caller: &Caller, run: &str, agent: &str) -> Delegated {
    let request = json!({ "run": run, "assignments": [{ "agent": agent }] });
    caller.delegated(&caller.post("delegations", request).await.expect(201)["delegations"][0])
}

/// Dispatches new runs until one has these arms.
async fn worker_in(caller: &Caller, arms: &str, assignment: Value) -> Delegated {
    for _ in 0..200 {
        let job = caller.delegate_with(assignment.clone()).await;
        if arm(&job.reply) == arms {
            return job;
        }
    }
    panic!("no run had the arms `{arms}`");
}

async fn coder_in(caller: &Caller, arms: &str) -> Delegated {
    worker_in(caller, arms, json!({ "agent": "coder" })).await
}

async fn alpha(job: &Delegated) -> String {
    text(&job.worker.load("alpha").await.expect(200)["content"]).trim().to_owned()
}

async fn skills_of(job: &Delegated) -> String {
    each(&job.worker.get("manifest").await.expect(200)["skills"], "name").join(" ")
}

/// Closes every open window, in the order of enrolment, and returns the experiment once all is
/// counted.
async fn count_all(app: &TestApp) -> Value {
    app.sql(
        "UPDATE experiment_queue r SET closes_at = now() - open.later * interval '1 microsecond'
         FROM (
             SELECT ctid, row_number() OVER (ORDER BY closes_at DESC) AS later
             FROM experiment_queue WHERE closes_at > now()
         ) open
         WHERE r.ctid = open.ctid",
    )
    .await;
    eventually(async || read(&app.admin).await["pending"] == 0).await;
    read(&app.admin).await
}
