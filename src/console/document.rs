//! The HTML document around a page.

use axum::response::{IntoResponse, Response};
use maud::{DOCTYPE, Markup, html};

/// A page for someone who may not be signed in.
pub fn bare(title: &str, content: Markup) -> Response {
    document(title, html! { main.alone { (brand()) .card { (content) } } })
}

pub fn brand() -> Markup {
    html! {
        a.brand href="/console" {
            img src="/console/icon.svg" alt="" width="22" height="22";
            "Skillhold"
        }
    }
}

pub fn document(title: &str, body: Markup) -> Response {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · Skillhold" }
                link rel="icon" href="/console/icon.svg";
                link rel="stylesheet" href="/console/console.css";
                script type="module" src="/console/console.js" {}
            }
            body { (body) }
        }
    };
    page.into_response()
}
