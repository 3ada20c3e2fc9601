//! The state and the request with which each route succeeds.

use std::collections::BTreeMap;

use super::routes::template;
use crate::support::*;

/// What needs one of the [`Others`] to exist.
pub const CALLING: [&str; 2] = ["W/packs/{pack}/source", "W/webhooks/{id}"];

/// What the server may call.
pub struct Others {
    _folder: tempfile::TempDir,
    pub repository: String,
    pub receiver: Receiver,
}

impl Others {
    pub async fn start() -> Self {
        let folder = scratch();
        commit(folder.path(), Files::skills(&["alpha"])).await;
        let repository = format!("file://{}", folder.path().display());
        Self { _folder: folder, repository, receiver: Receiver::start().await }
    }
}

/// A workspace of its own, in which a request to each route can succeed.
pub struct Scene<'a> {
    others: &'a Others,
    admin: Caller,
    workspace: String,
    revision: String,
    /// A token to delete.
    /// The digest of the base of `kit`.
    base: String,
    token: String,
    own: Delegated,
    other: Delegated,
}

impl<'a> Scene<'a> {
    /// `maker` makes the delegation that the requests name.
    pub async fn new(app: &TestApp, others: &'a Others, maker: &Caller) -> Self {
        let workspace = format!("w-{}", uuid::Uuid::new_v4().simple());
        let admin = app.workspace(&workspace, "default").await;
        app.workspace(&format!("{workspace}-empty"), "default").await;
        let report = admin.upload("kit", "version=1", &Files::skills(&["alpha"])).await.expect(201);
        admin
            .upload("spare", "version=1&activate=false", &Files::skills(&["beta"]))
            .await
            .expect(201);
        let config = json!({
            "agents": { "coder": { "skills": [skill("alpha")] } },
            "bundles": { "coder": { "skills": [] } },
            "capabilities": { "stages": { "review": {} } },
        });
        admin.put("config", config).await.expect(200);
        let token = json!({ "name": "spare", "role": "reader", "workspace": workspace });
        let token = admin.post("/v1/tokens", token).await.expect(201);
        let maker = maker.in_workspace(&workspace);
        Self {
            revision: text(&report["skills"][0]["revision"]).to_owned(),
            base: text(&admin.get("packs/kit/base").await.expect(200)["digest"]).to_owned(),
            token: text(&token["id"]).to_owned(),
            own: maker.delegate_with(json!({ "agent": "coder", "maxChildren": 1 })).await,
            other: admin.delegate("coder").await,
            workspace,
            admin,
            others,
        }
    }

    /// `-` has no token, and `?` has one that is unknown.
    pub fn caller(&self, who: char, roles: &BTreeMap<char, Caller>) -> Caller {
        match who {
            'w' => self.own.worker.clone(),
            'x' => self.other.worker.clone(),
            '-' => self.admin.with_token(None),
            '?' => self.admin.with_token(Some("sh_wrong")),
            role => roles[&role].clone(),
        }
    }

    pub fn path(&self, method: &str, route: &str) -> String {
        let is_delete = method == "DELETE";
        let workspace = match (method, route) {
            ("DELETE", "W") => format!("{}-empty", self.workspace),
            ("PUT", "/v1/workspaces/{workspace}") => format!("{}-new", self.workspace),
            _ => self.workspace.clone(),
        };
        let id = match route {
            _ if route.starts_with('D') => &self.own.id,
            "/v1/tokens/{id}" => &self.token,
            _ => "coder",
        };
        let is_custom = route == "W/skills/{name}" && method != "GET";
        let values = [
            ("{workspace}", &*workspace),
            ("{id}", id),
            ("{pack}", if is_delete { "spare" } else { "kit" }),
            ("{version}", "1"),
            ("{name}", if is_custom { "mine" } else { "alpha" }),
            ("{revision}", &self.revision),
            ("{path}", "SKILL.md"),
            ("{stage}", "review"),
            ("/differences", &format!("/differences?base=1&baseDigest={}", self.base)),
            ("/explain", "/explain?skill=alpha"),
            ("/search", "/search?q=alpha"),
            ("/import", "/import?agent=coder"),
        ];
        let path = template(route) + if route == "W/revisions" { "?prefix=abcd" } else { "" };
        values.iter().fold(path, |path, (name, value)| path.replace(name, value))
    }

    /// A body that the route accepts, and the status that it then answers.
    pub fn sound_request(&self, method: &str, route: &str) -> (Vec<u8>, u16) {
        let as_json = |body: Value, status| (body.to_string().into_bytes(), status);
        let session = text(&self.own.reply["sessionId"]);
        match (method, route) {
            ("GET", "/v1/login") => (Vec::new(), 404),
            (_, "W/syncs") => as_json(json!({ "agent": "coder", "folder": "laptop" }), 201),
            ("GET", _) | ("POST", "D/skills/{name}/load") => (Vec::new(), 200),
            ("DELETE", _) => (Vec::new(), 204),
            (_, "/v1/tokens") => {
                as_json(json!({ "name": "new", "role": "reader", "workspace": "default" }), 201)
            }
            (_, "/v1/workspaces/{workspace}" | "W/capabilities/global" | "D/token") => {
                as_json(json!({}), 201)
            }
            (_, "W/revocations/revisions/{revision}" | "W/revocations/names/{name}") => {
                as_json(json!({ "reason": "Harmful." }), 201)
            }
            (_, "W/packs/{pack}/source") => as_json(json!({ "url": self.others.repository }), 200),
            (_, "W/webhooks/{id}") => as_json(json!({ "url": self.others.receiver.url }), 200),
            (_, "W/packs/{pack}/versions/{version}/review") => {
                as_json(json!({ "decision": "approve" }), 200)
            }
            (_, "W/packs/{pack}/versions/{version}/checks/{name}") => {
                as_json(json!({ "passed": true }), 201)
            }
            (_, "W/packs/{pack}/watcher") => as_json(json!({ "ok": true }), 200),
            (_, "W/packs/{pack}/versions" | "W/packs/{pack}/differences") => {
                (Files::skills(&["alpha", "gamma"]).tar(), 201)
            }
            (_, "W/skills/{name}") => (skill_md("mine", "Mine.").into_bytes(), 201),
            ("PUT", "W/experiments/{id}") => {
                as_json(json!({ "candidate": { "packs": { "kit": "2" } } }), 200)
            }
            (_, "W/experiments/{id}") => as_json(json!({ "share": 0.1 }), 200),
            (_, "W/bundles/{id}") => as_json(json!({ "skills": [] }), 200),
            (_, "W/preflight" | "W/delegations") => as_json(batch("coder"), 201),
            (_, "W/delegations/import") => {
                (Files::skills(&["alpha"]).wrapped("input/skills/").tar(), 201)
            }
            (_, "W/recommendations" | "D/recommendations") => {
                as_json(json!({ "task": "alpha" }), 200)
            }
            (_, "D/status") => as_json(json!({ "status": "cancelled" }), 200),
            (_, "D/children") => as_json(json!({ "assignments": [{}] }), 201),
            (_, "W/delegations/cancel") => as_json(json!({ "agent": "coder" }), 200),
            (_, "D/load") => as_json(json!({ "names": ["alpha"] }), 200),
            (_, "D/activity/events") => as_json(
                json!({
                    "events": [{ "id": "1", "kind": "load", "skills": ["alpha"], "ok": true }],
                }),
                200,
            ),
            (_, "D/activity/dsh-log") => {
                (Log::new(session, 0).load("alpha", false).whole().into_bytes(), 200)
            }
            _ => as_json(json!({}), 200),
        }
    }

    pub async fn start_experiment(&self) {
        let next = Files::default().skill("alpha", "New.");
        self.admin.upload("kit", "version=2&activate=false", &next).await.expect(201);
        let (body, _) = self.sound_request("PUT", "W/experiments/{id}");
        self.admin
            .put("experiments/coder", serde_json::from_slice(&body).unwrap())
            .await
            .expect(201);
    }

    /// Makes what `route` names, as a request with `method` would spell it.
    pub async fn make(&self, method: &str, route: &str) {
        let (body, _) = self.sound_request("PUT", route);
        self.admin.send_bytes("PUT", &self.path(method, route), body).await.expect(201);
    }

    /// Makes what a write is to change or take away.
    pub async fn prepare(&self, method: &str, route: &str) {
        if route.starts_with("W/experiments") {
            self.start_experiment().await;
            if method == "DELETE" {
                self.admin.post("experiments/coder/stop", json!({})).await.expect(200);
            }
        } else if let Some(thing) = CALLING.iter().find(|thing| route.starts_with(*thing)) {
            self.make(method, thing).await;
        } else if (method, route) == ("DELETE", "D") {
            self.own.admin.set_status("cancelled").await.expect(200);
        } else if method == "DELETE"
            && (route.contains("/revocations/") || route == "W/skills/{name}")
        {
            let (body, status) = self.sound_request("PUT", route);
            self.admin.send_bytes("PUT", &self.path("PUT", route), body).await.expect(status);
        }
    }
}
