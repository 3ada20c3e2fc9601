//! Every page of the console, asked by a member.

use std::collections::BTreeSet;

use super::equipped;
use crate::console::Browser;
use crate::support::*;

/// Each route, and what a member gets: for `GET`, and for a form. 0 is for no such method. `D` is a
/// delegation's page, and the rest lie in a workspace.
const PAGES: &[(&str, u16, u16)] = &[
    ("", 303, 0),
    ("/", 303, 0),
    ("/skills", 200, 0),
    ("/skills/{name}", 200, 0),
    ("/skills/{name}/exposure", 403, 0),
    ("/revisions/{revision}", 200, 0),
    ("/revisions/{revision}/files/{*path}", 200, 0),
    ("/packs", 200, 0),
    ("/packs/{pack}", 200, 403),
    ("/packs/{pack}/delete", 403, 403),
    ("/packs/{pack}/versions", 0, 403),
    ("/packs/{pack}/versions/{version}", 200, 403),
    ("/packs/{pack}/versions/{version}/waiver", 0, 403),
    ("/packs/{pack}/versions/{version}/archive", 200, 0),
    ("/packs/{pack}/source", 0, 403),
    ("/source", 403, 403),
    ("/reviews", 200, 0),
    ("/agents", 200, 403),
    ("/finder", 200, 0),
    ("/{kind}/{id}", 200, 403),
    ("/{kind}/{id}/delete", 403, 403),
    ("/try/{agent}", 303, 200),
    ("/machines", 200, 0),
    ("/usage", 200, 0),
    ("/experiments", 200, 0),
    ("/experiments/{id}", 200, 403),
    ("/experiments/{id}/runs.csv", 403, 0),
    ("/new-experiment", 403, 403),
    ("/diagnostics", 200, 0),
    ("/revocations", 200, 403),
    ("/revocations/lift", 403, 403),
    ("/audit", 403, 0),
    ("/events", 403, 0),
    ("/webhooks", 403, 403),
    ("/webhooks/{id}", 403, 403),
    ("/workspaces", 200, 403),
    ("/workspaces/delete", 0, 403),
    ("/tokens", 403, 403),
    ("/tokens/delete", 0, 403),
    ("/runs", 200, 303),
    ("D/manifest", 200, 0),
    ("D/outcome", 0, 303),
    ("D", 200, 303),
    ("/run", 200, 303),
];

const HOME: &str = "/console/workspaces/default";

#[test]
fn the_table_has_every_page() {
    let source = include_str!("../../../src/console/pages/mod.rs");
    let pattern = regex::Regex::new(r#"\("([^"]*)", (?:get|post)\("#).unwrap();
    let routes =
        pattern.captures_iter(source).map(|it| it[1].replace("/console/delegations/{id}", "D"));
    let routes = BTreeSet::from_iter(routes.filter(|route| !route.starts_with("/console")));
    assert_eq!(routes, PAGES.iter().map(|(route, ..)| route.to_string()).collect());
}

#[tokio::test]
async fn a_member_sees_the_library_and_its_own_work_and_changes_nothing_else() {
    let app = equipped(&Files::skills(&["alpha"])).await;
    let next = Files::default().skill("alpha", "New.");
    app.admin.upload("kit", "version=2&activate=false", &next).await.expect(201);
    let design = json!({ "candidate": { "packs": { "kit": "2" } } });
    app.admin.put("experiments/coder", design).await.expect(201);
    let revision = app.admin.get("skills/alpha").await.expect(200)["revision"].take();
    let (member, other) = (app.role("member").await, app.role("member").await);
    let start = async |caller: &Caller, run| {
        let request = json!({ "run": run, "assignments": [{ "agent": "coder" }] });
        let job = caller
            .delegated(&caller.post("delegations", request).await.expect(201)["delegations"][0]);
        job.worker.load("alpha").await.expect(200);
        job
    };
    let (own, foreign) = (start(&member, "own").await, start(&other, "hidden-run").await);
    let browser = Browser::sign_in(&app, &member).await;
    let proof = browser.field(&format!("{HOME}/skills"), "proof").await;
    let fields = [
        ("proof", &*proof),
        ("action", "delete"),
        ("kind", "agents"),
        ("name", "new"),
        ("role", "admin"),
        ("target", "alpha"),
        ("reason", "None."),
        ("rank", "1"),
    ];

    let address = |route: &str, job: &Delegated| {
        let path = match route.strip_prefix('D') {
            Some(rest) => format!("/console/delegations/{}{rest}", job.id),
            None if route == "/run" => format!("{HOME}/run?name={}", text(&job.reply["run"])),
            None if route.ends_with("/lift") => format!("{HOME}{route}?target=alpha"),
            None => format!("{HOME}{route}"),
        };
        let values = [
            ("{name}", "alpha"),
            ("{revision}", text(&revision)),
            ("{*path}", "SKILL.md"),
            ("{pack}", "kit"),
            ("{version}", "2"),
            ("{kind}", "agents"),
            ("{id}", "coder"),
            ("{agent}", "coder"),
        ];
        values.iter().fold(path, |path, (name, value)| path.replace(name, value))
    };
    let mut found = Vec::new();
    for &(route, ..) in PAGES {
        let path = address(route, &own);
        let (page, form) = (browser.get(&path).await, browser.post(&path, &fields).await);
        let shown = String::from_utf8_lossy(&page.bytes);
        for hidden in [&foreign.id, "hidden-run", "/exposure", "/audit\"", "by=person", "runs.csv"]
        {
            assert!(page.status != 200 || !shown.contains(hidden), "{path} has {hidden}");
        }
        let [page, form] = [page.status, form.status].map(|it| if it == 405 { 0 } else { it });
        found.push((route, page, form));
    }
    let differing = found.iter().zip(PAGES).filter(|(found, listed)| found != listed);
    assert_eq!(Vec::from_iter(differing), []);

    for route in ["D", "D/manifest", "/run"] {
        assert_eq!(browser.get(&address(route, &foreign)).await.status, 404, "{route}");
    }
    for route in ["D", "D/outcome"] {
        assert_eq!(browser.post(&address(route, &foreign), &fields).await.status, 404, "{route}");
    }
    browser.post(&address("/run", &foreign), &fields).await;
    foreign.worker.load("alpha").await.expect(200);
    assert_eq!(browser.get(&format!("{HOME}/usage?by=person")).await.status, 403);
}
