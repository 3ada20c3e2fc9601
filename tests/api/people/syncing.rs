//! `skillhold sync`. `tests/faults` kills it, and `tests/harnesses` runs its hooks in Claude Code.

use std::fs;

use super::{Laptop, equipped};
use crate::support::*;

const SKILLS: &str = ".claude/skills";

impl Laptop {
    fn write(&self, files: Files) {
        files.write_to(&self.path(SKILLS));
    }

    fn read(&self, skill: &str) -> String {
        fs::read_to_string(self.path(&format!("{SKILLS}/{skill}/SKILL.md"))).unwrap()
    }

    fn skills(&self) -> Vec<String> {
        let names = fs::read_dir(self.path(SKILLS)).unwrap().map(|it| it.unwrap().file_name());
        let mut names = Vec::from_iter(names.map(|name| name.into_string().unwrap()));
        names.retain(|name| !name.starts_with('.'));
        names.sort();
        names
    }

    /// Runs the installed hook as Claude Code would, and returns its reply.
    async fn hook(&self, event: Value) -> Value {
        let settings = fs::read(self.path(".claude/settings.json")).unwrap();
        let settings: Value = serde_json::from_slice(&settings).unwrap();
        let groups = settings["hooks"][text(&event["hook_event_name"])].as_array().unwrap();
        let words = shlex::split(text(&groups.last().unwrap()["hooks"][0]["command"])).unwrap();
        fs::write(self.path("event"), event.to_string()).unwrap();
        let input = fs::File::open(self.path("event")).unwrap();
        run(self
            .command(&words[1])
            .args(words[2..].iter().take_while(|word| *word != "||"))
            .stdin(input))
        .await
        .json()
    }
}

async fn start(files: &Files) -> (TestApp, Laptop) {
    let app = equipped(files).await;
    let laptop = Laptop::logged_in(&app, &app.role("member").await).await;
    (app, laptop)
}

async fn revoke(app: &TestApp, target: &str) {
    app.admin
        .put(&format!("revocations/{target}"), json!({ "reason": "Harmful." }))
        .await
        .expect(201);
}

fn has_in_copy(summary: &Value, skill: &str, words: &str) -> bool {
    String::from_utf8_lossy(&fs::read(text(&summary["setAside"][skill])).unwrap()).contains(words)
}

#[tokio::test]
async fn it_adds_updates_and_removes_only_what_it_wrote() {
    let user_only = "disable-model-invocation: true";
    let (app, laptop) =
        start(&Files::skills(&["old", "same", "taken", "tuned"]).gated("typed", user_only)).await;
    laptop.write(
        Files::default().skill("mine", "Mine.").skill("taken", "Mine.").file(".DS_Store", ""),
    );
    laptop.fails("sync coder --check", "missing: old, same").await;
    assert_eq!(app.count("delegations").await, 0);
    let first = laptop.json("sync coder").await;
    assert_eq!(
        [&first["added"], &first["personal"]],
        [&json!(["old", "same", "tuned", "typed"]), &json!(["taken"])]
    );
    assert_eq!(laptop.json("sync coder").await["delegation"], first["delegation"]);

    laptop.write(
        Files::default()
            .skill("tuned", "My edit.")
            .file("same/.DS_Store", "")
            .file("typed/__pycache__/a.pyc", "")
            .file("typed/node_modules/a.js", ""),
    );
    let next = Files::skills(&["new", "same", "taken"])
        .skill("tuned", "Theirs.")
        .skill("typed", "Now open.");
    app.admin.upload("kit", "version=2", &next).await.expect(201);
    laptop
        .fails("sync coder --check", "outdated: typed, no longer granted: old, edited: tuned")
        .await;
    let output = run(&mut laptop.command("sync coder")).await;
    assert!(
        output.stderr.contains("edited them (--force takes the team's): tuned"),
        "{}",
        output.stderr
    );
    assert!(output.ok().starts_with("Added: new\nUpdated: typed\nRemoved: old\n"));
    assert_eq!(laptop.skills(), ["mine", "new", "same", "taken", "tuned", "typed"]);
    assert!(laptop.read("tuned").contains("My edit.") && laptop.read("taken").contains("Mine."));

    assert!(laptop.path(SKILLS).join("typed/node_modules/a.js").exists());

    let forced = laptop.json("sync coder --force").await;
    assert!(has_in_copy(&forced, "tuned", "My edit.") && has_in_copy(&forced, "taken", "Mine."));
    assert!(laptop.read("tuned").contains("Theirs.") && laptop.read("mine").contains("Mine."));
    laptop.json("sync coder --check").await;
}

#[tokio::test]
async fn a_revoked_skill_goes_however_it_was_granted_and_even_if_it_was_edited() {
    let names = ["by-name", "edited", "last", "plain"];
    let (app, laptop) = start(&Files::skills(&names)).await;
    app.admin.agent("coder", json!([pack("kit"), skill("by-name")])).await;
    laptop.json("sync coder").await;
    laptop.write(Files::default().skill("edited", "My edit."));
    let first = app.admin.get("skills/edited").await.expect(200)["revision"].take();
    let next = Files::skills(&["by-name", "last", "plain"]).skill("edited", "Mended.");
    app.admin.upload("kit", "version=2", &next).await.expect(201);
    assert_eq!(laptop.json("sync coder").await["edited"], json!(["edited"]));

    // The earlier delegations are out of a new token's reach.
    laptop.log_in(&app.url, &app.role("member").await).await;
    for target in ["names/by-name", "names/plain", &format!("revisions/{}", text(&first))] {
        revoke(&app, target).await;
    }
    laptop.fails("sync coder --check", "revoked: by-name, plain").await;
    let summary = laptop.json("sync coder").await;
    assert_eq!(laptop.skills(), ["edited", "last"]);
    assert!(
        laptop.read("edited").contains("Mended.") && has_in_copy(&summary, "edited", "My edit.")
    );

    laptop.write(Files::default().skill("plain", "Mine."));
    assert_eq!(laptop.json("sync coder").await["namedAsRevoked"], json!(["plain"]));

    laptop.log_in(&app.url, &app.role("member").await).await;
    app.admin.delete("agents/coder").await.expect(204);
    revoke(&app, "names/last").await;
    laptop.fails("sync coder", "preflight_failed").await;
    assert_eq!(laptop.skills(), ["edited", "plain"]);
}

#[tokio::test]
async fn the_default_folder_is_that_of_the_harness_in_use_and_offline_none_is_touched() {
    let (_app, laptop) = start(&Files::skills(&["alpha"])).await;
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let offline = format!("sync coder --url {closed} --token any");
    laptop.fails(&offline, "no answer").await;
    assert!(!laptop.path(".claude").exists());

    fs::create_dir(laptop.path(".codex")).unwrap();
    laptop.json("sync coder").await;
    assert!(laptop.path(".agents/skills/alpha").is_dir() && !laptop.path(".claude").exists());
    run(laptop.command("sync coder").env("CLAUDECODE", "1")).await.ok();
    laptop.fails(&offline, "no answer").await;
    assert_eq!(laptop.skills(), ["alpha"]);
}

#[tokio::test]
async fn the_hooks_sync_and_report_the_teams_skills_alone_and_leave_other_settings() {
    let (app, laptop) = start(&Files::skills(&["alpha", "taken"])).await;
    laptop.write(Files::skills(&["mine", "taken"]));
    let theirs =
        json!({ "hooks": { "PostToolUse": [{ "hooks": [{ "command": "lint" }] }] }, "model": "x" });
    let file = laptop.path(".claude/settings.json");
    fs::write(&file, "{ not JSON").unwrap();
    laptop.fails("sync coder --hook", "was left alone").await;
    fs::write(&file, format!("\u{feff}{theirs:#}").replace('\n', "\r\n")).unwrap();
    laptop.json("sync coder --hook").await;
    let once = fs::read(&file).unwrap();
    laptop.json("sync coder --hook").await;
    assert_eq!(fs::read(&file).unwrap(), once);

    for skill in ["alpha", "alpha", "mine", "taken", "../alpha"] {
        let input = json!({ "skill": skill });
        let event =
            json!({ "hook_event_name": "PostToolUse", "tool_use_id": skill, "tool_input": input });
        assert_eq!(laptop.hook(event).await, json!({}));
    }
    assert_eq!(app.count("events WHERE kind = 'load'").await, 1);
    assert_eq!(app.count("events WHERE kind = 'load' AND skill = 'alpha'").await, 1);

    app.admin.upload("kit", "version=2", &Files::skills(&["beta"])).await.expect(201);
    let reply = laptop.hook(json!({ "hook_event_name": "SessionStart" })).await;
    assert!(text(&reply["systemMessage"]).contains("Added: beta"), "{reply}");
    assert_eq!(laptop.skills(), ["beta", "mine", "taken"]);

    for told in ["Removed the hooks", "There were no hooks"] {
        assert!(run(&mut laptop.command("sync coder --unhook")).await.ok().starts_with(told));
    }
    assert_eq!(serde_json::from_slice::<Value>(&fs::read(&file).unwrap()).unwrap(), theirs);
}

#[tokio::test]
async fn a_personal_skill_that_hides_a_projects_is_not_reported_as_the_teams() {
    let (app, laptop) = start(&Files::skills(&["alpha", "hidden"])).await;
    laptop.write(Files::skills(&["hidden"]));
    laptop.json("sync coder project/.claude/skills --hook").await;
    // Where the test's `hook` looks for the command.
    let settings = laptop.path("project/.claude/settings.local.json");
    fs::rename(settings, laptop.path(".claude/settings.json")).unwrap();
    for skill in ["alpha", "hidden"] {
        let input = json!({ "skill": skill });
        let event =
            json!({ "hook_event_name": "PostToolUse", "tool_use_id": skill, "tool_input": input });
        laptop.hook(event).await;
    }
    assert_eq!(app.count("events WHERE kind = 'load'").await, 1);
    assert_eq!(app.count("events WHERE kind = 'load' AND skill = 'alpha'").await, 1);
}

#[tokio::test]
async fn a_sync_is_the_latest_only_where_there_is_no_worker() {
    let (_app, laptop) = start(&Files::skills(&["alpha"])).await;
    let sync = laptop.json("sync coder").await["delegation"].take();
    assert_eq!(laptop.json("delegation show latest").await["id"], sync);
    let worker = laptop.json("delegate coder").await["delegations"][0]["id"].take();
    laptop.json("sync coder another").await;
    for word in ["latest", "mine"] {
        assert_eq!(laptop.json(&format!("delegation show {word}")).await["id"], worker);
    }
}
