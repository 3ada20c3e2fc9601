//! Looks, a skill's history, and exposure.

use super::scene;
use crate::support::*;

#[tokio::test]
async fn a_look_is_in_the_timeline_and_in_exposure_and_is_not_use() {
    let app = scene().await;
    let job = app.admin.delegate("coder").await;
    let totals =
        async || (job.admin.get("activity").await.expect(200), app.admin.items("usage").await);
    let before = totals().await;
    for role in ["reader", "publisher", "curator"] {
        let looker = app.role(role).await.in_delegation(&job.id);
        looker.get("skills/alpha/files/SKILL.md").await.expect(200);
        looker.get("skills/secret/files/SKILL.md").await.problem(404);
        looker.get("archive").await.expect(200);
        looker.get("search?q=alpha").await.expect(200);
    }
    assert_eq!(totals().await, before);
    let events = job.admin.items("activity/events?kind=load&origin=served").await;
    assert_eq!(
        each(&events, "actor"),
        ["reader", "publisher", "curator"].map(|it| [it; 2]).concat()
    );
    let exposure = async |name: &str| {
        let row = &app.admin.items(&format!("skills/{name}/exposure")).await[0];
        json!([row["loaded"], row["exported"], row["looked"], row["lastLoadedAt"].is_string()])
    };
    assert_eq!(exposure("alpha").await, json!([true, true, true, false]));
    assert_eq!(exposure("beta").await, json!([false, true, true, false]));

    let orchestrator = app.role("orchestrator").await.in_delegation(&job.id);
    orchestrator.get("skills/beta/files/SKILL.md").await.expect(200);
    assert_eq!(totals().await.0["loadedSkillNames"], json!(["beta"]));
    assert_eq!(exposure("beta").await, json!([true, true, true, true]));
}

#[tokio::test]
async fn history_and_exposure_cover_every_revision_of_a_name() {
    let app = scene().await;
    let team = app.workspace("team", "default").await;
    let mut jobs = Vec::new();
    for (version, person) in [("2", "ada"), ("3", "bo")] {
        let files = Files::skills(&["beta", "gamma"]).skill("alpha", version);
        app.admin.upload("kit", &format!("version={version}"), &files).await.expect(201);
        for caller in [&app.admin, &team] {
            jobs.push(
                caller.delegate_with(json!({ "agent": "coder", "onBehalfOf": person })).await,
            );
        }
    }
    let bad = jobs[1].worker.load("alpha").await.expect(200)["revision"].take();
    jobs[2].worker.load("alpha").await.expect(200);
    let revocation = format!("revocations/revisions/{}", text(&bad));
    app.admin.put(&revocation, json!({ "reason": "Bad." })).await.expect(201);

    let history = team.items("skills/alpha/history").await;
    let facts = history.as_array().unwrap().iter();
    let facts = facts.map(|it| json!([it["pack"], it["version"], it["served"], it["revoked"]]));
    assert_eq!(
        Value::from_iter(facts),
        json!([["kit", "3", true, false], ["kit", "2", false, true], ["kit", "1", false, false]])
    );
    assert_eq!(history[0]["path"], team.get("skills/alpha").await.expect(200)["path"]);
    let cursor = team.get("skills/alpha/history?limit=1").await.expect(200)["nextCursor"].take();
    let rest = team.items(&format!("skills/alpha/history?cursor={}", text(&cursor))).await;
    assert_eq!(each(&rest, "version"), ["2", "1"]);
    team.get("skills/alpah/history").await.refused(404, "skill_not_found");

    // Its workers still hold what a deleted version had.
    app.admin.delete("packs/kit/versions/2").await.expect(204);
    let all = app.admin.items("skills/alpha/exposure").await;
    assert_eq!(each(&all, "onBehalfOf"), ["ada", "ada", "bo", "bo"]);
    assert_eq!(
        json!([all[0]["revision"], all[0]["createdAt"]]),
        json!([bad, jobs[0].reply["createdAt"]])
    );
    let loaded = async |caller: &Caller, path: &str| {
        let rows = caller.items(&format!("{path}/exposure?loaded=true")).await;
        each(&rows, "delegation").join(" ")
    };
    assert_eq!(loaded(&app.admin, "skills/alpha").await, format!("{} {}", jobs[1].id, jobs[2].id));
    assert_eq!(loaded(&team, "skills/alpha").await, jobs[1].id);
    assert_eq!(loaded(&app.admin, &format!("revisions/{}", text(&bad))).await, jobs[1].id);
}

#[tokio::test]
async fn a_prefix_finds_only_the_revisions_that_a_workspace_knows() {
    let app = scene().await;
    let (team, rival) =
        (app.workspace("team", "default").await, app.workspace("rival", "default").await);
    let revision = team.push("own", &Files::skills(&["own"])).await["skills"][0]["revision"].take();
    let path = format!("revisions?prefix={}", &text(&revision)[..7]);
    assert_eq!(team.get(&path).await.expect(200)["revisions"], json!([revision]));
    assert_eq!(rival.get(&path).await.expect(200)["revisions"], json!([]));
    team.get("revisions?prefix=abc").await.refused(400, "query_invalid");
}
