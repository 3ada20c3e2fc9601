//! A delegation's life on the command line.

use super::scene;
use crate::support::*;

#[tokio::test]
async fn a_run_is_made_steered_and_read_by_commands() {
    let app = scene().await;
    let say = async |words: &str| run(&mut cli(&app, words)).await;
    let made =
        say("delegate coder -r nightly --on-behalf-of ada --max-children 1 --lease 1h --json");
    let top = app.admin.delegated(&made.await.json()["delegations"][0]);
    let as_worker = async |words: &str| {
        run(cli(&app, words).env("SKILLHOLD_TOKEN", text(&top.reply["token"]))).await
    };
    assert!(as_worker("delegation heartbeat mine").await.ok().starts_with("The lease now ends"));
    assert!(as_worker("delegation profile mine").await.ok().contains("You code."));
    as_worker("delegation child mine --skills secret").await.fails_with("has no skill `secret`");
    let helper = as_worker("delegation child mine --skills alpha --json").await.json();
    let helper = app.admin.delegated(&helper["delegations"][0]);
    helper.worker.load("alpha").await.expect(200);
    as_worker(&format!("delegation status {} completed", helper.id)).await.ok();

    let short = &helper.id[..30];
    as_worker(&format!("delegation child {}", &short[..4])).await.fails_with("give all of it");
    say("exposure alpah").await.fails_with("Did you mean `alpha`?");
    say(&format!("delegation outcome {short} --failure --score tests=0.5 --note Bad.")).await.ok();
    say("delegation outcome mine --score tests=inf").await.fails_with("finite number");
    say(&format!("delegation show {}", &helper.id[..4])).await.fails_with("more than one");
    say("delegation show ffff").await.fails_with("no delegation here starts with");
    let words = |text: String| {
        Vec::from_iter(text.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")))
    };
    let tree = say("run show nightly").await.ok();
    assert!(tree.contains("\n  D-002 coder"), "{tree}");
    assert!(words(tree)[2].ends_with("completed failure tests=0.5 ada"));
    assert!(words(say("run list --since 7d").await.ok())[1].ends_with(" 2 1 0 1"));

    let revision = say("skill history alpha").await.ok().lines().nth(1).unwrap()[..12].to_owned();
    let usage = words(say("usage --by revision --skill alpha --since 1h").await.ok());
    assert!(
        usage[1].starts_with(&format!("alpha {revision} 2 1")) && usage[1].ends_with("0/1 0/0")
    );
    assert!(usage[3].contains("correlation"));
    assert_eq!(say("usage --until 1h").await.ok(), "Nothing matches.\n");
    say("usage --since yesterday").await.fails_with("`7d`");
    for subject in [&revision, &revision[..8], "alpha"] {
        let told = words(say(&format!("exposure {subject}")).await.ok());
        assert!(told[5].starts_with("ada 2 1 20"), "{told:?}");
        assert_eq!(told[7], "2 delegations listed, 1 still live. The workers of 1 loaded it.");
    }
    say(&format!("grant alpha --agent coder --revision {revision}")).await.ok();
    say(&format!("revoke {revision} --reason Bad.")).await.ok();
    top.worker.load("alpha").await.refused(410, "skill_revoked");
    say(&format!("revocation lift {revision}")).await.ok();
    say("revoke 0123456789ab --reason Bad.").await.fails_with("no revision here starts with");

    say("delegation cancel").await.fails_with("required");
    assert_eq!(
        say("delegation cancel -r nightly --dry-run").await.ok(),
        "Would cancel 1 delegation.\n"
    );
    assert_eq!(say("delegation cancel mine").await.ok(), "D-001 is cancelled.\n");
}

#[tokio::test]
async fn mine_is_by_token_and_not_by_its_name() {
    let app = scene().await;
    let (ours, theirs) = (app.role("orchestrator").await, app.role("orchestrator").await);
    let show = async |which: &str| {
        let mut command = cli(&app, &format!("delegation show {which} --json"));
        run(command.env("SKILLHOLD_TOKEN", ours.token.as_deref().unwrap())).await
    };
    theirs.delegate("coder").await;
    show("mine").await.fails_with("has made no delegation");
    let (own, newest) = (ours.delegate("coder").await, theirs.delegate("coder").await);
    assert_eq!(show("mine").await.json()["id"], own.id);
    assert_eq!(show("latest").await.json()["id"], newest.id);

    let token = app.admin.items("/v1/tokens").await[0]["id"].take();
    run(&mut cli(&app, &format!("token delete {}", &text(&token)[..30]))).await.ok();
    ours.get("skills").await.refused(401, "unauthenticated");
}
