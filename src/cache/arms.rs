//! The runs whose arm is not the one that would be drawn now.
//!
//! A dispatch assumes the drawn arm and lets its `INSERT` check that, so it reads nothing first.
//! This spares the runs that are older than an experiment, or than its share, a failed attempt.

use std::sync::Arc;

use uuid::Uuid;

use super::bounded::{Cache, Cached};
use crate::base::Digest;
use crate::domain::experiment::Arm;

pub struct KnownArms(pub Arc<Cache>);

/// A run's arm and the share at which that was drawn, or `None` if it stays out.
#[derive(Clone, Copy, PartialEq)]
pub struct Standing(pub Option<(Arm, f64)>);

impl KnownArms {
    pub fn get(&self, experiment: Uuid, workspace_id: i64, run: &str) -> Option<Standing> {
        self.0.get(key(experiment, workspace_id, run)).as_deref().copied()
    }

    pub fn note(&self, experiment: Uuid, workspace_id: i64, run: &str, standing: Standing) {
        self.0.insert::<Standing>(key(experiment, workspace_id, run), standing);
    }
}

fn key(experiment: Uuid, workspace_id: i64, run: &str) -> Digest {
    Digest::of(
        [experiment.as_bytes().as_slice(), &workspace_id.to_be_bytes(), run.as_bytes()].concat(),
    )
}

impl Cached for Standing {
    fn bytes(&self) -> usize {
        size_of::<Self>()
    }
}
