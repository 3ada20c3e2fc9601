//! Children of a delegation in the candidate arm.

use skillhold::Limits;

use super::*;

async fn ask(parent: &Delegated, child: Value) -> Reply {
    parent.admin.post("children", json!({ "assignments": [child] })).await
}

async fn make(app: &TestApp, parent: &Delegated, child: Value) -> Delegated {
    app.admin.delegated(&ask(parent, child).await.expect(201)["delegations"][0])
}

async fn warnings(job: &Delegated) -> Value {
    job.admin.get("capabilities").await.expect(200)["warnings"].take()
}

async fn revoke(app: &TestApp, job: &Delegated, name: &str) {
    let loaded = job.worker.load(name).await.expect(200);
    let path = format!("revocations/revisions/{}", text(&loaded["revision"]));
    app.admin.put(&path, json!({ "reason": "Harmful." })).await.expect(201);
}

#[tokio::test]
async fn a_child_has_its_parents_skills_and_is_not_counted() {
    let app = scene().await;
    start(&app.admin, json!({})).await;
    let parent =
        worker_in(&app.admin, "candidate", json!({ "agent": "coder", "maxChildren": 1 })).await;
    let made = parent.worker.post("children", json!({ "assignments": [{}] })).await.expect(201);
    let child = app.admin.delegated(&made["delegations"][0]);
    assert_eq!(alpha(&child).await, NEW);
    child.admin.set_status("failed").await.expect(200);
    parent.admin.set_status("completed").await.expect(200);
    count_all(&app).await;
    let runs = app.admin.items("experiments/try/runs").await;
    let run = find(&runs, "run", text(&parent.reply["run"]));
    assert_eq!((&run["value"], &run["delegations"]), (&json!(1.0), &json!(1)));
}

#[tokio::test]
async fn a_child_that_a_control_parent_could_make_is_never_refused() {
    let app = scene().await;
    app.admin.agent("helper", json!([skill("alpha")])).await;
    let candidate = json!({ "add": [skill("extra")], "remove": ["beta"] });
    start(&app.admin, json!({ "candidate": candidate, "agents": ["coder"] })).await;
    let parent = coder_in(&app.admin, "candidate").await;
    let skills = async |child| skills_of(&make(&app, &parent, child).await).await;
    for coders in ["alpha extra", "alpha"] {
        assert_eq!(skills(json!({ "skills": ["alpha", "beta"] })).await, "alpha");
        assert_eq!(skills(json!({ "agent": "coder" })).await, coders);
        assert_eq!(skills(json!({ "agent": "helper" })).await, "alpha");
        assert_eq!(skills(json!({ "agent": "writer" })).await, "");
        ask(&parent, json!({ "skills": ["absent"] })).await.refused(422, "preflight_failed");
        stop(&app.admin).await;
    }
}

/// Version 4 of `kit` drops `beta`. It also takes from its agent `lead` a skill of another pack, an
/// MCP server and a tool.
async fn try_a_narrower_lead(app: &TestApp) {
    let with_lead = |skills, lead: Value| {
        Files::skills(skills).file("pack.yaml", json!({ "agents": { "lead": lead } }).to_string())
    };
    let db = json!([{ "id": "db" }]);
    let wide = json!({ "skills": [pack("kit"), skill("extra")], "mcpServers": db });
    app.admin.upload("kit", "version=3", &with_lead(&["alpha", "beta"], wide)).await.expect(201);
    let narrow = json!({ "skills": [pack("kit")], "tools": { "denied": ["Bash"] } });
    offer(&app.admin, "4", &with_lead(&["alpha"], narrow)).await;
    app.admin.delete("agents/writer").await.expect(204);
    let agents = [
        ("reader", json!({ "skills": [skill("alpha"), skill("extra")] })),
        ("analyst", json!({ "mcpServers": db })),
        ("builder", json!({ "tools": { "required": ["Bash", "Read"] } })),
        ("mailer", json!({ "mcpServers": [{ "id": "mail" }] })),
    ];
    for (id, agent) in agents {
        app.admin.put(&format!("agents/{id}"), agent).await.expect(201);
    }
    start(&app.admin, json!({ "candidate": { "packs": { "kit": "4" } } })).await;
}

#[tokio::test]
async fn a_child_goes_without_whatever_the_candidate_took_and_however_the_experiment_ends() {
    for ending in [None, Some("stop"), Some("promote")] {
        let app = scene().await;
        try_a_narrower_lead(&app).await;
        let lead = json!({ "agent": "lead", "availableMcpServers": ["db", "mail"] });
        let parent = worker_in(&app.admin, "candidate", lead).await;
        if let Some(ending) = ending {
            app.admin.post(&format!("experiments/try/{ending}"), json!({})).await.expect(200);
        }
        let make = async |parent: &Delegated, child| make(&app, parent, child).await;
        let child = make(&parent, json!({ "skills": ["alpha", "beta", "extra"] })).await;
        for parent in [&parent, &child] {
            let prefixed = json!({ "skills": ["kit:alpha", "kit:beta", "shelf:extra"] });
            for wish in [prefixed, json!({ "agent": "reader" })] {
                assert_eq!(skills_of(&make(parent, wish).await).await, "alpha");
            }
            let profile = async |agent| {
                make(parent, json!({ "agent": agent }))
                    .await
                    .worker
                    .get("profile")
                    .await
                    .expect(200)
            };
            assert_eq!(profile("analyst").await["mcpServers"], json!([]));
            let tools = json!({ "required": ["Read"], "denied": ["Bash"] });
            assert_eq!(profile("builder").await["tools"], tools);
            for wish in [json!({ "agent": "mailer" }), json!({ "skills": ["shelf:beta"] })] {
                let refusal = ask(parent, wish).await.refused(422, "preflight_failed");
                assert_eq!(each(&refusal["errors"], "code"), ["exceeds_parent"]);
            }
        }
    }
}

#[tokio::test]
async fn a_child_goes_without_a_revision_that_is_revoked_in_its_arm_alone() {
    let app = scene().await;
    start(&app.admin, json!({})).await;
    let parent = coder_in(&app.admin, "candidate").await;
    let control = coder_in(&app.admin, "control").await;
    stop(&app.admin).await;
    revoke(&app, &parent, "alpha").await;
    let wishes = [json!({ "skills": ["alpha", "beta"] }), json!({ "agent": "coder" })];
    for wish in &wishes {
        let child = make(&app, &parent, wish.clone()).await;
        assert_eq!(skills_of(&child).await, "beta");
        let warning = &warnings(&child).await[0];
        assert_eq!(warning["code"], "withheld_by_experiment");
        assert!(text(&warning["message"]).contains("`alpha`, because of the candidate of the"));
    }
    revoke(&app, &control, "alpha").await;
    let refusal = ask(&parent, wishes[0].clone()).await.refused(422, "preflight_failed");
    assert_eq!(each(&refusal["errors"], "code"), ["skill_revoked"]);
}

#[tokio::test]
async fn a_revoked_skill_that_only_the_candidate_grants_costs_no_child() {
    let app = scene().await;
    start(&app.admin, json!({ "candidate": { "add": [skill("extra")] } })).await;
    let parent = coder_in(&app.admin, "candidate").await;
    app.admin.push("shelf", &Files::default().skill("extra", "Mended.")).await;
    revoke(&app, &parent, "extra").await;
    assert_eq!(skills_of(&make(&app, &parent, json!({ "agent": "writer" })).await).await, "beta");
}

#[tokio::test]
async fn added_skills_do_not_take_a_batch_of_children_past_its_limit() {
    let app = TestApp::with_limits(Limits { max_preflight_skills: 6, ..Limits::default() }).await;
    app.admin.push("kit", &Files::skills(&["alpha", "beta", "extra"])).await;
    app.admin.agent("coder", json!([skill("alpha"), skill("beta")])).await;
    start(&app.admin, json!({ "candidate": { "add": [skill("extra")] } })).await;
    for arm in ["control", "candidate"] {
        let parent = coder_in(&app.admin, arm).await;
        for (children, status) in [(3, 201), (4, 422)] {
            let batch = json!({ "assignments": vec![json!({}); children] });
            parent.admin.post("children", batch).await.expect(status);
        }
    }
}

#[tokio::test]
async fn a_grandchild_is_judged_as_it_would_be_in_the_control_arm() {
    let app = scene().await;
    app.admin.agent("helper", json!([pack("kit")])).await;
    start(&app.admin, json!({ "candidate": { "remove": ["beta"] } })).await;
    let mut middles = Vec::new();
    for arm in ["control", "candidate"] {
        let root = coder_in(&app.admin, arm).await;
        let narrow = make(&app, &root, json!({ "skills": ["alpha"] })).await;
        ask(&narrow, json!({ "skills": ["beta"] })).await.refused(422, "preflight_failed");
        middles.push(make(&app, &root, json!({ "agent": "helper" })).await);
    }
    stop(&app.admin).await;
    app.admin.upload("kit", "version=3&force=true", &Files::skills(&["alpha"])).await.expect(201);
    for middle in &middles {
        for (wish, status) in [
            (json!({ "skills": ["kit:beta"] }), 201),
            (json!({ "agent": "writer" }), 201),
            (json!({ "skills": ["shelf:beta"] }), 422),
        ] {
            ask(middle, wish).await.expect(status);
        }
    }
}

#[tokio::test]
async fn a_child_gets_a_renamed_skill_by_its_former_name() {
    let app = scene().await;
    let renamed = Files::skills(&["alpha", "bravo"]).file("pack.yaml", "aliases: {beta: bravo}");
    offer(&app.admin, "3", &renamed).await;
    let candidate = json!({ "packs": { "kit": "3" } });
    start(&app.admin, json!({ "candidate": candidate, "agents": ["coder"] })).await;
    let parent = coder_in(&app.admin, "candidate").await;
    for wish in [json!({ "skills": ["kit:beta"] }), json!({ "agent": "writer" })] {
        let child = make(&app, &parent, wish.clone()).await;
        assert_eq!((skills_of(&child).await, warnings(&child).await), ("bravo".into(), json!([])));
        assert_eq!(skills_of(&make(&app, &child, wish).await).await, "bravo");
    }
    let why = parent.admin.get("explain?skill=beta").await.expect(200);
    assert!(text(&why["detail"]).ends_with("`bravo` in the candidate of the experiment `try`."));
}

#[tokio::test]
async fn explain_names_the_experiment_that_took_a_skill_and_a_new_child_has_no_drift() {
    let app = scene().await;
    offer(&app.admin, "3", &Files::default().skill("alpha", NEW)).await;
    app.admin.agent("writer", json!([skill("alpha"), skill("beta")])).await;
    let candidate = json!({ "packs": { "kit": "3" } });
    start(&app.admin, json!({ "candidate": candidate, "agents": ["coder"] })).await;
    let parent = coder_in(&app.admin, "candidate").await;
    let child = make(&app, &parent, json!({ "agent": "writer" })).await;
    for job in [&parent, &child] {
        let why = job.admin.get("explain?skill=kit:beta").await.expect(200);
        assert_eq!(why["verdict"], "removed");
        assert!(text(&why["detail"]).contains("the experiment `try`"), "{why}");
        let none = json!({ "added": [], "changed": [], "removed": [], "diagnostics": [] });
        assert_eq!(job.admin.get("drift").await.expect(200), none);
    }
    let narrow = make(&app, &parent, json!({ "skills": ["alpha"] })).await;
    assert_eq!(narrow.admin.get("explain?skill=beta").await.expect(200)["verdict"], "not_granted");
}

#[tokio::test]
async fn a_child_that_both_arms_would_refuse_is_refused() {
    let app = scene().await;
    let renamed = Files::skills(&["bravo"]).skill("alpha", NEW);
    offer(&app.admin, "3", &renamed.file("pack.yaml", "aliases: {beta: bravo}")).await;
    app.admin.agent("lead", json!([skill("alpha")])).await;
    start(&app.admin, json!({ "candidate": { "packs": { "kit": "3" } } })).await;
    let lead = worker_in(&app.admin, "candidate", json!({ "agent": "lead" })).await;
    ask(&lead, json!({ "agent": "writer" })).await.refused(422, "preflight_failed");

    let coder = coder_in(&app.admin, "candidate").await;
    app.admin.put("revocations/names/beta", json!({ "reason": "Harmful." })).await.expect(201);
    let refusal = ask(&coder, json!({ "skills": ["beta"] })).await.refused(422, "preflight_failed");
    assert_eq!(each(&refusal["errors"], "code"), ["skill_revoked"]);
}

#[tokio::test]
async fn explain_names_the_experiment_that_gave_a_skill_even_once_it_is_deleted() {
    let app = scene().await;
    app.admin.agent("helper", json!([skill("alpha"), skill("extra")])).await;
    start(&app.admin, json!({ "candidate": { "add": [skill("extra")] }, "agents": ["coder"] }))
        .await;
    let parent = coder_in(&app.admin, "candidate").await;
    let child = make(&app, &parent, json!({ "agent": "helper" })).await;
    stop(&app.admin).await;
    app.admin.delete("experiments/try").await.expect(204);
    for (job, name) in [(&parent, "extra"), (&child, "extra"), (&child, "alpha")] {
        let why = job.admin.get(&format!("explain?skill={name}")).await.expect(200);
        assert_eq!(text(&why["detail"]).contains("the experiment `try`"), name == "extra", "{why}");
    }
}
