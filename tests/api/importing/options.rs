//! Part of a repository, and tidy names, alike for uploads, `push`, `watch` and `check`.

use std::process::Stdio;

use super::*;

fn repository() -> Files {
    ["skills/a", "skills/b", "skills/drafts/c", "tests/fixtures/d"].iter().fold(
        Files::default().file("README.md", "Ours."),
        |files, folder| {
            let name = folder.rsplit('/').next().unwrap();
            files.file(format!("{folder}/SKILL.md"), skill_md(name, "Body."))
        },
    )
}

#[tokio::test]
async fn subdir_include_and_exclude_choose_skills_and_count_the_rest() {
    let app = TestApp::new().await;
    for (query, names) in [
        ("subdir=skills", "abc"),
        ("subdir=./skills/a/", "a"),
        ("include=skills/*", "abc"),
        ("include=a&include=fixtures/", "ad"),
        ("exclude=drafts&exclude=/tests", "ab"),
        ("exclude=skills/*&exclude=!skills/b", "bd"),
        ("subdir=skills&include=drafts/*&include=a", "ac"),
        ("include=**/{a,b}&exclude=b", "a"),
    ] {
        for files in [repository(), repository().wrapped("drafts-main/")] {
            let report = app.admin.upload("kit", query, &files).await.success();
            assert_eq!(each(&report["skills"], "name").concat(), names, "{query}");
            let counted = message(&report, "skills_left_out");
            assert!(counted.ends_with(&format!(": {}.", 4 - names.len())), "{query}: {counted}");
        }
    }
    // A lone folder looks like a wrapper, and is still named by its owner.
    let lone = Files::skills(&["a", "b"]).wrapped("skills/");
    let report = app.admin.upload("kit", "include=skills/a", &lone).await.success();
    assert_eq!(each(&report["skills"], "name"), ["a"]);

    let refused = async |query| app.admin.upload("kit", query, &repository()).await;
    refused("subdir=absent&keepLastGood=true").await.refused(422, "no_skills_found");
    refused("include=nothing").await.refused(422, "no_skills_found");
    refused("subdir=../up").await.refused(422, "field_invalid");
    refused("include=[z-a]").await.refused(422, "field_invalid");
}

#[tokio::test]
async fn the_commands_take_the_options_and_a_version_records_them() {
    let app = TestApp::new().await;
    let files = repository()
        .file("pack.yaml", "aliases: {old: a}")
        .file("skills/Mail Merge/SKILL.md", skill_md("Mail Merge", "Read `../../README.md`."));
    let folder = written(&files);
    let flags =
        "--subdir skills --exclude drafts --exclude b --tidy-names --gather --encoding sjis";
    let checked = run(cli(&app, &format!("check --json {flags}")).arg(folder.path())).await.json();
    let pushed = push(&app, folder.path(), flags).await;
    assert_eq!(each(&pushed["skills"], "name"), ["mail-merge", "a"]);
    assert_eq!(each(&checked["skills"], "revision"), each(&pushed["skills"], "revision"));

    let mut watch = cli(&app, &format!("watch --pack watched {flags}"));
    let _watcher = watch.arg(folder.path()).stdout(Stdio::null()).spawn().unwrap();
    let version = format!("packs/watched/versions/{}", text(&pushed["version"]));
    eventually(async || app.admin.get(&version).await.status == 200).await;
    let stored = app.admin.get(&version).await.expect(200);
    let options = json!({
        "subdir": "skills",
        "exclude": ["drafts", "b"],
        "encoding": "Shift_JIS",
        "tidyNames": true,
        "gather": true,
    });
    assert_eq!(stored["options"], options);
    assert_eq!(stored["aliases"], json!({ "Mail Merge": "mail-merge", "old": "a" }));
}

#[tokio::test]
async fn no_name_is_changed_unasked() {
    let app = TestApp::new().await;
    let files = plain()
        .skill("mail_merge", "M.")
        .file("PDF Tools (v2)/SKILL.md", "---\ndescription: P.\n---\n")
        .skill("Plain", "Collides with a valid name.")
        .skill("a_b", "Collides with the next.")
        .skill("a.b", "Collides with the last.");
    let report = app.admin.push("kit", &files).await;
    let offer = message(reported(&report, "mail_merge"), "skill_name_invalid");
    assert!(offer.contains("tidyNames") && offer.contains("`mail-merge`"), "{offer}");
    assert_eq!(each(&app.admin.items("skills").await, "name"), ["plain"]);

    let tidied = app.admin.upload("kit", "tidyNames=true", &files).await.expect(201);
    let names = ["mail-merge", "pdf-tools-v2", "plain"];
    assert_eq!(each(&app.admin.items("skills").await, "name"), names);
    assert_eq!(codes(&tidied)[..2], ["name_tidied"; 2]);
    assert_eq!(file(&app, "mail-merge", "SKILL.md").await, skill_md("mail_merge", "M."));
    for folder in ["Plain", "a_b", "a.b"] {
        assert!(message(reported(&tidied, folder), "skill_name_invalid").starts_with("Tidying"));
    }

    let folder = written(&files);
    run(binary().args(["check", "--fix"]).arg(folder.path())).await;
    let fixed = push(&app, folder.path(), "").await;
    assert_eq!(each(&app.admin.items("skills").await, "name"), names);
    assert_eq!(codes(reported(&fixed, "mail_merge")), [""; 0]);
}
