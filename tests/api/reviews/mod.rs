//! Sources, reviews and checks.

mod automatic;
mod checks;
mod commands;
mod decisions;
mod faults;
mod sources;

use std::path::PathBuf;

use skillhold::Limits;

use crate::support::*;

const SOURCE: &str = "packs/kit/source";

/// A server, and a repository that it may follow.
struct Scene {
    app: TestApp,
    folder: tempfile::TempDir,
    repository: PathBuf,
    url: String,
}

impl Scene {
    async fn new() -> Self {
        Self::with_limits(Limits::default()).await
    }

    async fn with_limits(limits: Limits) -> Self {
        let folder = scratch();
        let prefix = format!("file://{}", folder.path().display());
        let app = TestApp::calling(limits, allowing(&[&prefix], &[])).await;
        Self { app, repository: folder.path().join("kit"), url: format!("{prefix}/kit"), folder }
    }

    /// The pack `kit` follows the repository. Its `alpha` and `beta` are active, and `coder` has
    /// them.
    async fn following(updates: &str) -> Self {
        let scene = Self::new().await;
        commit(&scene.repository, Files::skills(&["alpha", "beta"])).await;
        scene.follow(json!({ "updates": updates })).await.expect(201);
        let first = scene.sync().await;
        decide(&scene.app.admin, &first, "approve").await.expect(200);
        scene.app.admin.agent("coder", json!([pack("kit")])).await;
        scene
    }

    async fn follow(&self, mut fields: Value) -> Reply {
        fields["url"] = json!(self.url);
        self.app.admin.put(SOURCE, fields).await
    }

    async fn try_to_sync(&self) -> Reply {
        self.app.admin.post("packs/kit/source/sync", json!({})).await
    }

    async fn sync(&self) -> Value {
        self.try_to_sync().await.expect(200)
    }

    /// Commits these files upstream, and syncs.
    async fn arrive(&self, files: Files) -> Value {
        commit(&self.repository, files).await;
        self.sync().await
    }

    async fn edit_alpha(&self, body: &str) -> Value {
        self.arrive(Files::default().skill("alpha", body)).await
    }

    async fn source(&self) -> Value {
        self.app.admin.get(SOURCE).await.expect(200)
    }

    /// Returns once a whole poll has been made since now. The interval must be short.
    async fn wait_for_poll(&self) {
        for _ in 0..2 {
            let last = self.source().await["lastSyncAt"].take();
            eventually(async || self.source().await["lastSyncAt"] != last).await;
        }
    }
}

/// `version` is any reply that has a `version` of `kit`.
fn path_of(version: &Value) -> String {
    format!("packs/kit/versions/{}", text(&version["version"]))
}

async fn decide(caller: &Caller, version: &Value, decision: &str) -> Reply {
    caller.post(&format!("{}/review", path_of(version)), json!({ "decision": decision })).await
}

async fn check(caller: &Caller, version: &Value, body: Value) -> Reply {
    caller.put(&format!("{}/checks/scan", path_of(version)), body).await
}

async fn require_scan(caller: &Caller) {
    caller.patch("packs/kit", json!({ "requiredChecks": ["scan"] })).await.expect(200);
}

async fn active(caller: &Caller) -> Value {
    caller.get("packs/kit").await.expect(200)["activeVersion"].take()
}

async fn pending(caller: &Caller) -> Vec<Value> {
    caller
        .items("reviews")
        .await
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["version"].clone())
        .collect()
}

async fn events(caller: &Caller, kind: &str) -> Vec<Value> {
    let events = caller.items(&format!("events?type={kind}")).await;
    events.as_array().unwrap().iter().map(|event| event["data"].clone()).collect()
}

/// `kit` 1 is active and granted, and a publisher has uploaded version 2.
async fn uploaded() -> (TestApp, Caller, Value) {
    let app = TestApp::new().await;
    app.admin.upload("kit", "version=1", &Files::skills(&["alpha", "beta"])).await.expect(201);
    app.admin.agent("coder", json!([skill("alpha"), skill("beta")])).await;
    let publisher = app.role("publisher").await;
    let files = Files::skills(&["beta"]).skill("alpha", "New.").wrapped("kit-2/");
    let version = publisher.upload("kit", "version=2", &files).await.expect(201);
    (app, publisher, version)
}
