//! What an agent's workers would get, and a trial of it.

use uuid::Uuid;

use super::prelude::*;
use crate::base::Name;
use crate::console::charts;
use crate::domain::delegation::LARGE_CATALOG;
use crate::wire::{
    Assignment, Batch, DispatchRequest, DispatchedDelegation, Effective, FrozenCapabilities,
    StageChoice, StoredCapabilities,
};

pub async fn panel(visit: &Visit, agent: &Name) -> Markup {
    let stage = visit.query.get("stage");
    let read = async {
        let scope = visit.scope().await?;
        let stages = visit.service().library.list_stages(&scope, &all()).await?.items;
        Result::Ok((
            stages,
            visit
                .service()
                .library
                .preview_agent(&scope, agent, &StageChoice { stage: Some(stage.to_owned()) })
                .await?,
        ))
    };
    let (stages, effective) = match read.await {
        Ok(read) => read,
        Err(error) => return refusal(&error),
    };
    let servers: Vec<_> = effective.mcp_servers.iter().map(|server| server.id.as_str()).collect();
    html! {
        section {
            .line {
                h2 { "What a worker gets" }
                @if !stages.is_empty() { (stage_choice(visit, agent, &stages, stage)) }
            }
            #effective.stack {
                (summary(visit, &effective))
                @if visit.caller.may::<can::Delegate>() {
                    details.card {
                        summary { "Try a preflight, or delegate" }
                        (form(visit, agent, stage, &servers.join("\n"), &Fields::default()))
                    }
                }
            }
        }
    }
}

pub async fn try_out(
    Path((_, agent)): Path<(String, String)>,
    Submission(visit, sent): Submission,
) -> Page {
    let (delegations, scope) = (&visit.service().delegations, visit.scope().await?);
    let agent: Name =
        agent.parse().map_err(|_| Error::not_found(ErrorCode::AgentNotFound, &agent))?;
    let assignments = vec![Assignment {
        agent: Some(agent.to_string()),
        stage: sent.given("stage"),
        objective: sent.given("objective"),
        ..Assignment::default()
    }];
    let (run, available_mcp_servers) = (sent.given("run"), Some(sent.lines("servers")));
    let outcome = if sent.get("action") == "delegate" {
        let request = DispatchRequest {
            run,
            available_mcp_servers,
            assignments: Some(assignments),
            ..DispatchRequest::default()
        };
        let made = delegations.dispatch(&scope, request, sent.given("key").as_deref()).await;
        made.map(|made| html! { @for worker in made.reply.delegations { (dispatched(worker)) } })
    } else {
        let batch = Batch { run, available_mcp_servers, assignments, ..Batch::default() };
        let plan = delegations.preflight(&scope, batch).await;
        plan.map(|plan| html! { @for frozen in plan.assignments { (passed(&visit, frozen)) } })
    };
    let title = format!("Try {agent}");
    let back = html! { "Back to " a href=(visit.at(format!("agents/{agent}"))) { (agent) } "." };
    let content = html! {
        (heading(&title, back, html! {}))
        .halves {
            .card { (form(&visit, &agent, sent.get("stage"), sent.get("servers"), &sent)) }
            .stack { (outcome.clone().unwrap_or_else(|error| refusal(&error))) }
        }
    };
    Ok(refused(outcome.as_ref().err(), visit.page("agents", &title, content)))
}

fn stage_choice(
    visit: &Visit,
    agent: &Name,
    stages: &[StoredCapabilities],
    chosen: &str,
) -> Markup {
    let names = stages.iter().filter_map(|stage| stage.stage.as_deref());
    html! {
        form.end data-live="effective" action=(visit.at(format!("agents/{agent}"))) {
            select name="stage" aria-label="Stage" { (options("No stage", names, chosen)) }
            noscript { button { "Show" } }
        }
    }
}

fn dispatched(DispatchedDelegation { delegation, url, .. }: DispatchedDelegation) -> Markup {
    html! {
        .note.good {
            p {
                a href=(delegation_address(delegation.id)) { "Delegation " (delegation.label) }
                " is frozen. Give its worker this address, which is shown only now:"
            }
            code.secret { (url.unwrap_or_default()) }
        }
    }
}

fn passed(visit: &Visit, frozen: FrozenCapabilities) -> Markup {
    let FrozenCapabilities { skills, mcp_servers, tools, catalog_chars, warnings, .. } = frozen;
    let effective = Effective { skills, mcp_servers, tools, catalog_chars, diagnostics: warnings };
    html! {
        p.note.good { "The preflight passed. No worker was made." }
        (summary(visit, &effective))
    }
}

fn summary(visit: &Visit, effective: &Effective) -> Markup {
    let Effective { skills, mcp_servers, tools, catalog_chars, diagnostics: found } = effective;
    let on_demand = skills.iter().filter(|skill| skill.on_demand).count();
    let servers: Vec<_> = mcp_servers.iter().map(|server| server.id.as_str()).collect();
    html! {
        .figures {
            div { strong { (number(skills.len() - on_demand)) } span.muted { "listed" } }
            div { strong { (number(on_demand)) } span.muted { "on demand" } }
            div {
                strong { (number(catalog_chars)) }
                span.muted { "characters a turn" }
                (charts::bar(*catalog_chars as i64, LARGE_CATALOG as i64, LARGE_CATALOG as i64))
            }
        }
        (linked_diagnostics(visit, found))
        @if !skills.is_empty() { (granted_skills(visit, skills)) }
        (facts(&[
            ("MCP servers", html! { (servers.join(", ")) }),
            ("Required tools", html! { (tools.required.join(", ")) }),
            ("Denied tools", html! { (tools.denied.join(", ")) }),
        ]))
    }
}

fn form(visit: &Visit, agent: &Name, stage: &str, servers: &str, sent: &Fields) -> Markup {
    html! {
        form.stack method="post" action=(visit.at(format!("try/{agent}"))) {
            (visit.proof())
            // So that reloading the result makes no second worker.
            input type="hidden" name="key" value=(Uuid::new_v4().to_string());
            label { "Objective" textarea name="objective" rows="2" { (sent.get("objective")) } }
            .pairs {
                label { "Stage" input name="stage" value=(stage) placeholder="None"; }
                label { "Run" input name="run" value=(sent.get("run")) placeholder="A new one"; }
            }
            label {
                "MCP servers that the host has, one to a line"
                textarea name="servers" rows="1" { (servers) }
            }
            .actions {
                button name="action" value="preflight" { "Preflight" }
                button.primary name="action" value="delegate" { "Delegate" }
            }
        }
    }
}
