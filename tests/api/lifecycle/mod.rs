//! A delegation's life after its dispatch: children, leases, outcomes, and reading the record.

mod children;
mod commands;
mod ending;
mod outcomes;
mod races;
mod record;
mod trees;

use crate::support::*;

/// `coder` has `alpha` and `beta`, and `gamma` on demand. The library also has `secret`.
async fn scene() -> TestApp {
    let app = TestApp::new().await;
    let files = Files::skills(&["alpha", "beta", "gamma", "secret"]);
    app.admin.upload("kit", "version=1", &files).await.expect(201);
    let gamma = json!({ "type": "skill", "id": "gamma", "onDemand": true });
    let coder = json!({
        "systemPrompt": "You code.",
        "skills": [skill("alpha"), skill("beta"), gamma],
        "tools": { "denied": ["shell"] },
    });
    app.admin.put("agents/coder", coder).await.expect(201);
    app
}

/// A `coder` whose workers may make so many descendants.
async fn root(app: &TestApp, max_children: u32) -> Delegated {
    app.admin.delegate_with(json!({ "agent": "coder", "maxChildren": max_children })).await
}

async fn leased(caller: &Caller, seconds: u32) -> Delegated {
    let assignments = [json!({ "agent": "coder", "maxChildren": 5 })];
    let request = json!({ "leaseSeconds": seconds, "assignments": assignments });
    caller.delegated(&caller.post("delegations", request).await.expect(201)["delegations"][0])
}

async fn ask(parent: &Caller, assignment: Value) -> Reply {
    parent.post("children", json!({ "assignments": [assignment] })).await
}

async fn child(app: &TestApp, parent: &Caller, assignment: Value) -> Delegated {
    app.admin.delegated(&ask(parent, assignment).await.expect(201)["delegations"][0])
}

async fn status_of(job: &Delegated) -> String {
    text(&job.admin.get("").await.expect(200)["status"]).to_owned()
}

async fn beat(caller: &Caller) -> Reply {
    caller.send_bytes("POST", "heartbeat", "").await
}
