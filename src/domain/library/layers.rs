//! A workspace's chain of layers, and how a bundle's or an agent's id is found in it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use super::{Revocations, RunningExperiment};
use crate::base::{Diagnostic, DiagnosticCode, Digest, Name, text};
use crate::domain::grant::{Agent, Bundle, Capabilities, Definition, Grant};
use crate::domain::pack::{Definitions, Entry, PackVersion};

/// All that one workspace sees. A `depth` counts outward from that workspace, which is 0.
///
/// A clone is cheap, and shares all but the list of packs.
#[derive(Clone, Debug)]
pub struct Library {
    pub layers: Arc<[Arc<Layer>]>,
    /// In order of precedence.
    pub packs: Vec<Pack>,
    pub pins: Arc<[Pin]>,
    pub revocations: Arc<Revocations>,
    /// The experiments whose candidates it has, with their depths. None in the library as it is.
    pub(super) applied: Vec<(usize, Arc<RunningExperiment>)>,
    pub(super) names: Arc<OnceLock<Vec<Name>>>,
}

/// One workspace's own definitions.
#[derive(Debug)]
pub struct Layer {
    pub workspace: Name,
    pub bundles: BTreeMap<Name, Arc<Bundle>>,
    pub agents: BTreeMap<Name, Arc<Agent>>,
    pub global: Option<Capabilities>,
    pub stages: BTreeMap<Name, Capabilities>,
    pub synonyms: Vec<Vec<String>>,
    pub glossary: BTreeMap<String, String>,
    /// Oldest first.
    pub experiments: Vec<Arc<RunningExperiment>>,
}

#[derive(Clone, Debug)]
pub struct Pack {
    pub name: Name,
    pub depth: usize,
    pub rank: i32,
    pub enabled: bool,
    pub active: Option<Arc<PackVersion>>,
    /// The version that a running experiment tries.
    pub candidate: Option<Arc<PackVersion>>,
    /// What its watcher cannot read.
    pub troubles: Vec<Diagnostic>,
}

/// An entry of a once-active version whose revision some grant pins.
#[derive(Debug)]
pub struct Pin {
    pub pack: Name,
    pub depth: usize,
    pub version: String,
    pub entry: Entry,
}

/// A skill, and the pack that it is taken from.
#[derive(Clone, Copy, Debug)]
pub struct Located<'a> {
    pub pack: &'a Pack,
    pub version: &'a str,
    pub entry: &'a Entry,
}

/// A bundle or an agent, and where it is defined.
#[derive(Debug)]
pub struct Defined<'a, T> {
    pub id: &'a Name,
    pub value: &'a T,
    pub depth: usize,
    pub pack: Option<&'a Pack>,
}

/// A definition that both workspaces and packs can hold.
pub trait NamedDefinition: Definition {
    const WORD: &str;
    /// For an id that packs of the same rank define.
    const DUPLICATE: DiagnosticCode;
    fn in_layer(layer: &Layer) -> &BTreeMap<Name, Arc<Self>>;
    fn in_pack(definitions: &Definitions) -> &BTreeMap<Name, Arc<Self>>;
}

impl Library {
    pub fn new(
        layers: Vec<impl Into<Arc<Layer>>>,
        mut packs: Vec<Pack>,
        revocations: Arc<Revocations>,
    ) -> Self {
        packs.sort_by(|a, b| (a.precedence(), &a.name).cmp(&(b.precedence(), &b.name)));
        let (pins, applied, names) = Default::default();
        Self {
            layers: layers.into_iter().map(Into::into).collect(),
            packs,
            pins,
            revocations,
            applied,
            names,
        }
    }

    pub fn workspace(&self, depth: usize) -> &Name {
        &self.layers[depth].workspace
    }

    /// The packs that offer something now, in order of precedence.
    pub fn offering(&self) -> impl Iterator<Item = (&Pack, &PackVersion)> + Clone {
        self.packs.iter().filter_map(|pack| Some((pack, pack.offered()?)))
    }

    /// Those of them that a grant here can name, since no nearer pack has their name.
    pub fn nameable(&self) -> impl Iterator<Item = (&Pack, &PackVersion)> {
        self.offering().filter(|(pack, _)| {
            self.pack(&pack.name, 0).is_some_and(|nearest| nearest.depth == pack.depth)
        })
    }

    /// The nearest pack of this name, looking outward from `depth`. One that has never had an
    /// active version hides no ancestor's.
    pub fn pack(&self, name: &str, depth: usize) -> Option<&Pack> {
        let named = self.packs.iter().filter(|pack| pack.name.as_str() == name);
        named.filter(|pack| pack.depth >= depth).min_by_key(|pack| pack.active.is_none())
    }

    /// A pack of this very workspace.
    pub fn own_pack(&self, name: &str) -> Option<&Pack> {
        self.packs.iter().find(|pack| pack.name.as_str() == name && pack.depth == 0)
    }

    /// The synonym groups of the workspace and its ancestors.
    pub fn synonyms(&self) -> Vec<Vec<String>> {
        self.layers.iter().flat_map(|layer| layer.synonyms.iter().cloned()).collect()
    }

    pub fn stages(&self) -> BTreeSet<&Name> {
        self.layers.iter().flat_map(|layer| layer.stages.keys()).collect()
    }

    /// The id of every bundle, or of every agent.
    pub fn ids<T: NamedDefinition>(&self) -> BTreeSet<&Name> {
        let own = self.layers.iter().flat_map(|layer| T::in_layer(layer).keys());
        own.chain(self.offering().flat_map(|(_, version)| T::in_pack(&version.definitions).keys()))
            .collect()
    }

    /// The definition that this workspace means by `id`.
    pub fn definition<T: NamedDefinition>(
        &self,
        id: &str,
    ) -> Result<Option<Defined<'_, T>>, Box<Diagnostic>> {
        winner(self.definitions(id, 0))
    }

    /// Every definition of `id` from `depth` outward: workspaces' first, then packs' in their
    /// order.
    pub(super) fn definitions<T: NamedDefinition>(
        &self,
        id: &str,
        depth: usize,
    ) -> impl Iterator<Item = Defined<'_, T>> {
        let own = self.layers.iter().enumerate().skip(depth).filter_map(move |(depth, layer)| {
            let (id, value) = T::in_layer(layer).get_key_value(id)?;
            Some(Defined { id, value: &**value, depth, pack: None })
        });
        let packs = self.packs.iter().filter(move |pack| pack.depth >= depth);
        own.chain(packs.filter_map(move |pack| pack.definition(id)))
    }

    /// The revisions that grants pin, so that the entries for them can be fetched.
    pub fn pinned_revisions(&self) -> BTreeSet<Digest> {
        fn grants<T: Definition>(
            definitions: &BTreeMap<Name, Arc<T>>,
        ) -> impl Iterator<Item = &Grant> {
            definitions.values().flat_map(|definition| definition.grants())
        }
        let in_layers = self.layers.iter().flat_map(|layer| {
            let shared =
                layer.global.iter().chain(layer.stages.values()).flat_map(Definition::grants);
            let added = layer.experiments.iter().flat_map(|experiment| &experiment.candidate.add);
            grants(&layer.bundles).chain(grants(&layer.agents)).chain(shared).chain(added)
        });
        let candidates = self.packs.iter().filter_map(|pack| pack.candidate.as_deref());
        let versions = self.offering().map(|(_, version)| version).chain(candidates);
        let in_packs = versions.flat_map(|version| version.definitions.grants());
        in_layers.chain(in_packs).filter_map(|grant| grant.revision).collect()
    }
}

/// The first of some definitions, unless a different pack ties with it.
pub(super) fn winner<'a, T: NamedDefinition>(
    definitions: impl Iterator<Item = Defined<'a, T>>,
) -> Result<Option<Defined<'a, T>>, Box<Diagnostic>> {
    let mut definitions = definitions;
    let Some(first) = definitions.next() else { return Ok(None) };
    let Some(pack) = first.pack else { return Ok(Some(first)) };
    let digest = |pack: &Pack| pack.offered().map(|version| version.digest);
    let tied = definitions
        .filter_map(|other| other.pack)
        .filter(|other| other.precedence() == pack.precedence());
    let rivals: Vec<_> = tied.filter(|other| digest(other) != digest(pack)).collect();
    if rivals.is_empty() {
        return Ok(Some(first));
    }
    let message = format!(
        "The packs {} all define the {} `{}`, at the same rank. Give one pack a lower rank, or \
         define it in the workspace.",
        text::quote_all(std::iter::once(pack).chain(rivals).map(|pack| &pack.name)),
        T::WORD,
        first.id,
    );
    Err(Diagnostic::new(T::DUPLICATE, message).into())
}

impl Layer {
    pub fn new(workspace: Name) -> Self {
        Self {
            workspace,
            bundles: BTreeMap::new(),
            agents: BTreeMap::new(),
            global: None,
            stages: BTreeMap::new(),
            synonyms: Vec::new(),
            glossary: BTreeMap::new(),
            experiments: Vec::new(),
        }
    }

    /// A stage's capabilities, or with `None` the global ones.
    pub fn shared(&self, stage: Option<&str>) -> Option<&Capabilities> {
        stage.map_or(self.global.as_ref(), |stage| self.stages.get(stage))
    }
}

impl Pack {
    /// The key that orders packs. The lower wins: the nearest workspace, then the lowest rank.
    pub fn precedence(&self) -> (usize, i32) {
        (self.depth, self.rank)
    }

    pub fn offered(&self) -> Option<&PackVersion> {
        self.active.as_deref().filter(|_| self.enabled)
    }

    pub(super) fn definition<T: NamedDefinition>(&self, id: &str) -> Option<Defined<'_, T>> {
        let (id, value) = T::in_pack(&self.offered()?.definitions).get_key_value(id)?;
        Some(Defined { id, value, depth: self.depth, pack: Some(self) })
    }
}

impl<T> Defined<'_, T> {
    /// Tells two definitions of one id apart.
    pub(super) fn place(&self) -> (usize, Option<Name>, Name) {
        (self.depth, self.pack.map(|pack| pack.name.clone()), self.id.clone())
    }
}

impl NamedDefinition for Bundle {
    const WORD: &str = "bundle";
    const DUPLICATE: DiagnosticCode = DiagnosticCode::BundleDuplicateName;

    fn in_layer(layer: &Layer) -> &BTreeMap<Name, Arc<Self>> {
        &layer.bundles
    }

    fn in_pack(definitions: &Definitions) -> &BTreeMap<Name, Arc<Self>> {
        &definitions.bundles
    }
}

impl NamedDefinition for Agent {
    const WORD: &str = "agent";
    const DUPLICATE: DiagnosticCode = DiagnosticCode::AgentDuplicateName;

    fn in_layer(layer: &Layer) -> &BTreeMap<Name, Arc<Self>> {
        &layer.agents
    }

    fn in_pack(definitions: &Definitions) -> &BTreeMap<Name, Arc<Self>> {
        &definitions.agents
    }
}
