//! How a token's secret is kept.

use crate::support::*;

#[tokio::test]
async fn a_secret_is_shown_once_stored_hashed_and_expires() {
    let app = TestApp::new().await;
    let request = |expires_at| {
        json!({
            "name": "ci",
            "role": "reader",
            "workspace": "default",
            "expiresAt": expires_at,
        })
    };
    app.admin
        .post("/v1/tokens", request("2001-01-01T00:00:00Z"))
        .await
        .refused(422, "field_invalid");
    let mut issued =
        app.admin.post("/v1/tokens", request("2999-01-01T00:00:00Z")).await.expect(201);
    let secret = issued.as_object_mut().unwrap().remove("token").unwrap();
    assert_eq!(app.admin.items("/v1/tokens").await, json!([issued]));
    assert_eq!(
        app.count(&format!("tokens WHERE secret_hash = '\\x{}'", sha256(text(&secret)))).await,
        1
    );
    assert_eq!(
        app.count(&format!("audit WHERE strpos(audit::text, '{}') > 0", text(&secret))).await,
        0
    );

    let reader = app.admin.with_token(secret.as_str());
    reader.get("skills").await.expect(200);
    app.sql("UPDATE tokens SET expires_at = now() - interval '1 second'").await;
    assert_eq!(reader.get("skills").await.header("www-authenticate"), "Bearer");
}
