//! The effect of a change: what every write tells about agents, and what can depend on that.

mod commands;
mod conditions;
mod property;
mod writes;

use crate::support::*;

/// In the team below the root, `coder` is granted `alpha` and `beta` from `kit`. The pack `spare`
/// has a `beta` too, which loses by rank.
async fn scene() -> (TestApp, Caller) {
    let app = TestApp::new().await;
    app.admin
        .upload("kit", "version=1&rank=400", &Files::skills(&["alpha", "beta"]))
        .await
        .expect(201);
    app.admin
        .upload("spare", "rank=500", &Files::default().skill("beta", "Spare."))
        .await
        .expect(201);
    let team = app.workspace("team", "default").await;
    team.agent("coder", json!([skill("alpha"), skill("beta")])).await;
    (app, team)
}

fn effect_of(reply: &Value) -> [&Value; 4] {
    ["brokenAgents", "affectedAgents", "affectedAgentCount", "effectDigest"].map(|key| &reply[key])
}
