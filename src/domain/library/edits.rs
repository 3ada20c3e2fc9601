//! What a change wrote, and so which agents it can concern.

use std::collections::BTreeSet;

use super::{Library, NamedDefinition};
use crate::base::Name;
use crate::domain::grant::{Agent, Bundle, Grant, GrantType};

/// The ids of the definitions that were written or deleted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edits {
    /// Something that any agent may notice, such as a pack or the global capabilities.
    pub anything: bool,
    pub agents: BTreeSet<String>,
    pub bundles: BTreeSet<String>,
    pub stages: BTreeSet<String>,
}

impl Edits {
    pub fn anything() -> Self {
        Self { anything: true, ..Self::default() }
    }

    /// Adds whatever extends or grants something edited. It goes by ids alone, whichever definition
    /// would win, so it may add too much and never too little.
    pub(super) fn spread_through(&self, library: &Library) -> Self {
        let mut touched = self.clone();
        while !touched.anything {
            let so_far = touched.clone();
            for (id, bundle) in definitions::<Bundle>(library) {
                if touched.is_granted_in(&bundle.skills) {
                    touched.bundles.insert(id.to_string());
                }
            }
            for (id, agent) in definitions::<Agent>(library) {
                if touched.is_granted_in(&agent.skills)
                    || agent.extends.as_deref().is_some_and(|base| touched.agents.contains(base))
                {
                    touched.agents.insert(id.to_string());
                }
            }
            if touched == so_far {
                break;
            }
        }
        for layer in library.layers.iter() {
            touched.anything |= layer.global.iter().any(|all| touched.is_granted_in(&all.skills));
            for (id, stage) in &layer.stages {
                if touched.is_granted_in(&stage.skills) {
                    touched.stages.insert(id.to_string());
                }
            }
        }
        touched
    }

    pub(super) fn covers(&self, agent: &str, stage: Option<&Name>) -> bool {
        self.anything
            || self.agents.contains(agent)
            || stage.is_some_and(|stage| self.stages.contains(stage.as_str()))
    }

    fn is_granted_in(&self, grants: &[Grant]) -> bool {
        let mut bundles = grants.iter().filter(|grant| grant.kind == GrantType::Bundle);
        bundles.any(|grant| self.bundles.contains(grant.id()))
    }
}

/// Every definition of one kind, whether or not it wins its id.
fn definitions<'a, T: NamedDefinition + 'a>(
    library: &'a Library,
) -> impl Iterator<Item = (&'a Name, &'a T)> {
    let own = library.layers.iter().flat_map(|layer| T::in_layer(layer));
    let of_packs = library.offering().flat_map(|(_, version)| T::in_pack(&version.definitions));
    own.chain(of_packs).map(|(id, definition)| (id, &**definition))
}
