//! Which skills a plugin's bundle holds, and what is said when it holds too few.

use super::*;

fn with_skills(folders: &[&str]) -> Files {
    folders.iter().fold(Files::default(), |files, folder| {
        let name = folder.rsplit('/').next().unwrap();
        files.file(format!("{folder}/SKILL.md"), skill_md(name, "Body."))
    })
}

async fn members(app: &TestApp, id: &str) -> String {
    each(&app.admin.get(&format!("bundles/{id}")).await.expect(200)["skills"], "id").join(" ")
}

#[tokio::test]
async fn skills_is_always_scanned_and_lists_add_to_it() {
    let app = TestApp::new().await;
    let folders = ["skills/plain", "skills/plain/sample", "more/bonus", "extra/one", "tests/fake"];
    let plugin = |manifest: Value| {
        with_skills(&folders).file(".claude-plugin/plugin.json", manifest.to_string())
    };
    let sold = |files: Files, source: &str| {
        let listing = json!({ "name": "kit", "source": source, "skills": ["./extra/one"] });
        files.file(".claude-plugin/marketplace.json", json!({ "plugins": [listing] }).to_string())
    };
    let listed = plugin(json!({ "name": "kit", "skills": ["./more/"] }));
    let flat =
        with_skills(&["a", "deep/b"]).file(".claude-plugin/plugin.json", r#"{"name":"kit"}"#);
    for (files, expected) in [
        (listed.clone(), "bonus plain"),
        (plugin(json!({ "name": "kit" })), "plain"),
        (sold(listed.clone().wrapped("kit/"), "./kit"), "bonus one plain"),
        (sold(listed, "./"), "one"),
        (flat, "a b"),
    ] {
        app.admin.push("kit", &files).await;
        assert_eq!(members(&app, "kit").await, expected);
    }
}

#[tokio::test]
async fn codex_and_cursor_plugins_make_bundles_and_claudes_wins() {
    let app = TestApp::new().await;
    let files = with_skills(&["skills/plain", "two/skills/b", "three/skills/c", "three/more/d"])
        .file(".codex-plugin/plugin.json", r#"{"name": "kit", "skills": "./skills/"}"#)
        .file(
            ".cursor-plugin/marketplace.json",
            r#"{"plugins": [{"name": "two", "source": "two"}]}"#,
        )
        .file("three/.claude-plugin/plugin.json", r#"{"name": "three"}"#)
        .file("three/.codex-plugin/plugin.json", r#"{"name": "loser", "skills": "./more"}"#);
    assert_eq!(codes(&app.admin.push("kit", &files).await), [""; 0]);
    assert_eq!(each(&app.admin.items("bundles").await, "id"), ["kit", "three", "two"]);
    for (id, expected) in [("kit", "plain"), ("two", "b"), ("three", "c")] {
        assert_eq!(members(&app, id).await, expected);
    }
}

#[tokio::test]
async fn a_bundle_that_lost_skills_says_so_at_preflight() {
    let app = TestApp::new().await;
    app.admin.agent("coder", json!([bundle("kit")])).await;
    let broken = plain().file("skills/broken/SKILL.md", "---\nname: broken\n---\n");
    let sold = |skills: &[&str]| {
        let listing = json!({ "name": "kit", "source": "./", "skills": skills });
        let marketplace = json!({ "name": "shop", "plugins": [listing] });
        broken.clone().file(".claude-plugin/marketplace.json", marketplace.to_string())
    };
    let scanned = broken.clone().file(".claude-plugin/plugin.json", r#"{"name": "kit"}"#);
    for (files, query, expected) in [
        (sold(&["./skills/plain", "./skills/broken"]), "", &["bundle_incomplete"][..]),
        (sold(&["./skills/broken", "./gone"]), "", &["bundle_incomplete", "grant_empty"]),
        (scanned.clone(), "", &["bundle_incomplete"]),
        (scanned, "exclude=broken", &[]),
    ] {
        app.admin.upload("kit", query, &files).await.expect(201);
        let plan = app.admin.post("preflight", batch("coder")).await.success();
        assert_eq!(each(&plan["assignments"][0]["warnings"], "code"), expected);
        for code in expected {
            let strict = json!({ "assignments": [{ "agent": "coder" }], "failOn": [code] });
            let problem =
                app.admin.post("preflight", strict).await.refused(422, "preflight_failed");
            assert_eq!(each(&problem["errors"], "code"), [*code]);
        }
    }
}
