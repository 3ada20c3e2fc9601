//! Every route, asked by every kind of caller.

use std::collections::BTreeSet;

use crate::support::*;

/// Who gets past the door: `r`eader, `p`ublisher, `o`rchestrator, `c`urator, `a`dmin, the delegation's
/// own `w`orker, or `*` for anyone. `W` and `D` stand for a workspace and a delegation.
pub const ROUTES: &[(&str, &str, &str)] = &[
    ("GET", "/healthz", "*"),
    ("GET", "/readyz", "*"),
    ("GET", "/v1/tokens", "a"),
    ("POST", "/v1/tokens", "a"),
    ("DELETE", "/v1/tokens/{id}", "a"),
    ("GET", "/v1/workspaces", "rpoca"),
    ("GET", "W", "rpoca"),
    ("PUT", "/v1/workspaces/{workspace}", "a"),
    ("DELETE", "W", "a"),
    ("GET", "W/audit", "rpoca"),
    ("GET", "W/config", "rpoca"),
    ("PUT", "W/config", "ca"),
    ("GET", "W/catalog", "rpoca"),
    ("GET", "W/diagnostics", "rpoca"),
    ("GET", "W/changes", "rpoca"),
    ("GET", "W/index.tsv", "rpoca"),
    ("GET", "W/index.meta.json", "rpoca"),
    ("GET", "W/revocations", "rpoca"),
    ("PUT", "W/revocations/revisions/{revision}", "ca"),
    ("DELETE", "W/revocations/revisions/{revision}", "ca"),
    ("PUT", "W/revocations/names/{name}", "ca"),
    ("DELETE", "W/revocations/names/{name}", "ca"),
    ("GET", "W/revisions/{revision}/exposure", "rpoca"),
    ("PUT", "W/packs/{pack}/watcher", "ca"),
    ("GET", "W/packs", "rpoca"),
    ("GET", "W/packs/{pack}", "rpoca"),
    ("PATCH", "W/packs/{pack}", "ca"),
    ("DELETE", "W/packs/{pack}", "ca"),
    ("GET", "W/packs/{pack}/versions", "rpoca"),
    ("POST", "W/packs/{pack}/versions", "pca"),
    ("GET", "W/packs/{pack}/versions/{version}", "rpoca"),
    ("DELETE", "W/packs/{pack}/versions/{version}", "ca"),
    ("GET", "W/packs/{pack}/versions/{version}/archive", "rpoca"),
    ("GET", "W/skills", "rpoca"),
    ("GET", "W/skills/{name}", "rpoca"),
    ("PUT", "W/skills/{name}", "ca"),
    ("DELETE", "W/skills/{name}", "ca"),
    ("GET", "W/revisions/{revision}", "rpoca"),
    ("GET", "W/revisions/{revision}/files/{path}", "rpoca"),
    ("GET", "W/bundles", "rpoca"),
    ("GET", "W/bundles/{id}", "rpoca"),
    ("PUT", "W/bundles/{id}", "ca"),
    ("DELETE", "W/bundles/{id}", "ca"),
    ("GET", "W/agents", "rpoca"),
    ("GET", "W/agents/{id}", "rpoca"),
    ("PUT", "W/agents/{id}", "ca"),
    ("DELETE", "W/agents/{id}", "ca"),
    ("GET", "W/agents/{id}/effective", "rpoca"),
    ("GET", "W/capabilities/global", "rpoca"),
    ("PUT", "W/capabilities/global", "ca"),
    ("DELETE", "W/capabilities/global", "ca"),
    ("GET", "W/capabilities/stages", "rpoca"),
    ("GET", "W/capabilities/stages/{stage}", "rpoca"),
    ("PUT", "W/capabilities/stages/{stage}", "ca"),
    ("DELETE", "W/capabilities/stages/{stage}", "ca"),
    ("POST", "W/preflight", "oa"),
    ("POST", "W/delegations", "oa"),
    ("GET", "W/delegations", "rpoca"),
    ("GET", "D", "rpoca"),
    ("DELETE", "D", "a"),
    ("GET", "D/capabilities", "rpoca"),
    ("PUT", "D/status", "oca"),
    ("POST", "D/token", "oa"),
    ("GET", "D/manifest", "rpocaw"),
    ("GET", "D/catalog", "rpocaw"),
    ("POST", "D/skills/{name}/load", "oaw"),
    ("GET", "D/skills/{name}/files", "rpocaw"),
    ("GET", "D/skills/{name}/files/{path}", "rpocaw"),
    ("GET", "D/archive", "rpocaw"),
    ("GET", "D/plugin.zip", "rpocaw"),
    ("GET", "D/.well-known/agent-skills/index.json", "rpocaw"),
    ("GET", "D/.well-known/agent-skills/{name}/skill.zip", "rpocaw"),
    ("GET", "D/.well-known/skills/index.json", "rpocaw"),
    ("GET", "D/.well-known/skills/{name}/{path}", "rpocaw"),
    ("POST", "D/load", "oaw"),
    ("GET", "D/search", "rpocaw"),
    ("POST", "D/recommendations", "rpocaw"),
    ("GET", "W/search", "rpoca"),
    ("POST", "W/recommendations", "rpoca"),
    ("GET", "D/activity", "rpoca"),
    ("POST", "D/activity/events", "oaw"),
    ("POST", "D/activity/dsh-log", "oaw"),
    ("GET", "D/explain", "rpoca"),
    ("GET", "D/drift", "rpoca"),
    ("GET", "W/usage", "rpoca"),
    ("GET", "W/usage.csv", "rpoca"),
    ("POST", "W/delegations/import", "a"),
    ("GET", "D/activity/events", "rpoca"),
    ("GET", "D/activity/loaded_skills.md", "rpoca"),
];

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

#[tokio::test]
async fn each_route_admits_exactly_its_callers() {
    let app = TestApp::new().await;
    let report = app.admin.upload("kit", "version=1", &Files::skills(&["alpha"])).await.expect(201);
    app.admin.agent("coder", json!([skill("alpha")])).await;
    app.admin.put("bundles/coder", json!({ "skills": [] })).await.expect(201);
    app.admin.put("capabilities/stages/review", json!({})).await.expect(201);
    let (own, other) = (app.admin.delegate("coder").await, app.admin.delegate("coder").await);
    let mut callers = vec![
        ('w', own.worker.clone()),
        ('x', other.worker),
        ('-', app.admin.with_token(None)),
        ('?', app.admin.with_token(Some("sh_wrong"))),
    ];
    for role in ["reader", "publisher", "orchestrator", "curator", "admin"] {
        callers.push((role.chars().next().unwrap(), app.role(role).await));
    }

    for (method, route, admitted) in ROUTES {
        // Writes aim at what is absent, or carry a body that is refused, so that every caller meets the same state.
        let absent = |present| if *method == "DELETE" { "absent" } else { present };
        let values = [
            ("{workspace}", "default".to_owned()),
            (
                "{id}",
                if route.starts_with('D') { own.id.clone() } else { absent("coder").to_owned() },
            ),
            ("{pack}", absent("kit").to_owned()),
            ("{version}", "1".to_owned()),
            ("{name}", "alpha".to_owned()),
            ("{revision}", text(&report["skills"][0]["revision"]).to_owned()),
            ("{path}", "SKILL.md".to_owned()),
            ("{stage}", absent("review").to_owned()),
        ];
        let path =
            values.iter().fold(template(route), |path, (name, value)| path.replace(name, value));

        let path =
            path.replace("/explain", "/explain?skill=alpha").replace("/search", "/search?q=alpha");

        for (who, caller) in &callers {
            let response = caller
                .request(method, &path)
                .body(if *method == "GET" { "" } else { "\0" })
                .send()
                .await
                .unwrap();
            let status = response.status().as_u16();
            let asked = format!("{who} asked {method} {route} and got {status}");
            if *admitted == "*" || admitted.contains(*who) {
                assert!(
                    if *method == "GET" {
                        status == 200
                    } else {
                        status < 500 && ![401, 403].contains(&status)
                    },
                    "{asked}"
                );
                if status == 404 {
                    let code = response.json::<Value>().await.unwrap()["code"].take();
                    assert!(
                        code != "workspace_not_found" && code != "delegation_not_found",
                        "{asked}"
                    );
                }
                continue;
            }
            let is_out_of_reach = (*who == 'x' && route.starts_with('D'))
                || ("wx".contains(*who) && route.starts_with('W'));
            let expected = if "-?".contains(*who) {
                401
            } else if is_out_of_reach {
                404
            } else {
                403
            };
            assert_eq!(status, expected, "{asked}");
        }
    }
    app.admin.with_token(None).get("/v1/no-such-route").await.refused(401, "unauthenticated");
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
    let request = |expires_at| json!({ "name": "ci", "role": "reader", "workspace": "default", "expiresAt": expires_at });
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
