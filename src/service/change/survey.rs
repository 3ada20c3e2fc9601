//! Works out a change's effect, workspace by workspace.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::cache::{KnownLayers, Views};
use crate::domain::library::{BrokenAgent, Effect, EffectBuilder, Library, LocalEffect};
use crate::service::error::Result;
use crate::store::Connection;
use crate::store::workspaces::{self, Workspace};

/// How long a write waits for an effect that it only reports.
pub(super) const LONGEST_REPORT: Duration = Duration::from_secs(5);

/// A workspace whose agents a change is checked against.
#[derive(Clone)]
pub(super) struct Guarded {
    pub workspace: Workspace,
    /// False for one that only revokes.
    pub has_library: bool,
    pub before: Arc<Library>,
}

/// Gathers the effects in the workspaces that define something, parents first.
pub(super) struct Survey {
    builder: EffectBuilder,
    /// By workspace, for each that was surveyed or passed over.
    broken: HashMap<i64, Vec<BrokenAgent>>,
    deadline: Option<Instant>,
    is_incomplete: bool,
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

impl Survey {
    /// Unless the effect decides whether the change is made, the survey may be cut short.
    pub fn new(is_decisive: bool) -> Self {
        Self {
            builder: EffectBuilder::default(),
            broken: HashMap::new(),
            deadline: (!is_decisive).then(|| Instant::now() + LONGEST_REPORT),
            is_incomplete: false,
        }
    }

    /// Whether there is no time left for this workspace. There always is for the first.
    pub fn passes_over(&mut self, workspace: &Workspace) -> bool {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() > deadline);
        self.is_incomplete |= is_late && !self.broken.is_empty();
        self.broken.insert(workspace.id, Vec::new());
        self.is_incomplete
    }

    pub fn add(&mut self, workspace: &Workspace, effect: LocalEffect) {
        self.broken.insert(workspace.id, self.builder.add(effect));
    }

    /// A workspace that defines nothing loses the agents that its nearest ancestor does.
    pub async fn finish(self, conn: &mut Connection, top: i64) -> Result<Effect> {
        let mut all = Vec::new();
        if self.broken.values().any(|broken| !broken.is_empty()) {
            for Workspace { name, chain, .. } in workspaces::subtree(conn, top).await? {
                let nearest = chain.iter().find_map(|id| self.broken.get(id)).into_iter().flatten();
                all.extend(
                    nearest.map(|agent| BrokenAgent { workspace: name.clone(), ..agent.clone() }),
                );
            }
        }
        Ok(Effect { effect_incomplete: self.is_incomplete, ..self.builder.finish(all) })
    }
}
