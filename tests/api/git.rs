//! Git URLs, on local repositories and on loopback.

use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpListener;

use crate::support::*;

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

    let _watcher = cli(&app, &format!("watch {url}")).stdout(Stdio::null()).spawn().unwrap();
    eventually(async || app.admin.body("alpha").await == "Second.").await;
    commit(&repository, Files::default().skill("alpha", "Third.")).await;
    eventually(async || app.admin.body("alpha").await == "Third.").await;
}

#[tokio::test]
async fn head_is_the_remotes_own_also_when_git_runs_us_in_a_hook() {
    let (app, folder) = (TestApp::new().await, scratch());
    let repository = folder.path().join("kit");
    let edit = async |body| commit(&repository, Files::default().skill("alpha", body)).await;
    edit("First.").await;
    edit("Second.").await;
    git(&repository, "branch master").await;
    git(&repository, "switch --quiet --create trunk").await;
    edit("Third.").await;

    for (reference, body) in [("HEAD~1", "Second."), ("@~2", "First."), ("@", "Third.")] {
        let mut push =
            cli(&app, &format!("push file://{} --ref {reference}", repository.display()));
        run(push.env("GIT_QUARANTINE_PATH", folder.path())).await.ok();
        assert_eq!(app.admin.body("alpha").await, body);
    }
}

#[tokio::test]
async fn a_browsers_address_selects_its_ref_and_its_folder() {
    let (app, folder) = (TestApp::new().await, scratch());
    let repository = folder.path().join("tree/team");
    let plain = |body| Files::default().file("skills/plain/SKILL.md", skill_md("plain", body));
    let first = commit(&repository, plain("First.").skill("spare", "S.")).await;
    git(&repository, "switch --quiet --create fix/skills").await;
    commit(&repository, plain("Fixed.")).await;
    git(&repository, "switch --quiet main").await;
    commit(&repository, plain("Main.")).await;

    let url = format!("file://{}", repository.display());
    for (page, body) in [
        ("tree/main/skills/plain".to_owned(), "Main."),
        ("-/tree/fix/skills/skills?ref_type=heads".to_owned(), "Fixed."),
        (format!("blob/{first}/skills/plain/SKILL.md"), "First."),
    ] {
        run(&mut cli(&app, &format!("push {url}/{page}"))).await.ok();
        assert_eq!(each(&app.admin.items("skills").await, "name"), ["plain"]);
        assert_eq!(app.admin.body("plain").await, body);
    }
    let last = app.admin.items("packs/team/versions").await[2].take();
    assert_eq!(last["origin"], format!("{url}#{first}"));
    assert_eq!(last["options"], json!({ "subdir": "skills/plain" }));

    run(&mut cli(&app, &format!("push {url}"))).await.ok();
    run(&mut cli(&app, &format!("push {url}/tree/main/absent"))).await.fails_with("no folder");
    git(folder.path(), "clone --quiet --bare tree/team bare.git").await;
    let on_gitlab = format!("push file://{}/bare/-/tree/main/skills", folder.path().display());
    run(&mut cli(&app, &on_gitlab)).await.ok();
    run(&mut cli(&app, "push acme/skills")).await.fails_with("https://github.com/acme/skills");
}

#[tokio::test]
async fn an_unchanged_ref_costs_one_ls_remote() {
    let (app, folder) = (TestApp::new().await, scratch());
    let repository = folder.path().join("kit");
    commit(&repository, Files::skills(&["alpha"])).await;
    let (log, spy) = (folder.path().join("log"), folder.path().join("git"));
    let script =
        format!("#!/bin/sh\necho \"$3\" >>{}\nPATH=${{PATH#*:}} exec git \"$@\"\n", log.display());
    std::fs::write(folder.path().join("spy"), script).unwrap();
    // A copy by another process, since a file that this one has open for writing cannot be run.
    run(tokio::process::Command::new("cp").arg(folder.path().join("spy")).arg(&spy)).await.ok();
    std::fs::set_permissions(&spy, PermissionsExt::from_mode(0o755)).unwrap();
    let calls = |command: &str| {
        let log = std::fs::read_to_string(&log).unwrap_or_default();
        log.lines().filter(|line| *line == command).count()
    };

    let mut watch = cli(&app, &format!("watch file://{} --ref main", repository.display()));
    watch.env("PATH", format!("{}:{}", folder.path().display(), std::env::var("PATH").unwrap()));
    let _watcher = watch.stdout(Stdio::null()).spawn().unwrap();
    eventually(async || calls("ls-remote") >= 4).await;
    assert_eq!((calls("fetch"), calls("ls-tree")), (1, 1));
    commit(&repository, Files::default().skill("alpha", "Moved.")).await;
    eventually(async || app.admin.body("alpha").await == "Moved.").await;
    assert_eq!(calls("fetch"), 2);

    let mut behind =
        cli(&app, &format!("watch file://{} --ref main~1 -p behind", repository.display()));
    let _behind = behind.stdout(Stdio::null()).spawn().unwrap();
    let has = async |body| app.admin.get("skills/alpha?pack=behind").await.text().contains(body);
    eventually(async || has("Body of alpha.").await).await;
    commit(&repository, Files::default().skill("alpha", "Last.")).await;
    eventually(async || has("Moved.").await).await;
}

#[tokio::test]
async fn a_remote_that_stalls_or_asks_for_a_password_fails_the_watcher() {
    let app = TestApp::new().await;
    let challenge = "HTTP/1.1 401 No\r\nwww-authenticate: Basic\r\ncontent-length: 0\r\n\r\n";
    for (pack, answer, timeout, cause) in
        [("stalls", "", "1s", "--git-timeout"), ("asks", challenge, "1h", "asks for a password")]
    {
        let remote = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/{pack}.git", remote.local_addr().unwrap());
        let mut watch = cli(&app, &format!("watch {url} --git-timeout {timeout}"));
        let _watcher = watch.stderr(Stdio::null()).spawn().unwrap();
        let (mut connection, _) = remote.accept().await.unwrap();
        assert!(connection.read(&mut [0; 4096]).await.unwrap() > 0);
        connection.write_all(answer.as_bytes()).await.unwrap();

        let failure = async || app.admin.get(&format!("packs/{pack}")).await.text();
        eventually(async || failure().await.contains(cause)).await;
        assert!(each(&app.admin.items("diagnostics").await, "code").contains(&"watcher_failing"));
        // Git's own helper holds the connection, so its end shows that the helper has gone too.
        let closed = tokio::spawn(async move { connection.read_to_end(&mut Vec::new()).await });
        eventually(async || closed.is_finished()).await;
    }
}
