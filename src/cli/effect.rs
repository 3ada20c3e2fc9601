//! Tells people what a change does to agents.

use super::output::{FEW, diagnostics, first, joined, or_blank};
use crate::base::Name;
use crate::domain::library::{AffectedAgent, BrokenAgent, Effect, Replacement, StoppedExperiment};

/// Whom a change breaks, and what the others gain and lose.
pub fn describe(effect: &Effect, is_dry_run: bool) -> String {
    let Effect { broken_agents: broken, affected_agents, affected_agent_count, .. } = effect;
    let mut text = broken_agents(broken) + &affected(affected_agents, *affected_agent_count);
    for StoppedExperiment { id, workspace, detail, .. } in &effect.stopped_experiments {
        text += &format!("\nThis stops the experiment {id} in {workspace}. {detail}\n");
    }
    if effect.effect_incomplete {
        text += "\nThere was no time to check every workspace below. See `skillhold doctor \
                 --descendants`.\n";
    } else if text.is_empty() && is_dry_run {
        text += "\nNo agent would get anything else.\n";
    }
    if !effect.obstacles.is_empty() {
        text += &format!("\nThis would be refused:\n{}", diagnostics(&effect.obstacles));
    }
    text
}

pub fn broken_agents(agents: &[BrokenAgent]) -> String {
    let describe = |BrokenAgent { workspace, agent, stage, diagnostics: causes }: &BrokenAgent| {
        let place = place(agent, workspace, stage.as_ref());
        format!("\nThis breaks the agent {place}:\n{}", diagnostics(causes))
    };
    agents.iter().map(describe).collect()
}

/// `total` counts those that the server did not list, too.
pub fn affected(agents: &[AffectedAgent], total: usize) -> String {
    if agents.is_empty() {
        return String::new();
    }
    let lines: String = agents.iter().map(affected_agent).collect();
    let more = Some(total.saturating_sub(agents.len())).filter(|more| *more > 0);
    let more = or_blank(more.map(|more| format!("  and {more} more\n")));
    format!("\nAffected agents:\n{lines}{more}")
}

fn affected_agent(affected: &AffectedAgent) -> String {
    let AffectedAgent { workspace, agent, stage, settings, state, .. } = affected;
    let state = or_blank(state.as_ref().map(|state| format!(" ({state})")));
    let mut text = format!("  {}{state}\n", place(agent, workspace, stage.as_ref()));
    for (replaced, by) in [(&affected.replaced, ""), (&affected.relocated, "the pack in ")] {
        let each = replaced.iter().map(|Replacement { name, from, to }| {
            format!("{name} (was from {by}{from}, now from {by}{to})")
        });
        if !replaced.is_empty() {
            text += &format!("    replaced {}: {}\n", replaced.len(), first(each, FEW));
        }
    }
    let AffectedAgent { added, changed, removed, .. } = affected;
    for (verb, names) in [("added", added), ("changed", changed), ("removed", removed)] {
        if !names.is_empty() {
            text += &format!("    {verb} {}: {}\n", names.len(), first(names.iter(), FEW));
        }
    }
    if !settings.is_empty() {
        text += &format!("    other settings: {}\n", joined(settings));
    }
    text
}

fn place(agent: &Name, workspace: &Name, stage: Option<&Name>) -> String {
    format!("{agent} in {workspace}{}", or_blank(stage.map(|stage| format!(", stage {stage}"))))
}
