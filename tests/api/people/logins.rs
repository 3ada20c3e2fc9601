//! `login`, `logout`, `whoami` and `context`, with tokens. `tests/console` has the device flow.

use std::os::unix::fs::MetadataExt;
use std::process::Stdio;

use super::Laptop;
use crate::support::*;

#[tokio::test]
async fn a_login_is_used_until_a_flag_or_a_variable_wins_and_goes_to_no_other_server() {
    let app = TestApp::new().await;
    app.workspace("team", "default").await.agent("teams-own", json!([])).await;
    app.workspace("below", "team").await;
    let laptop = Laptop::logged_in(&app, &app.role_in("member", "team").await).await;
    assert_eq!(laptop.path("config/contexts.json").metadata().unwrap().mode() & 0o777, 0o600);

    let me = laptop.json("whoami").await;
    assert_eq!(
        [&me["role"], &me["workspace"], &me["expiresAt"]],
        [&json!("member"), &json!("team"), &Value::Null]
    );
    assert!(each(&laptop.json("agent list").await["items"], "id").contains(&"teams-own"));
    laptop.fails("agent list -w default", "workspace_not_found").await;
    let mut by_variable = laptop.command("whoami --json");
    assert_eq!(run(by_variable.env("SKILLHOLD_TOKEN", ADMIN_TOKEN)).await.json()["role"], "admin");
    assert_eq!(laptop.json(&format!("whoami --url {}/", app.url)).await, me);

    let name = app.url.trim_start_matches("http://");
    let elsewhere = app.replica().await;
    for url in [elsewhere.url.clone(), format!("{}/other", app.url)] {
        laptop.fails(&format!("whoami --url {url}"), "there is no token").await;
        laptop.fails(&format!("whoami --url {url} --context {name}"), "there is no token").await;
    }

    laptop.json(&format!("context use {name} -w below")).await;
    assert_eq!(laptop.json("export --with-workspace").await["workspace"], "below");
    laptop.json(&format!("login {} --context root --token {ADMIN_TOKEN}", app.url)).await;
    assert_eq!(laptop.json("whoami").await["role"], "admin");
    assert_eq!(laptop.json(&format!("whoami --context {name}")).await, me);
    let listed = laptop.json("context").await;
    assert_eq!(each(&listed["items"], "name"), [name, "root"]);
    assert!(!listed.to_string().contains(ADMIN_TOKEN));

    laptop.json("logout").await;
    laptop.fails("whoami", "run `skillhold login`").await;
    let file = std::fs::read_to_string(laptop.path("config/contexts.json")).unwrap();
    assert!(!file.contains(ADMIN_TOKEN));
    laptop.json("context delete root").await;
    laptop.fails("context use root", "there is no context").await;
}

#[tokio::test]
async fn a_login_that_fails_says_why_and_saves_nothing() {
    let (app, laptop) = (TestApp::new().await, Laptop(scratch()));
    laptop.fails(&format!("login {}", app.url), "--with-token").await;
    laptop.fails(&format!("login {} --with-token", app.url), "has no token").await;
    laptop.fails(&format!("login {} --token sh_wrong", app.url), "unauthenticated").await;
    assert!(!laptop.path("config/contexts.json").exists());

    let damaged = Files::default().file("config/contexts.json", r#"{"contexts": "sh_secret"}"#);
    damaged.write_to(&laptop.path(""));
    let output = run(&mut laptop.command("whoami")).await;
    assert!(!output.stderr.contains("sh_secret"));
    output.fails_with("is damaged at line 1");
    laptop.json(&format!("whoami --url {} --token {ADMIN_TOKEN}", app.url)).await;
}

#[tokio::test]
async fn a_worker_learns_who_it_is() {
    let app = TestApp::new().await;
    let job = app.workspace("team", "default").await.delegate_assortment().await;
    let expected = json!({
        "actor": "worker",
        "role": "worker",
        "workspace": "team",
        "expiresAt": job.reply["tokenExpiresAt"],
    });
    assert_eq!(job.worker.get("/v1/me").await.expect(200), expected);
}

#[tokio::test]
async fn a_token_is_deleted_by_a_name_that_it_alone_has() {
    let app = TestApp::new().await;
    for name in ["ci", "twin", "twin"] {
        run(&mut cli(&app, &format!("token create {name} --role reader"))).await.ok();
    }
    run(&mut cli(&app, "token delete twin")).await.fails_with("more than one token fits");
    run(&mut cli(&app, "token delete c")).await.fails_with("no token has that name");
    run(&mut cli(&app, "token delete ci")).await.ok();
    assert_eq!(each(&app.admin.items("/v1/tokens").await, "name"), ["twin", "twin"]);
}

#[tokio::test]
async fn a_name_finds_no_token_of_another_team() {
    let app = TestApp::new().await;
    let say = async |words: &str| run(&mut cli(&app, words)).await;
    for (name, parent) in [("mobile", "default"), ("payments", "default"), ("cards", "payments")] {
        app.workspace(name, parent).await;
    }
    for workspace in ["default", "mobile", "cards"] {
        say(&format!("token create ci --role reader -w {workspace}")).await.ok();
    }
    assert!(say("token delete ci -w payments").await.ok().ends_with("(reader in cards).\n"));
    say("token delete ci -w payments").await.fails_with("in payments or below");
    assert_eq!(each(&app.admin.items("/v1/tokens").await, "workspace"), ["default", "mobile"]);
}

#[tokio::test]
async fn variables_for_one_server_send_nothing_to_another() {
    let (app, laptop) = (TestApp::new().await, Laptop(scratch()));
    let mut login = laptop.command(&format!("login {}", app.url));
    run(login.env("SKILLHOLD_TOKEN", ADMIN_TOKEN)).await.fails_with("login_not_offered");
    run(login.env("SKILLHOLD_URL", &app.url).env("SKILLHOLD_CONTEXT", "")).await.ok();
    let name = app.url.trim_start_matches("http://");
    assert_eq!(each(&laptop.json("context").await["items"], "name"), [name]);

    // It is logged out, so nothing is sent in either case.
    let far = json!({ "current": "far", "contexts": { "far": { "server": "https://far.test" } } });
    std::fs::write(laptop.path("config/contexts.json"), far.to_string()).unwrap();
    laptop.fails("whoami", "logged out of https://far.test").await;
    laptop.fails("whoami --data-dir none", "the context far is not used").await;
}

#[tokio::test]
async fn a_watcher_that_starts_before_its_server_still_learns_its_workspace() {
    let (app, laptop) = (TestApp::new().await, Laptop(scratch()));
    let team = app.workspace("team", "default").await;
    let token = app.role_in("curator", "team").await.token.unwrap();
    Files::skills(&["alpha"]).write_to(&laptop.path("skills"));
    let front = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let words =
        format!("watch skills --pack kit --url {} --token {token}", front.local_addr().unwrap());
    let _watcher =
        laptop.command(&words).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();

    drop(front.accept().await.unwrap());
    let server = app.url.trim_start_matches("http://").to_owned();
    tokio::spawn(async move {
        while let Ok((mut near, _)) = front.accept().await {
            let mut far = tokio::net::TcpStream::connect(&server).await.unwrap();
            tokio::spawn(async move { tokio::io::copy_bidirectional(&mut near, &mut far).await });
        }
    });
    eventually(async || team.get("skills/alpha").await.status == 200).await;
}
