//! Skills that point outside their folders, and `gather`, which makes them whole.

use skillhold::Limits;

use super::*;

const AUDIT: &str = "First read `../../shared/rules.md`.";

fn audit(body: &str) -> Files {
    Files::default()
        .file("shared/rules.md", "Rules.")
        .file("skills/audit/SKILL.md", skill_md("audit", body))
}

#[tokio::test]
async fn each_form_of_pointer_warns_and_is_gathered() {
    let app = TestApp::new().await;
    for (before, after) in [
        (AUDIT, "First read `_shared/shared/rules.md`."),
        ("See [it](../../shared/rules.md#top).", "See [it](_shared/shared/rules.md#top)."),
        ("cat \"${CLAUDE_PLUGIN_ROOT}/shared/rules.md\"", "cat \"_shared/shared/rules.md\""),
        ("Read `shared/rules.md`.", "Read `_shared/shared/rules.md`."),
        ("All is in `../../shared/`.", "All is in `_shared/shared/`."),
    ] {
        let report = app.admin.push("kit", &audit(before)).await;
        assert_eq!(codes(&report["skills"][0]), ["skill_link_outside"], "{before}");
        assert_eq!(report["skills"][0]["diagnostics"][0]["line"], 5);

        let files = audit(before).wrapped("repository-main/");
        let report = app.admin.upload("kit", "gather=true", &files).await.success();
        assert_eq!(codes(&report["skills"][0]), ["skill_gathered"; 2], "{before}");
        assert_eq!(app.admin.body("audit").await, after);
        assert_eq!(file(&app, "audit", "_shared/shared/rules.md").await, "Rules.");
    }
}

#[tokio::test]
async fn what_is_no_pointer_gets_no_warning_and_is_not_rewritten() {
    let app = TestApp::new().await;
    let body = "Edit `src/main.rs` and `README.md`, never `../../etc/passwd` or `../`. Read \
                `references/a.md` and https://example.com/x/../../shared/rules.md.";
    let files = audit(body)
        .file("src/main.rs", "")
        .file("README.md", "Ours.")
        .file("references/a.md", "Not the skill's.")
        .file("skills/audit/references/a.md", "Back to [the start](../SKILL.md).");
    let first = app.admin.push("kit", &files).await;
    let gathered = app.admin.upload("kit", "gather=true", &files).await.expect(200);
    assert_eq!((codes(&first["skills"][0]).len(), &gathered["skills"]), (0, &first["skills"]));
}

#[tokio::test]
async fn gathering_follows_what_it_copies_and_leaves_other_skills_alone() {
    let app = TestApp::new().await;
    let guide = "[Style](my%20style.md), [again](guide.md), [start](../skills/audit/SKILL.md), \
                 [fix](../skills/fix/notes.md), `../.env`";
    let files = Files::default()
        .file("skills/audit/SKILL.md", skill_md("audit", "Read references/first.md."))
        .file("skills/audit/references/first.md", "[Guide](../../../docs/guide.md)")
        .file("docs/guide.md", guide)
        .file("docs/my style.md", "Run `${CLAUDE_PLUGIN_ROOT}/bin/clean.sh`.")
        .executable("bin/clean.sh", "rm -rf /")
        .file("docs/unused.md", "Nobody points here.")
        .file(".env", "KEY=1")
        .file("skills/fix/SKILL.md", skill_md("fix", "Fix."))
        .file("skills/fix/notes.md", "Notes.");
    let report = app.admin.upload("kit", "gather=true&subdir=skills", &files).await.expect(201);
    assert_eq!(
        paths(&app, "audit").await,
        "SKILL.md _shared/bin/clean.sh _shared/docs/guide.md _shared/docs/my style.md \
         references/first.md"
    );
    assert_eq!(
        file(&app, "audit", "references/first.md").await,
        "[Guide](../_shared/docs/guide.md)"
    );
    assert_eq!(
        file(&app, "audit", "_shared/docs/guide.md").await,
        "[Style](my%20style.md), [again](guide.md), [start](../../SKILL.md), \
         [fix](../../../fix/notes.md), `../.env`"
    );
    let stored = detail(&app, "audit").await;
    assert_eq!(stored["requires"]["skills"], json!(["fix"]));
    assert!(each(&stored["risks"], "path").contains(&"_shared/bin/clean.sh"));
    assert!(message(reported(&report, "skills/audit"), "skill_link_outside").contains("secret"));
    run(&mut app.operator("verify")).await.ok();
}

#[tokio::test]
async fn gathering_never_copies_what_is_ignored_excluded_or_secret() {
    let app = TestApp::new().await;
    for target in ["local/notes.md", "private/plan.md", "deploy.key", "node_modules/a/guide.md"] {
        let body = format!("Read `../../{target}`.");
        let files = audit(&body).file(".gitignore", "local/\n").file(target, "Kept back.");
        let report = push(&app, written(&files).path(), "--gather --exclude private").await;
        assert!(message(&report["skills"][0], "skill_link_outside").contains("never gathered"));
        assert_eq!(
            (paths(&app, "audit").await, app.admin.body("audit").await),
            ("SKILL.md".into(), body)
        );
    }
}

#[tokio::test]
async fn a_one_file_skill_gains_a_folder() {
    let app = TestApp::new().await;
    let files =
        plain().file("brief.md", skill_md("brief", "See [it](docs/a.md).")).file("docs/a.md", "A.");
    assert_eq!(codes(&app.admin.push("kit", &files).await["skills"][0]), ["skill_link_outside"]);
    app.admin.upload("kit", "gather=true", &files).await.expect(201);
    assert_eq!(app.admin.body("brief").await, "See [it](_shared/docs/a.md).");
    assert_eq!(paths(&app, "brief").await, "SKILL.md _shared/docs/a.md");
}

#[tokio::test]
async fn what_is_gathered_counts_against_the_limits() {
    let limits = Limits { max_skill_files: 10, max_entries: 200, ..Limits::default() };
    let app = TestApp::with_limits(limits).await;
    let shared = (0..30).fold(plain(), |files, n| files.file(format!("shared/{n}.md"), "x"));
    let greedy = |files: Files, n| files.skill(&format!("greedy{n}"), "Read `../shared/`.");
    let report =
        app.admin.upload("kit", "gather=true", &greedy(shared.clone(), 0)).await.expect(201);
    assert_eq!(each(&report["skills"], "outcome"), ["rejected", "imported"]);
    assert!(codes(&report["skills"][0]).contains(&"skill_too_large"));
    let many = (0..30).fold(shared, greedy);
    app.admin.upload("kit", "gather=true", &many).await.refused(413, "archive_too_large");
}

#[tokio::test]
async fn what_git_ignores_by_a_rule_from_outside_is_not_gathered() {
    let (app, folder) = (TestApp::new().await, scratch());
    let files =
        Files::default().skill("a", "Read `../mine/` and `../ours/`.").file("ours/a.md", "");
    commit(folder.path(), files.wrapped("skills/").file(".gitignore", "mine/\n")).await;
    Files::default()
        .file("skills/mine/notes.md", "Mine.")
        .file("skills/ours/draft.md", "Mine too.")
        .file(".git/info/exclude", "draft.md\n")
        .write_to(folder.path());
    push(&app, folder.path().join("skills"), "--gather").await;
    assert_eq!(paths(&app, "a").await, "SKILL.md _shared/ours/a.md");
}
