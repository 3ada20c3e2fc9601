//! The manifest, the catalog, loads, files and the archive.

use crate::support::*;

#[tokio::test]
async fn the_manifest_has_fixed_bytes_and_names_its_snapshot() {
    let app = TestApp::new().await;
    let file = "---\nname: alpha\ndescription: \"Tab\\t\\\"é\\\" \\u001f 😀\"\n---\nBody.";
    app.admin.equip(&Files::default().file("alpha/SKILL.md", file)).await;
    let made = app
        .admin
        .post("delegations", json!({ "run": "a \"run\"", "assignments": [{ "agent": "coder" }] }))
        .await
        .expect(201);
    let job = app.admin.delegated(&made["delegations"][0]);

    let revision = sha256(format!("skillhold-revision-v1\n{} - SKILL.md\n", sha256(file)));
    let lists = format!(
        concat!(
            r#""onDemand":[],"skills":[{{"description":"Tab\t\"é\" \u001f 😀","#,
            r#""invocation":{{"modelInvocable":true,"userInvocable":false}},"#,
            r#""name":"alpha","relativeBundle":"alpha.skill","revision":"{revision}"}}]"#
        ),
        revision = revision
    );
    let snapshot = sha256(format!("{{{lists}}}"));
    let manifest = job.worker.get("manifest").await;
    assert_eq!(
        manifest.text(),
        format!(
            concat!(
                r#"{{"schemaVersion":1,"id":"{}","run":"a \"run\"","delegationId":"D-001","#,
                r#""agentId":"coder","snapshot":"{snapshot}",{lists}}}"#
            ),
            job.id,
            snapshot = snapshot,
            lists = lists
        )
    );
    job.worker
        .with_header("if-none-match", manifest.header("etag"))
        .get("manifest")
        .await
        .expect(304);
}

#[tokio::test]
async fn the_catalog_is_normalised_cut_escaped_and_digested() {
    let app = TestApp::new().await;
    let described = |files: Files, name: &str, description: &str| {
        files.file(
            format!("{name}/SKILL.md"),
            format!("---\nname: {name}\ndescription: {}\n---\nBody.", json!(description)),
        )
    };
    let files = described(Files::default(), "a", "One\n\t<two> &\u{a0}three");
    let files = described(files, "b", &format!("{}😀😀😀", "x".repeat(496)));
    app.admin.equip(&described(files, "c", &"y".repeat(500))).await;
    let worker = app.admin.delegate("coder").await.worker;

    let catalog = worker.get("catalog?render=true").await.expect(200);
    let (cut, whole) = (format!("{}...", "x".repeat(496)), "y".repeat(500));
    assert_eq!(each(&catalog["entries"], "description"), ["One <two> & three", &cut, &whole]);
    assert_eq!(
        catalog["digest"],
        sha256(format!("[\"a\",\"One <two> & three\"]\n[\"b\",\"{cut}\"]\n[\"c\",\"{whole}\"]"))
    );
    assert!(text(&catalog["rendered"]).contains(&format!(
        "<available_skills>\n\
         - `a`: One &lt;two&gt; &amp; three\n\
         - `b`: {cut}\n- `c`: {whole}\n\
         </available_skills>"
    )));

    app.admin.agent("empty", json!([])).await;
    let empty = app.admin.delegate("empty").await.worker;
    assert_eq!(empty.get("catalog?render=true").await.expect(200)["rendered"], "");
    let replacement = empty
        .get(&format!("catalog?render=true&since={}", text(&catalog["digest"])))
        .await
        .expect(200);
    assert!(
        replacement["changed"] == true
            && text(&replacement["rendered"]).contains("<available_skills>\n</available_skills>")
    );
}

#[tokio::test]
async fn a_load_gives_the_body_and_names_eight_files() {
    let app = TestApp::new().await;
    let files = (0..10)
        .fold(Files::default().skill("alpha", "\n  <b>Body</b> & more.\n\n"), |files, n| {
            files.file(format!("alpha/refs/{n}.md"), "x")
        });
    app.admin.equip(&files).await;
    let worker = app.admin.delegate("coder").await.worker;
    let loaded = worker.send_bytes("POST", "skills/alpha/load?render=true", "").await.expect(200);
    assert_eq!(
        (text(&loaded["content"]), &loaded["fileCount"]),
        ("<b>Body</b> & more.", &json!(10))
    );
    assert_eq!(loaded["files"], json!((0..8).map(|n| format!("refs/{n}.md")).collect::<Vec<_>>()));
    let rendered = text(&loaded["rendered"]);
    assert!(
        rendered.starts_with("<skill_content name=\"alpha\">\n<skill_resources>\n")
            && !rendered.contains("http")
    );
    assert!(rendered.ends_with(
        "</skill_resources>\n\n<skill_instructions>\n\
         <b>Body</b> & more.\n</skill_instructions>\n</skill_content>"
    ));
}

#[tokio::test]
async fn the_authors_gates_hold_on_every_route() {
    let app = TestApp::new().await;
    app.admin
        .equip(
            &Files::skills(&["open"])
                .gated("manual", "disable-model-invocation: yes")
                .gated("background", "user-invocable: 'OFF'"),
        )
        .await;
    let statuses = async |worker: &Caller, query: &str| {
        let mut statuses = Vec::new();
        for name in ["background", "manual", "open"] {
            statuses.push(
                worker.send_bytes("POST", &format!("skills/{name}/load?{query}"), "").await.status,
            );
        }
        statuses
    };
    let plain = app.admin.delegate("coder").await.worker;
    assert_eq!(
        each(&plain.get("catalog").await.expect(200)["entries"], "name"),
        ["background", "open"]
    );
    assert_eq!(
        (statuses(&plain, "").await, statuses(&plain, "invoker=user").await),
        (vec![200, 403, 200], vec![403, 403, 403])
    );
    for path in ["skills/manual/files", "skills/manual/files/SKILL.md"] {
        plain.get(path).await.refused(403, "skill_not_invocable");
    }
    let archive = unzip(&plain.get("archive").await.bytes);
    assert_eq!(
        archive.keys().collect::<Vec<_>>(),
        ["background.skill/SKILL.md", "manifest.json", "open.skill/SKILL.md", "withheld.json"]
    );
    assert_eq!(
        archive["withheld.json"].0,
        br#"{"withheld":[{"code":"skill_not_invocable","name":"manual"}]}"#
    );
    assert_eq!(archive["manifest.json"].0, plain.get("manifest").await.bytes);

    let attended = app
        .admin
        .delegate_with(json!({ "agent": "coder", "allowUserInvocation": true }))
        .await
        .worker;
    assert_eq!(
        (statuses(&attended, "").await, statuses(&attended, "invoker=user").await),
        (vec![200, 403, 200], vec![403, 200, 200])
    );
}

#[tokio::test]
async fn a_file_with_an_awkward_name_comes_back_as_an_attachment() {
    let app = TestApp::new().await;
    app.admin
        .equip(&Files::skills(&["alpha"]).file("alpha/a b/50% #1 \"笔记\".html", "<script>"))
        .await;
    let worker = app.admin.delegate("coder").await.worker;
    for slash in ["/", "%2F"] {
        let reply = worker
            .get(&format!(
                "skills/alpha/files/a%20b{slash}50%25%20%231%20%22%E7%AC%94%E8%AE%B0%22.html"
            ))
            .await;
        assert_eq!(
            (
                reply.text().as_str(),
                reply.header("content-type"),
                reply.header("x-content-type-options")
            ),
            ("<script>", "application/octet-stream", "nosniff")
        );
        assert!(reply.header("content-disposition").starts_with("attachment; "));
    }
}
