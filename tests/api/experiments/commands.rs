//! `skillhold experiment`, and `pack activate --canary`.

use super::*;

#[tokio::test]
async fn a_canary_is_started_read_widened_and_promoted() {
    let app = scene().await;
    let say = async |words: &str| run(&mut cli(&app, words)).await;
    assert!(
        say("pack activate kit 2 --canary 10%").await.ok().contains("kit-2 gives 10% of new runs")
    );
    assert_eq!(app.admin.body("alpha").await.trim(), OLD);
    let shown = say("experiment show kit-2 --effect -20").await.ok();
    assert!(shown.starts_with("No run has been counted") && shown.contains("20 points worse"));

    say("pack activate kit 2 --canary 0.3").await.ok();
    assert_eq!(say("experiment show kit-2 --json").await.json()["share"], 0.3);
    say("experiment share kit-2 99%").await.ok();
    assert!(say("delegate coder").await.ok().contains("kit-2 (c"));
    let kept_out = say("delegate coder --no-experiments --json").await.json();
    assert_eq!(arm(&kept_out["delegations"][0]), "");

    say("experiment stop kit-2").await.ok();
    assert!(say("pack activate kit 2 --canary 10%").await.ok().contains("kit-2-try-2"));
    assert!(say("experiment promote kit-2-try-2").await.ok().contains("Activated kit@2"));
    assert_eq!(app.admin.body("alpha").await.trim(), NEW);
    say("experiment delete kit-2").await.ok();
    let listed = say("experiment list").await.ok();
    assert!(listed.contains("promoted") && !listed.contains("stopped"), "{listed}");
}

#[tokio::test]
async fn a_review_tells_of_the_versions_own_experiments_and_revoked_skills() {
    let app = scene().await;
    let say = async |words: &str| run(&mut cli(&app, words)).await;
    let facts = async |version: &str| {
        let shown = say(&format!("review show kit {version} --json")).await.json();
        json!([each(&shown["experiments"], "id"), shown["revokedSkillNames"]])
    };
    let revision_of = async |name: &str| {
        let version = app.admin.get("packs/kit/versions/2").await.expect(200);
        let mut skills = version["skills"].as_array().unwrap().iter();
        text(&skills.find(|skill| skill["name"] == name).unwrap()["revision"]).to_owned()
    };
    start(&app.admin, json!({})).await;
    let summary = stop(&app.admin).await["summary"].take();
    for target in [&revision_of("alpha").await, "beta", "extra"] {
        say(&format!("revoke {target} --reason Bad.")).await.ok();
    }
    assert_eq!(facts("2").await, json!([["try"], ["alpha", "beta"]]));
    assert_eq!(facts("1").await, json!([[], ["beta"]]));
    let shown = say("review show kit").await.ok();
    for part in ["Revoked skills:  alpha, beta\n", &format!("try (stopped). {}", text(&summary))] {
        assert!(shown.contains(part), "{part} is not in {shown}");
    }

    app.admin.delete("packs/kit/versions/2").await.expect(204);
    let inner = "---\nname: inner\ndescription: It is nested.\n---\nInner.\n";
    offer(&app.admin, "2", &Files::skills(&["alpha"]).file("alpha/inner/SKILL.md", inner)).await;
    assert_eq!(facts("2").await, json!([[], []]));
    say(&format!("revoke {} --reason Bad.", revision_of("inner").await)).await.ok();
    assert_eq!(facts("2").await, json!([[], ["alpha", "inner"]]));

    app.workspace("team", "default").await;
    say("experiment show try -w team").await.fails_with("in its own alone");
}

#[tokio::test]
async fn every_field_has_its_flag() {
    let app = scene().await;
    let say = async |words: &str| run(&mut cli(&app, words)).await;
    let words = "experiment start try --pack kit@2 --add extra --remove beta --hint --agent coder \
                 --share 25% --window 10m --metric cost --min -1 --max 5 --lower-is-better \
                 --on-worse hold --json";
    let started = say(words).await.json();
    let expected = json!({
        "agents": ["coder"], "share": 0.25, "windowSeconds": 600, "onWorse": "hold",
        "metric": { "name": "cost", "min": -1.0, "max": 5.0, "lowerIsBetter": true },
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&started[field], value, "{field}");
    }
    assert!(
        say("experiment list").await.ok().contains("kit@2, with extra, without beta, with a hint")
    );

    join_run(&app.admin, "nightly", "coder").await;
    count_all(&app).await;
    assert!(say("experiment runs try --csv").await.ok().contains("\r\nnightly,c"));
    assert!(say("experiment show try").await.ok().contains("lack an outcome"));
    say("experiment start other").await.fails_with("--pack");
    say("experiment share try 10").await.fails_with("99%");
    say("experiment show absent").await.fails_with("`absent`");
}
