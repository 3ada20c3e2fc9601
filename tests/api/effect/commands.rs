//! The effect on the command line.

use super::scene;
use crate::support::*;

#[tokio::test]
async fn every_command_that_changes_a_library_has_a_dry_run_that_can_fail() {
    let (app, _) = scene().await;
    let root = &app.admin;
    root.upload("kit", "version=2&activate=false", &Files::skills(&["beta"])).await.expect(201);
    root.send_bytes("PUT", "skills/own", skill_md("own", "Own.")).await.expect(201);
    root.put("bundles/shared", json!({ "skills": [skill("own")] })).await.expect(201);
    root.agent("base", json!([bundle("shared")])).await;
    root.put("agents/kid", json!({ "extends": "base" })).await.expect(201);
    root.put("capabilities/stages/review", json!({})).await.expect(201);
    root.put("revocations/names/gone", json!({ "reason": "Bad." })).await.expect(201);
    let folder = scratch();
    Files::default()
        .file("kit/beta/SKILL.md", skill_md("beta", "New."))
        .file("beta.md", skill_md("beta", "Custom."))
        .file("bad.yaml", "skills: [{type: skill, id: missing}]")
        .file("config.yaml", "bundles: {}")
        .write_to(folder.path());

    let harmful = [
        "push kit --pack kit",
        "pack activate kit 2",
        "pack disable kit",
        "pack rank spare 100",
        "pack delete kit",
        "skill put beta.md",
        "skill delete own",
        "bundle put shared -f bad.yaml",
        "bundle delete shared",
        "agent put base -f bad.yaml",
        "agent delete base",
        "stage put review -f bad.yaml",
        "stage delete review",
        "grant missing --agent base",
        "apply -f config.yaml",
        "revoke alpha --reason Bad.",
    ];
    let harmless = [
        "pack enable kit",
        "stage create build",
        "ungrant bundle:shared --agent base",
        "revocation lift gone",
    ];
    let before = (app.census().await, root.get("config").await.expect(200));
    let attempt = async |words: &str, flags: &str| {
        run(cli(&app, &format!("{words} {flags}")).current_dir(folder.path())).await
    };
    for words in harmful {
        let shown = attempt(words, "--dry-run").await.ok();
        assert!(shown.contains("--if-effect") && shown.contains("nothing was changed"), "{shown}");
        attempt(words, "--dry-run --fail-on-break").await.fails_with("would break an agent");
        attempt(words, "--fail-on-break").await.fails_with("would_break_agents");
    }
    for words in harmless {
        let shown = attempt(words, "--dry-run --fail-on-break").await.ok();
        assert!(shown.contains("nothing was changed"), "{shown}");
    }
    assert_eq!((app.census().await, root.get("config").await.expect(200)), before);
}

#[tokio::test]
async fn a_dry_run_counts_what_an_agent_gains_and_gives_the_flags_that_accept_it() {
    let (app, _) = scene().await;
    let names: Vec<_> = (0..30).map(|number| format!("skill-{number}")).collect();
    app.admin.push("many", &Files::skills(&Vec::from_iter(names.iter().map(String::as_str)))).await;
    let shown = run(&mut cli(&app, "grant pack:many --agent coder -w team --dry-run")).await.ok();
    assert!(shown.contains("  coder in team\n    added 30: skill-0, "), "{shown}");

    let shown = run(&mut cli(&app, "pack disable kit --dry-run")).await.ok();
    assert!(shown.contains("would be refused") && shown.contains("coder in team"), "{shown}");
    let flags = shown.lines().last().unwrap().trim();
    run(&mut cli(&app, &format!("pack disable kit {flags}"))).await.ok();
    let audit = run(&mut cli(&app, "audit")).await.ok();
    assert!(audit.contains("forced") && audit.contains("coder"), "{audit}");
}

#[tokio::test]
async fn apply_can_be_strict_and_keeps_to_the_files_workspace() {
    let (app, team) = scene().await;
    let folder = scratch();
    Files::default()
        .file("typo.yaml", "agents: {coder: {skills: [{type: skill, id: alfa}]}}")
        .file("theirs.yaml", "workspace: default\nagents: {}")
        .write_to(folder.path());
    let apply = async |words: &str| {
        run(cli(&app, &format!("apply -w team -f {words}")).current_dir(folder.path())).await
    };
    apply("typo.yaml --strict --force").await.fails_with("config_invalid");
    apply("theirs.yaml").await.fails_with("workspace_mismatch");
    assert_eq!(each(&team.effective("coder").await["skills"], "name"), ["alpha", "beta"]);
}
