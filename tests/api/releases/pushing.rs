//! Today's `push` works with a released server.

use axum::http::StatusCode;
use axum::routing::post;

use super::{read_json, releases};
use crate::support::*;

const UPLOAD: &str = "/v1/workspaces/{workspace}/packs/{pack}/versions";

/// The stand-in has that one route, and answers with the release's own example.
#[tokio::test]
async fn push_reads_a_released_servers_report() {
    let (app, folder) = (TestApp::new().await, scratch());
    Files::skills(&["alpha"]).write_to(folder.path());
    for release in releases() {
        let replies = &read_json(&release.join("openapi.json"))["paths"][UPLOAD]["post"];
        let report = &replies["responses"]["201"]["content"]["application/json"]["example"];
        let body = report.to_string();
        let answer = async move |_: axum::body::Bytes| (StatusCode::CREATED, body);
        let routes = axum::Router::new().route(UPLOAD, post(answer));
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        tokio::spawn(axum::serve(listener, routes).into_future());

        let mut push =
            cli(&app, &format!("push --json --pack kit --workspace default --url {url}"));
        assert_eq!(run(push.arg(folder.path())).await.json()["digest"], text(&report["digest"]));
    }
}
