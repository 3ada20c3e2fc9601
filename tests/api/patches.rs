//! Large versions, snapshots and provenances are stored as patches, and read as if they were whole.

use std::collections::BTreeMap;

use crate::support::*;

const SKILLS: usize = 80;

/// Each skill's text, by name.
type Texts = BTreeMap<String, String>;

fn texts() -> Texts {
    (0..SKILLS).map(|n| (format!("s{n}"), format!("Text {n}."))).collect()
}

async fn upload(app: &TestApp, label: usize, texts: &Texts) {
    let files = texts.iter().fold(Files::default(), |all, (name, text)| all.skill(name, text));
    let files = files.file("LICENSE", "Ours.").file("CHANGES", (label / 2).to_string());
    app.admin.upload("kit", &format!("version={label}"), &files).await.expect(201);
}

async fn scene() -> TestApp {
    let app = TestApp::new().await;
    upload(&app, 0, &texts()).await;
    app.admin.agent("coder", json!([pack("kit")])).await;
    app
}

/// Edits a skill, removes one and adds one.
async fn edit(app: &TestApp, label: usize, texts: &mut Texts) -> Delegated {
    texts.insert(format!("s{}", label % 3), format!("Edit {label}."));
    texts.remove(&format!("s{}", 10 + label));
    texts.insert(format!("new{label}"), "New.".into());
    upload(app, label, texts).await;
    app.admin.delegate("coder").await
}

async fn patches(app: &TestApp) -> [i64; 3] {
    let count = async |table| app.count(&format!("{table} WHERE base IS NOT NULL")).await;
    [count("pack_versions").await, count("snapshots").await, count("provenances").await]
}

async fn check_version(caller: &Caller, label: usize, texts: &Texts) {
    let zip = unzip(&caller.get(&format!("packs/kit/versions/{label}/archive")).await.bytes);
    let mut expected: BTreeMap<_, _> = texts
        .iter()
        .map(|(name, text)| (format!("{name}/SKILL.md"), skill_md(name, text)))
        .collect();
    expected
        .extend([("LICENSE".into(), "Ours.".into()), ("CHANGES".into(), (label / 2).to_string())]);
    let files = zip.into_iter().map(|(path, (bytes, _))| (path, String::from_utf8(bytes).unwrap()));
    assert_eq!(BTreeMap::from_iter(files), expected, "{label}");
}

#[tokio::test]
async fn an_edit_stores_few_rows_and_every_reader_sees_all() {
    let (app, mut texts) = (scene().await, texts());
    let first = app.admin.delegate("coder").await;
    let second = edit(&app, 1, &mut texts).await;
    assert_eq!(patches(&app).await, [1, 1, 1]);
    for table in ["pack_entries", "snapshot_skills", "provenance_skills"] {
        assert!(app.count(table).await <= SKILLS as i64 + 2, "{table}");
    }
    assert_eq!(app.count("installation WHERE min_reader = 2").await, 1);
    let manifest = second.worker.get("manifest").await.expect(200);
    let capabilities = second.admin.get("capabilities").await.expect(200);

    let app = app.restored().await;
    let job = app.admin.in_delegation(&second.id);
    assert_eq!(job.get("manifest").await.expect(200), manifest);
    assert_eq!(job.get("capabilities").await.expect(200), capabilities);
    check_version(&app.admin, 1, &texts).await;
    let usage = app.admin.items("usage?groupBy=skill&limit=1000").await;
    for (name, holders) in [("s5", 2), ("s11", 1), ("new1", 1)] {
        assert_eq!(find(&usage, "skill", name)["granted"], holders, "{name}");
        let exposure = app.admin.items(&format!("skills/{name}/exposure")).await;
        assert_eq!(each(&exposure, "delegation").len(), holders, "{name}");
    }
    let history = app.admin.items("skills/s1/history").await;
    for (revision, job) in each(&history, "revision").into_iter().zip([&second, &first]) {
        let exposure = app.admin.items(&format!("revisions/{revision}/exposure")).await;
        assert_eq!(each(&exposure, "delegation"), [&job.id]);
    }
    run(&mut app.operator("verify")).await.ok();
}

#[tokio::test]
async fn versions_outlive_their_base_in_whichever_order_they_are_deleted() {
    let (app, mut texts) = (scene().await, texts());
    let mut versions = vec![(0, texts.clone())];
    for label in 1..=5 {
        edit(&app, label, &mut texts).await;
        versions.push((label, texts.clone()));
    }
    app.admin.patch("packs/kit", json!({ "activeVersion": "2" })).await.expect(200);
    for doomed in [0, 3, 5, 4, 1] {
        app.admin.delete(&format!("packs/kit/versions/{doomed}")).await.expect(204);
        versions.retain(|(label, _)| *label != doomed);
        let cold = app.admin.at(&app.replica().await.url);
        for (label, texts) in &versions {
            check_version(&cold, *label, texts).await;
        }
    }
    assert_eq!(app.count("pack_entries").await, SKILLS as i64);
}

#[tokio::test]
async fn being_a_base_keeps_nothing_from_being_collected() {
    let (app, mut texts) = (scene().await, texts());
    let mut jobs = vec![app.admin.delegate("coder").await];
    for label in 1..=3 {
        jobs.push(edit(&app, label, &mut texts).await);
    }
    let read = async |job: &Delegated, url: String| {
        let admin = job.admin.at(&url);
        let usage = app.admin.items("usage?groupBy=revision&limit=1000").await;
        (
            admin.get("capabilities").await.expect(200),
            admin.get("manifest").await.expect(200),
            usage,
        )
    };
    app.admin.delete("packs/kit?force=true").await.expect(204);
    while !jobs.is_empty() {
        let job = jobs.remove(0);
        job.admin.set_status("cancelled").await.expect(200);
        job.admin.delete("").await.expect(204);
        let mut before = Vec::new();
        for job in &jobs {
            before.push(read(job, app.url.clone()).await);
        }
        let expected = run(&mut app.operator("--json gc --dry-run")).await.json();
        assert_eq!((&expected["snapshots"], &expected["provenances"]), (&json!(1), &json!(1)));
        assert_eq!(run(&mut app.operator("--json gc")).await.json(), expected);
        let cold = app.replica().await;
        for (job, before) in jobs.iter().zip(before) {
            assert_eq!(read(job, cold.url.clone()).await, before);
        }
        assert_eq!(patches(&app).await[1..], [jobs.len().saturating_sub(1) as i64; 2]);
    }
    assert_eq!(app.count("blobs").await, 0);
}

#[tokio::test]
async fn damage_to_a_base_is_traced_to_the_delegations_of_its_patches() {
    let (app, mut texts) = (scene().await, texts());
    app.admin.delegate("coder").await;
    let second = edit(&app, 1, &mut texts).await;
    app.sql("UPDATE snapshots SET canonical = 'damaged' WHERE base IS NULL").await;
    assert!(run(&mut app.operator("verify")).await.stdout.contains(&second.id));
    let cold = second.worker.at(&app.replica().await.url);
    cold.get("manifest").await.refused(500, "content_corrupt");
}

#[tokio::test]
async fn an_upgraded_database_gets_no_patch_until_the_upgrade_is_finished() {
    let (app, mut texts) = (scene().await, texts());
    app.sql("UPDATE installation SET was_upgraded = true").await;
    app.admin.delegate("coder").await;
    edit(&app, 1, &mut texts).await;
    assert_eq!(patches(&app).await, [0, 0, 0]);
    assert_eq!(app.count("installation WHERE min_reader = 1").await, 1);

    run(&mut app.operator("finish-upgrade")).await.ok();
    edit(&app, 2, &mut texts).await;
    assert_eq!(patches(&app).await, [1, 1, 1]);
}
