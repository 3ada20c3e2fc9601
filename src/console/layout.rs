//! What surrounds every page.

use axum::response::Response;
use maud::{Markup, html};

use super::document::{brand, document};
use super::parts::{hidden, number};
use crate::base::{Digest, Name};

/// Each section's path and label, in groups.
const SECTIONS: [&[(&str, &str)]; 3] = [
    &[("skills", "Library"), ("packs", "Packs"), ("reviews", "Reviews"), ("agents", "Agents")],
    &[
        ("runs", "Runs"),
        ("usage", "Usage"),
        ("experiments", "Experiments"),
        ("machines", "Your machines"),
    ],
    &[
        ("diagnostics", "Diagnostics"),
        ("revocations", "Revocations"),
        ("events", "Events"),
        ("audit", "Audit"),
        ("workspaces", "Workspaces"),
        ("tokens", "Tokens"),
        ("webhooks", "Webhooks"),
    ],
];

/// The most workspaces in the switcher, which leads to a page of them all.
const SWITCHER_LENGTH: usize = 30;

/// Who is signed in, and where they can go.
pub struct Frame {
    pub workspace: String,
    pub workspaces: Vec<Name>,
    pub actor: String,
    pub role: &'static str,
    pub is_admin: bool,
    pub may_oversee: bool,
    pub proof: Digest,
}

impl Frame {
    /// `section` is the path of the entry in the navigation that the page belongs to.
    pub fn page(&self, section: &str, title: &str, content: Markup) -> Response {
        let body = html! {
            a.skip href="#content" { "Skip to the content" }
            .shell {
                header.side {
                    (brand())
                    (self.workspace_switcher(section))
                    (self.navigation(section))
                    (self.account())
                }
                main #content { (content) }
            }
        };
        document(&format!("{title} · {}", self.workspace), body)
    }

    fn workspace_switcher(&self, section: &str) -> Markup {
        let section = if section.is_empty() { "skills" } else { section };
        html! {
            details.switcher {
                summary { span.muted { "Workspace" } strong { (self.workspace) } }
                ul {
                    @for name in self.workspaces.iter().take(SWITCHER_LENGTH) {
                        li { a href=(address_in(name, section)) { (name) } }
                    }
                    @if self.workspaces.len() > SWITCHER_LENGTH {
                        @let all = address_in(&self.workspace, "workspaces");
                        li { a href=(all) { "All " (number(self.workspaces.len())) "…" } }
                    }
                }
            }
        }
    }

    fn navigation(&self, section: &str) -> Markup {
        let is_shown = |path: &str| match path {
            "tokens" | "webhooks" => self.is_admin,
            "events" | "audit" => self.may_oversee,
            _ => true,
        };
        html! {
            nav aria-label="Sections" {
                @for group in SECTIONS {
                    ul {
                        @for (path, label) in group.iter().filter(|(path, _)| is_shown(path)) {
                            @let current = (*path == section).then_some("page");
                            @let address = address_in(&self.workspace, path);
                            li { a href=(address) aria-current=[current] { (label) } }
                        }
                    }
                }
            }
        }
    }

    fn account(&self) -> Markup {
        html! {
            form.me method="post" action="/console/logout" {
                (hidden("proof", self.proof))
                span { strong title=(self.actor) { (self.actor) } span.muted { (self.role) } }
                button.quiet { "Sign out" }
            }
        }
    }
}

/// The address of a page of any workspace. `path` must need no escaping.
pub fn address_in(workspace: &str, path: impl std::fmt::Display) -> String {
    format!("/console/workspaces/{workspace}/{path}")
}
