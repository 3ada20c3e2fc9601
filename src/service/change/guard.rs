//! Finds the agents that a change would break.

use std::collections::HashMap;
use std::sync::Arc;

use crate::base::{Diagnostic, ErrorCode, Limits, Name, text};
use crate::cache::{KnownLayers, Views};
use crate::domain::grant::Agent;
use crate::domain::library::Library;
use crate::service::error::{Error, Result};
use crate::store::Connection;
use crate::store::workspaces::{self, Workspace};
use crate::wire::BrokenAgent;

/// A workspace whose agents a change is checked against.
pub(super) struct Guarded {
    pub workspace: Workspace,
    /// False for one that only revokes.
    pub has_library: bool,
    pub before: Arc<Library>,
}

/// The libraries in a workspace and below it, as they stand. The workspace's own comes first.
pub(super) async fn read_guarded(
    views: &Views,
    conn: &mut Connection,
    id: i64,
) -> Result<Vec<Guarded>> {
    let (mut guarded, mut known) = (Vec::new(), KnownLayers::new());
    for (workspace, has_library) in workspaces::defining_subtree(conn, id).await? {
        let before = match views.peek(&workspace) {
            Some(library) => library,
            None => views.load(conn, workspace.id, &mut known).await?,
        };
        guarded.push(Guarded { workspace, has_library, before: before.into() });
    }
    Ok(guarded)
}

/// A workspace that was not `checked` defines nothing, and so loses what its nearest ancestor does.
pub(super) fn in_every_workspace(
    subtree: &[Workspace],
    checked: HashMap<i64, Vec<BrokenAgent>>,
) -> Vec<BrokenAgent> {
    let mut broken = Vec::new();
    for Workspace { name, chain, .. } in subtree {
        let inherited = chain.iter().find_map(|id| checked.get(id)).into_iter().flatten();
        broken.extend(
            inherited.map(|agent| BrokenAgent { workspace: name.clone(), ..agent.clone() }),
        );
    }
    broken
}

/// The agents that resolve in `before` and are still defined, but no longer resolve, in `after`.
pub(super) fn broken_agents(
    before: &Library,
    after: &Library,
    limits: &Limits,
) -> Vec<BrokenAgent> {
    let stages: Vec<Option<&Name>> =
        std::iter::once(None).chain(after.stages().into_iter().map(Some)).collect();
    let mut broken = Vec::new();
    for agent in after.ids::<Agent>() {
        for stage in &stages {
            let resolve = |library: &Library| {
                library
                    .resolve(agent, stage.map(Name::as_str), limits)
                    .errors()
                    .cloned()
                    .collect::<Vec<_>>()
            };
            let diagnostics = resolve(after);
            let fails = !diagnostics.is_empty();
            if fails && resolve(before).is_empty() {
                broken.push(BrokenAgent {
                    workspace: after.workspace(0).clone(),
                    agent: agent.clone(),
                    stage: stage.cloned(),
                    diagnostics,
                });
            }
            // An agent that fails alone fails in every stage, and once is enough to say so.
            if fails && stage.is_none() {
                break;
            }
        }
    }
    broken
}

pub(super) fn would_break(broken: Vec<BrokenAgent>) -> Error {
    let causes = broken.iter().flat_map(|broken| {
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
    let mut agents: Vec<_> = broken.iter().map(|broken| &broken.agent).collect();
    agents.sort();
    agents.dedup();
    let detail = format!(
        "The change would break {}, so it was not made. Mend their grants first, or force it.",
        text::quote_all(agents)
    );
    Error::new(ErrorCode::WouldBreakAgents, detail)
        .with(causes.collect())
        .with_broken_agents(broken)
}
