//! Every route, asked by every kind of caller.

use std::collections::{BTreeMap, BTreeSet};

use crate::support::*;

/// Who is served: `m`ember (of a delegation, its own), `r`eader, `p`ublisher, `o`rchestrator,
/// `c`urator, `a`dmin, the delegation's own `w`orker, another's (`x`), or `*` for anyone. `W` and
/// `D` stand for a workspace and a delegation.
pub const ROUTES: &[(&str, &str, &str)] = &[
    ("GET", "/healthz", "*"),
    ("GET", "/readyz", "*"),
    ("GET", "/v1/login", "*"),
    ("GET", "/v1/me", "mrpocawx"),
    ("POST", "W/syncs", "moca"),
    ("GET", "/v1/tokens", "a"),
    ("POST", "/v1/tokens", "a"),
    ("DELETE", "/v1/tokens/{id}", "a"),
    ("GET", "/v1/workspaces", "mrpoca"),
    ("GET", "W", "mrpoca"),
    ("PUT", "/v1/workspaces/{workspace}", "a"),
    ("DELETE", "W", "a"),
    ("GET", "W/audit", "rpoca"),
    ("GET", "W/config", "mrpoca"),
    ("PUT", "W/config", "ca"),
    ("GET", "W/catalog", "mrpoca"),
    ("GET", "W/diagnostics", "mrpoca"),
    ("GET", "W/changes", "mrpoca"),
    ("GET", "W/index.tsv", "mrpoca"),
    ("GET", "W/index.meta.json", "mrpoca"),
    ("GET", "W/revocations", "mrpoca"),
    ("PUT", "W/revocations/revisions/{revision}", "ca"),
    ("DELETE", "W/revocations/revisions/{revision}", "ca"),
    ("PUT", "W/revocations/names/{name}", "ca"),
    ("DELETE", "W/revocations/names/{name}", "ca"),
    ("GET", "W/revisions/{revision}/exposure", "rpoca"),
    ("PUT", "W/packs/{pack}/watcher", "ca"),
    ("GET", "W/packs", "mrpoca"),
    ("GET", "W/packs/{pack}", "mrpoca"),
    ("PATCH", "W/packs/{pack}", "ca"),
    ("DELETE", "W/packs/{pack}", "ca"),
    ("GET", "W/packs/{pack}/versions", "mrpoca"),
    ("POST", "W/packs/{pack}/versions", "pca"),
    ("GET", "W/packs/{pack}/versions/{version}", "mrpoca"),
    ("DELETE", "W/packs/{pack}/versions/{version}", "ca"),
    ("GET", "W/packs/{pack}/versions/{version}/archive", "mrpoca"),
    ("GET", "W/packs/{pack}/source", "mrpoca"),
    ("PUT", "W/packs/{pack}/source", "ca"),
    ("DELETE", "W/packs/{pack}/source", "ca"),
    ("POST", "W/packs/{pack}/source/sync", "ca"),
    ("GET", "W/reviews", "mrpoca"),
    ("POST", "W/packs/{pack}/versions/{version}/review", "ca"),
    ("PUT", "W/packs/{pack}/versions/{version}/checks/{name}", "pca"),
    ("GET", "W/events", "rpoca"),
    ("GET", "W/webhooks", "a"),
    ("GET", "W/webhooks/{id}", "a"),
    ("PUT", "W/webhooks/{id}", "a"),
    ("DELETE", "W/webhooks/{id}", "a"),
    ("GET", "W/webhooks/{id}/deliveries", "a"),
    ("POST", "W/webhooks/{id}/test", "a"),
    ("GET", "W/skills", "mrpoca"),
    ("GET", "W/skills/{name}", "mrpoca"),
    ("PUT", "W/skills/{name}", "ca"),
    ("DELETE", "W/skills/{name}", "ca"),
    ("GET", "W/revisions/{revision}", "mrpoca"),
    ("GET", "W/revisions/{revision}/files/{path}", "mrpoca"),
    ("GET", "W/bundles", "mrpoca"),
    ("GET", "W/bundles/{id}", "mrpoca"),
    ("PUT", "W/bundles/{id}", "ca"),
    ("DELETE", "W/bundles/{id}", "ca"),
    ("GET", "W/agents", "mrpoca"),
    ("GET", "W/agents/{id}", "mrpoca"),
    ("PUT", "W/agents/{id}", "ca"),
    ("DELETE", "W/agents/{id}", "ca"),
    ("GET", "W/agents/{id}/effective", "mrpoca"),
    ("GET", "W/capabilities/global", "mrpoca"),
    ("PUT", "W/capabilities/global", "ca"),
    ("DELETE", "W/capabilities/global", "ca"),
    ("GET", "W/capabilities/stages", "mrpoca"),
    ("GET", "W/capabilities/stages/{stage}", "mrpoca"),
    ("PUT", "W/capabilities/stages/{stage}", "ca"),
    ("DELETE", "W/capabilities/stages/{stage}", "ca"),
    ("POST", "W/preflight", "moa"),
    ("POST", "W/delegations", "moa"),
    ("GET", "W/delegations", "mrpoca"),
    ("GET", "D", "mrpoca"),
    ("DELETE", "D", "a"),
    ("GET", "D/capabilities", "mrpoca"),
    ("PUT", "D/status", "moca"),
    ("POST", "D/token", "moa"),
    ("POST", "D/heartbeat", "moaw"),
    ("POST", "D/children", "moaw"),
    ("PUT", "D/outcome", "moca"),
    ("POST", "W/delegations/cancel", "moca"),
    ("GET", "W/runs", "mrpoca"),
    ("GET", "W/revisions", "mrpoca"),
    ("GET", "W/skills/{name}/history", "mrpoca"),
    ("GET", "W/skills/{name}/exposure", "rpoca"),
    ("GET", "D/profile", "mrpocaw"),
    ("GET", "D/manifest", "mrpocaw"),
    ("GET", "D/catalog", "mrpocaw"),
    ("POST", "D/skills/{name}/load", "moaw"),
    ("GET", "D/skills/{name}/files", "mrpocaw"),
    ("GET", "D/skills/{name}/files/{path}", "mrpocaw"),
    ("GET", "D/archive", "mrpocaw"),
    ("GET", "D/plugin.zip", "mrpocaw"),
    ("GET", "D/.well-known/agent-skills/index.json", "mrpocaw"),
    ("GET", "D/.well-known/agent-skills/{name}/skill.zip", "mrpocaw"),
    ("GET", "D/.well-known/skills/index.json", "mrpocaw"),
    ("GET", "D/.well-known/skills/{name}/{path}", "mrpocaw"),
    ("POST", "D/load", "moaw"),
    ("GET", "D/search", "mrpocaw"),
    ("POST", "D/recommendations", "mrpocaw"),
    ("GET", "W/search", "mrpoca"),
    ("POST", "W/recommendations", "mrpoca"),
    ("GET", "D/activity", "mrpoca"),
    ("POST", "D/activity/events", "moaw"),
    ("POST", "D/activity/dsh-log", "moaw"),
    ("POST", "D/otlp/v1/logs", "moaw"),
    ("POST", "D/otlp/v1/traces", "moaw"),
    ("POST", "D/otlp/v1/metrics", "moaw"),
    ("GET", "D/explain", "mrpoca"),
    ("GET", "D/drift", "mrpoca"),
    ("GET", "W/usage", "mrpoca"),
    ("GET", "W/usage.csv", "mrpoca"),
    ("POST", "W/delegations/import", "a"),
    ("GET", "D/activity/events", "mrpoca"),
    ("GET", "D/activity/loaded_skills.md", "mrpoca"),
    ("GET", "W/experiments", "mrpoca"),
    ("GET", "W/experiments/{id}", "mrpoca"),
    ("PUT", "W/experiments/{id}", "ca"),
    ("PATCH", "W/experiments/{id}", "ca"),
    ("DELETE", "W/experiments/{id}", "ca"),
    ("POST", "W/experiments/{id}/stop", "ca"),
    ("POST", "W/experiments/{id}/promote", "ca"),
    ("GET", "W/experiments/{id}/history", "mrpoca"),
    ("GET", "W/experiments/{id}/runs", "rpoca"),
    ("GET", "W/experiments/{id}/runs.csv", "rpoca"),
];

const CALLING: [&str; 2] = ["W/packs/{pack}/source", "W/webhooks/{id}"];

pub fn template(route: &str) -> String {
    route.replacen('W', "/v1/workspaces/{workspace}", 1).replacen('D', "/v1/delegations/{id}", 1)
}

#[tokio::test]
async fn the_table_has_every_route() {
    let document = TestApp::new().await.admin.get("/openapi.json").await.expect(200);
    let paths = document["paths"].as_object().unwrap().iter();
    let served: BTreeSet<_> = paths
        .flat_map(|(path, item)| {
            item.as_object()
                .unwrap()
                .keys()
                .map(move |method| (method.to_uppercase(), path.clone()))
        })
        .collect();
    let listed: BTreeSet<_> =
        ROUTES.iter().map(|(method, route, _)| (method.to_string(), template(route))).collect();
    assert_eq!(
        served.symmetric_difference(&listed).collect::<Vec<_>>(),
        Vec::<&(String, String)>::new()
    );
}

/// What the server may call.
struct Others {
    _folder: tempfile::TempDir,
    repository: String,
    receiver: Receiver,
}

impl Others {
    async fn start() -> Self {
        let folder = scratch();
        commit(folder.path(), Files::skills(&["alpha"])).await;
        let repository = format!("file://{}", folder.path().display());
        Self { _folder: folder, repository, receiver: Receiver::start().await }
    }
}

/// A workspace of its own, in which a request to each route can succeed.
struct Scene<'a> {
    others: &'a Others,
    admin: Caller,
    workspace: String,
    revision: String,
    /// A token to delete.
    token: String,
    own: Delegated,
    other: Delegated,
}

impl<'a> Scene<'a> {
    /// `maker` makes the delegation that the requests name.
    async fn new(app: &TestApp, others: &'a Others, maker: &Caller) -> Self {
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
            token: text(&token["id"]).to_owned(),
            own: maker.delegate_with(json!({ "agent": "coder", "maxChildren": 1 })).await,
            other: admin.delegate("coder").await,
            workspace,
            admin,
            others,
        }
    }

    /// `-` has no token, and `?` has one that is unknown.
    fn caller(&self, who: char, roles: &BTreeMap<char, Caller>) -> Caller {
        match who {
            'w' => self.own.worker.clone(),
            'x' => self.other.worker.clone(),
            '-' => self.admin.with_token(None),
            '?' => self.admin.with_token(Some("sh_wrong")),
            role => roles[&role].clone(),
        }
    }

    fn path(&self, method: &str, route: &str) -> String {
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
            ("/explain", "/explain?skill=alpha"),
            ("/search", "/search?q=alpha"),
            ("/import", "/import?agent=coder"),
        ];
        let path = template(route) + if route == "W/revisions" { "?prefix=abcd" } else { "" };
        values.iter().fold(path, |path, (name, value)| path.replace(name, value))
    }

    /// A body that the route accepts, and the status that it then answers.
    fn sound_request(&self, method: &str, route: &str) -> (Vec<u8>, u16) {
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
            (_, "W/packs/{pack}/versions") => (Files::skills(&["alpha", "gamma"]).tar(), 201),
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

    async fn start_experiment(&self) {
        let next = Files::default().skill("alpha", "New.");
        self.admin.upload("kit", "version=2&activate=false", &next).await.expect(201);
        let (body, _) = self.sound_request("PUT", "W/experiments/{id}");
        self.admin
            .put("experiments/coder", serde_json::from_slice(&body).unwrap())
            .await
            .expect(201);
    }

    /// Makes what `route` names, as a request with `method` would spell it.
    async fn make(&self, method: &str, route: &str) {
        let (body, _) = self.sound_request("PUT", route);
        self.admin.send_bytes("PUT", &self.path(method, route), body).await.expect(201);
    }

    /// Makes what a write is to change or take away.
    async fn prepare(&self, method: &str, route: &str) {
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

/// Sends a sound request as every kind of caller. Those in `admitted` must get its very status, so
/// a check that is made after the body is read counts too. `body` takes the place of the usual one.
async fn check_callers(requests: &[(&str, &str, &str, Option<Value>)]) {
    let others = &Others::start().await;
    let outbound = allowing(&[&others.repository], &[&others.receiver.url]);
    let app = &TestApp::calling(Default::default(), outbound).await;
    let mut roles = BTreeMap::new();
    for role in ["member", "reader", "publisher", "orchestrator", "curator", "admin"] {
        roles.insert(role.chars().next().unwrap(), app.role(role).await);
    }
    // Under a delegation, `n` is another member of the same name, and `k` meets an admin's.
    roles.extend([('n', app.role("member").await), ('k', roles[&'m'].clone())]);
    let makers = [&app.admin, &roles[&'m']];
    let mut unchanged = Vec::new();
    for maker in makers {
        let scene = Scene::new(app, others, maker).await;
        scene.start_experiment().await;
        for thing in CALLING {
            scene.make("GET", thing).await;
        }
        unchanged.push(scene);
    }
    for (method, route, admitted, body) in requests {
        let (route, query) = route.split_at(route.find('?').unwrap_or(route.len()));
        for who in "wx-?rpocam".chars().chain("nk".chars().filter(|_| route.starts_with('D'))) {
            let made_by = usize::from("mn".contains(who));
            let is_admitted = *admitted == "*" || admitted.contains(who);
            // A write that succeeds gets a scene of its own, so that every caller meets the same
            // state.
            let mut fresh = None;
            if is_admitted && *method != "GET" {
                fresh
                    .insert(Scene::new(app, others, makers[made_by]).await)
                    .prepare(method, route)
                    .await;
            }
            let scene = fresh.as_ref().unwrap_or(&unchanged[made_by]);
            let (usual, success) = scene.sound_request(method, route);
            let body = body.as_ref().map_or(usual, |body| body.to_string().into_bytes());
            let path = scene.path(method, route) + query;
            let sent = scene.caller(who, &roles).request(method, &path).body(body);
            let response = sent.header("content-type", "application/json").send().await.unwrap();

            let status = response.status().as_u16();
            // One route is a stream without end, so only a refusal's body is read.
            let code = match status {
                ..400 => Value::Null,
                _ if route.contains("/otlp/") => {
                    let status: Value = response.json().await.unwrap();
                    json!(text(&status["message"]).rsplit(['[', ']']).nth(1))
                }
                _ => response.json::<Value>().await.unwrap()["code"].take(),
            };
            let expected = match (who, &route[..1]) {
                _ if route == "/v1/login" => (success, json!("login_not_offered")),
                _ if is_admitted => (success, Value::Null),
                ('-' | '?', _) => (401, json!("unauthenticated")),
                ('x' | 'n' | 'k', "D") => (404, json!("delegation_not_found")),
                ('w' | 'x', "W") => (404, json!("workspace_not_found")),
                _ => (403, json!("forbidden")),
            };
            assert_eq!((status, code), expected, "{who} asked {method} {route}{query}");
        }
    }
}

#[tokio::test]
async fn each_route_admits_exactly_its_callers() {
    let requests = ROUTES.iter().map(|&(method, route, admitted)| (method, route, admitted, None));
    check_callers(&requests.collect::<Vec<_>>()).await;
    let app = TestApp::new().await;
    app.admin.with_token(None).get("/v1/no-such-route").await.refused(401, "unauthenticated");
}

#[tokio::test]
async fn what_a_request_asks_for_can_need_more_than_its_route() {
    let observed = json!({ "status": "cancelled", "observed": { "skills": ["alpha"] } });
    let requests = [
        ("PUT", "D/status", "moa", Some(json!({ "status": "active" }))),
        ("PUT", "D/status", "moa", Some(observed)),
        ("POST", "W/packs/{pack}/versions?activate=true", "ca", None),
        ("POST", "W/packs/{pack}/versions?rank=1", "ca", None),
        ("GET", "W/usage?groupBy=skill,person", "rpoca", None),
        ("GET", "W/usage.csv?groupBy=person", "rpoca", None),
    ];
    check_callers(&requests).await;
}

#[tokio::test]
async fn a_publisher_only_adds_inactive_versions_to_packs_that_exist() {
    let app = TestApp::new().await;
    app.admin.upload("kit", "version=1", &Files::skills(&["alpha"])).await.expect(201);
    let (publisher, files) = (app.role("publisher").await, Files::skills(&["beta"]));
    for (pack, query) in [("new", ""), ("custom", ""), ("kit", "activate=true"), ("kit", "rank=1")]
    {
        publisher.upload(pack, query, &files).await.refused(403, "forbidden");
    }
    assert_eq!(publisher.upload("kit", "version=2", &files).await.expect(201)["active"], false);
    assert_eq!(each(&publisher.items("skills").await, "name"), ["alpha"]);
}

#[tokio::test]
async fn a_curator_may_cancel_and_nothing_else() {
    let app = TestApp::new().await;
    app.admin.agent("coder", json!([])).await;
    let curator = app.role("curator").await.in_delegation(&app.admin.delegate("coder").await.id);
    curator.set_status("completed").await.refused(403, "forbidden");
    assert_eq!(curator.set_status("cancelled").await.expect(200)["status"], "cancelled");
}

#[tokio::test]
async fn a_secret_is_shown_once_stored_hashed_and_expires() {
    let app = TestApp::new().await;
    let request = |expires_at| {
        json!({
            "name": "ci",
            "role": "reader",
            "workspace": "default",
            "expiresAt": expires_at,
        })
    };
    app.admin
        .post("/v1/tokens", request("2001-01-01T00:00:00Z"))
        .await
        .refused(422, "field_invalid");
    let mut issued =
        app.admin.post("/v1/tokens", request("2999-01-01T00:00:00Z")).await.expect(201);
    let secret = issued.as_object_mut().unwrap().remove("token").unwrap();
    assert_eq!(app.admin.items("/v1/tokens").await, json!([issued]));
    assert_eq!(
        app.count(&format!("tokens WHERE secret_hash = '\\x{}'", sha256(text(&secret)))).await,
        1
    );
    assert_eq!(
        app.count(&format!("audit WHERE strpos(audit::text, '{}') > 0", text(&secret))).await,
        0
    );

    let reader = app.admin.with_token(secret.as_str());
    reader.get("skills").await.expect(200);
    app.sql("UPDATE tokens SET expires_at = now() - interval '1 second'").await;
    assert_eq!(reader.get("skills").await.header("www-authenticate"), "Bearer");
}
