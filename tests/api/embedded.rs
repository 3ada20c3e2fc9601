//! `skillhold serve`, and the life of its own PostgreSQL.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use axum::http::Uri;

use crate::support::*;

fn serve(data_dir: &Path) -> tokio::process::Command {
    let mut command = binary();
    command.arg("serve").arg("--data-dir").arg(data_dir);
    command
}

#[tokio::test]
async fn it_starts_from_nothing_survives_a_kill_and_takes_its_database_with_it() {
    let folder = scratch();
    let data_dir =
        folder.path().join(format!("a folder, too long for a socket {}", "x".repeat(70)));
    let pid_file = data_dir.join("postgres/postmaster.pid");
    let mut first = Process::serve(&mut serve(&data_dir)).await;
    assert_eq!(
        std::fs::metadata(data_dir.join("admin-token")).unwrap().permissions().mode() & 0o777,
        0o600
    );
    run(serve(&data_dir).args(["--listen", "127.0.0.1:0"]))
        .await
        .fails_with("another skillhold is using");

    let say = async |url: &str, words: &str| {
        run(binary().args(words.split(' ')).args(["--url", url, "--data-dir"]).arg(&data_dir)).await
    };
    assert_eq!(
        say(&first.url, "delegate starter --json").await.json()["delegations"][0]["skillCount"],
        5
    );
    let loaded = say(&first.url, "load latest debugging").await.ok();
    say(&first.url, "pack delete starter").await.ok();
    first.child.kill().await.unwrap();

    let mut second = Process::serve(&mut serve(&data_dir)).await;
    assert_eq!(
        say(&second.url, "activity latest --json").await.json()["loadedSkillNames"],
        json!(["debugging"])
    );
    assert_eq!(say(&second.url, "load latest debugging").await.ok(), loaded);
    assert_eq!(say(&second.url, "pack list --json").await.json()["items"], json!([]));
    second.child.kill().await.unwrap();
    eventually(async || !pid_file.exists()).await;

    assert!(Process::serve(&mut serve(&data_dir)).await.terminate().await);
    assert!(!pid_file.exists());
}

#[tokio::test]
async fn with_a_database_url_there_is_no_fallback_and_no_password_in_the_log() {
    let (app, folder) = (TestApp::new().await, scratch());
    let data_dir = folder.path().join("unused");
    app.admin.push("kit", &Files::skills(&["alpha"])).await;
    let server = Process::serve(
        serve(&data_dir)
            .env("DATABASE_URL", app.database_url())
            .env("SKILLHOLD_ADMIN_TOKEN", ADMIN_TOKEN),
    )
    .await;
    assert_eq!(each(&app.admin.at(&server.url).items("skills").await, "name"), ["alpha"]);

    let nowhere = format!("postgres://me:hunter2@localhost/db?host={}", folder.path().display());
    for (url, message) in [
        (nowhere.as_str(), "cannot connect"),
        ("mysql://me:hunter2@localhost/db", "DATABASE_URL is wrong"),
    ] {
        let output =
            run(serve(&data_dir).args(["--listen", "127.0.0.1:0"]).env("DATABASE_URL", url)).await;
        assert!(!output.stderr.contains("hunter2"));
        output.fails_with(message);
    }
    run(serve(&data_dir).env("SKILLHOLD_ADMIN_TOKEN", "short")).await.fails_with("16 or more");
    assert!(!data_dir.exists());
}

/// The mirror's build is a stand-in whose `initdb` leaves a mark and fails, which shows that it was
/// run.
#[tokio::test]
async fn a_download_is_used_only_if_its_checksum_holds() {
    let mirror = async |uri: Uri| {
        let (route, name) = uri.path().rsplit_once('/').unwrap();
        let folder = name.split(".tar.gz").next().unwrap();
        let build = Files::default()
            .executable("bin/postgres", "#!/bin/sh\necho 'postgres (PostgreSQL) 18.6'")
            .executable("bin/initdb", "#!/bin/sh\necho 'the downloaded initdb ran' >&2; exit 1");
        let archive = build.wrapped(&format!("{folder}/")).tar_gz();
        match (name.ends_with(".sha256"), route.starts_with("/sound")) {
            (true, true) => format!("{}  {folder}.tar.gz\n", sha256(&archive)).into_bytes(),
            (true, false) => sha256("something else").into_bytes(),
            (false, _) => archive,
        }
    };
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(axum::serve(listener, axum::Router::new().fallback(mirror)).into_future());

    let folder = scratch();
    let start = async |mirror: &str| {
        let flags = [
            "--listen",
            "127.0.0.1:0",
            "--no-system-postgres",
            "--postgres-mirror",
            &format!("http://{address}/{mirror}"),
        ];
        run(serve(folder.path()).env_remove("SKILLHOLD_POSTGRES_BIN").args(flags)).await
    };
    let refused = start("tampered").await;
    assert!(refused.stderr.contains("apt-get install postgresql"));
    refused.fails_with("does not match its published checksum");
    start("sound").await.fails_with("the downloaded initdb ran");
    start("tampered").await.fails_with("the downloaded initdb ran");
}
