//! Trying a write inside a change, to learn its effect.

use super::Change;
use crate::domain::library::{Edits, Effect};
use crate::service::error::Result;
use crate::store;
use crate::store::workspaces::Renewal;

/// What a change had done when a rehearsal began.
pub struct Rehearsal {
    records: usize,
    announcements: usize,
    obstacles: usize,
    edits: Edits,
    renewal: Option<Renewal>,
}

impl Change<'_> {
    /// What is written from now on is undone by `end_rehearsal`. The change must be guarded.
    pub async fn rehearse(&mut self) -> Result<Rehearsal> {
        store::transaction::set_savepoint(&mut self.conn).await?;
        Ok(Rehearsal {
            records: self.unwritten.len(),
            announcements: self.announcements.len(),
            obstacles: self.obstacles.len(),
            edits: self.edits.clone(),
            renewal: self.renewal,
        })
    }

    /// Returns the effect that the change would have had with the rehearsed writes.
    pub async fn end_rehearsal(&mut self, before: Rehearsal) -> Result<Effect> {
        let effect = self.effect(true).await?;
        store::transaction::roll_back_to_savepoint(&mut self.conn).await?;
        self.unwritten.truncate(before.records);
        self.announcements.truncate(before.announcements);
        self.obstacles.truncate(before.obstacles);
        (self.edits, self.renewal) = (before.edits, before.renewal);
        Ok(effect)
    }
}
