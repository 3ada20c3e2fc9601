//! The commands, as a person and a script use them.

use crate::support::*;

#[tokio::test]
async fn from_a_folder_to_a_recorded_load() {
    let (app, folder) = (TestApp::new().await, scratch());
    let skills = folder.path().join("team");
    let files = Files::skills(&["alpha", "beta", "ignored"])
        .executable("alpha/run.sh", "ls")
        .file(".gitignore", "ignored/\n*.log")
        .file("alpha/debug.log", "x")
        .file("alpha/.venv/lib/a.py", "x")
        .file("broken/SKILL.md", "");
    files.write_to(&skills);
    let say = async |words: &str| run(&mut cli(&app, words)).await;

    let report = run(cli(&app, "push").arg(&skills)).await.ok();
    assert!(
        report.contains("3 skills: 2 imported")
            && report.contains("error: broken/SKILL.md: There is no description"),
        "{report}"
    );
    assert!(report.contains(".venv (1)"), "{report}");
    let alpha = say("skill show alpha --json").await.json();
    assert_eq!(
        (each(&alpha["files"], "path"), &alpha["files"][1]["executable"]),
        (vec!["SKILL.md", "run.sh"], &json!(true))
    );

    say("grant pack:team --except beta --agent coder").await.ok();
    say("grant beta --stage review").await.ok();
    assert!(say("agent preview coder --stage review").await.ok().contains("stage:review"));
    let plan = say("preflight coder --json").await.json();
    let made = say(&format!("delegate --plan {} --json", text(&plan["planId"]))).await.json();
    let (id, token) = (text(&made["delegations"][0]["id"]), text(&made["delegations"][0]["token"]));
    assert_eq!(say(&format!("load {id} alpha --token {token}")).await.ok(), "Body of alpha.\n");
    say("load latest beta").await.fails_with("was not granted a skill `beta`");
    assert!(say("activity latest").await.ok().contains("1 served, 1 failed"));

    for words in [
        "pack list",
        "pack show team",
        "pack versions team",
        "skill list",
        "agent list",
        "agent show coder",
        "stage list",
        "delegation list",
        "delegation show latest",
    ] {
        assert!(say(words).await.ok().lines().count() > 1, "{words}");
        assert!(say(&format!("{words} --json")).await.json().is_object(), "{words}");
    }
    say("grant pack:team --on-demand --agent coder").await.ok();
    assert_eq!(each(&app.admin.effective("coder").await["skills"], "name"), ["alpha"]);
    say("ungrant pack:team --agent coder").await.ok();
    assert_eq!(app.admin.effective("coder").await["skills"], json!([]));
}

#[tokio::test]
async fn granting_to_a_packs_agent_extends_it() {
    let app = TestApp::new().await;
    app.admin
        .push(
            "kit",
            &Files::skills(&["alpha", "beta"])
                .file("pack.yaml", "agents: {coder: {skills: [{type: skill, id: alpha}]}}"),
        )
        .await;
    run(&mut cli(&app, "grant beta --agent coder")).await.ok();
    assert_eq!(app.admin.get("agents/coder").await.expect(200)["extends"], "coder");
    assert_eq!(each(&app.admin.effective("coder").await["skills"], "name"), ["alpha", "beta"]);
}

#[tokio::test]
async fn tokens_are_made_used_and_deleted() {
    let app = TestApp::new().await;
    let secret = run(&mut cli(&app, "token create ci --role reader")).await.ok();
    let as_reader =
        async |words: &str| run(cli(&app, words).env("SKILLHOLD_TOKEN", secret.trim())).await;
    as_reader("skill list").await.ok();
    as_reader("delegate coder").await.fails_with("The role `reader` may not delegate");
    let listed = run(&mut cli(&app, "token list --json")).await.json();
    run(&mut cli(&app, &format!("token delete {}", text(&listed["items"][0]["id"])))).await.ok();
    as_reader("skill list").await.fails_with("not known here");
}

#[tokio::test]
async fn a_skill_cannot_drive_the_terminal() {
    let app = TestApp::new().await;
    app.admin
        .push(
            "kit",
            &Files::default().file(
                "a/SKILL.md",
                "---\nname: a\ndescription: \"\\e[2Jgone\"\n---\n\u{1b}]0;title\u{7}",
            ),
        )
        .await;
    for words in ["skill list", "skill show a"] {
        let shown = run(&mut cli(&app, words)).await.ok();
        assert!(shown.contains("gone") && !shown.contains(['\u{1b}', '\u{7}']), "{shown:?}");
    }
}

#[tokio::test]
async fn commands_that_need_no_server_need_no_token() {
    assert!(run(binary().args(["completions", "bash"])).await.ok().contains("preflight"));
    run(binary().args(["skill", "list", "--data-dir"]).arg(scratch().path()))
        .await
        .fails_with("pass --token");
}

#[tokio::test]
async fn sibling_commands_take_the_same_words() {
    let app = TestApp::new().await;
    let job = app.admin.delegate_assortment().await;
    let say = async |words: &str| run(&mut cli(&app, words)).await;
    let plan = say("preflight --replay latest --token-ttl 2h --json").await.json();
    let made = say(&format!("delegate --plan {} --json", text(&plan["planId"]))).await.json();
    assert_eq!(made["delegations"][0]["snapshot"], job.reply["snapshot"]);
    for words in
        ["delegation token latest --token-ttl", "token create ci --role reader --expires-in"]
    {
        say(&format!("{words} 90")).await.fails_with("with its unit");
        say(&format!("{words} 90m")).await.ok();
    }
    say("delegate").await.fails_with("<AGENT>");
    say("pack delete kit --version").await.fails_with("a value is required");
    assert!(say("push absent --json").await.stdout.contains(r#""code": "command_failed""#));
}

#[tokio::test]
async fn a_folder_is_compressed_if_the_upload_limit_needs_that() {
    let limits =
        skillhold::Limits { max_upload: skillhold::ByteSize(100 << 10), ..Default::default() };
    let (app, folder) = (TestApp::with_limits(limits).await, scratch());
    Files::skills(&["alpha"])
        .file("alpha/notes.md", "Again. ".repeat(100_000))
        .write_to(folder.path());
    run(cli(&app, "push --pack kit").arg(folder.path())).await.ok();
    assert_eq!(app.admin.body("alpha").await, "Body of alpha.");
}
