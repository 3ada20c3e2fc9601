//! The table of routes, with who may call each.

use std::collections::BTreeSet;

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
    ("GET", "W/packs/{pack}/base", "mrpoca"),
    ("POST", "W/packs/{pack}/differences", "pca"),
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
