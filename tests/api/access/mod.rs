//! Every route, asked by every kind of caller.

pub mod routes;
mod scene;

use std::collections::BTreeMap;

use self::routes::ROUTES;
use self::scene::{CALLING, Others, Scene};
use crate::support::*;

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
