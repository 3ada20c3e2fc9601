//! What a workspace sees, and what a set of grants comes to. Plain functions over one immutable
//! value.

mod claims;
mod expand;
mod health;
mod index;
mod layers;
mod lookup;
mod provenance;
mod resolve;
mod revocations;

pub use health::Finding;
pub use index::IndexMeta;
pub use layers::{Defined, Layer, Library, Located, NamedDefinition, Pack, Pin};
pub use lookup::Lookup;
pub use provenance::{EffectiveMcpServer, EffectiveSkill, GrantLayer, GrantedBy, LeftOut, Verdict};
pub use resolve::{Check, Granted, Resolution};
pub use revocations::Revocations;
