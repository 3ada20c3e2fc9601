//! What an agent's workers would get, and a trial of it.

use uuid::Uuid;

use super::prelude::*;
use crate::base::{ErrorCode, Name};
use crate::console::charts;
use crate::domain::delegation::LARGE_CATALOG;
use crate::wire::{Assignment, Batch, DispatchRequest, Effective, StageChoice};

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
    html! { section {
        .line {
            h2 { "What a worker gets" }
            @if !stages.is_empty() { form.end data-live="effective" action=(visit.at(format!("agents/{agent}"))) {
                select name="stage" aria-label="Stage" { (options("No stage", stages.iter().filter_map(|stage| stage.stage.as_deref()), stage)) }
                noscript { button { "Show" } }
            } }
        }
        #effective.stack {
            (summary(visit, &effective))
            @if visit.caller.may::<can::Delegate>() {
                @let servers: Vec<_> = effective.mcp_servers.iter().map(|server| server.id.as_str()).collect();
                details.card { summary { "Try a preflight, or delegate" } (form(visit, agent, stage, &servers.join("\n"), &Fields::default())) }
            }
        }
    } }
}

pub async fn try_out(
    Path((_, agent)): Path<(String, String)>,
    Submission(visit, sent): Submission,
) -> Page {
    let (service, scope) = (visit.service(), visit.scope::<can::Delegate>().await?);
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
        service.delegations.dispatch(&scope, request, sent.given("key").as_deref()).await.map(|made| html! { @for worker in made.reply.delegations {
            .note.good {
                p { a href={ "/console/delegations/" (worker.delegation.id.to_string()) } { "Delegation " (worker.delegation.label) } " is frozen. Give its worker this address, which is shown only now:" }
                code.secret { (worker.url.unwrap_or_default()) }
            }
        } })
    } else {
        service.delegations.preflight(&scope, Batch { run, available_mcp_servers, assignments, ..Batch::default() }).await.map(|plan| html! { @for passed in plan.assignments {
            p.note.good { "The preflight passed. No worker was made." }
            (summary(&visit, &Effective { skills: passed.skills, mcp_servers: passed.mcp_servers, tools: passed.tools, catalog_chars: passed.catalog_chars, diagnostics: passed.warnings }))
        } })
    };
    let title = format!("Try {agent}");
    let content = html! {
        (heading(&title, html! { "Back to " a href=(visit.at(format!("agents/{agent}"))) { (agent) } "." }, html! {}))
        .halves { .card { (form(&visit, &agent, sent.get("stage"), sent.get("servers"), &sent)) } .stack { (outcome.clone().unwrap_or_else(|error| refusal(&error))) } }
    };
    Ok(refused(outcome.as_ref().err(), visit.page("agents", &title, content)))
}

fn summary(
    visit: &Visit,
    Effective { skills, mcp_servers, tools, catalog_chars, diagnostics: found }: &Effective,
) -> Markup {
    let on_demand = skills.iter().filter(|skill| skill.on_demand).count();
    let list = |items: Vec<&str>| html! { (items.join(", ")) };
    html! {
        .figures {
            div { strong { (number(skills.len() - on_demand)) } span.muted { "listed" } }
            div { strong { (number(on_demand)) } span.muted { "on demand" } }
            div { strong { (number(catalog_chars)) } span.muted { "characters a turn" } (charts::bar(*catalog_chars as i64, LARGE_CATALOG as i64, LARGE_CATALOG as i64)) }
        }
        (diagnostics(Some(visit), found))
        @if !skills.is_empty() { (granted_skills(visit, skills)) }
        (facts(&[
            ("MCP servers", list(mcp_servers.iter().map(|server| server.id.as_str()).collect())),
            ("Required tools", list(tools.required.iter().map(String::as_str).collect())),
            ("Denied tools", list(tools.denied.iter().map(String::as_str).collect())),
        ]))
    }
}

fn form(visit: &Visit, agent: &Name, stage: &str, servers: &str, sent: &Fields) -> Markup {
    html! { form.stack method="post" action=(visit.at(format!("try/{agent}"))) {
        (visit.proof())
        // So that reloading the result makes no second worker.
        input type="hidden" name="key" value=(Uuid::new_v4().to_string());
        label { "Objective" textarea name="objective" rows="2" { (sent.get("objective")) } }
        .pairs { label { "Stage" input name="stage" value=(stage) placeholder="None"; } label { "Run" input name="run" value=(sent.get("run")) placeholder="A new one"; } }
        label { "MCP servers that the host has, one to a line" textarea name="servers" rows="1" { (servers) } }
        .actions { button name="action" value="preflight" { "Preflight" } button.primary name="action" value="delegate" { "Delegate" } }
    } }
}
