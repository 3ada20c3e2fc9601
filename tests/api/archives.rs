//! Finding skills in archives as people really make them.

use skillhold::{ByteSize, Limits};

use crate::support::*;

async fn try_upload(app: &TestApp, body: impl Into<reqwest::Body>) -> Reply {
    app.admin.send_bytes("POST", "packs/kit/versions", body).await
}

async fn paths(app: &TestApp, name: &str) -> Vec<String> {
    each(&app.admin.get(&format!("skills/{name}")).await.expect(200)["files"], "path")
        .into_iter()
        .map(str::to_owned)
        .collect()
}

#[tokio::test]
async fn digests_follow_the_contract_in_every_format_and_wrapper() {
    let app = TestApp::new().await;
    let (alpha, beta) = (skill_md("alpha", "A."), skill_md("beta", "B."));
    let files = Files::default()
        .file("beta/SKILL.md", &beta)
        .executable("alpha/run.sh", "ls")
        .file("alpha/SKILL.md", &alpha);
    let revision = sha256(format!(
        "skillhold-revision-v1\n{} - SKILL.md\n{} x run.sh\n",
        sha256(&alpha),
        sha256("ls")
    ));
    let digest = sha256(format!(
        "skillhold-pack-v1\n{} - alpha/SKILL.md\n{} x alpha/run.sh\n{} - beta/SKILL.md\n",
        sha256(&alpha),
        sha256("ls"),
        sha256(&beta)
    ));

    let padded = [files.tar_gz(), vec![0; 700]].concat();
    let long = format!("{}/", "long-folder-".repeat(12));
    let wrapped = ["./", "repo-1a2b/", &long].map(|folder| files.clone().wrapped(folder).tar());
    for body in [files.zip(), files.tar(), files.tar_gz(), padded].into_iter().chain(wrapped) {
        let report = try_upload(&app, body).await.success();
        assert_eq!((text(&report["digest"]), text(&report["version"])), (&*digest, &digest[..12]));
        assert_eq!(report["skills"][0]["revision"], revision);
    }
}

#[tokio::test]
async fn zip_names_are_read_as_their_makers_meant() {
    let app = TestApp::new().await;
    let files = Files::default()
        .file("kit\\alpha\\", "")
        .file("kit\\alpha\\skill.md", skill_md("alpha", "A."))
        .file("kit\\alpha\\unflagged-笔记.md", "1")
        .file(b"kit\\alpha\\gbk-\xb1\xca\xbc\xc7.md", "2")
        .file(b"kit/alpha/r\x82f\x82rences/\x9abersicht.md", "5")
        .file(b"kit\\alpha\\dos-caf\x82.md", "3")
        .file("kit/alpha/mac-cafe\u{301}.md", "4")
        .file("kit/alpha/.DS_Store", "x")
        .file("__MACOSX/kit/alpha/._SKILL.md", "x");
    let report = try_upload(&app, files.zip()).await.expect(201);
    assert_eq!(each(&report["skills"], "path"), ["kit/alpha/skill.md"]);
    assert_eq!(
        paths(&app, "alpha").await,
        [
            "SKILL.md",
            "dos-café.md",
            "gbk-笔记.md",
            "mac-café.md",
            "références/Übersicht.md",
            "unflagged-笔记.md"
        ]
    );
    assert!(
        text(&find(&report["diagnostics"], "code", "clutter_skipped")["message"])
            .contains(".DS_Store (1), __MACOSX (1)")
    );
}

#[tokio::test]
async fn root_nested_hidden_and_one_file_skills_are_found() {
    let app = TestApp::new().await;
    let root = Files::default()
        .file("SKILL.md", "Root text.")
        .file("guide.md", skill_md("guide", "A reference."))
        .skill("beside", "B.");
    assert_eq!(each(&app.admin.push("kit", &root).await["skills"], "name"), ["kit", "beside"]);
    assert_eq!(paths(&app, "kit").await, ["SKILL.md", "beside/SKILL.md", "guide.md"]);

    let repository = Files::default()
        .file(".claude/skills/hidden/SKILL.md", skill_md("hidden", "H."))
        .file("outer.skill/SKILL.md", "Outer text.")
        .file("outer.skill/examples/inner/SKILL.md", skill_md("inner", "I."))
        .file("single.md", skill_md("single", "S."))
        .file("README.md", "# Not a skill\n\nProse.")
        .file("docs/deeper.md", skill_md("deeper", "Looks like one."))
        .file("node_modules/dep/SKILL.md", skill_md("dep", "D."));
    app.admin.push("kit", &repository.wrapped("repo-main/")).await;
    assert_eq!(
        each(&app.admin.items("skills").await, "name"),
        ["hidden", "inner", "outer", "single"]
    );
    assert_eq!(paths(&app, "outer").await, ["SKILL.md", "examples/inner/SKILL.md"]);
    assert_eq!(paths(&app, "single").await, ["SKILL.md"]);

    let lone = Files::default()
        .file("lone/SKILL.md", "Text.")
        .file("lone/guide.md", skill_md("guide", "A reference."));
    assert_eq!(each(&app.admin.push("kit", &lone).await["skills"], "name"), ["lone"]);
}

#[tokio::test]
async fn a_bad_path_rejects_its_own_skill_only() {
    let app = TestApp::new().await;
    let files = Files::skills(&["case", "control", "folder", "form", "link", "twins"])
        .file("case/a.md", "1")
        .file("case/A.md", "2")
        .file("control/a\nb", "1")
        .file("folder/a", "1")
        .file("folder/a/b", "1")
        .file("form/é", "1")
        .file("form/e\u{301}", "2")
        .link("link/loop", ".")
        .file("twins/skill.md", skill_md("twins", "Body of twins."))
        .link("elsewhere", "../case");
    for body in [files.tar(), files.zip()] {
        let report = try_upload(&app, body).await.success();
        let codes: Vec<_> = report["skills"]
            .as_array()
            .unwrap()
            .iter()
            .map(|skill| each(&skill["diagnostics"], "code").concat())
            .collect();
        assert_eq!(
            codes,
            [
                "skill_path_collision",
                "skill_path_invalid",
                "skill_path_collision",
                "skill_path_collision",
                "skill_symlink",
                ""
            ]
        );
        assert_eq!(find(&report["diagnostics"], "code", "link_skipped")["path"], "elsewhere");
    }
    assert_eq!(paths(&app, "twins").await, ["SKILL.md"]);
}

#[tokio::test]
async fn an_unsafe_or_broken_archive_is_refused_whole() {
    let app = TestApp::new().await;
    let before = app.census().await;
    for path in ["../up", "/etc/absolute", "a/../../b", "..\\up", "C:\\drive", ".git/../../x"] {
        let files = Files::skills(&["alpha"]).file(path, "x");
        for body in [files.tar(), files.zip()] {
            try_upload(&app, body).await.refused(422, "archive_path_unsafe");
        }
    }

    let files = Files::skills(&["alpha", "beta"]);
    let (tar, gzip, zip) = (files.tar(), files.tar_gz(), files.zip());
    let mut flipped = zip.clone();
    flipped[60] ^= 1;
    let cut = [
        &tar[..520],
        &tar[..1024],
        &tar[..1100],
        &gzip[..gzip.len() - 4],
        &gzip[..40],
        &zip[..zip.len() - 30],
    ];
    for body in cut.into_iter().chain([&flipped[..], b"", b"plain text"]) {
        try_upload(&app, body.to_vec()).await.refused(400, "archive_unreadable");
    }

    let problem = try_upload(&app, Files::default().file("empty/SKILL.md", "").tar())
        .await
        .refused(422, "no_skills_found");
    assert_eq!(each(&problem["errors"], "code"), ["skill_description_missing"]);
    app.admin
        .upload("kit", "strict=true", &files.file("empty/SKILL.md", ""))
        .await
        .refused(422, "pack_invalid");
    assert_eq!(app.census().await, before);
}

#[tokio::test]
async fn each_limit_is_named_when_it_refuses() {
    let limits = Limits {
        max_skill_md: ByteSize(2_000),
        max_frontmatter: ByteSize(200),
        max_skill: ByteSize(5_000),
        max_skill_files: 3,
        max_upload: ByteSize(60_000),
        max_unpacked: ByteSize(100_000),
        max_entries: 20,
        max_depth: 6,
        ..Limits::default()
    };
    let app = TestApp::with_limits(limits).await;
    let good = || Files::skills(&["good"]);
    let many = |files: Files, folder: &str, count| {
        (0..count).fold(files, |files, n| files.file(format!("{folder}/{n}"), "x"))
    };

    let rejected = [
        ("--max-skill-md", good().skill("big", &"x".repeat(2_000))),
        ("--max-frontmatter", good().gated("big", &format!("note: {}", "x".repeat(200)))),
        (
            "--max-skill)",
            good().skill("big", "B.").file("big/a", [1; 3_000]).file("big/b", [2; 3_000]),
        ),
        ("--max-skill)", good().skill("big", "B.").file("big/a", [1; 6_000])),
        ("--max-skill-md", good().file("big.md", skill_md("big", &"x".repeat(2_000)))),
        ("--max-skill-files", many(good().skill("big", "B."), "big", 3)),
    ];
    for (flag, files) in rejected {
        let report = app.admin.push("kit", &files).await;
        assert_eq!(each(&report["skills"], "outcome"), ["rejected", "imported"], "{flag}");
        assert!(report["skills"][0]["diagnostics"].to_string().contains(flag), "{report}");
    }

    let nested = many(good().skill("a", "A.").skill("a/b", "B.").skill("a/b/c", "C."), "a/b/c", 6);
    let refused = [
        ("--max-upload", good().file("big", [0; 70_000]).tar()),
        ("--max-unpacked", good().file("big", vec![0; 200_000]).tar_gz()),
        ("--max-unpacked", good().file(".git/big", vec![0; 200_000]).tar_gz()),
        ("--max-entries", many(good(), "loose", 20).zip()),
        ("--max-entries", nested.zip()),
        ("--max-depth", good().file("1/2/3/4/5/6/7/x", "x").tar()),
    ];
    for (flag, body) in refused {
        assert!(
            text(&try_upload(&app, body).await.refused(413, "archive_too_large")["detail"])
                .contains(flag),
            "{flag}"
        );
    }
}

#[tokio::test]
async fn clutter_and_repeated_entries_are_counted_and_cost_no_skill() {
    let app = TestApp::new().await;
    let files = (0..10_000).fold(Files::skills(&["alpha"]), |files, n| {
        files.file(format!("alpha/.venv/lib/{n}.py"), "x")
    });
    let report = try_upload(
        &app,
        files.link("alpha/.venv/bin/python", "/usr/bin/python").skill("alpha", "Again.").zip(),
    )
    .await
    .expect(201);
    assert_eq!(each(&report["diagnostics"], "code"), ["clutter_skipped", "archive_duplicate_path"]);
    assert!(text(&report["diagnostics"][0]["message"]).contains(".venv (10001)"));
    assert_eq!(
        (paths(&app, "alpha").await, app.admin.body("alpha").await),
        (vec!["SKILL.md".to_owned()], "Again.".to_owned())
    );
}

#[tokio::test]
async fn a_sparse_pax_entry_is_refused_and_not_stored_under_a_made_up_name() {
    let mut tar = tar::Builder::new(Vec::new());
    tar.append_pax_extensions([("GNU.sparse.major", &b"1"[..])]).unwrap();
    let archive = [tar.get_ref().clone(), Files::skills(&["alpha"]).tar()].concat();
    let app = TestApp::new().await;
    let problem = app
        .admin
        .send_bytes("POST", "packs/kit/versions", archive)
        .await
        .refused(400, "archive_unreadable");
    assert!(text(&problem["detail"]).contains("--sparse"));
}
