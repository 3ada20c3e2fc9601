//! Decides from its effect whether a change may be made.

use std::collections::BTreeSet;

use crate::base::{Diagnostic, ErrorCode, text};
use crate::domain::library::Effect;
use crate::service::error::{Error, Result};
use crate::wire::ChangeOptions;

/// What a kind of write does about agents that it would break, when the caller does not say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnBreak {
    Refuse,
    Report,
}

/// Whether the outcome of the request depends on its effect.
pub fn is_decisive(options: ChangeOptions, on_break: OnBreak) -> bool {
    let ChangeOptions { dry_run, force, fail_on_break, if_effect, .. } = options;
    dry_run || fail_on_break || if_effect.is_some() || (on_break == OnBreak::Refuse && !force)
}

/// A dry run is not refused for what it would break, since showing that is its purpose.
pub fn judge(effect: Effect, options: ChangeOptions, on_break: OnBreak) -> Result<Effect> {
    let needs_force = on_break == OnBreak::Refuse && effect.needs_force();
    let refusal = if options.if_effect.is_some_and(|seen| seen != effect.effect_digest) {
        let detail = "The change would no longer break and replace just what you saw, so it was \
                      not made. Look at its effect again.";
        Error::new(ErrorCode::EffectChanged, detail)
    } else if options.dry_run {
        return Ok(effect);
    } else if options.fail_on_break && effect.is_harmful() {
        would_harm(&effect, "Mend the grants first, or accept that.")
    } else if needs_force && !options.force {
        would_harm(&effect, "Mend their grants first, or force it.")
    } else {
        return Ok(effect);
    };
    Err(refusal.with(causes(&effect)).with_effect(effect))
}

fn would_harm(effect: &Effect, advice: &str) -> Error {
    let broken: BTreeSet<_> = effect.broken_agents.iter().map(|broken| &broken.agent).collect();
    let harm = if broken.is_empty() {
        let names: BTreeSet<_> = effect.replacements().map(|replaced| &replaced.name).collect();
        format!("take {} from another pack", text::quote_all(names))
    } else {
        format!("break {}", text::quote_all(broken))
    };
    let detail = format!("The change would {harm}, so it was not made. {advice}");
    Error::new(ErrorCode::WouldBreakAgents, detail)
}

/// Why each broken agent would fail.
pub fn causes(effect: &Effect) -> Vec<Diagnostic> {
    let causes = effect.broken_agents.iter().flat_map(|broken| {
        let stage =
            broken.stage.as_ref().map(|stage| format!(", stage `{stage}`")).unwrap_or_default();
        broken.diagnostics.iter().map(move |cause| Diagnostic {
            message: format!(
                "Agent `{}` in `{}`{stage}: {}",
                broken.agent, broken.workspace, cause.message
            ),
            ..cause.clone()
        })
    });
    causes.collect()
}
