//! One skill.

use std::collections::BTreeSet;

use super::prelude::*;
use super::revision::files;
use crate::base::{Digest, Name, text, yaml};
use crate::console::{charts, markdown};
use crate::domain::activity::Usage;
use crate::domain::skill::{Requirements, Risk};
use crate::service::SkillContext;
use crate::wire::{SkillChoice, SkillDetail};

const DAYS: u16 = 30;

pub async fn show(visit: Visit, Path((_, name)): Path<(String, String)>) -> Page {
    let (service, scope) = (visit.service(), visit.scope().await?);
    let choice = SkillChoice { pack: visit.query.given("pack"), path: visit.query.given("path") };
    let skill = match service.library.get_skill(&scope, &name, &choice).await {
        // A curator needs the page of a contested or a revoked name most of all.
        Err(error) if matches!(error.kind, ErrorKind::Conflict | ErrorKind::Gone) => Err(error),
        found => Ok(found?.value),
    };
    let name: Name = name.parse().map_err(|_| Error::not_found(ErrorCode::SkillNotFound, &name))?;
    let context = service.library.get_skill_context(&scope, &name).await?;
    let usage = service
        .activity
        .recent_usage(&scope, DAYS)
        .await?
        .into_iter()
        .find(|row| row.skill.as_deref() == Some(&name));

    let revoke = html! {
        @if visit.caller.may::<can::Curate>() && skill.is_ok() {
            @let form = with_query(&visit.at("revocations"), &[("target", &name)]);
            a.button href=(form) { "Revoke…" }
        }
    };
    let content = html! {
        (heading(&name, skill.as_ref().map_or("", |detail| &detail.skill.description), revoke))
        .split {
            div {
                @match &skill {
                    Ok(detail) => (text_of(&visit, detail)),
                    Err(error) => (refusal(error)),
                }
            }
            aside {
                @if let Ok(detail) = &skill {
                    (about(&visit, detail))
                    (needs(&visit, &detail.requires))
                }
                (used(usage.as_ref()))
                @if let Ok(detail) = &skill {
                    (granted(&visit, &context))
                    section { h2 { "Files" } (files(&visit, detail.skill.revision, &detail.files)) }
                }
                @if context.copies.len() > 1 { (copies(&visit, &name, &context)) }
                (revisions(&visit, &context))
            }
        }
    };
    Ok(visit.page("skills", &name, content))
}

fn text_of(visit: &Visit, detail: &SkillDetail) -> Markup {
    let SkillDetail { skill, content, frontmatter, files, risks, diagnostics: found, .. } = detail;
    let address = |path: &str| file_address(visit, skill.revision, path);
    let link_to = |path: &str| files.iter().any(|file| file.path == path).then(|| address(path));
    let frontmatter = yaml::write(frontmatter).unwrap_or_else(|_| text::json(frontmatter));
    html! {
        (diagnostics(found))
        @if !risks.is_empty() { (risk_findings(visit, skill.revision, risks)) }
        p.muted {
            "Rendering can hide text that a model reads. To review it, read "
            a href=(address("SKILL.md")) { "the source" } "."
        }
        article.card.markdown { (markdown::render(content, link_to)) }
        details { summary { "Frontmatter" } pre { (frontmatter) } }
    }
}

fn risk_findings(visit: &Visit, revision: Digest, risks: &[Risk]) -> Markup {
    html! {
        details.note.warn open[risks.len() <= 5] {
            summary { "Risk findings: " (risks.len()) }
            ul {
                @for risk in risks.iter().take(MOST_SHOWN) {
                    li {
                        (risk.rule.replace('_', " ")) ", in "
                        (if risk.in_code { "code" } else { "prose" }) " at "
                        a href={ (file_address(visit, revision, &risk.path)) "#L" (risk.line) } {
                            (risk.path) ":" (risk.line)
                        }
                    }
                }
            }
        }
    }
}

fn about(visit: &Visit, SkillDetail { skill, .. }: &SkillDetail) -> Markup {
    let invokers = match (skill.invocation.model_invocable, skill.invocation.user_invocable) {
        (true, true) => "the model and users",
        (true, false) => "the model",
        (false, true) => "users",
        (false, false) => "nobody",
    };
    let revision = visit.at(format!("revisions/{}", skill.revision));
    facts(&[
        ("Pack", html! { a href=(visit.at(format!("packs/{}", skill.pack))) { (skill.pack) } }),
        ("Revision", html! { a href=(revision) { (digest(skill.revision)) } }),
        ("Invoked by", html! { (invokers) }),
        ("When to use", html! { (skill.when_to_use.as_deref().unwrap_or_default()) }),
    ])
}

fn needs(visit: &Visit, requires: &Requirements) -> Markup {
    let Requirements { skills, mcp_servers, tools } = requires;
    let plain = |names: &BTreeSet<String>| {
        html! { ul.chips { @for name in names { li.chip { (name) } } } }
    };
    html! {
        @if !requires.is_empty() {
            section {
                h2 { "Needs" }
                @if !skills.is_empty() {
                    h3 { "Skills" }
                    ul.chips { @for name in skills { li.chip { (skill_link(visit, name)) } } }
                }
                @if !mcp_servers.is_empty() { h3 { "MCP servers" } (plain(mcp_servers)) }
                @if !tools.is_empty() { h3 { "Tools" } (plain(tools)) }
            }
        }
    }
}

fn used(usage: Option<&Usage>) -> Markup {
    html! {
        section {
            h2 { "Use in " (DAYS) " days" }
            @if let Some(&Usage { loaded, granted, unobserved, .. }) = usage {
                (charts::bar(loaded, granted, granted.max(loaded)))
                p {
                    "Workers that loaded it: "
                    strong { (number(loaded)) } " of " (number(granted)) "."
                    @if unobserved > 0 { " " (number(unobserved)) " more may have, unseen." }
                }
            } @else {
                p.muted { "No worker has had it." }
            }
        }
    }
}

fn granted(visit: &Visit, SkillContext { grants, .. }: &SkillContext) -> Markup {
    html! {
        section {
            h2 { "Granted to" }
            @if grants.is_empty() { p.muted { "Nobody. Grant it on " (agents_link(visit)) "." } }
            ul.list {
                @for (agent, by) in grants.iter().take(MOST_SHOWN) {
                    li {
                        @if let Some(agent) = agent {
                            a href=(visit.at(format!("agents/{agent}"))) { (agent) }
                        } @else {
                            "Shared"
                        }
                        span.muted { (by.way()) }
                    }
                }
            }
        }
    }
}

fn copies(visit: &Visit, name: &Name, SkillContext { copies, .. }: &SkillContext) -> Markup {
    let page = visit.at(format!("skills/{name}"));
    html! {
        section {
            h2 { "Copies" }
            ul.list {
                @for (pack, path, revision) in copies.iter().take(MOST_SHOWN) {
                    li {
                        a href=(with_query(&page, &[("pack", pack), ("path", path)])) {
                            (pack) ": " (path)
                        }
                        span.muted { (digest(*revision)) }
                    }
                }
            }
        }
    }
}

fn revisions(visit: &Visit, SkillContext { history, .. }: &SkillContext) -> Markup {
    html! {
        section {
            h2 { "Revisions" }
            ul.list {
                @for (position, past) in history.iter().enumerate() {
                    @let address = visit.at(format!("revisions/{}", past.revision));
                    li {
                        span {
                            a href=(address) { (digest(past.revision)) }
                            @if let Some(earlier) = history.get(position + 1) {
                                " " a href={ (address) "?from=" (earlier.revision) } { "Diff" }
                            }
                        }
                        span.muted { (past.pack) " " (past.version) ", " (time(past.at)) }
                    }
                }
            }
        }
    }
}
