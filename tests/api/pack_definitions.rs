//! Bundles, agents and aliases that packs carry.

use crate::support::*;

async fn paths_of(app: &TestApp, id: &str) -> String {
    each(&app.admin.get(&format!("bundles/{id}")).await.expect(200)["skills"], "path")
        .join(" ")
        .replace("/SKILL.md", "")
}

#[tokio::test]
async fn pack_yaml_reads_the_same_however_it_was_saved() {
    let app = TestApp::new().await;
    let yaml = "version: 1.10\ndescription: Caf\u{e9}.\n\n\
                bundles:\n  core:\n    skills:\n      - {type: skill, id: alpha}\n";
    let utf16: Vec<u8> =
        format!("\u{feff}{yaml}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1: Vec<u8> = yaml.chars().map(|c| c as u8).collect();
    let forms = [
        yaml.into(),
        format!("\u{feff}\n\n---\n{yaml}\n\n").replace('\n', "\r\n").into(),
        yaml.replace('\n', "\r").into(),
        utf16,
        latin1,
    ];
    for (n, form) in forms.into_iter().enumerate() {
        let files = Files::skills(&["alpha"]).file("pack.yaml", form).file(
            "agents/coder/profile.yml",
            "\u{feff}\r\nskills:\r\n- {type: bundle, id: core}\r\n",
        );
        let team = app.workspace(&format!("w{n}"), "default").await;
        assert_eq!(team.push("kit", &files.wrapped("repo/")).await["version"], "1.10");
        assert_eq!(team.get("packs/kit").await.expect(200)["description"], "Café.");
        assert_eq!(each(&team.effective("coder").await["skills"], "name"), ["alpha"]);
    }
    app.admin.push("kit", &Files::skills(&["alpha"]).file("pack.yaml", "# Nothing yet.\n")).await;
}

#[tokio::test]
async fn a_wrong_definition_refuses_the_upload_with_its_line() {
    let app = TestApp::new().await;
    let cases = [
        (
            "version: 1\nagents:\n  coder:\n    skillRemove: [a]\n",
            "pack_manifest_invalid",
            json!(4),
        ),
        (
            "agents:\n  coder:\n    skills:\n      \
             - {type: skill, id: alpha}\n      \
             - {type: library}\n",
            "pack_manifest_invalid",
            json!(5),
        ),
        ("aliases:\n  old: alpha\n  old: beta\n", "pack_manifest_invalid", json!(3)),
        ("aliases: {alpha: beta}", "alias_collision", Value::Null),
        ("aliases: {older: old, old: alpha}", "alias_chain", Value::Null),
    ];
    for (yaml, code, line) in cases {
        let problem = app
            .admin
            .upload("kit", "", &Files::skills(&["alpha", "beta"]).file("pack.yaml", yaml))
            .await
            .refused(422, "pack_invalid");
        let cause = &problem["errors"][0];
        assert_eq!(
            (text(&cause["code"]), text(&cause["path"]), &cause["line"]),
            (code, "pack.yaml", &line),
            "{yaml}"
        );
    }
}

#[tokio::test]
async fn aliases_apply_to_names_grants_except_and_removal_and_lead_into_their_own_pack() {
    let app = TestApp::new().await;
    let legacy =
        Files::skills(&["beta"]).file("Old Folder/SKILL.md", skill_md("\"Old: Alpha\"", "Legacy."));
    let report = app.admin.push("legacy", &legacy).await;
    let rejected = find(&report["skills"][0]["diagnostics"], "code", "skill_name_invalid");
    assert!(text(&rejected["message"]).ends_with("\"Old: Alpha\": new-name"), "{rejected}");
    let report = app
        .admin
        .push(
            "legacy",
            &legacy.file("pack.yaml", "aliases:\n  \"Old: Alpha\": alpha\n  旧名: beta\n"),
        )
        .await;
    assert_eq!(each(&report["changes"]["added"], "kind"), ["skill", "alias", "alias"]);
    app.admin
        .upload("newer", "rank=1", &Files::default().skill("alpha", "Newer."))
        .await
        .expect(201);

    app.admin.agent("base", json!([skill("Old: Alpha"), skill("beta")])).await;
    let job = app.admin.delegate("base").await;
    assert_eq!(job.worker.load("alpha").await.expect(200)["content"], "Legacy.");
    job.worker.load("Old:%20Alpha").await.refused(404, "skill_not_granted");
    for agent in [
        json!({ "extends": "base", "skillsRemove": ["旧名"] }),
        json!({ "skills": [{ "type": "pack", "id": "legacy", "except": ["旧名"] }] }),
    ] {
        app.admin.put("agents/coder", agent).await.success();
        let preview = app.admin.effective("coder").await;
        assert_eq!(each(&preview["skills"], "name"), ["alpha"]);
        assert!(
            preview["diagnostics"]
                .as_array()
                .unwrap()
                .iter()
                .any(|found| found["code"] == "skill_alias_used" && found["skill"] == "beta")
        );
    }
    app.admin
        .push("renamed", &Files::skills(&["new"]).file("pack.yaml", "aliases: {old: new}"))
        .await;
    app.admin.agent("coder", json!([{ "type": "pack", "id": "renamed", "except": ["old"] }])).await;
    app.admin.push("unrelated", &Files::skills(&["old"])).await;
    assert_eq!(app.admin.effective("coder").await["skills"], json!([]));
    assert_eq!(
        each(&app.admin.agent("coder", json!([skill("old: alpha")])).await["diagnostics"], "code"),
        ["skill_not_available"]
    );
}

#[tokio::test]
async fn a_packs_grants_prefer_that_pack_and_a_workspace_overrides_its_ids() {
    let app = TestApp::new().await;
    let yaml = "bundles: {core: {skills: [\
                {type: skill, id: alpha}, {type: skill, id: elsewhere}]}}\n\
                agents: {coder: {skills: [{type: bundle, id: core}]}}";
    app.admin.push("kit", &Files::default().skill("alpha", "Kit.").file("pack.yaml", yaml)).await;
    app.admin
        .upload("top", "rank=1", &Files::skills(&["elsewhere"]).skill("alpha", "Top."))
        .await
        .expect(201);
    app.admin.put("bundles/core", json!({ "skills": [skill("alpha")] })).await.expect(201);
    app.admin.agent("ours", json!([bundle("core")])).await;
    assert_eq!(each(&app.admin.effective("coder").await["skills"], "pack"), ["kit", "top"]);
    assert_eq!(each(&app.admin.effective("ours").await["skills"], "pack"), ["top"]);
}

#[tokio::test]
async fn plugins_and_skills_folders_become_bundles() {
    let app = TestApp::new().await;
    let marketplace = json!({ "metadata": { "pluginRoot": "./plugins" }, "plugins": [
        { "name": "first", "source": "./", "skills": ["./skills/a", "skills/dead"] },
        { "name": "second", "source": "./", "skills": "./skills/" },
        { "name": "sales", "source": "sales" },
        { "name": "legal", "source": "./plugins/legal" },
        { "name": "sales", "source": "./plugins/legal" },
        { "name": "remote", "source": { "source": "github", "repo": "a/b" } },
        { "name": "gone", "source": "../../outside" },
        { "name": "Bad Name", "source": "./" },
    ] });
    let at = |files: Files, folder: &str, name: &str| {
        files.file(format!("{folder}/SKILL.md"), skill_md(name, folder))
    };
    let folders = [
        ("skills/a", "a"),
        ("skills/a/examples/b", "b"),
        ("skills/b", "b"),
        ("plugins/sales/skills/brief", "brief"),
        ("plugins/legal/chosen/brief", "brief"),
        ("plugins/legal/other", "other"),
        ("lone/skills/c", "c"),
        ("ops.skills/deploy.skill", "deploy"),
        ("ops.skills/older/deploy", "deploy"),
    ];
    let files = folders
        .iter()
        .fold(Files::default(), |files, (folder, name)| at(files, folder, name))
        .file(
            ".claude-plugin/marketplace.json",
            format!("\u{feff}{marketplace:#}").replace('\n', "\r\n"),
        )
        .file(
            "plugins/legal/.claude-plugin/plugin.json",
            r#"{"name": "legal", "skills": ["./chosen",],}"#,
        )
        .file("lone/.claude-plugin/plugin.json", r#"{"name": "standalone"}"#)
        .file("broken/.claude-plugin/plugin.json", "{");
    let report = app.admin.push("kit", &files).await;
    let mut codes = each(&report["diagnostics"], "code");
    codes.sort();
    assert_eq!(
        codes,
        [
            "bundle_name_invalid",
            "bundle_shadowed",
            "bundle_skill_shadowed",
            "plugin_manifest_invalid",
            "plugin_path_missing",
            "plugin_path_missing",
            "plugin_source_remote"
        ]
    );

    let bundles = [
        ("first", "skills/a"),
        ("legal", "plugins/legal/chosen/brief"),
        ("ops", "ops.skills/deploy.skill"),
        ("sales", "plugins/sales/skills/brief"),
        ("second", "skills/a skills/b"),
        ("standalone", "lone/skills/c"),
    ];
    assert_eq!(each(&app.admin.items("bundles").await, "id"), bundles.map(|(id, _)| id));
    for (id, paths) in bundles {
        assert_eq!(paths_of(&app, id).await, paths);
    }
    app.admin.agent("coder", json!([bundle("legal")])).await;
    assert_eq!(
        app.admin.delegate("coder").await.worker.load("brief").await.expect(200)["content"],
        "plugins/legal/chosen/brief"
    );

    app.admin.push("only", &Files::skills(&["x", "y"]).wrapped("alone.skills/")).await;
    assert_eq!(paths_of(&app, "alone").await, "alone.skills/x alone.skills/y");
}
