//! What surrounds every page.

use axum::response::{IntoResponse, Response};
use maud::{DOCTYPE, Markup, html};

use super::visit::Visit;
use crate::service::can;

/// Each section's path and label, in groups.
const SECTIONS: [&[(&str, &str)]; 3] = [
    &[("skills", "Library"), ("packs", "Packs"), ("agents", "Agents")],
    &[("runs", "Runs"), ("usage", "Usage")],
    &[
        ("diagnostics", "Diagnostics"),
        ("revocations", "Revocations"),
        ("audit", "Audit"),
        ("tokens", "Tokens"),
    ],
];

impl Visit {
    pub fn page(&self, section: &str, title: &str, content: Markup) -> Response {
        let is_shown = |path: &str| path != "tokens" || self.caller.may::<can::Administer>();
        let body = html! {
            a.skip href="#content" { "Skip to the content" }
            .shell {
                header.side {
                    (brand())
                    details.switcher {
                        summary { span.muted { "Workspace" } strong { (self.workspace) } }
                        ul { @for name in &self.workspaces { li { a href={ "/console/workspaces/" (name) "/" (section) } { (name) } } } }
                    }
                    nav aria-label="Sections" {
                        @for group in SECTIONS {
                            ul { @for (path, label) in group.iter().filter(|(path, _)| is_shown(path)) {
                                li { a href=(self.at(path)) aria-current=[(*path == section).then_some("page")] { (label) } }
                            } }
                        }
                    }
                    form.me method="post" action="/console/logout" {
                        (self.proof())
                        span { strong { (self.caller.actor()) } span.muted { (self.caller.role()) } }
                        button.quiet { "Sign out" }
                    }
                }
                main #content { (content) }
            }
        };
        document(&format!("{title} · {}", self.workspace), body)
    }
}

/// A page for someone who may not be signed in.
pub fn bare(title: &str, content: Markup) -> Response {
    document(title, html! { main.alone { (brand()) .card { (content) } } })
}

fn brand() -> Markup {
    html! { a.brand href="/console" { img src="/console/icon.svg" alt="" width="22" height="22"; "Skillhold" } }
}

fn document(title: &str, body: Markup) -> Response {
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
