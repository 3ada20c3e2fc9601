//! Flags that close a skill, wherever and however their authors wrote them.

use super::*;

#[tokio::test]
async fn each_closes_what_its_author_closed() {
    let app = TestApp::new().await;
    let policy = |files: Files, name: &str, yaml: &str| {
        files.skill(name, "Body.").file(format!("{name}/agents/openai.yaml"), yaml)
    };
    let mut files = Files::default()
        .gated("split", "user_invocable: true")
        .gated("invokable", "user-invokable: false")
        .gated("camel", "disableModelInvocation: true")
        .gated("twice", "user-invocable: false\nuser_invocable: no")
        .gated("torn", "user-invocable: true\nuser-invokable: false")
        .gated("both", "disable-model-invocation: true")
        .file("both/agents/openai.yaml", "policy: {allow_implicit_invocation: true}");
    for (name, yaml) in [
        ("deploy", "policy:\n  allow_implicit_invocation: false\n"),
        (
            "damaged",
            "\u{feff}about: Use when: asked\r\npolicy:\r\n  allow_implicit_invocation: no\r\n",
        ),
        ("slip", "policy:\n  allow_implicit_invocation:false\n"),
        ("open", "interface: {display_name: Open}\npolicy: {allow_implicit_invocation: true}"),
        ("unclear", "policy:\n  allow_implicit_invocation: sometimes\n"),
    ] {
        files = policy(files, name, yaml);
    }
    let report = app.admin.push("kit", &files).await;

    for (name, by_model, by_user, warning) in [
        ("split", true, true, "skill_invocation_spelling"),
        ("invokable", true, false, "skill_invocation_spelling"),
        ("camel", false, true, "skill_invocation_spelling"),
        ("twice", true, false, "skill_invocation_spelling"),
        ("both", false, true, ""),
        ("deploy", false, true, ""),
        ("damaged", false, true, ""),
        ("slip", false, true, ""),
        ("open", true, true, ""),
    ] {
        let expected = json!({ "modelInvocable": by_model, "userInvocable": by_user });
        assert_eq!(detail(&app, name).await["invocation"], expected, "{name}");
        assert_eq!(codes(reported(&report, name)).concat(), warning, "{name}");
    }
    for name in ["torn", "unclear"] {
        assert_eq!(reported(&report, name)["outcome"], "rejected");
        assert!(codes(reported(&report, name)).contains(&"skill_invocation_invalid"));
    }
    let catalog = app.admin.get("catalog").await.expect(200);
    assert_eq!(each(&catalog["entries"], "name"), ["invokable", "open", "split", "twice"]);
}
