//! Checks, and the packs that require them.

use super::*;

fn sarif(results: &[(&str, &str)]) -> Value {
    let result = |(level, uri): &(&str, &str)| {
        let place = json!({ "artifactLocation": { "uri": uri }, "region": { "startLine": 5 } });
        json!({
            "ruleId": "odd",
            "level": level,
            "message": { "text": "Look." },
            "locations": [{ "physicalLocation": place }],
        })
    };
    let results = Vec::from_iter(results.iter().map(result));
    let run = json!({ "tool": { "driver": { "name": "lint" } }, "results": results });
    json!({ "version": "2.1.0", "runs": [run] })
}

#[tokio::test]
async fn no_way_serves_a_version_before_its_checks_but_a_rollback_needs_none() {
    let (app, _, version) = uploaded().await;
    let (admin, activation) = (&app.admin, json!({ "activeVersion": "2" }));
    let candidate = json!({ "candidate": { "packs": { "kit": "2" } } });
    admin.put("experiments/early", candidate.clone()).await.expect(201);
    let required =
        admin.patch("packs/kit", json!({ "requiredChecks": ["scan"] })).await.expect(200);
    assert_eq!(each(&required["stoppedExperiments"], "id"), ["early"]);
    check(admin, &version, json!({ "passed": true })).await.expect(201);
    admin.put("experiments/later", candidate.clone()).await.expect(201);
    check(admin, &version, json!({ "passed": false })).await.expect(200);
    assert_eq!(each(&admin.items("experiments").await, "reason"), ["candidate_broken"; 2]);
    for refused in [
        admin.patch("packs/kit?force=true", activation.clone()).await,
        admin.put("config?force=true", json!({ "packs": { "kit": activation } })).await,
        admin.put("experiments/try", candidate).await,
        decide(admin, &version, "approve").await,
    ] {
        refused.refused(409, "checks_required");
    }
    let trial = admin.patch("packs/kit?dryRun=true", activation.clone()).await.expect(200);
    assert_eq!(each(&trial["obstacles"], "code"), ["checks_required"]);
    assert_eq!(admin.get(&path_of(&version)).await.expect(200)["missingChecks"], json!(["scan"]));
    assert_eq!(pending(admin).await, ["2"]);

    check(admin, &version, json!({ "waived": true, "summary": "Known." })).await.expect(200);
    admin.patch("packs/kit", activation).await.expect(200);
    admin.patch("packs/kit", json!({ "activeVersion": "1" })).await.expect(200);
}

#[tokio::test]
async fn an_upload_that_would_activate_is_stored_for_review_and_named() {
    let (app, ..) = uploaded().await;
    require_scan(&app.admin).await;
    let files = Files::skills(&["alpha", "beta", "gamma"]);
    app.admin.upload("kit", "version=next&dryRun=true", &files).await.expect(200);
    assert_eq!(pending(&app.admin).await, ["2"]);
    let refusal = app.admin.upload("kit", "version=next&rank=1&force=true", &files).await;
    assert!(text(&refusal.refused(409, "checks_required")["detail"]).contains("`next`"));
    assert_eq!(pending(&app.admin).await, ["2", "next"]);
    assert_eq!(events(&app.admin, "version.pending").await.len(), 2);
    let pack = app.admin.get("packs/kit").await.expect(200);
    assert_eq!((&pack["activeVersion"], &pack["rank"]), (&json!("1"), &json!(300)));

    app.admin.send_bytes("PUT", "skills/mine", skill_md("mine", "Mine.")).await.expect(201);
    let required = json!({ "requiredChecks": ["scan"] });
    app.admin.patch("packs/custom", required).await.refused(422, "pack_reserved");
}

#[tokio::test]
async fn a_publisher_checks_neither_its_own_upload_nor_over_anothers_check() {
    let (app, uploader, version) = uploaded().await;
    // All three have one name.
    let (scanner, stranger) = (app.role("publisher").await, app.role("publisher").await);
    let (passed, waived) =
        (json!({ "passed": true }), json!({ "waived": true, "summary": "Fine." }));
    check(&uploader, &version, passed.clone()).await.refused(403, "forbidden");
    check(&scanner, &version, waived.clone()).await.refused(403, "forbidden");
    check(&scanner, &version, json!({ "passed": false })).await.expect(201);
    check(&stranger, &version, passed.clone()).await.refused(403, "forbidden");
    check(&app.role("curator").await, &version, waived).await.expect(200);
    check(&scanner, &version, passed).await.expect(200);
    assert_eq!(app.count("audit WHERE action = 'check.put' AND target = 'kit@2/scan'").await, 3);
}

#[tokio::test]
async fn a_sarif_log_fails_on_an_error_and_its_findings_find_their_skills() {
    let (app, _, version) = uploaded().await;
    let log = sarif(&[
        ("note", "beta/SKILL.md"),
        ("error", "file:///home/ci/beta/work/kit-2/alpha/SKILL.md"),
        ("warning", "README.md"),
    ]);
    let failed = check(&app.admin, &version, log).await.expect(201);
    assert_eq!(failed["summary"], "lint found 1 error, 1 warning, 1 note.");
    let places = failed["findings"].as_array().unwrap().iter();
    let places: Value = places.map(|it| json!([it["skill"], it["file"], it["line"]])).collect();
    assert_eq!(places, json!([["alpha", "SKILL.md", 5], [null, null, 5], ["beta", "SKILL.md", 5]]));
    let stored = app.admin.get(&path_of(&version)).await.expect(200)["checks"].take();
    let mut less_effect = failed.clone();
    for field in ["brokenAgents", "affectedAgents", "affectedAgentCount", "effectDigest"] {
        less_effect.as_object_mut().unwrap().remove(field).unwrap();
    }
    assert_eq!(stored, json!([less_effect]));
    assert_eq!(failed["passed"], false);
    let waived = check(&app.admin, &version, json!({ "waived": true, "summary": "Known." })).await;
    assert_eq!(waived.expect(200)["findings"], failed["findings"]);

    // As PowerShell saves it.
    let mut log = sarif(&[("warning", "alpha/SKILL.md")]);
    let utf16 =
        format!("\u{feff}{log}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let path = format!("{}/checks/scan", path_of(&version));
    assert_eq!(app.admin.send_bytes("PUT", &path, utf16).await.expect(200)["passed"], true);
    log["runs"][0]["invocations"] = json!([{ "executionSuccessful": false }]);
    assert_eq!(check(&app.admin, &version, log).await.expect(200)["passed"], false);
}

#[tokio::test]
async fn a_wrong_check_names_its_cause_and_is_not_stored() {
    let (app, _, version) = uploaded().await;
    for (body, cause) in [
        (json!({}), "passed"),
        (json!({ "passed": "yes" }), "passed"),
        (json!({ "pased": true }), "pased"),
        (json!({ "waived": true }), "summary"),
        (json!({ "waived": true, "passed": false, "summary": "Both." }), "passed"),
        (json!({ "passed": true, "url": "javascript:alert(1)" }), "url"),
        (json!({ "passed": true, "summary": "a".repeat(2001) }), "summary"),
        (json!({ "version": "1.0.0", "runs": [] }), "2.1.0"),
        (json!({ "version": "2.1.0", "runs": null }), "runs"),
        (sarif(&[("fatal", "alpha/SKILL.md")]), "level"),
    ] {
        let problem = check(&app.admin, &version, body).await.problem(422);
        assert!(text(&problem["detail"]).contains(cause), "{problem}");
    }
    assert_eq!(app.count("checks").await, 0);
}
