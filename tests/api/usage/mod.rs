//! Usage over many delegations.

mod totals;

use crate::console::Browser;
use crate::support::*;

/// Each row as its key, then granted, loaded, unobserved, unused and failures.
async fn rows(caller: &Caller, query: &str, key: &str) -> Vec<String> {
    let rows = caller.items(&format!("usage?{query}")).await;
    let describe = |row: &Value| {
        format!(
            "{} {}",
            row[key].as_str().unwrap_or("-"),
            ["granted", "loaded", "unobserved", "unused", "failures"]
                .map(|count| row[count].to_string())
                .concat()
        )
    };
    rows.as_array().unwrap().iter().map(describe).collect()
}

#[tokio::test]
async fn usage_counts_delegations_and_finds_what_is_never_loaded() {
    let app = TestApp::new().await;
    let admin = &app.admin;
    admin.push("kit", &Files::skills(&["used", "idle", "idle-and-longer"])).await;
    admin.push("extra", &Files::skills(&["quiet"])).await;
    admin
        .agent("coder", json!([pack("kit"), { "type": "pack", "id": "extra", "onDemand": true }]))
        .await;
    admin.agent("bare", json!([])).await;
    admin.put("capabilities/stages/review", json!({})).await.expect(201);

    let both = admin.delegate_with(json!({ "agent": "coder", "stage": "review" })).await;
    for name in ["used", "used", "typo"] {
        both.worker.load(name).await;
    }
    both.worker.report("1", &["used", "leak"], true).await;
    both.worker.report("2", &["typo"], false).await;
    let (silent, talkative) = (admin.delegate("coder").await, admin.delegate("coder").await);
    for job in [&silent, &talkative] {
        job.worker.get("archive").await.expect(200);
    }
    talkative.worker.report("1", &["used"], true).await;
    let old = admin.delegate("bare").await;
    app.sql(&format!(
        "UPDATE delegations SET created_at = '2020-01-01 23:59Z' WHERE id = '{}'",
        old.id
    ))
    .await;
    app.workspace("team", "default").await.delegate("coder").await;

    assert_eq!(
        rows(admin, "", "skill").await,
        [
            "idle 30120",
            "idle-and-longer 30120",
            "leak 01000",
            "quiet 30120",
            "typo 00001",
            "used 32100"
        ]
    );
    assert_eq!(rows(admin, "groupBy=pack", "pack").await, ["extra 30120", "kit 32100", "- 01001"]);
    assert_eq!(rows(admin, "groupBy=agent", "agent").await, ["bare 10010", "coder 32101"]);
    assert_eq!(
        rows(admin, "groupBy=agent&groupBy=stage&since=2020-01-02", "stage").await,
        ["review 11001", "- 21100"]
    );
    assert_eq!(
        rows(admin, "groupBy=day,agent&until=2020-01-02T00:00:00Z", "day").await,
        ["2020-01-01 10010"]
    );
    assert_eq!(
        rows(admin, "groupBy=agent&descendants=true", "workspace").await.last().unwrap(),
        "team 10010"
    );

    let wasted = admin.items("usage?neverLoaded=true").await;
    assert_eq!(
        (each(&wasted, "skill"), &wasted[1]["catalogChars"]),
        (vec!["idle-and-longer", "idle"], &json!(3 * "- `idle`: About idle.\n".len()))
    );
    assert!(
        run(&mut cli(&app, "usage --never-loaded"))
            .await
            .ok()
            .lines()
            .nth(1)
            .unwrap()
            .starts_with("idle-and-longer")
    );
    let cursor = admin.get("usage?limit=4").await.expect(200)["nextCursor"].take();
    assert_eq!(
        rows(admin, &format!("cursor={}", text(&cursor)), "skill").await,
        ["typo 00001", "used 32100"]
    );
    for query in ["groupBy=colour", "since=yesterday"] {
        admin.get(&format!("usage?{query}")).await.refused(422, "field_invalid");
    }
}

#[tokio::test]
async fn csv_keeps_a_workers_text_as_text() {
    let app = TestApp::new().await;
    app.admin.agent("coder", json!([])).await;
    app.admin
        .delegate("coder")
        .await
        .worker
        .report("1", &["=1+1", "a,\n\"b\"", "x;@SUM(A1)"], false)
        .await;
    let expected = "workspace,skill,granted,loaded,unobserved,unused,failures,\
                    lastLoadedAt,catalogChars\r\n\
                    default,'=1+1,0,0,0,0,1,,0\r\n\
                    default,\"a,\u{fffd}\"\"b\"\"\",0,0,0,0,1,,0\r\n\
                    default,x;'@SUM(A1),0,0,0,0,1,,0\r\n";
    assert_eq!(app.admin.get("usage?format=csv").await.text(), expected);
    assert_eq!(app.admin.with_header("accept", "text/csv").get("usage").await.text(), expected);
    assert_eq!(run(&mut cli(&app, "usage --csv")).await.ok(), expected);
}

/// Usage decides this in SQL, and a delegation's page in Rust.
#[tokio::test]
async fn usage_and_the_console_agree_on_whose_use_is_unknown() {
    let app = TestApp::new().await;
    let browser = Browser::sign_in(&app, &app.admin).await;
    app.admin.push("kit", &Files::skills(&["alpha"])).await;
    for (story, is_unknown) in [
        ("kept", false),
        ("silent", true),
        ("searched", false),
        ("header", true),
        ("logged", false),
    ] {
        app.admin.agent(story, json!([pack("kit")])).await;
        let job = app.admin.delegate(story).await;
        if story != "kept" {
            job.worker.get("archive").await.expect(200);
        }
        let log = Log::new(text(&job.reply["sessionId"]), 0);
        let search =
            json!({ "events": [{ "id": "1", "kind": "search", "skills": [], "ok": true }] });
        let sent = match story {
            "searched" => Some(job.worker.post("activity/events", search).await),
            "header" => Some(job.worker.send_log(log.whole()).await),
            "logged" => Some(job.worker.send_log(log.tool("bash", json!({}), false).whole()).await),
            _ => None,
        };
        assert!(sent.is_none_or(|reply| reply.status == 200), "{story}");

        let usage = app.admin.items("usage?groupBy=agent").await;
        let page = browser.get(&format!("/console/delegations/{}", job.id)).await.text();
        let verdicts = (
            find(&usage, "agent", story)["unobserved"] == 1,
            page.contains("nothing was reported"),
        );
        assert_eq!(verdicts, (is_unknown, is_unknown), "{story}");
    }
}

/// The filter is SQL, and the page picks from all rows in Rust.
#[tokio::test]
async fn usage_and_the_console_agree_on_what_is_never_loaded() {
    let app = TestApp::new().await;
    let names = ["loaded", "idle", "quiet", "unseen"];
    app.admin.push("kit", &Files::skills(&names)).await;
    let quiet = json!({ "type": "skill", "id": "quiet", "onDemand": true });
    app.admin.agent("coder", json!([skill("loaded"), skill("idle"), quiet])).await;
    app.admin.agent("exporter", json!([skill("unseen")])).await;
    app.admin.delegate("coder").await;
    app.admin.delegate("coder").await.worker.load("loaded").await.expect(200);
    app.admin.delegate("exporter").await.worker.get("archive").await.expect(200);

    assert_eq!(each(&app.admin.items("usage?neverLoaded=true").await, "skill"), ["idle"]);
    let browser = Browser::sign_in(&app, &app.admin).await;
    let page = browser.get("/console/workspaces/default/usage").await.text();
    let (_, section) = page.split_once("Never loaded").unwrap();
    let shown = names.into_iter().filter(|name| section.contains(&format!(">{name}<")));
    assert_eq!(shown.collect::<Vec<_>>(), ["idle"]);
}
