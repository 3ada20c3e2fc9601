//! What a skill needs: found at import, checked at preflight, and given with `withRequired`.

use crate::mcp::call;
use crate::support::*;

/// `plan` needs `build` and `ship`, and `ship` needs `check`, which needs `plan`.
fn plugin() -> Files {
    Files::default()
        .skill("plan", "Use powers:build, then [ship it](../ship/SKILL.md).")
        .skill("build", "Build.")
        .skill("ship", "Run `kit:check` first.")
        .skill("check", "Back to powers:plan.")
        .skill("spare", "Nobody needs it.")
        .wrapped("skills/")
        .file(".claude-plugin/plugin.json", r#"{"name": "powers"}"#)
}

fn with_required(mut grant: Value) -> Value {
    grant["withRequired"] = true.into();
    grant
}

async fn requires(caller: &Caller, name: &str) -> Value {
    caller.get(&format!("skills/{name}")).await.expect(200)["requires"].take()
}

/// The names that an agent gets, and the skills that are warned of as lacking one.
async fn outcome(caller: &Caller, agent: Value) -> (String, String) {
    caller.put("agents/coder", agent).await.success();
    let effective = caller.effective("coder").await;
    let found = &effective["diagnostics"];
    assert!(each(found, "code").iter().all(|code| *code == "skill_requirement_missing"), "{found}");
    (each(&effective["skills"], "name").join(" "), each(found, "skill").join(" "))
}

#[tokio::test]
async fn they_are_gathered_from_every_source_and_from_no_other() {
    let app = TestApp::new().await;
    let text = "Not kit:absent, other:helper, kit:quiet, `../absent/` or the helper skill.";
    let files = Files::skills(&["helper", "listed"])
        .gated("top", "requires: {skills: [elsewhere], mcpServers: [db], tools: [Bash], bins: [x]}")
        .gated("under", "metadata:\n  requires:\n    skills: ['kit:helper']")
        .gated("bare", "dependencies: [helper, python>=3.8, pandas]\nrequires: node 18")
        .gated("tools", "allowed-tools: Read, Bash(git diff:*), mcp__github__get_issue")
        .gated("foreign", "requires: {skills: 7, tools: {a: b}, env: [KEY]}\ndependencies: {a: 1}")
        .skill("quiet", text)
        .skill("deep", "See the references.")
        .file("deep/references/a.md", "Ask [the helper](../../helper/).")
        .file(
            "pack.yaml",
            "requires: {listed: {skills: [helper], tools: [Read]}, node: 18, typo: {tools: [X]}}",
        );
    let report = app.admin.push("kit", &files).await;
    assert_eq!(each(&report["diagnostics"], "code"), ["requires_unmatched"]);
    for (name, skills, servers, tools) in [
        ("top", "elsewhere", "db", "Bash"),
        ("under", "helper", "", ""),
        ("bare", "helper", "", ""),
        ("tools", "", "github", "Bash Read mcp__github__get_issue"),
        ("foreign", "", "", ""),
        ("quiet", "", "", ""),
        ("deep", "helper", "", ""),
        ("listed", "helper", "", "Read"),
    ] {
        let [skills, servers, tools] =
            [skills, servers, tools].map(|list| Vec::from_iter(list.split_whitespace()));
        let expected = json!({ "skills": skills, "mcpServers": servers, "tools": tools });
        assert_eq!(requires(&app.admin, name).await, expected, "{name}");
    }
    let shown = run(&mut cli(&app, "skill show top")).await.ok();
    assert!(shown.contains("Needs skills:") && shown.contains("Needs MCP servers:"), "{shown}");
}

#[tokio::test]
async fn a_custom_skill_requires_its_neighbour_while_that_is_there() {
    let app = TestApp::new().await;
    let put = async |name: &str, body| {
        app.admin.send_bytes("PUT", &format!("skills/{name}"), skill_md(name, body)).await.success()
    };
    put("first", "Then do [the second](../second/SKILL.md).").await;
    app.admin.agent("coder", json!([with_required(skill("first"))])).await;
    let state = async || {
        let effective = app.admin.effective("coder").await;
        let lists = [(&effective["skills"], "name"), (&effective["diagnostics"], "code")];
        lists.map(|(items, field)| each(items, field).join(" "))
    };
    assert_eq!(state().await, ["first", "skill_incomplete"]);
    put("second", "Done.").await;
    assert_eq!(state().await, ["first second", ""]);
    app.admin.delete("skills/second").await.expect(204);
    assert_eq!(state().await, ["first", "skill_incomplete"]);
}

#[tokio::test]
async fn preflight_warns_of_servers_and_tools_and_fail_on_takes_the_codes() {
    let app = TestApp::new().await;
    let lines = "allowed-tools: Bash(ls:*) mcp__my_db__query\nrequires: {skills: [absent]}";
    app.admin.push("kit", &Files::default().gated("query", lines)).await;
    let warnings = async |agent: Value, available: &[&str]| {
        app.admin.put("agents/coder", agent).await.success();
        let mut request = batch("coder");
        request["availableMcpServers"] = json!(available);
        let plan = app.admin.post("preflight", request.clone()).await.success();
        let codes = each(&plan["assignments"][0]["warnings"], "code");
        for code in &codes {
            request["failOn"] = json!([code]);
            app.admin.post("preflight", request.clone()).await.refused(422, "preflight_failed");
        }
        codes.join(" ").replace("skill_", "")
    };
    let denied = json!({ "skills": [skill("query")], "tools": { "denied": ["Bash"] } });
    assert_eq!(
        warnings(denied, &["my.db"]).await,
        "mcp_server_missing requirement_missing tool_denied"
    );
    let servers = [json!({ "id": "my.db", "required": false })];
    let optional = json!({ "skills": [skill("query")], "mcpServers": servers });
    assert_eq!(warnings(optional.clone(), &["my.db"]).await, "requirement_missing");
    assert_eq!(
        warnings(optional, &[]).await,
        "mcp_server_unavailable mcp_server_missing requirement_missing"
    );
    assert_eq!(app.admin.items("diagnostics").await, json!([]));
}

#[tokio::test]
async fn with_required_gives_them_on_demand_under_the_names_that_the_text_uses() {
    let app = TestApp::new().await;
    app.admin.push("kit", &plugin()).await;
    app.admin
        .upload("rival", "rank=1", &Files::default().skill("build", "A rival."))
        .await
        .success();
    let alone = outcome(&app.admin, json!({ "skills": [skill("plan")] })).await;
    assert_eq!(alone, ("plan".into(), "plan".into()));

    run(&mut cli(&app, "grant plan --agent coder --with-required")).await.ok();
    let job = app.admin.delegate("coder").await;
    let manifest = job.worker.get("manifest").await.expect(200);
    assert_eq!(each(&manifest["skills"], "name"), ["plan"]);
    assert_eq!(each(&manifest["onDemand"], "name"), ["build", "check", "ship"]);
    let why = job.admin.get("explain?skill=check").await.expect(200);
    assert_eq!(
        why["grants"][0]["via"],
        json!(["agent:coder", "required-by:plan", "required-by:ship"])
    );
    assert!(text(&why["detail"]).contains("`ship` needs it"), "{why}");

    for name in ["powers:build", "kit:build", "skillhold:build"] {
        let loaded = job.worker.load(name).await.expect(200);
        assert_eq!((text(&loaded["name"]), text(&loaded["content"])), ("build", "Build."));
    }
    let worker = job.by_url();
    assert!(
        call(&worker, "skill", json!({ "name": "powers:ship" })).await.unwrap().contains("Run")
    );
    call(&worker, "skill_load", json!({ "names": "kit:check, check" })).await.unwrap();
    call(&worker, "skill_ref", json!({ "name": "powers:plan", "list": true })).await.unwrap();
    for name in ["rival:build", "powers:spare", "powers:kit:build"] {
        job.worker.load(name).await.refused(404, "skill_not_granted");
    }
    let loaded = job.admin.get("activity").await.expect(200)["loadedSkillNames"].take();
    assert_eq!(loaded, json!(["build", "check", "ship"]));
    let member =
        call(&app.admin.under(""), "skill", json!({ "name": "powers:build" })).await.unwrap();
    assert!(member.contains("Build."), "{member}");
}

#[tokio::test]
async fn with_required_overrides_nothing() {
    let app = TestApp::new().await;
    app.admin.push("kit", &plugin()).await;
    app.admin.upload("other", "rank=900", &Files::skills(&["ship"])).await.success();
    app.admin.put("bundles/start", json!({ "skills": [skill("plan")] })).await.success();
    let plan = with_required(skill("plan"));
    app.admin.agent("base", json!([plan])).await;
    let except = |grant: Value| {
        let mut grant = with_required(grant);
        grant["except"] = json!(["ship"]);
        json!({ "skills": [grant] })
    };
    let without_ship = ("build plan".to_owned(), "plan".to_owned());
    for (agent, verdict) in [
        (except(bundle("start")), "excepted"),
        (except(skill("plan")), "excepted"),
        (json!({ "extends": "base", "skillsRemove": ["ship"] }), "removed"),
    ] {
        assert_eq!(outcome(&app.admin, agent).await, without_ship);
        let job = app.admin.delegate("coder").await;
        assert_eq!(job.admin.get("explain?skill=ship").await.expect(200)["verdict"], verdict);
    }

    let other = json!({ "type": "skill", "id": "ship", "pack": "other" });
    outcome(&app.admin, json!({ "skills": [plan, other] })).await;
    let ship = find(&app.admin.effective("coder").await["skills"], "name", "ship").clone();
    assert_eq!((&ship["pack"], &ship["onDemand"]), (&json!("other"), &json!(false)));

    app.admin.put("revocations/names/ship", json!({ "reason": "Bad." })).await.expect(201);
    assert_eq!(outcome(&app.admin, json!({ "skills": [plan] })).await, without_ship);
}

#[tokio::test]
async fn the_nearest_copy_is_the_one_that_is_required() {
    let app = TestApp::new().await;
    let edition = |files: Files, folder: &str| {
        files
            .file(format!("{folder}/a/SKILL.md"), skill_md("a", "See [b](../b/SKILL.md)."))
            .file(format!("{folder}/b/SKILL.md"), skill_md("b", folder))
    };
    app.admin.push("kit", &["en", "docs/zh"].into_iter().fold(Files::default(), edition)).await;
    let grant = json!({ "type": "skill", "id": "a", "path": "docs/zh/a" });
    app.admin.agent("coder", json!([with_required(grant)])).await;
    let job = app.admin.delegate("coder").await;
    assert_eq!(job.worker.load("b").await.expect(200)["content"], "docs/zh");
}

#[tokio::test]
async fn the_copy_that_the_text_means_is_given_and_another_is_warned_of() {
    let app = TestApp::new().await;
    for text in ["Then use legal:review.", "See [it](../../../legal/skills/review/SKILL.md)."] {
        let files = ["sales", "legal"].iter().fold(Files::default(), |files, plugin| {
            files
                .file(
                    format!("{plugin}/.claude-plugin/plugin.json"),
                    json!({ "name": plugin }).to_string(),
                )
                .file(format!("{plugin}/skills/review/SKILL.md"), skill_md("review", plugin))
        });
        let files = files.file("sales/skills/deal/SKILL.md", skill_md("deal", text));
        app.admin.push("kit", &files).await;
        let alone = outcome(&app.admin, json!({ "skills": [with_required(skill("deal"))] })).await;
        assert_eq!(alone, ("deal review".into(), "".into()));
        let job = app.admin.delegate("coder").await;
        assert_eq!(job.worker.load("legal:review").await.expect(200)["content"], "legal");
        let whole = outcome(&app.admin, json!({ "skills": [bundle("sales")] })).await;
        assert_eq!(whole, ("deal review".into(), "deal".into()));
    }
}

#[tokio::test]
async fn each_grant_answers_for_its_own_skills_alone() {
    let app = TestApp::new().await;
    let needs = |skills: &str| format!("requires: {{skills: [{skills}]}}");
    let one = Files::default()
        .gated("x", "")
        .gated("late", &needs("old-x"))
        .file("pack.yaml", "aliases: {old-x: x}");
    let two = Files::skills(&["deploy"]).gated("x", &needs("deploy"));
    let three = Files::default().gated("early", &needs("x"));
    for (name, files) in [("one", one), ("two", two), ("three", three)] {
        app.admin.push(name, &files).await;
    }
    // A grant that loses a name does not widen the winner.
    let winner = json!({ "type": "skill", "id": "x", "pack": "two" });
    let grants = json!({ "skills": [with_required(pack("three")), winner.clone()] });
    assert_eq!(outcome(&app.admin, grants).await.0, "deploy early x");
    app.admin.push("four", &Files::default().skill("x", "Needs nothing.")).await;
    let grants = json!({ "skills": [with_required(pack("four")), winner] });
    assert_eq!(outcome(&app.admin, grants).await, ("x".into(), "x".into()));
    // That `x` is contested for one skill does not cost another the `x` of its own pack.
    let both = json!({ "skills": [with_required(skill("early")), with_required(skill("late"))] });
    assert_eq!(outcome(&app.admin, both).await, ("early late x".into(), "".into()));
}

#[tokio::test]
async fn a_broad_grants_warnings_are_summed_up_for_people() {
    let app = TestApp::new().await;
    let needy = |files: Files, n| files.gated(&format!("s{n}"), "requires: {skills: [absent]}");
    app.admin.equip(&(0..40).fold(Files::default(), needy)).await;
    assert_eq!(each(&app.admin.effective("coder").await["diagnostics"], "code").len(), 40);
    for command in ["preflight coder", "agent preview coder"] {
        let shown = run(&mut cli(&app, command)).await.ok();
        assert_eq!(shown.matches("[skill_requirement_missing]").count(), 3, "{shown}");
        assert!(shown.contains("38 more"), "{shown}");
    }
}

#[tokio::test]
async fn a_version_of_the_last_release_gains_them_with_no_upload() {
    let app = TestApp::new().await;
    let files = plugin().file("skills/broken/SKILL.md", "").skill("lone", "See [it](../gone.md).");
    let first = app.admin.push("kit", &files).await;
    let revision = find(&first["skills"], "name", "plan")["revision"].clone();
    app.admin.agent("coder", json!([bundle("powers"), skill("lone")])).await;
    app.admin
        .agent("pinned", json!([{ "type": "skill", "id": "plan", "revision": revision }]))
        .await;
    let state = async |caller: &Caller| {
        [
            requires(caller, "plan").await,
            caller.effective("coder").await,
            caller.effective("pinned").await,
        ]
    };
    let fresh = state(&app.admin).await;
    assert_eq!(each(&fresh[1]["diagnostics"], "code"), ["bundle_incomplete", "skill_incomplete"]);
    let forget = "UPDATE pack_versions SET lost_skills = NULL, upload = NULL;
                  UPDATE pack_entries SET analysis = NULL;";
    let unanalysed = async || app.count("pack_versions WHERE lost_skills IS NULL").await;
    eventually(async || {
        app.count("jobs WHERE kind = 'analyse_versions' AND outcome IS NOT NULL").await == 1
    })
    .await;

    // When first asked, as after an upload to an older replica.
    let asked = app.replica().await;
    eventually(async || {
        app.count("jobs WHERE kind = 'analyse_versions' AND run_at > now() AND lease IS NULL").await
            == 1
    })
    .await;
    app.sql(forget).await;
    assert_eq!((state(&asked.admin).await, unanalysed().await), (fresh.clone(), 1));
    let again = asked.admin.upload("kit", "", &files).await.expect(200);
    assert_eq!(again["version"], first["version"]);

    // By the job, which a replica asks for as it starts.
    let started = app.replica().await;
    eventually(async || unanalysed().await == 0).await;
    assert_eq!(state(&started.admin).await, fresh);
}

#[tokio::test]
async fn only_with_required_shuts_the_last_release_out() {
    for is_in_pack in [false, true] {
        let app = TestApp::new().await;
        let is_open = async || app.count("installation WHERE min_reader = 1").await == 1;
        app.admin.upload("kit", "gather=true&tidyNames=true", &plugin()).await.expect(201);
        app.admin.agent("coder", json!([skill("plan")])).await;
        app.admin.delegate("coder").await;
        let agents = json!({ "agents": { "more": { "skills": [with_required(skill("plan"))] } } });
        app.admin.put("config?dryRun=true", agents.clone()).await.expect(200);
        assert!(is_open().await);

        match is_in_pack {
            true => app.admin.push("kit", &plugin().file("pack.yaml", agents.to_string())).await,
            false => app.admin.put("config", agents).await.expect(200),
        };
        assert!(!is_open().await);
        app.replica().await.admin.delegate("more").await;
    }
}
