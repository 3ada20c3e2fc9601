//! The OpenAPI document.

use crate::support::*;

#[tokio::test]
async fn the_committed_document_is_the_served_one() {
    let anyone = TestApp::new().await.admin.with_token(None);
    let is_current =
        anyone.get("/openapi.json").await.text() == include_str!("../../openapi/openapi.json");
    assert!(is_current, "it is stale; run `cargo run -- openapi > openapi/openapi.json`");
    let page = anyone.request("GET", "/docs").send().await.unwrap();
    assert_eq!(page.url().path(), "/docs");
    assert!(page.text().await.unwrap().contains(r#"<base href="/docs/">"#));
    assert!(anyone.get("/docs/swagger-initializer.js").await.text().contains("/openapi.json"));
    anyone.get("/docs/absent.js").await.problem(404);
}

#[test]
fn every_operation_is_named_described_and_has_examples() {
    let document: Value = serde_json::from_str(include_str!("../../openapi/openapi.json")).unwrap();
    assert!(text(&document["openapi"]).starts_with("3.1"));
    let mut ids = std::collections::HashSet::new();
    for operation in document["paths"]
        .as_object()
        .unwrap()
        .values()
        .flat_map(|item| item.as_object().unwrap().values())
    {
        let id = text(&operation["operationId"]);
        assert!(ids.insert(id), "{id} is used twice");
        assert!(operation["summary"].is_string() && operation["description"].is_string(), "{id}");
        let bodies = operation["responses"]
            .as_object()
            .unwrap()
            .values()
            .chain(operation.get("requestBody"));
        for (kind, content) in bodies.filter_map(|body| body["content"].as_object()).flatten() {
            assert!(
                !kind.contains("json") || content.get("example").is_some(),
                "{id} has no example in src/http/openapi/examples.json"
            );
        }
    }

    let spelled = document.to_string();
    for reference in spelled.split("\"#/components/schemas/").skip(1) {
        let name = reference.split('"').next().unwrap();
        assert!(document["components"]["schemas"].get(name).is_some(), "{name} is not defined");
    }
}
