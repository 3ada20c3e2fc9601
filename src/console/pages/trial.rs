//! A preflight or a delegation of one agent, by hand.

use super::prelude::*;
use crate::base::Name;
use crate::console::caching::never_kept;
use crate::wire::{
    Assignment, Batch, DispatchRequest, DispatchedDelegation, FrozenCapabilities, StageChoice,
};

type AgentPath = Path<(String, String)>;

pub async fn show(visit: Visit, Path((_, agent)): AgentPath) -> Page {
    Ok(visit.go_to(format!("agents/{}", parse_agent(&agent)?)))
}

pub async fn run(Path((_, agent)): AgentPath, Submission(visit, sent): Submission) -> Page {
    let agent = parse_agent(&agent)?;
    let outcome = attempt(&visit, &agent, &sent).await;
    let told = outcome.clone().unwrap_or_else(|error| refusal(&error));
    let title = format!("Try {agent}");
    let back = html! { "Back to " a href=(visit.at(format!("agents/{agent}"))) { (agent) } "." };
    let content = html! {
        (heading(&title, back, html! {}))
        .card.narrow { (form(&visit, &agent, &stages(&visit).await?, &sent, told)) }
    };
    let page = refused(outcome.as_ref().err(), visit.page("agents", &title, content));
    let shows_token = outcome.is_ok() && sent.get("action") == "delegate";
    Ok(if shows_token { never_kept(page) } else { page })
}

pub async fn stages(visit: &Visit) -> Result<Vec<Name>> {
    let (library, scope) = (&visit.service().library, &visit.scope().await?);
    let stages = read_all(async |page| library.list_stages(scope, &page).await).await?;
    Ok(stages.into_iter().filter_map(|shared| shared.stage).collect())
}

/// `outcome` is how the last try went.
pub fn form(
    visit: &Visit,
    agent: &Name,
    stages: &[Name],
    sent: &Fields,
    outcome: Markup,
) -> Markup {
    let stages = stages.iter().map(Name::as_str);
    Form::new(visit, "trial").to(visit.at(format!("try/{agent}"))).in_place().render(html! {
        label { "Objective" textarea name="objective" rows="2" { (sent.get("objective")) } }
        .pairs {
            label { "Stage" select name="stage" { (options("None", stages, sent.get("stage"))) } }
            label { "Run" input name="run" value=(sent.get("run")) placeholder="A new one"; }
        }
        // A member delegates for itself alone.
        @if visit.caller.may::<can::Oversee>() {
            label { "Whom it is for" input name="person" value=(sent.get("person")); }
        }
        label {
            "MCP servers that the host lacks, one to a line"
            textarea name="lacking" rows="1" { (sent.get("lacking")) }
        }
        .actions {
            button name="action" value="preflight" { "Preflight" }
            button.primary name="action" value="delegate" { "Delegate" }
        }
        p.muted {
            "To run a real worker: "
            code { "skillhold exec " (agent) " -w " (visit.workspace) " -- claude -p \"…\"" }
        }
        @if !outcome.0.is_empty() { div data-outcome { (outcome) } }
    })
}

async fn attempt(visit: &Visit, agent: &Name, sent: &Fields) -> Result<Markup> {
    let (delegations, scope) = (&visit.service().delegations, visit.scope().await?);
    let assignments = vec![Assignment {
        agent: Some(agent.to_string()),
        stage: sent.given("stage"),
        objective: sent.given("objective"),
        on_behalf_of: sent.given("person"),
        ..Assignment::default()
    }];
    let (run, available_mcp_servers) =
        (sent.given("run"), Some(servers(visit, agent, sent).await?));
    if sent.get("action") == "delegate" {
        let assignments = Some(assignments);
        let request = DispatchRequest {
            run,
            available_mcp_servers,
            assignments,
            ..DispatchRequest::default()
        };
        // With the form's key, sending it twice makes no second worker.
        let made = delegations.dispatch(&scope, request, sent.given("key").as_deref()).await?;
        Ok(html! { @for worker in made.reply.delegations { (dispatched(worker)) } })
    } else {
        let batch = Batch { run, available_mcp_servers, assignments, ..Batch::default() };
        let plan = delegations.preflight(&scope, batch).await?;
        Ok(html! { @for frozen in &plan.assignments { (passed(visit, frozen)) } })
    }
}

/// The host is taken to have every MCP server that the worker is granted, but those in the form.
async fn servers(visit: &Visit, agent: &Name, sent: &Fields) -> Result<Vec<String>> {
    let (scope, choice) = (visit.scope().await?, StageChoice { stage: sent.given("stage") });
    let granted = visit.service().library.preview_agent(&scope, agent, &choice).await?.mcp_servers;
    let lacking = sent.lines("lacking");
    Ok(granted.into_iter().map(|server| server.id).filter(|id| !lacking.contains(id)).collect())
}

fn parse_agent(id: &str) -> Result<Name> {
    id.parse().map_err(|_| Error::not_found(ErrorCode::AgentNotFound, id))
}

fn dispatched(DispatchedDelegation { delegation, url, .. }: DispatchedDelegation) -> Markup {
    html! {
        .note.good {
            p {
                a href=(delegation_address(delegation.id)) { "Delegation " (delegation.label) }
                @if url.is_some() {
                    " is frozen. Give its worker this address, which is shown only now:"
                } @else {
                    " was made by this form before, and has ended."
                }
            }
            @if let Some(url) = url { code.secret { (url) } }
        }
    }
}

fn passed(visit: &Visit, frozen: &FrozenCapabilities) -> Markup {
    html! {
        p.note.good {
            "The preflight passed, with " (count(frozen.skills.len(), "skill"))
            ". No worker was made."
        }
        (linked_diagnostics(visit, &frozen.warnings))
    }
}
