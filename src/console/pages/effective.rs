//! What an agent's workers would get.

use super::prelude::*;
use super::trial;
use crate::base::{Diagnostic, Name};
use crate::console::charts;
use crate::domain::delegation::LARGE_CATALOG;
use crate::wire::{Effective, StageChoice};

pub async fn panel(visit: &Visit, agent: &Name) -> Markup {
    let stage = visit.query.get("stage");
    let read = async {
        let (library, scope) = (&visit.service().library, visit.scope().await?);
        let choice = StageChoice { stage: Some(stage.to_owned()) };
        let effective = library.preview_agent(&scope, agent, &choice).await?;
        Ok((trial::stages(visit).await?, effective, visit.glosses().await?))
    };
    let (stages, effective, glosses) = match read.await {
        Ok(read) => read,
        Err(error) => return refusal(&error),
    };
    html! {
        section.stack {
            .line {
                h2 { "What a worker gets " span.muted { "as saved" } }
                @if !stages.is_empty() { (stage_choice(visit, agent, &stages, stage)) }
            }
            @if visit.caller.may::<can::Delegate>() {
                details.card {
                    summary { "Try a preflight, or delegate" }
                    (trial::form(visit, agent, &stages, &visit.query, html! {}))
                }
            }
            #effective.stack { (summary(visit, &glosses, &effective)) }
        }
    }
}

fn stage_choice(visit: &Visit, agent: &Name, stages: &[Name], chosen: &str) -> Markup {
    html! {
        form.end data-live="effective" action=(visit.at(format!("agents/{agent}"))) {
            select name="stage" aria-label="Stage to show" data-copy-to="trial" {
                (options("No stage", stages.iter().map(Name::as_str), chosen))
            }
            noscript { button { "Show" } }
        }
    }
}

fn summary(visit: &Visit, glosses: &Glosses, effective: &Effective) -> Markup {
    let Effective { skills, mcp_servers, tools, catalog_chars, diagnostics: found } = effective;
    let on_demand = skills.iter().filter(|skill| skill.on_demand).count();
    let servers: Vec<_> = mcp_servers.iter().map(|server| server.id.as_str()).collect();
    html! {
        @if found.iter().any(Diagnostic::is_error) {
            p { strong { "No worker can be made from it" } " until these errors are mended." }
        }
        (linked_diagnostics(visit, found))
        .figures {
            div { strong { (number(skills.len())) } span.muted { "granted" } }
            div { strong { (number(on_demand)) } span.muted { "of them on demand" } }
            div {
                strong { (number(catalog_chars)) }
                span.muted { "characters a turn" }
                (charts::bar(*catalog_chars as i64, LARGE_CATALOG as i64, LARGE_CATALOG as i64))
            }
        }
        (facts(&[
            ("MCP servers", html! { (servers.join(", ")) }),
            ("Required tools", html! { (tools.required.join(", ")) }),
            ("Denied tools", html! { (tools.denied.join(", ")) }),
        ]))
        (granted_skills(visit, glosses, skills))
    }
}
