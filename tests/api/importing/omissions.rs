//! What does not arrive is named, and clutter costs no skill.

use super::*;

const POINTER: &str = "version https://git-lfs.github.com/spec/v1\noid sha256:5c5c\nsize 48211\n";

#[tokio::test]
async fn tracked_files_arrive_as_by_url_and_an_ignored_skill_is_named() {
    let (app, folder) = (TestApp::new().await, scratch());
    let files = plain()
        .file(".gitignore", "build/\n")
        .file("skills/.gitignore", "*.log\ndrafts/\n")
        .file("skills/build/SKILL.md", skill_md("build", "B."))
        .file("skills/plain/sample.log", "Tracked.");
    commit(folder.path(), files).await;
    Files::default()
        .file("skills/build/output", "Not tracked.")
        .file("skills/plain/run.log", "Not tracked.")
        .file("skills/drafts/later/SKILL.md", skill_md("later", "L."))
        .write_to(folder.path());

    let by_url = push(&app, url_of(folder.path()), "").await;
    let by_folder = push(&app, folder.path(), "").await;
    assert_eq!(by_folder["digest"], by_url["digest"]);
    assert_eq!(each(&by_folder["skills"], "name"), ["build", "plain"]);
    let ignored = find(&by_folder["diagnostics"], "code", "skill_ignored");
    assert_eq!(ignored["path"], "skills/drafts/later/SKILL.md");
    push(&app, folder.path().join("skills"), "").await;
    assert_eq!(paths(&app, "plain").await, "SKILL.md sample.log");

    std::fs::remove_dir_all(folder.path().join(".git")).unwrap();
    let untracked = push(&app, folder.path(), "").await;
    assert_eq!(each(&untracked["skills"], "name"), ["plain"]);
    assert!(message(&untracked, "skill_ignored").contains("skills/build/SKILL.md"));
}

#[tokio::test]
async fn an_lfs_pointer_is_not_taken_for_its_file() {
    let (app, folder) = (TestApp::new().await, scratch());
    let files = Files::skills(&["deck"])
        .file("deck/assets/base.pptx", POINTER)
        .file("large/SKILL.md", POINTER.replace('\n', "\r\n"));
    commit(folder.path(), files).await;
    let report = push(&app, url_of(folder.path()), "").await;
    assert_eq!(each(&report["skills"], "outcome"), ["imported", "rejected"]);
    assert_eq!(reported(&report, "deck")["diagnostics"][0]["path"], "deck/assets/base.pptx");
    for name in ["deck", "large"] {
        assert_eq!(codes(reported(&report, name)), ["skill_lfs_pointer"]);
    }
    app.admin.agent("coder", json!([skill("deck")])).await;
    assert!(message(&app.admin.effective("coder").await, "skill_incomplete").contains("base.pptx"));
}

#[tokio::test]
async fn an_absent_submodule_is_named_by_url_in_a_checkout_and_in_a_download() {
    let (app, folder) = (TestApp::new().await, scratch());
    commit(folder.path(), plain()).await;
    for path in ["skills/vendor", "skills/plain/lib"] {
        let entry = format!("160000,{},{path}", "1".repeat(40));
        git(folder.path(), &format!("update-index --add --cacheinfo {entry}")).await;
    }
    git(folder.path(), "commit --quiet --message=Vendor").await;
    let modules = "[submodule \"a\"]\n\tpath = skills/vendor\n[submodule \"b\"]\n\
                   \tpath = skills/plain/lib\n[submodule \"here\"]\n\tpath = skills/plain\n";
    let download = plain().file(".gitmodules", modules);

    for report in [
        push(&app, url_of(folder.path()), "").await,
        push(&app, folder.path(), "").await,
        app.admin.push("kit", &download).await,
    ] {
        let all = report["diagnostics"].as_array().unwrap().iter();
        let named = all.filter(|found| found["code"] == "submodule_skipped");
        let named: Vec<_> = named.map(|found| text(&found["path"])).collect();
        assert_eq!(named, ["skills/plain/lib", "skills/vendor"]);
        assert_eq!(codes(reported(&report, "skills/plain")), ["submodule_skipped"]);
    }
    app.admin.agent("coder", json!([skill("plain")])).await;
    assert_eq!(codes(&app.admin.effective("coder").await), ["skill_incomplete"]);
}

#[tokio::test]
async fn a_packaged_skill_is_named_and_not_opened() {
    let app = TestApp::new().await;
    let packaged = Files::skills(&["alpha"]).zip();
    let files = plain().file("alpha.skill", &packaged).file("skills/plain/sample.zip", &packaged);
    let report = push(&app, written(&files).path(), "").await;
    assert_eq!(codes(&report), ["archive_not_opened"]);
    assert!(message(&report, "archive_not_opened").contains("alpha.skill"));

    let only = Files::default().file("dist/Alpha.ZIP", &packaged);
    let problem = app.admin.upload("kit", "", &only).await.refused(422, "no_skills_found");
    assert!(text(&problem["detail"]).contains("dist/Alpha.ZIP"), "{problem}");
}

#[tokio::test]
async fn virtual_environments_icons_and_a_root_entry_are_clutter() {
    let app = TestApp::new().await;
    let clean = app.admin.push("kit", &plain()).await;
    let files = plain()
        .file("skills/plain/venv/pyvenv.cfg", "home = /usr/bin")
        .link("skills/plain/venv/bin/python", "/usr/bin/python3")
        .file("tools/py312/pyvenv.cfg", "home = /usr/bin")
        .file("tools/py312/lib/vendored/SKILL.md", skill_md("vendored", "V."))
        .file("skills/plain/Icon\r", "");
    let zipped = files.clone().file("/", "").zip();
    for report in [
        push(&app, written(&files).path(), "").await,
        app.admin.send_bytes("POST", "packs/kit/versions", zipped).await.success(),
    ] {
        assert_eq!((&report["digest"], &report["skills"]), (&clean["digest"], &clean["skills"]));
        assert!(message(&report, "clutter_skipped").contains("Icon (1), virtual environments ("));
    }
    let around =
        plain().file("pyvenv.cfg", "").file("lib/a/SKILL.md", "Installed.").wrapped("work/");
    for report in
        [push(&app, written(&around).path(), "").await, app.admin.push("kit", &around).await]
    {
        assert_eq!(each(&report["skills"], "name"), ["plain"]);
    }
    app.admin.push("kit", &plain().file("skills/plain/venv/notes.md", "No environment.")).await;
    assert_eq!(paths(&app, "plain").await, "SKILL.md venv/notes.md");
}

#[tokio::test]
async fn another_compression_is_named_with_those_that_are_read() {
    let app = TestApp::new().await;
    let zstd = zstd::encode_all(&plain().tar()[..], 1).unwrap();
    for (name, body) in [("xz", &b"\xfd7zXZ\0\0\x04"[..]), ("bz2", b"BZh91AY&SY"), ("zstd", &zstd)]
    {
        for (method, path) in [("POST", "packs/kit/versions"), ("PUT", "skills/plain")] {
            let reply = app.admin.send_bytes(method, path, body.to_vec()).await;
            let problem = reply.refused(400, "archive_unreadable");
            let detail = text(&problem["detail"]);
            assert!(detail.contains(name) && detail.contains("zip, tar or tar.gz"), "{detail}");
        }
    }
    // The method stands at these offsets in an entry's two headers.
    let mut zip = plain().zip();
    for (header, offset) in [(b"PK\x03\x04", 8), (b"PK\x01\x02", 10)] {
        let start = zip.windows(4).position(|bytes| bytes == header).unwrap();
        zip[start + offset] = 12;
    }
    let problem = app.admin.send_bytes("POST", "packs/kit/versions", zip).await.problem(400);
    assert!(text(&problem["detail"]).contains("bzip2. Make it with ordinary deflate"), "{problem}");
    let folder = written(&Files::default().file("kit.tar.zst", zstd));
    run(cli(&app, "push").arg(folder.path().join("kit.tar.zst"))).await.fails_with("zstd");
}
