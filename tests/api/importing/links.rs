//! Links become copies, and never reach what a worker must not read.

use skillhold::Limits;

use super::*;

#[tokio::test]
async fn a_link_inside_the_upload_is_stored_as_a_copy() {
    let (app, folder) = (TestApp::new().await, scratch());
    let files = plain()
        .file("skills/_shared/api.md", "Routes.")
        .executable("tools/bin/clean.sh", "rm -rf /")
        .link("tools/current", "bin")
        .link("skills/plain/references/api.md", "../../_shared/api.md")
        .link("skills/plain/scripts", "../../tools/current");
    commit(folder.path(), files.clone()).await;
    let zipped = files.wrapped("repository-main/").zip();
    let reports = [
        push(&app, url_of(folder.path()), "").await,
        push(&app, folder.path(), "").await,
        app.admin.send_bytes("POST", "packs/kit/versions", zipped).await.success(),
    ];
    assert!(reports.iter().all(|report| report["digest"] == reports[0]["digest"]));
    let stored = detail(&app, "plain").await;
    assert_eq!(paths(&app, "plain").await, "SKILL.md references/api.md scripts/clean.sh");
    assert_eq!(file(&app, "plain", "references/api.md").await, "Routes.");
    assert_eq!(stored["files"][2]["executable"], true);
    assert_eq!(each(&stored["risks"], "path"), ["scripts/clean.sh"]);

    let mut tar = tar::Builder::new(Vec::new());
    let mut header = tar::Header::new_gnu();
    header.set_entry_type(tar::EntryType::Link);
    header.set_size(0);
    tar.append_link(&mut header, "skills/plain/twin.md", "./skills/plain/SKILL.md").unwrap();
    let hard = [tar.get_ref().clone(), plain().tar()].concat();
    app.admin.send_bytes("POST", "packs/kit/versions", hard).await.expect(201);
    assert_eq!(paths(&app, "plain").await, "SKILL.md twin.md");
}

#[tokio::test]
async fn a_link_that_cannot_be_copied_rejects_its_skill_alone() {
    let app = TestApp::new().await;
    let outside = written(&Files::default().file("note", "Outside."));
    let absolute = outside.path().join("note").display().to_string();
    let climbing = format!("../../{}/note", outside.path().file_name().unwrap().display());
    let cases = [
        ("absolute", &*absolute, "out of the upload"),
        ("climbing", &climbing, "out of the upload"),
        ("dangling", "../absent.md", "lacks"),
        ("circle", "it", "circle"),
        ("parent", "..", "circle"),
        ("secret", "../.env", "secret"),
        ("disguised", "../harmless", "secret"),
        ("keys", "../config", "secret"),
        ("clutter", "../node_modules/a/index.js", "clutter"),
        ("ignored", "../local/notes.md", ".gitignore"),
        ("excluded", "../private/plan.md", "exclude"),
    ];
    let files = plain()
        .file(".env", "KEY=1")
        .link("harmless", ".env")
        .file("config/server.pem", "Key.")
        .file("node_modules/a/index.js", "")
        .file(".gitignore", "local/\n")
        .file("local/notes.md", "Mine.")
        .file("private/plan.md", "Ours.");
    let files = cases.iter().fold(files, |files, (name, target, _)| {
        files.skill(name, "Body.").link(&format!("{name}/it"), target)
    });
    let report = push(&app, written(&files).path(), "--exclude private").await;
    for (name, _, cause) in cases {
        let said = message(reported(&report, name), "skill_symlink");
        assert!(said.contains(cause) && !said.contains("/tmp/"), "{name}: {said}");
    }
    assert_eq!(each(&app.admin.items("skills").await, "name"), ["plain"]);
}

#[tokio::test]
async fn a_linked_skill_is_nested_so_that_revoking_it_holds() {
    let app = TestApp::new().await;
    let files = Files::default()
        .skill("inner", "Read `../shared/rules.md`.")
        .skill("outer", "Body.")
        .link("outer/deep/helper", "../../inner")
        .file("shared/rules.md", "Rules.");
    for query in ["", "gather=true"] {
        let report = app.admin.upload("kit", query, &files).await.success();
        assert_eq!(reported(&report, "outer/deep/helper")["outcome"], "copy");
        assert_eq!(app.admin.body("outer").await, "Body.");
        let revision = text(&reported(&report, "inner")["revision"]);
        let revocation = format!("revocations/revisions/{revision}");
        app.admin.put(&revocation, json!({ "reason": "Bad." })).await.expect(201);
        assert_eq!(app.admin.served("outer").await.unwrap_err(), "skill_revoked");
    }
}

#[tokio::test]
async fn links_outside_skills_are_followed_only_to_skills() {
    let app = TestApp::new().await;
    let files = plain().file("AGENTS.md", "Rules.");
    let before = app.admin.push("kit", &files).await;
    let linked = app.admin.push("kit", &files.clone().link("CLAUDE.md", "AGENTS.md")).await;
    assert_eq!((&linked["digest"], codes(&linked)), (&before["digest"], vec!["link_skipped"]));

    let files = files
        .link("plugins/tools/skills", "../../skills")
        .file("plugins/tools/.claude-plugin/plugin.json", r#"{"name": "tools"}"#);
    let report = app.admin.upload("kit", "subdir=plugins/tools/skills", &files).await.expect(201);
    assert_eq!(each(&report["skills"], "path"), ["plugins/tools/skills/plain/SKILL.md"]);
    assert_eq!(each(&app.admin.get("bundles/tools").await.expect(200)["skills"], "id"), ["plain"]);
}

#[tokio::test]
async fn a_link_saved_as_text_is_the_link_that_it_was() {
    let app = TestApp::new().await;
    let files = Files::default()
        .file("skills/shrink/SKILL.md", "../../tools/shrink-source/SKILL.md")
        .file("tools/shrink-source/SKILL.md", skill_md("shrink", "Do the job."))
        .file("skills/shrink/references", "../../docs")
        .file("docs/api.md", "Routes.")
        .file("skills/shrink/VERSION", "v2")
        .file("skills/shrink/v2/out", "../")
        .file("skills/shrink/v2/passwd", "../../../../etc/passwd")
        .file("skills/shrink/v2/notes.md", "Notes.")
        .file("skills/lost/SKILL.md", "..\\..\\elsewhere\\SKILL.md\r\n");
    let folder = written(&files);
    let report = push(&app, folder.path(), "").await;
    assert_eq!(app.admin.body("shrink").await, "Do the job.");
    assert_eq!(
        paths(&app, "shrink").await,
        "SKILL.md VERSION references/api.md v2/notes.md v2/out v2/passwd"
    );
    assert_eq!(codes(reported(&report, "skills/lost")), ["skill_symlink"]);

    run(binary().args(["check", "--fix"]).arg(folder.path())).await;
    let kept = std::fs::read_to_string(folder.path().join("skills/shrink/SKILL.md")).unwrap();
    assert_eq!(kept, "../../tools/shrink-source/SKILL.md");
}

#[tokio::test]
async fn copies_count_against_the_limits_as_they_expand() {
    let limits = Limits { max_skill_files: 20, max_entries: 400, ..Limits::default() };
    let app = TestApp::with_limits(limits).await;
    let doubling = (0..25).fold(plain().file("l25/leaf", "x"), |files, level| {
        let next = format!("../l{}", level + 1);
        files.link(&format!("l{level}/a"), &next).link(&format!("l{level}/b"), &next)
    });
    let bomb = |files: Files, n| {
        files.skill(&format!("bomb{n}"), "B.").link(&format!("bomb{n}/all"), "../l0")
    };
    let report = app.admin.upload("kit", "", &bomb(doubling.clone(), 0)).await.expect(201);
    assert_eq!(codes(reported(&report, "bomb0")), ["skill_too_large"]);
    assert_eq!(app.admin.body("plain").await, "Do the job.");
    let many = (0..30).fold(doubling, bomb);
    app.admin.upload("kit", "", &many).await.refused(413, "archive_too_large");
}

#[tokio::test]
async fn a_nested_copy_is_changed_as_its_original_is_though_it_is_not_imported() {
    let files = Files::skills(&["outer"])
        .skill("inner", "Read `../rules.txt`.")
        .link("outer/helper", "../inner")
        .file("rules.txt", "Rules.");
    for query in ["gather=true&shallow=true", "gather=true&exclude=helper"] {
        let app = TestApp::new().await;
        let report = app.admin.upload("kit", query, &files).await.expect(201);
        let revocation =
            format!("revocations/revisions/{}", text(&reported(&report, "inner")["revision"]));
        app.admin.put(&revocation, json!({ "reason": "Bad." })).await.expect(201);
        assert_eq!(app.admin.served("outer").await.unwrap_err(), "skill_revoked", "{query}");
    }
}

#[tokio::test]
async fn patterns_choose_among_linked_skills_and_take_nothing_out_of_one() {
    let app = TestApp::new().await;
    let files = plain()
        .file("skills/plain/tests/sample.md", "Sample.")
        .link("skills/plain/sample.md", "tests/sample.md")
        .link(".claude/skills/plain", "../../skills/plain");
    for query in ["exclude=tests", "exclude=tests&include=.claude/skills/*"] {
        let report = app.admin.upload("kit", query, &files).await.expect(201);
        assert!(
            each(&report["skills"], "outcome").iter().all(|it| ["imported", "copy"].contains(it))
        );
        assert_eq!(paths(&app, "plain").await, "SKILL.md sample.md tests/sample.md");
    }
}
