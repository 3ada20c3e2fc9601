//! What a workspace sees, and what a set of grants comes to. Plain functions over one immutable
//! value.

mod candidate;
mod claims;
mod comparison;
mod edits;
mod effect;
mod expand;
mod experiments;
mod health;
mod index;
mod layers;
mod lookup;
mod needs;
mod provenance;
mod required;
mod resolution;
mod resolve;
mod revocations;

pub use candidate::{ExperimentCandidate, ExperimentFault, RunningExperiment};
pub use edits::Edits;
pub use effect::{
    AffectedAgent, BrokenAgent, Effect, EffectBuilder, LocalEffect, Replacement, StoppedExperiment,
};
pub use health::Finding;
pub use index::IndexMeta;
pub use layers::{Defined, Layer, Library, Located, NamedDefinition, Pack, Pin};
pub use lookup::{Lookup, did_you_mean};
pub use provenance::{EffectiveMcpServer, EffectiveSkill, GrantLayer, GrantedBy, LeftOut, Verdict};
pub use resolution::{Granted, Resolution};
pub use resolve::Check;
pub use revocations::Revocations;
