//! Skills' names in Chinese, in the console.

use crate::console::Browser;
use crate::support::*;

const HOME: &str = "/console/workspaces/default";

#[tokio::test]
async fn a_reader_who_asks_for_chinese_sees_it_beside_the_real_name() {
    let app = TestApp::new().await;
    app.admin.equip(&Files::skills(&["code-review"])).await;
    let job = app.admin.delegate("coder").await;
    let mut browser = Browser::sign_in(&app, &app.admin).await;
    let pages =
        ["skills", "skills/code-review", "agents/coder"].map(|page| format!("{HOME}/{page}"));
    for (languages, is_shown) in [
        ("zh-CN,zh;q=0.9,en;q=0.8", true),
        ("ja, en;q=0.5, ZH-tw;q=0.7", true),
        ("en-US,en;q=0.9,zh;q=0.8", false),
        ("zh;q=0", false),
        ("zha;q=NaN,,;", false),
    ] {
        browser.languages = languages;
        for path in pages.iter().chain([&format!("/console/delegations/{}", job.id)]) {
            let page = browser.get(path).await.text();
            assert!(page.contains(">code-review"), "{path}");
            assert_eq!(page.contains(">代码审查<"), is_shown, "{languages} at {path}");
        }
    }
    assert_eq!(app.admin.found("代码审查", "").await, "");
}

#[tokio::test]
async fn a_workspace_adds_entries_for_itself_and_those_below() {
    let app = TestApp::new().await;
    app.admin.equip(&Files::skills(&["zebra-review"])).await;
    let before = app.admin.delegate("coder").await;
    let team = app.workspace("team", "default").await;
    let glossary = json!({ "Zebra": "<i>斑马", "review": "复核" });
    app.admin.put("config", json!({ "glossary": glossary })).await.expect(200);
    team.put("config", json!({ "glossary": { "review": "评审" } })).await.expect(200);
    assert_eq!(app.admin.delegate("coder").await.reply["snapshot"], before.reply["snapshot"]);

    let app = app.restored().await;
    let mut browser = Browser::sign_in(&app, &app.admin).await;
    browser.languages = "zh";
    for (workspace, shown) in [("default", "&lt;i&gt;斑马复核"), ("team", "&lt;i&gt;斑马评审")]
    {
        let page = browser.get(&format!("/console/workspaces/{workspace}/skills")).await;
        assert!(page.text().contains(shown), "{workspace}");
    }
    app.admin.put("config", json!({ "synonyms": [] })).await.expect(200);
    assert_eq!(app.admin.get("config").await.expect(200)["glossary"], glossary);
    app.admin.put("config", json!({ "glossary": {} })).await.expect(200);
    assert!(app.admin.get("config").await.expect(200).get("glossary").is_none());
}

#[tokio::test]
async fn a_wrong_entry_is_refused_by_name() {
    let app = TestApp::new().await;
    let too_many: Value = (0..5001).map(|n| (format!("word{n}"), "词")).collect();
    for (glossary, path) in [
        (json!({ "审查": "review" }), "glossary.审查"),
        (json!({ "review": " " }), "glossary.review"),
        (json!({ "review": "审\n查" }), "glossary.review"),
        (json!({ "review": "审".repeat(65) }), "glossary.review"),
        (json!({ "Code Review": "甲", "code-review": "乙" }), "glossary.code-review"),
        (too_many, "glossary"),
    ] {
        let reply = app.admin.put("config", json!({ "glossary": glossary })).await;
        assert_eq!(reply.refused(422, "field_invalid")["errors"][0]["path"], path);
    }
}
