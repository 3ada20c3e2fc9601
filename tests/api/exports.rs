//! The worker's URL, the plugin and the discovery indexes.

use crate::support::*;

const ARCHIVES: &str = ".well-known/agent-skills";
const FOLDERS: &str = ".well-known/skills";

#[tokio::test]
async fn the_url_serves_a_live_worker_token_and_nothing_else() {
    let app = TestApp::new().await;
    let job = app.admin.delegate_assortment().await;
    let (token, url) = (text(&job.reply["token"]), job.by_url());
    assert_eq!(job.reply["url"], format!("{}/w/{token}", app.url));

    let manifest = url.get("manifest").await;
    assert_eq!(
        (&manifest.bytes, manifest.header("cache-control")),
        (&job.worker.get("manifest").await.bytes, "no-store")
    );
    assert_eq!(url.load("plain").await.expect(200)["content"], "Body of plain.");
    assert_eq!(url.found("spare", "").await, "spare");
    assert_eq!(url.get(&format!("skills/odd/files/{ODD_PATH_ESCAPED}")).await.text(), "Notes.");
    url.with_token(Some(ADMIN_TOKEN)).get("activity").await.refused(403, "forbidden");
    for mistake in [format!("/w/{token}/nowhere"), format!("/x/{token}/manifest")] {
        assert!(!url.get(&mistake).await.problem(404).to_string().contains(token));
    }

    job.admin.set_status("completed").await.expect(200);
    for token in [token, &token[..token.len() - 4], ADMIN_TOKEN, "", "%00"] {
        for route in [
            "catalog",
            "plugin.zip",
            "mcp",
            &format!("{ARCHIVES}/index.json"),
            &format!("{FOLDERS}/index.json"),
        ] {
            let reply = app.admin.get(&format!("/w/{token}/{route}")).await;
            reply.refused(401, "unauthenticated");
            assert_eq!(reply.header("cache-control"), "no-store");
        }
    }
}

#[tokio::test]
async fn the_plugin_holds_the_catalogs_skills() {
    let app = TestApp::new().await;
    let job = app.admin.delegate_assortment().await;
    let zip = job.by_url().get("plugin.zip").await.bytes;
    assert_eq!(zip, job.worker.get("archive?layout=plugin").await.bytes);

    let files = unzip(&zip);
    let odd = format!("skills/odd/{ODD_PATH}");
    let paths = [
        ".claude-plugin/plugin.json",
        "plugin.json",
        "skills/odd/SKILL.md",
        "skills/odd/logo.bin",
        "skills/odd/run.sh",
        &odd,
        "skills/plain/SKILL.md",
    ];
    assert_eq!(files.keys().collect::<Vec<_>>(), paths);
    assert!(files["skills/odd/run.sh"].1);

    app.admin.put("revocations/names/odd", json!({ "reason": "Wrong." })).await.expect(201);
    let files = unzip(&job.by_url().get("plugin.zip").await.bytes);
    assert!(files.keys().all(|path| !path.contains("odd")));
    let withheld: Value = serde_json::from_slice(&files["withheld.json"].0).unwrap();
    assert_eq!(each(&withheld["withheld"], "name"), ["odd"]);
}

#[tokio::test]
async fn both_indexes_lead_to_the_frozen_bytes_and_record_exports() {
    let app = TestApp::new().await;
    let job = app.admin.delegate_assortment().await;
    let url = job.by_url();
    let archives = url.get(&format!("{ARCHIVES}/index.json")).await.expect(200)["skills"].take();
    let folders = url.get(&format!("{FOLDERS}/index.json")).await.expect(200)["skills"].take();
    assert_eq!(
        (each(&archives, "name"), each(&folders, "name")),
        (vec!["odd", "plain"], vec!["odd", "plain"])
    );
    assert_eq!(folders[0]["files"], json!(["SKILL.md", "logo.bin", "run.sh", ODD_PATH]));
    assert_eq!(folders[0]["version"], app.admin.get("skills/odd").await.expect(200)["revision"]);

    let address = format!("{ARCHIVES}/{}", text(&archives[0]["url"]));
    url.send_bytes("HEAD", &address, "").await.expect(200);
    assert_eq!(job.admin.items("activity/events").await, json!([]));

    let zip = url.at(&app.replica().await.url).get(&address).await.bytes;
    assert_eq!(archives[0]["digest"], format!("sha256:{}", sha256(&zip)));
    assert_eq!(unzip(&zip)[ODD_PATH].0, b"Notes.");
    assert_eq!(url.get(&format!("{FOLDERS}/odd/{ODD_PATH_ESCAPED}")).await.text(), "Notes.");
    url.get(&format!("{FOLDERS}/plain/SKILL.md")).await.expect(200);
    assert_eq!(each(&job.admin.items("activity/events").await, "kind"), ["export"; 3]);

    app.admin.put("revocations/names/odd", json!({ "reason": "Wrong." })).await.expect(201);
    for (name, status) in [("odd", 410), ("manual", 403), ("spare", 404), ("ungranted", 404)] {
        url.get(&format!("{ARCHIVES}/{name}/skill.zip")).await.problem(status);
        url.get(&format!("{FOLDERS}/{name}/SKILL.md")).await.problem(status);
    }
    for index in [ARCHIVES, FOLDERS] {
        assert_eq!(
            each(&url.get(&format!("{index}/index.json")).await.expect(200)["skills"], "name"),
            ["plain"]
        );
    }
}
