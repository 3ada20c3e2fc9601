//! Git URLs, on local repositories.

use std::path::Path;

use crate::support::*;

async fn git(repository: &Path, words: &str) -> String {
    let mut git = tokio::process::Command::new("git");
    git.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).current_dir(repository);
    run(git
        .args(["-c", "user.name=Test", "-c", "user.email=test@example.com"])
        .args(words.split(' ')))
    .await
    .ok()
    .trim()
    .to_owned()
}

async fn commit(repository: &Path, files: Files) -> String {
    files.write_to(repository);
    git(repository, "add --all").await;
    git(repository, "commit --quiet --message=Change").await;
    git(repository, "rev-parse HEAD").await
}

#[tokio::test]
async fn push_and_watch_take_a_url_and_record_the_commit() {
    let found = std::process::Command::new("git").arg("--version").output();
    found.expect("this test needs git on the PATH; install it");
    let (app, folder) = (TestApp::new().await, scratch());
    git(folder.path(), "init --quiet team-skills").await;
    let repository = folder.path().join("team-skills");
    let url = format!("file://{}", repository.display());
    let files = Files::default()
        .skill("alpha", "$Format:%H$")
        .executable("alpha/run", "ls")
        .file(".gitattributes", "run export-ignore\n*.md export-subst\n");
    let first = commit(&repository, files).await;
    git(&repository, "tag --annotate v1 --message=One").await;
    let second = commit(&repository, Files::default().skill("alpha", "Second.")).await;
    Files::skills(&["uncommitted"]).write_to(&repository);

    run(&mut cli(&app, &format!("push {url}"))).await.ok();
    assert_eq!(each(&app.admin.items("skills").await, "pack"), ["team-skills"]);
    for reference in ["v1", &first, &first[..8]] {
        run(&mut cli(&app, &format!("push {url} --ref {reference}"))).await.ok();
        let alpha = app.admin.get("skills/alpha").await.expect(200);
        assert_eq!(
            (text(&alpha["content"]), &alpha["files"][1]["executable"]),
            ("$Format:%H$", &json!(true))
        );
    }
    assert_eq!(
        each(&app.admin.items("packs/team-skills/versions").await, "origin"),
        [format!("{url}#{second}"), format!("{url}#{first}")]
    );
    run(&mut cli(&app, &format!("push {url} --ref absent")))
        .await
        .fails_with("cannot fetch `absent`");

    git(folder.path(), "init --quiet --object-format=sha256 newer").await;
    commit(&folder.path().join("newer"), Files::skills(&["beta"])).await;
    run(&mut cli(&app, &format!("push file://{}/newer", folder.path().display()))).await.ok();
    assert_eq!(app.admin.body("beta").await, "Body of beta.");

    let _watcher =
        cli(&app, &format!("watch {url}")).stdout(std::process::Stdio::null()).spawn().unwrap();
    eventually(async || app.admin.body("alpha").await == "Second.").await;
    commit(&repository, Files::default().skill("alpha", "Third.")).await;
    eventually(async || app.admin.body("alpha").await == "Third.").await;
}
