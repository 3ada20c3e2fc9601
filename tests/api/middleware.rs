//! What every reply has, whichever route it comes from.

use crate::support::*;

#[tokio::test]
async fn a_request_keeps_its_own_id_only_if_that_is_fit_for_a_log() {
    let app = TestApp::new().await;
    let (longest, too_long) = ("x".repeat(64), "x".repeat(65));
    for (given, is_kept) in
        [("Run_7.a-b", true), (&longest, true), (&too_long, false), ("a b", false), ("", false)]
    {
        let reply = app.admin.with_header("x-request-id", given).get("skills/absent").await;
        let id = reply.refused(404, "skill_not_found")["requestId"].take();
        assert_eq!(id == given, is_kept, "{given}");
        assert!(is_kept || text(&id).parse::<uuid::Uuid>().is_ok(), "{id}");
    }
}

#[tokio::test]
async fn every_kind_of_reply_has_the_same_headers() {
    let app = TestApp::new().await;
    let job = app.admin.delegate_assortment().await;
    let tag = app.admin.get("skills").await.header("etag").to_owned();
    let current = app.admin.with_header("if-none-match", &format!("\"other\", W/{tag}"));
    for (caller, method, path, status, caching) in [
        (&app.admin, "GET", "skills", 200, "private, no-cache"),
        (&current, "GET", "skills", 304, "private, no-cache"),
        (&current, "HEAD", "skills", 304, "no-store"),
        (&app.admin, "POST", "skills", 405, "no-store"),
        (&app.admin, "GET", "/nowhere", 404, "private, no-cache"),
        (&app.admin, "GET", "/console/login", 200, "no-store"),
        (&job.by_url(), "GET", "manifest", 200, "no-store"),
    ] {
        let reply = Reply::read(caller.request(method, path)).await;
        let headers = ["cache-control", "x-content-type-options"].map(|name| reply.header(name));
        assert_eq!((reply.status, headers), (status, [caching, "nosniff"]), "{method} {path}");
        assert!(!reply.header("x-request-id").is_empty());
    }
    app.admin.post("skills", json!({})).await.refused(405, "method_not_allowed");
}
