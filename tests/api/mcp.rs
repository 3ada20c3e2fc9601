//! The MCP endpoint, spoken to as plain JSON-RPC.

use crate::support::*;

/// The result, or the error.
async fn ask(caller: &Caller, method: &str, params: Value) -> Value {
    let caller = caller
        .with_header("accept", "application/json, text/event-stream")
        .with_header("mcp-protocol-version", "2025-11-25");
    let reply = caller
        .post("mcp", json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }))
        .await
        .expect(200);
    reply.get("result").unwrap_or(&reply["error"]).clone()
}

/// A tool's text, or its refusal.
pub async fn call(caller: &Caller, tool: &str, arguments: Value) -> Result<String, String> {
    let result = ask(caller, "tools/call", json!({ "name": tool, "arguments": arguments })).await;
    let said = text(&result["content"][0]["text"]).to_owned();
    if result["isError"] == true { Err(said) } else { Ok(said) }
}

#[tokio::test]
async fn a_workers_tools_are_granted_revoked_and_recorded_as_rest_is() {
    let app = TestApp::new().await;
    let job = app.admin.delegate_assortment().await;
    let worker = job.by_url();

    let tools = ask(&job.worker.under(""), "tools/list", json!({})).await["tools"].take();
    assert_eq!(each(&tools, "name"), ["skill", "skill_search", "skill_load", "skill_ref"]);
    let catalog = job.worker.get("catalog?render=true").await.expect(200);
    assert!(text(&tools[0]["description"]).ends_with(text(&catalog["rendered"])));

    assert!(
        call(&worker, "skill", json!({ "name": "plain" }))
            .await
            .unwrap()
            .contains("\nBody of plain.\n")
    );
    assert!(
        call(&worker, "skill_search", json!({ "query": "spare ungranted" }))
            .await
            .unwrap()
            .ends_with("of 1:\n- `spare` (partial match, pack shelf): About spare.\n")
    );
    for names in [
        json!(["spare", "absent"]),
        json!("[\"spare\", \"absent\"]"),
        json!("spare, absent"),
        json!("spare\nabsent"),
    ] {
        let loaded = call(&worker, "skill_load", json!({ "names": names })).await.unwrap();
        assert!(
            loaded.contains("Body of spare.") && loaded.ends_with("[skill_not_granted]"),
            "{loaded}"
        );
    }
    assert_eq!(
        call(&worker, "skill_ref", json!({ "name": "odd", "path": ODD_PATH })).await.unwrap(),
        "Notes."
    );
    assert!(
        call(&worker, "skill_ref", json!({ "name": "odd", "list": true }))
            .await
            .unwrap()
            .contains(ODD_PATH)
    );

    app.admin.put("revocations/names/odd", json!({ "reason": "Wrong." })).await.expect(201);
    for (name, code) in [
        ("odd", "[skill_revoked]"),
        ("manual", "[skill_not_invocable]"),
        ("ungranted", "[skill_not_granted]"),
    ] {
        for tool in ["skill", "skill_load", "skill_ref"] {
            assert!(
                call(&worker, tool, json!({ "name": name })).await.unwrap_err().ends_with(code),
                "{tool} {name}"
            );
        }
    }
    assert!(call(&worker, "skill", json!({ "nmae": "plain" })).await.unwrap_err().contains("nmae"));

    let activity = job.admin.get("activity").await.expect(200);
    assert_eq!(
        (&activity["loadedSkillNames"], &activity["served"]),
        (&json!(["plain", "spare"]), &json!({ "calls": 11, "failed": 10 }))
    );
}

#[tokio::test]
async fn the_skills_extension_lists_what_reads_back_to_its_digest() {
    let app = TestApp::new().await;
    let job = app.admin.delegate_assortment().await;
    let worker = job.by_url();

    let listing = ask(&worker, "skills/list", json!({})).await;
    assert_eq!(each(&listing["skills"], "uri"), ["skill://odd/SKILL.md", "skill://plain/SKILL.md"]);
    assert_eq!(
        listing["skills"][0]["frontmatter"],
        json!({ "name": "odd", "description": "About odd." })
    );
    let notes = format!("skill://odd/{ODD_PATH_ESCAPED}");
    assert_eq!(
        find(&listing["skills"][0]["resources"], "uri", &notes)["digest"],
        format!("sha256:{}", sha256("Notes."))
    );

    let read = async |uri: &str| ask(&worker, "resources/read", json!({ "uri": uri })).await;
    assert_eq!(read(&notes).await["contents"][0]["text"], "Notes.");
    assert_eq!(read("skill://odd/logo.bin").await["contents"][0]["blob"], "/wA=");
    assert_eq!(
        read("skill://plain/SKILL.md").await["contents"][0]["text"],
        skill_md("plain", "Body of plain.")
    );
    assert_eq!(read("skill://ungranted/SKILL.md").await["data"]["code"], "skill_not_granted");
    assert_eq!(read("skill://plain/absent.md").await["code"], -32002);
    assert_eq!(read("file:///etc/hosts").await["code"], -32602);
    assert!(
        text(&read("skill://index.json").await["contents"][0]["text"])
            .contains("skill://plain/SKILL.md")
    );

    let children = ask(&worker, "resources/directory/read", json!({ "uri": "skill://odd" })).await;
    assert_eq!(
        each(&children["resources"], "mimeType"),
        ["text/markdown", "-", "-", "inode/directory"]
    );
    assert_eq!(
        ask(
            &worker,
            "skills/get",
            json!({
                "uri": "skill://spare/SKILL.md",
            })
        )
        .await["skill"]["frontmatter"]["name"],
        "spare"
    );
    assert_eq!(job.admin.get("activity").await.expect(200)["loadedSkillNames"], json!(["plain"]));
}

#[tokio::test]
async fn a_long_listing_comes_in_pages_and_names_what_it_cannot_hold() {
    let app = TestApp::new().await;
    let files =
        (0..205).fold(Files::default(), |files, number| files.skill(&format!("s{number}"), "."));
    app.admin
        .equip(
            &files
                .file("bare/SKILL.md", "No frontmatter.")
                .described("wordy", &"x".repeat(1025), ".")
                .file("yaml/SKILL.md", "---\nname: yaml\ndescription: Use when: x: y\n---\n."),
        )
        .await;
    let worker = app.admin.delegate("coder").await.by_url();

    let first = ask(&worker, "skills/list", json!({})).await;
    let second = ask(&worker, "skills/list", json!({ "cursor": first["nextCursor"] })).await;
    assert_eq!(each(&first["skills"], "uri").len() + each(&second["skills"], "uri").len(), 205);
    assert_eq!(
        (&first["_meta"]["dev.skillhold/notPortable"], &second["nextCursor"]),
        (&json!(["bare", "wordy", "yaml"]), &Value::Null)
    );
}

#[tokio::test]
async fn any_other_token_reads_its_own_live_library() {
    let app = TestApp::new().await;
    app.admin
        .push(
            "kit",
            &Files::default()
                .skill("alpha", "Shared.")
                .gated("manual", "disable-model-invocation: true"),
        )
        .await;
    app.workspace("ours", "default")
        .await
        .push("own", &Files::default().skill("alpha", "Ours."))
        .await;
    app.workspace("theirs", "default").await.push("secret", &Files::skills(&["plan"])).await;
    let member = app.role_in("reader", "ours").await.under("");

    let tools = ask(&member, "tools/list", json!({})).await;
    assert!(
        !tools.to_string().contains("alpha")
            && tools["tools"][1]["inputSchema"]["properties"]["pack"].is_object()
    );
    assert!(call(&member, "skill", json!({ "name": "alpha" })).await.unwrap().contains("Ours."));
    assert!(
        call(&member, "skill_load", json!({ "name": "alpha", "pack": "kit" }))
            .await
            .unwrap()
            .contains("Shared.")
    );
    assert!(
        call(&member, "skill_search", json!({ "query": "plan" }))
            .await
            .unwrap()
            .starts_with("No skill matches")
    );
    for name in ["plan", "manual"] {
        call(&member, "skill", json!({ "name": name })).await.unwrap_err();
    }

    member.with_token(None).post("mcp", json!({})).await.refused(401, "unauthenticated");
    member
        .with_header("origin", "https://elsewhere.example")
        .post("mcp", json!({}))
        .await
        .expect(403);
}

#[tokio::test]
async fn no_tool_gives_a_model_the_skill_that_only_users_may_invoke() {
    let app = TestApp::new().await;
    app.admin.delegate_assortment().await;
    let job =
        app.admin.delegate_with(json!({ "agent": "coder", "allowUserInvocation": true })).await;
    for (tool, arguments) in [
        ("skill", json!({ "name": "manual" })),
        ("skill_load", json!({ "name": "manual" })),
        ("skill_ref", json!({ "name": "manual", "path": "SKILL.md" })),
    ] {
        assert!(
            call(&job.by_url(), tool, arguments).await.unwrap_err().contains("skill_not_invocable")
        );
    }
    job.worker.get("skills/manual/files/SKILL.md").await.expect(200);
}
