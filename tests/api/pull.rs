//! `skillhold pull`.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use crate::support::*;

/// Pulls with the worker's own token, and returns what went wrong.
async fn pull(app: &TestApp, job: &Delegated, folder: &Path, flags: &[&str]) -> Result<(), String> {
    let mut command = cli(app, "pull latest");
    let output =
        run(command.arg(folder).args(flags).env("SKILLHOLD_TOKEN", text(&job.reply["token"])))
            .await;
    if output.is_success { Ok(()) } else { Err(output.stderr) }
}

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[tokio::test]
async fn a_pull_writes_the_catalog_and_a_check_notices_any_difference() {
    let (app, scratch) = (TestApp::new().await, scratch());
    let (job, folder) = (app.admin.delegate_assortment().await, scratch.path().join("deep/skills"));
    pull(&app, &job, &folder, &["--check"]).await.unwrap_err();
    pull(&app, &job, &folder, &[]).await.unwrap();
    assert_eq!(names(&folder), [".skillhold-pull.json", "odd", "plain"]);
    assert_eq!(fs::read_to_string(folder.join("odd").join(ODD_PATH)).unwrap(), "Notes.");

    let script = folder.join("odd/run.sh");
    assert_ne!(script.metadata().unwrap().permissions().mode() & 0o100, 0);
    let damages: [&dyn Fn() -> std::io::Result<()>; 3] = [
        &|| fs::write(&script, "edited"),
        &|| fs::set_permissions(&script, PermissionsExt::from_mode(0o644)),
        &|| fs::remove_file(&script),
    ];
    for damage in damages {
        pull(&app, &job, &folder, &["--check"]).await.unwrap();
        damage().unwrap();
        assert!(pull(&app, &job, &folder, &["--check"]).await.unwrap_err().contains("odd differs"));
        pull(&app, &job, &folder, &[]).await.unwrap();
    }

    app.admin.put("revocations/names/odd", json!({ "reason": "Wrong." })).await.expect(201);
    assert!(
        pull(&app, &job, &folder, &["--check"]).await.unwrap_err().contains("odd does not belong")
    );
    pull(&app, &job, &folder, &["--strict"]).await.unwrap_err();
    pull(&app, &job, &folder, &[]).await.unwrap();
    assert_eq!(names(&folder), [".skillhold-pull.json", "plain"]);
    assert_eq!(names(folder.parent().unwrap()), ["skills"]);
}

#[tokio::test]
async fn a_pull_that_cannot_finish_changes_nothing() {
    let (app, scratch) = (TestApp::new().await, scratch());
    let (job, folder) = (app.admin.delegate_assortment().await, scratch.path().join("skills"));
    pull(&app, &job, &folder, &[]).await.unwrap();

    let mine = folder.join("plain/mine.txt");
    fs::write(&mine, "Mine.").unwrap();
    assert!(pull(&app, &job, &folder, &[]).await.unwrap_err().contains("plain/mine.txt"));
    assert!(pull(&app, &job, &folder, &["--check"]).await.unwrap_err().contains("plain/mine.txt"));
    fs::remove_file(mine).unwrap();
    fs::create_dir(folder.join(".skillhold-staging-killed")).unwrap();
    pull(&app, &job, &folder, &["--check"]).await.unwrap_err();
    pull(&app, &job, &folder, &[]).await.unwrap();

    app.sql("UPDATE blobs SET content = 'damaged' WHERE content = 'Notes.'").await;
    assert!(pull(&app, &job, &folder, &[]).await.unwrap_err().contains("content_corrupt"));
    pull(&app, &job, &folder, &["--check"]).await.unwrap();
    assert_eq!(names(scratch.path()), ["skills"]);

    job.admin.set_status("completed").await.expect(200);
    assert!(
        pull(&app, &job, &scratch.path().join("other"), &[])
            .await
            .unwrap_err()
            .contains("has ended")
    );
    assert_eq!(names(scratch.path()), ["skills"]);
}

#[tokio::test]
async fn a_pull_passes_over_clutter_and_loses_no_repository() {
    let (app, scratch) = (TestApp::new().await, scratch());
    let (job, folder) = (app.admin.delegate_assortment().await, scratch.path().join("skills"));
    Files::default().file(".DS_Store", "Finder's").write_to(&folder);
    pull(&app, &job, &folder, &[]).await.unwrap();
    assert_eq!(names(&folder), [".DS_Store", ".skillhold-pull.json", "odd", "plain"]);

    let clutter =
        [".git/HEAD", "odd/.DS_Store", "odd/._run.sh", "odd/__pycache__/run.pyc", "odd/.venv/a"];
    clutter.iter().fold(Files::default(), |files, path| files.file(path, "x")).write_to(&folder);
    for flags in [&["--check"][..], &[], &["--check"]] {
        pull(&app, &job, &folder, flags).await.unwrap();
    }
    assert!(folder.join(".git/HEAD").exists() && folder.join("odd/.venv/a").exists());

    Files::default().file("odd/.git/HEAD", "x").write_to(&folder);
    assert!(pull(&app, &job, &folder, &[]).await.unwrap_err().contains("odd/.git/HEAD"));
}
