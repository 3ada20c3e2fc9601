//! `SKILL.md` in the forms that have broken other tools.

use base64::Engine;

use crate::support::*;

#[tokio::test]
async fn each_awkward_file_gives_its_right_values_and_keeps_its_bytes() {
    let app = TestApp::new().await;
    let cases: Vec<Value> = include_str!("../fixtures/skill-files.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(cases.len(), 24);
    for case in cases {
        let bytes =
            base64::engine::general_purpose::STANDARD.decode(text(&case["base64"])).unwrap();
        let report = app
            .admin
            .push(
                "kit",
                &Files::default().file(format!("{}/SKILL.md", text(&case["folder"])), &bytes),
            )
            .await;
        let found = &report["skills"][0];
        assert_eq!(
            (&found["name"], &found["description"]),
            (&case["name"], &case["description"]),
            "{}",
            case["id"]
        );

        let stored = app.admin.get(&format!("skills/{}", text(&case["name"]))).await.expect(200);
        let body = text(&stored["content"]);
        assert!(
            body.starts_with(if case["id"] == "no-frontmatter" {
                "# Tidy"
            } else {
                "Steps go here."
            }),
            "{}: {body:?}",
            case["id"]
        );
        assert_eq!(
            app.admin
                .get(&format!("revisions/{}/files/SKILL.md", text(&found["revision"])))
                .await
                .bytes,
            bytes
        );
    }
}
