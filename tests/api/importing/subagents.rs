//! Claude Code's subagent files.

use super::*;

const REVIEWER: &str = "---\nname: reviewer\ndescription: Use when: a change is ready.\n\
                        tools: Read, Bash(git:*), Write\ndisallowedTools: [Write]\n\
                        skills: tools:plain, extra\nmodel: sonnet\n---\n\nYou review code.\n";

#[tokio::test]
async fn they_are_counted_unless_asked_for_and_then_get_their_plugins_skills() {
    let app = TestApp::new().await;
    let files = plain()
        .file("skills/other/SKILL.md", skill_md("other", "O."))
        .file(".claude-plugin/plugin.json", r#"{"name": "tools"}"#)
        .file("agents/code-reviewer.md", REVIEWER)
        .file("agents/README.md", "# Our agents")
        .file("agents/odd.md", "---\nname: Odd One\ndescription: O.\nskills: [absent]\n---\nHi.")
        .file("skills/plain/agents/own.md", skill_md("own", "Part of the skill."))
        .wrapped("tools/")
        .skill("extra", "E.");
    let report = app.admin.push("kit", &files).await;
    assert!(message(&report, "agents_skipped").contains(": 2."));
    assert_eq!(app.admin.items("agents").await, json!([]));
    run(binary().args(["check", "--strict"]).arg(written(&files).path())).await.ok();

    let report = app.admin.upload("kit", "agents=true", &files).await.expect(201);
    assert_eq!(codes(&report), ["agent_file_invalid"]);
    assert_eq!(
        app.admin.get("agents/reviewer").await.expect(200)["description"],
        "Use when: a change is ready."
    );
    let plan = app.admin.post("preflight", batch("reviewer")).await.success();
    let worker = &plan["assignments"][0];
    assert_eq!(each(&worker["skills"], "name"), ["extra", "other", "plain"]);
    assert_eq!(worker["systemPrompt"], "You review code.");
    assert_eq!(worker["tools"], json!({ "required": ["Bash", "Read"], "denied": ["Write"] }));

    let tidied = app.admin.upload("kit", "agents=true&tidyNames=true", &files).await.expect(201);
    assert_eq!(codes(&tidied), ["agent_skill_missing"]);
    assert_eq!(each(&app.admin.items("agents").await, "id"), ["odd-one", "reviewer"]);
}

#[tokio::test]
async fn agent_put_takes_one() {
    let app = TestApp::new().await;
    let windows = format!("\u{feff}{}", REVIEWER.replace('\n', "\r\n"));
    let folder = written(&Files::default().file("a.md", windows).file("b.md", "# Just prose"));
    let put = async |file| run(cli(&app, "agent put mine -f").arg(folder.path().join(file))).await;
    put("a.md").await.ok();
    let stored = app.admin.get("agents/mine").await.expect(200);
    assert_eq!(stored["systemPrompt"], "You review code.");
    assert_eq!(stored["skills"], json!([skill("plain"), skill("extra")]));
    put("b.md").await.fails_with("needs `name` and `description`");
}
