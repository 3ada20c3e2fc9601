//! What surrounds every page.

use axum::response::Response;
use maud::{Markup, html};

use super::document::{brand, document};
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
    /// `section` is the path of the entry in the navigation that the page belongs to.
    pub fn page(&self, section: &str, title: &str, content: Markup) -> Response {
        let body = html! {
            a.skip href="#content" { "Skip to the content" }
            .shell {
                header.side {
                    (brand())
                    (workspace_switcher(self, section))
                    (navigation(self, section))
                    (account(self))
                }
                main #content { (content) }
            }
        };
        document(&format!("{title} · {}", self.workspace), body)
    }
}

fn workspace_switcher(visit: &Visit, section: &str) -> Markup {
    html! {
        details.switcher {
            summary { span.muted { "Workspace" } strong { (visit.workspace) } }
            ul {
                @for name in &visit.workspaces {
                    li { a href={ "/console/workspaces/" (name) "/" (section) } { (name) } }
                }
            }
        }
    }
}

fn navigation(visit: &Visit, section: &str) -> Markup {
    let is_shown = |path: &str| path != "tokens" || visit.caller.may::<can::Administer>();
    html! {
        nav aria-label="Sections" {
            @for group in SECTIONS {
                ul {
                    @for (path, label) in group.iter().filter(|(path, _)| is_shown(path)) {
                        @let current = (*path == section).then_some("page");
                        li { a href=(visit.at(path)) aria-current=[current] { (label) } }
                    }
                }
            }
        }
    }
}

fn account(visit: &Visit) -> Markup {
    html! {
        form.me method="post" action="/console/logout" {
            (visit.proof())
            span { strong { (visit.caller.actor()) } span.muted { (visit.caller.role()) } }
            button.quiet { "Sign out" }
        }
    }
}
