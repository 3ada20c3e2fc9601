//! Tells people what a worker gets, and how its work ended.

use crate::cli::output::{count, fields, joined, or_blank, summed_diagnostics, table, time};
use crate::domain::library::{EffectiveSkill, GrantedBy};
use crate::wire::{Delegation, Dispatch, DispatchedDelegation, ExperimentArm, FrozenCapabilities};

pub fn describe_dispatch(dispatch: &Dispatch) -> String {
    let workers: String = dispatch.delegations.iter().map(describe_worker).collect();
    let id = or_blank(dispatch.delegations.first().map(|first| first.delegation.id));
    format!("{workers}See the skills with `skillhold delegation catalog {id}`.")
}

pub fn describe_frozen(frozen: &FrozenCapabilities) -> String {
    let stage = or_blank(frozen.stage.as_ref().map(|stage| format!(" in stage {stage}")));
    let size = format!(
        "{}, {} catalog characters",
        count(frozen.skills.len(), "skill"),
        frozen.catalog_chars
    );
    let arms = Some(arms(&frozen.experiments)).filter(|arms| !arms.is_empty());
    let arms = or_blank(arms.map(|arms| format!("; in {arms}")));
    format!(
        "{}{stage}: {size}{arms}\n{}{}",
        frozen.agent,
        skill_table(&frozen.skills),
        summed_diagnostics(&frozen.warnings)
    )
}

fn describe_worker(
    DispatchedDelegation { delegation, token, token_expires_at, .. }: &DispatchedDelegation,
) -> String {
    let warnings = Some(delegation.warning_count).filter(|count| *count > 0);
    let facts = fields([
        ("Id", delegation.id.to_string()),
        ("Run", delegation.run.clone()),
        ("Parent", or_blank(delegation.parent_id)),
        ("Experiments", arms(&delegation.experiments)),
        ("Session", delegation.session_id.clone()),
        ("Snapshot", delegation.snapshot.to_string()),
        (
            "Warnings",
            or_blank(warnings.map(|count| {
                format!("{count}; see `skillhold delegation skills {}`", delegation.id)
            })),
        ),
        (
            "Token",
            token.clone().unwrap_or_else(|| format!("none, since it is {}", delegation.status)),
        ),
        ("Expires", or_blank(token_expires_at.map(time))),
    ]);
    format!(
        "{}: froze {} for {}.\n{facts}\n",
        delegation.label,
        count(delegation.skill_count as usize, "skill"),
        delegation.agent
    )
}

pub fn arms(experiments: &[ExperimentArm]) -> String {
    joined(experiments.iter().map(|one| format!("{} ({})", one.id, one.arm.as_str())))
}

pub fn skill_table(skills: &[EffectiveSkill]) -> String {
    let row = |skill: &EffectiveSkill| {
        let ways = skill.granted_by.iter().map(GrantedBy::way);
        let listing = if skill.on_demand { "on demand" } else { "catalog" };
        [
            skill.name.to_string(),
            format!("{}@{}", skill.pack, skill.pack_version),
            listing.to_owned(),
            joined(ways),
        ]
    };
    if skills.is_empty() {
        "No skills.\n".to_owned()
    } else {
        table(["SKILL", "FROM", "LISTED", "GRANTED BY"], skills.iter().map(row))
    }
}

pub fn result_of(delegation: &Delegation) -> &'static str {
    delegation.succeeded.map_or("", |succeeded| if succeeded { "success" } else { "failure" })
}

pub fn scores_of(delegation: &Delegation) -> String {
    let scores = delegation.outcome.iter().flat_map(|outcome| &outcome.scores);
    joined(scores.map(|(name, score)| format!("{name}={score:?}")))
}
