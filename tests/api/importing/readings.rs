//! The same upload, read again in another way. A report always describes what is stored.

use super::*;

fn nested() -> Files {
    Files::skills(&["near"]).file("group/deep/SKILL.md", skill_md("deep", "D."))
}

async fn assert_is_stored(app: &TestApp, report: &Value) {
    let path = format!("packs/kit/versions/{}", text(&report["version"]));
    let stored = app.admin.get(&path).await.expect(200);
    assert_eq!((&stored["skills"], &stored["digest"]), (&report["skills"], &report["digest"]));
}

#[tokio::test]
async fn another_reading_gets_another_default_label() {
    let app = TestApp::new().await;
    let whole = app.admin.upload("kit", "", &nested()).await.expect(201);
    let shallow = app.admin.upload("kit", "shallow=true", &nested()).await.expect(201);
    assert_eq!(shallow["digest"], whole["digest"]);
    assert_ne!(shallow["version"], whole["version"]);
    assert_eq!(each(&app.admin.items("skills").await, "name"), ["near"]);

    for (query, files, first) in [
        ("shallow=true", nested(), &shallow),
        ("tidyNames=true", nested(), &whole),
        ("", nested().wrapped("download/"), &whole),
    ] {
        let again = app.admin.upload("kit", query, &files).await.expect(200);
        assert_eq!(again["version"], first["version"]);
        assert_is_stored(&app, &again).await;
    }
}

#[tokio::test]
async fn under_a_label_that_exists_the_stored_reading_stays() {
    let app = TestApp::new().await;
    let files = nested().skill("mail_merge", "M.");
    let first = app.admin.upload("kit", "version=1", &files).await.expect(201);
    for query in ["shallow=true", "tidyNames=true", "exclude=deep"] {
        let again =
            app.admin.upload("kit", &format!("version=1&{query}"), &files).await.expect(200);
        assert_eq!(codes(&again), ["pack_read_differently"], "{query}");
        assert_eq!(again["skills"], first["skills"]);
        assert_is_stored(&app, &again).await;
    }
    let changed = files.file("near/new.md", "New.");
    app.admin.upload("kit", "version=1", &changed).await.refused(409, "pack_version_exists");
}

#[tokio::test]
async fn a_better_reader_changes_no_version_of_the_last_release() {
    let app = TestApp::new().await;
    // That release rejected a skill with a link, and kept no digest of the upload.
    let files = |target| {
        Files::skills(&["alpha", "linked"]).file("notes.md", "Notes.").link("linked/it", target)
    };
    app.admin.upload("kit", "version=1", &files("../absent")).await.expect(201);
    app.sql("UPDATE pack_versions SET upload = NULL, lost_skills = NULL").await;

    let again = app.admin.upload("kit", "version=1", &files("../notes.md")).await.expect(200);
    assert_eq!(codes(&again), ["pack_read_differently"]);
    assert_eq!(each(&again["skills"], "outcome"), ["imported", "rejected"]);
    let changed = files("../notes.md").file("alpha/new.md", "New.");
    app.admin.upload("kit", "version=1", &changed).await.refused(409, "pack_version_exists");
}
