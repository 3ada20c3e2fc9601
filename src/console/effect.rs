//! The one view of what a change does to agents, and the way in which a curator accepts that.

use maud::{Markup, html};

use super::fields::Fields;
use super::layout::address_in;
use super::list::{Folded, List};
use super::notes::{diagnostics, refusal};
use super::parts::{badge, count, number, prose};
use crate::base::{ErrorCode, Name};
use crate::domain::library::{AffectedAgent, BrokenAgent, Effect, Replacement, StoppedExperiment};
use crate::service::Error;
use crate::wire::ChangeOptions;

const AGENTS_SHOWN: usize = 5;
const NAMES_SHOWN: usize = 12;

pub fn dry_run() -> ChangeOptions {
    ChangeOptions { dry_run: true, ..ChangeOptions::default() }
}

/// Lets a change do just the harm that its form has accepted, which may be none.
pub fn as_accepted(form: &Fields) -> ChangeOptions {
    match form.get("effect").parse().ok() {
        None => ChangeOptions { fail_on_break: true, ..ChangeOptions::default() },
        if_effect => ChangeOptions { force: true, if_effect, ..ChangeOptions::default() },
    }
}

/// The effect, and a box to accept it if it does harm. It belongs inside the change's form.
pub fn decision(effect: &Effect) -> Markup {
    let harm = match (effect.broken_agents.is_empty(), effect.replacements().next().is_none()) {
        (false, false) => "Break those agents, and replace those skills",
        (false, true) => "Break those agents",
        (true, _) => "Replace those skills",
    };
    html! {
        (view(effect))
        @if effect.is_harmful() {
            label.check {
                input type="checkbox" name="effect" value=(effect.effect_digest) data-aside;
                (harm)
            }
        }
    }
}

/// Why a change was not made. If that is its effect, the page must show the effect too.
pub fn why_not(error: &Error) -> Markup {
    html! {
        @if error.effect.is_none() {
            (refusal(error))
        } @else if error.code == ErrorCode::EffectChanged {
            p.note.bad role="alert" {
                "Nothing was changed: its effect is no longer the one that you accepted. "
                "Here is what it would do now."
            }
        } @else {
            p.note.bad role="alert" {
                "Nothing was changed. To go ahead, accept the effect below, and try again."
            }
        }
    }
}

/// The same, for a page that shows no effect until a change is refused for it.
pub fn why_not_with_effect(error: &Error) -> Markup {
    html! { (why_not(error)) @if let Some(effect) = &error.effect { (decision(effect)) } }
}

pub fn view(effect: &Effect) -> Markup {
    let Effect { broken_agents, affected_agents, affected_agent_count: total, .. } = effect;
    html! {
        .effect {
            @if broken_agents.is_empty() {
                p.note.(if effect.is_harmful() { "" } else { "good" }) {
                    "It breaks no agent, here or below"
                    @if *total == 0 { ", and changes what none of them gets" }
                    "."
                }
            } @else {
                h3 { "It would break " (count(broken_agents.len(), "agent")) }
                (broken(broken_agents))
            }
            @for StoppedExperiment { id, workspace, detail, .. } in &effect.stopped_experiments {
                p.note.warn {
                    "It would stop the experiment " strong { (id) } " in " (workspace) ". "
                    (prose(detail))
                }
            }
            @if *total > 0 {
                h3 { "It would change what " (count(*total, "agent")) " would get" }
                (Folded::new(affected_agents, AGENTS_SHOWN).rows(|agent| affected(agent)))
                p.muted {
                    @if *total > affected_agents.len() {
                        "An effect names " (number(affected_agents.len())) " at most, and first "
                        "those with a replaced skill. "
                    }
                    "A stage or a team that changes just as the one above it is not listed again."
                }
            }
        }
    }
}

pub fn broken(agents: &[BrokenAgent]) -> Markup {
    Folded::new(agents, AGENTS_SHOWN).rows(|broken| {
        html! {
            .line { (agent_link(&broken.agent, &broken.workspace, broken.stage.as_ref())) }
            (diagnostics(&broken.diagnostics))
        }
    })
}

fn affected(affected: &AffectedAgent) -> Markup {
    let AffectedAgent { workspace, agent, stage, settings, state, .. } = affected;
    let swaps =
        [("another pack", &affected.replaced), ("another workspace’s pack", &affected.relocated)];
    let groups = [
        ("Gains", "", "good", &affected.added),
        ("Gets", " in another form", "warn", &affected.changed),
        ("Loses", "", "bad", &affected.removed),
    ];
    let replacement =
        |Replacement { name, from, to }: &&Replacement| html! { (name) ": " (from) " → " (to) };
    html! {
        .line {
            (agent_link(agent, workspace, stage.as_ref()))
            @if let Some(state) = state { (badge("info", state)) }
            @for setting in settings { (badge("warn", setting_in_words(setting))) }
        }
        @for (source, replaced) in swaps.into_iter().filter(|(_, swapped)| !swapped.is_empty()) {
            p.muted { "Gets " (count(replaced.len(), "skill")) " from " (source) }
            (Folded::new(replaced, NAMES_SHOWN).chips("bad", replacement))
        }
        @for (verb, how, tone, names) in groups.iter().filter(|(.., names)| !names.is_empty()) {
            p.muted { (verb) " " (count(names.len(), "skill")) (how) }
            (Folded::new(*names, NAMES_SHOWN).chips(tone, |name| html! { (name) }))
        }
    }
}

fn setting_in_words(setting: &str) -> &str {
    match setting {
        "systemPrompt" => "system prompt changes",
        "mcpServers" => "MCP servers change",
        "tools" => "tools change",
        other => other,
    }
}

fn agent_link(agent: &Name, workspace: &Name, stage: Option<&Name>) -> Markup {
    html! {
        a.name href=(address_in(workspace, format!("agents/{agent}"))) { (agent) }
        span.muted { " in " (workspace) @if let Some(stage) = stage { ", at the stage " (stage) } }
    }
}
