//! Turns a resolution into the two documents that a delegation points at.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::holdings::{HeldSkill, Holdings};
use super::{Catalog, CatalogEntry, Counterpart, ManifestSkill, Snapshot};
use crate::base::{Diagnostic, DiagnosticCode, Digest, Limits, Name, Severity, text};
use crate::domain::grant::Tools;
use crate::domain::library::{
    EffectiveMcpServer, EffectiveSkill, GrantLayer, Granted, GrantedBy, LeftOut, Library, Located,
    Pack, Resolution, Revocations,
};
use crate::domain::pack::{FrozenFolders, OWN_PREFIX};

/// A catalog of more characters than this is worth a warning.
pub const LARGE_CATALOG: usize = 16_000;

/// All that a preflight decided, besides the snapshot's own content.
///
/// Skills and diagnostics are shared, since one reply may repeat them for a hundred workers.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Provenance {
    pub snapshot: Digest,
    pub skills: Arc<[EffectiveSkill]>,
    pub mcp_servers: Vec<EffectiveMcpServer>,
    pub tools: Tools,
    pub system_prompt: Option<String>,
    pub catalog_chars: usize,
    /// Errors first. A provenance that is stored has warnings only.
    pub diagnostics: Arc<[Diagnostic]>,
    pub left_out: Vec<LeftOut>,
    /// What search needs besides the snapshot, so that its results are frozen too.
    pub when_to_use: BTreeMap<Name, String>,
    pub synonyms: Vec<Vec<String>>,
    /// The plugins that each skill belongs to, whose names a worker may put before its own.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub plugins: BTreeMap<Name, BTreeSet<Name>>,
    /// For each optional MCP server, the skills that need it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub needed_servers: BTreeMap<String, Vec<Name>>,
    #[serde(default, skip_serializing_if = "Counterpart::is_empty")]
    pub counterpart: Counterpart,
}

impl Provenance {
    pub fn skill(&self, name: &str) -> Option<&EffectiveSkill> {
        self.skills.get(self.skills.binary_search_by(|skill| skill.name.as_str().cmp(name)).ok()?)
    }

    pub(super) fn holdings(&self) -> Holdings {
        let held = |EffectiveSkill { name, pack, revision, .. }: &EffectiveSkill| {
            let prefixes = self.plugins.get(name).into_iter().flatten().chain([pack]);
            (name.clone(), HeldSkill { revision: *revision, prefixes: prefixes.cloned().collect() })
        };
        Holdings {
            skills: self.skills.iter().map(held).collect(),
            renamed: self.counterpart.renamed.clone(),
            mcp_servers: self.mcp_servers.iter().map(|server| server.id.clone()).collect(),
            denied_tools: self.tools.denied.iter().cloned().collect(),
        }
    }
}

/// A snapshot and its provenance. Each is stored once, by digest.
#[derive(Debug)]
pub struct Frozen {
    pub snapshot: Arc<Snapshot>,
    pub provenance: Provenance,
    /// The provenance's digest.
    pub digest: Digest,
}

impl Frozen {
    pub fn new(resolution: Resolution, allow_user_invocation: bool) -> Self {
        let mut diagnostics = resolution.unmet_needs();
        let needed_servers = resolution.needed_optional_servers();
        diagnostics.extend(resolution.diagnostics);
        let (mut listed, mut on_demand) = (Vec::new(), Vec::new());
        for granted in &resolution.skills {
            let entry = granted.skill.entry;
            let mut invocation = entry.invocation;
            invocation.user_invocable &= allow_user_invocation;
            let name = &entry.name;
            if invocation.is_closed() {
                let message = format!(
                    "The worker cannot load `{name}`: its author keeps it from models. Allow user \
                     invocation, or drop the grant."
                );
                diagnostics.push(
                    Diagnostic::new(DiagnosticCode::SkillNotInvocable, message)
                        .severity(Severity::Warning)
                        .skill(name),
                );
            }
            if !entry.portable {
                let message = format!(
                    "A harness that parses the files of `{name}` itself would drop or rename it. \
                     Mend its frontmatter."
                );
                diagnostics
                    .push(Diagnostic::new(DiagnosticCode::SkillNotPortable, message).skill(name));
            }
            let skill = ManifestSkill::new(
                name.clone(),
                entry.description.clone(),
                entry.revision,
                invocation,
            );
            if granted.on_demand { &mut on_demand } else { &mut listed }.push(skill);
        }

        let snapshot = Snapshot::new(listed, on_demand);
        let catalog_chars = measure_catalog(&snapshot, &mut diagnostics);
        let entries = resolution.skills.iter().map(|granted| granted.skill.entry);
        let provenance = Provenance {
            snapshot: snapshot.digest,
            skills: resolution.skills.iter().map(Granted::effective).collect(),
            mcp_servers: resolution.mcp_servers,
            tools: resolution.tools,
            system_prompt: resolution.system_prompt.map(str::to_owned),
            catalog_chars,
            diagnostics: diagnostics.into(),
            left_out: resolution.left_out,
            plugins: entries
                .clone()
                .filter(|entry| !entry.analysis.plugins.is_empty())
                .map(|entry| (entry.name.clone(), entry.analysis.plugins.clone()))
                .collect(),
            needed_servers,
            when_to_use: entries
                .filter_map(|entry| Some((entry.name.clone(), entry.when_to_use.clone()?)))
                .collect(),
            synonyms: resolution.synonyms,
            counterpart: Counterpart::default(),
        };
        Self::seal(snapshot.into(), provenance)
    }

    /// Freezes folders from elsewhere as if one grant had given them, from a pack called
    /// `imported`.
    pub fn of_folders(folders: &FrozenFolders, workspace: &Name, limits: &Limits) -> Self {
        let name = "imported".parse().expect("it is a valid name");
        let (active, candidate, troubles) = Default::default();
        let pack = Pack { name, depth: 0, rank: 0, enabled: true, active, candidate, troubles };
        let granted = folders.draft.entries.iter().map(|entry| Granted {
            skill: Located { pack: &pack, version: "0", entry },
            on_demand: folders.on_demand.contains(&entry.name),
            granted_by: vec![GrantedBy {
                layer: GrantLayer::Agent,
                workspace: workspace.clone(),
                via: vec!["import".to_owned()],
            }],
        });
        let mut resolution = Resolution {
            skills: granted.collect(),
            diagnostics: folders.draft.diagnostics.clone(),
            ..Resolution::default()
        };
        resolution.skills.sort_by_key(|granted| &granted.skill.entry.name);
        resolution.check_size(limits);
        Self::new(resolution, true)
    }

    /// A freeze of `library`, which holds candidates, with its counterpart in the control arm.
    pub fn in_place_of(mut self, control: &Self, library: &Library) -> Self {
        let (mut own, control) = (self.provenance.holdings(), control.provenance.holdings());
        own.renamed = library.aliases();
        own.renamed.retain(|former, name| {
            control.skills.contains_key(former.as_str()) && own.skills.contains_key(name)
        });
        self.provenance.counterpart = Counterpart::between(&own, &control, library.changed_by());
        Self::seal(self.snapshot, self.provenance)
    }

    /// What a skill costs in the catalog on every turn.
    pub fn catalog_chars(&self, skill: &EffectiveSkill) -> usize {
        let listed = self
            .snapshot
            .skill(&skill.name)
            .filter(|frozen| frozen.invocation.model_invocable && !skill.on_demand);
        listed.map_or(0, |frozen| CatalogEntry::new(&frozen.name, &frozen.description).chars())
    }

    /// Reads a stored provenance back. `None` if it is not what `digest` names.
    pub fn restore(digest: Digest, provenance: &[u8], snapshot: Arc<Snapshot>) -> Option<Self> {
        let is_intact = Digest::of(provenance) == digest;
        let provenance: Provenance = serde_json::from_slice(provenance).ok()?;
        (is_intact && provenance.snapshot == snapshot.digest).then_some(Self {
            snapshot,
            provenance,
            digest,
        })
    }

    /// The name in `<prefix>:<name>`, if the prefix is that skill's pack or plugin, or ours. Any
    /// other text is left as it is.
    pub fn bare_name<'a>(&self, written: &'a str) -> &'a str {
        let Some((prefix, name)) = written.split_once(':') else { return written };
        let plugins = &self.provenance.plugins;
        let fits = (prefix == OWN_PREFIX && !name.is_empty())
            || self.provenance.skill(name).is_some_and(|skill| skill.pack.as_str() == prefix)
            || plugins.get(name).is_some_and(|plugins| plugins.contains(prefix));
        if fits { name } else { written }
    }

    /// The same, but a prefix that would have fitted in the control arm will do too.
    pub(super) fn bare_name_in_any_arm<'a>(&self, written: &'a str) -> &'a str {
        let fits_control = |(prefix, name): &(&str, &str)| {
            let held = self.provenance.counterpart.skill(name);
            held.is_some_and(|held| held.prefixes.contains(*prefix))
        };
        let in_control = written.split_once(':').filter(fits_control);
        in_control.map_or_else(|| self.bare_name(written), |(_, name)| name)
    }

    /// Whether a worker could tell the two apart. The labels of pack versions do not count.
    pub fn differs_from(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|Self { provenance, .. }| {
            let servers = provenance.mcp_servers.iter().map(|server| (&server.id, server.required));
            let Provenance { snapshot, system_prompt, tools, .. } = provenance;
            (snapshot, system_prompt, tools, Vec::from_iter(servers))
        });
        ours != theirs
    }

    /// The MCP servers that a host lacks, of those that it or its counterpart is granted.
    pub fn missing_servers(&self, available: &[String]) -> BTreeSet<String> {
        let ids = self.provenance.mcp_servers.iter().map(|server| &server.id);
        let ids = ids.chain(&self.provenance.counterpart.mcp_servers);
        ids.filter(|id| !available.contains(id)).cloned().collect()
    }

    /// A missing MCP server is an error if it is required, and is dropped otherwise.
    pub fn without_servers(&self, missing: &BTreeSet<String>) -> Self {
        let mut provenance = self.provenance.clone();
        provenance.counterpart.mcp_servers.retain(|id| !missing.contains(id));
        let mut diagnostics = provenance.diagnostics.to_vec();
        for server in provenance.mcp_servers.extract_if(.., |server| missing.contains(&server.id)) {
            let id = text::quote(&server.id);
            let needers = provenance.needed_servers.remove(&server.id).unwrap_or_default();
            diagnostics.extend(needers.iter().map(|skill| {
                let message = format!(
                    "`{skill}` needs the MCP server {id}, which the host lacks. Start it, and list \
                     it in `availableMcpServers`."
                );
                Diagnostic::new(DiagnosticCode::SkillMcpServerMissing, message).skill(skill)
            }));
            diagnostics.push(if server.required {
                let message = format!(
                    "The MCP server {id} is required. Start it, and list it in \
                     `availableMcpServers`."
                );
                Diagnostic::new(DiagnosticCode::McpServerRequired, message)
            } else {
                let message = format!(
                    "The optional MCP server {id} is not in `availableMcpServers`, so the worker \
                     goes without."
                );
                Diagnostic::new(DiagnosticCode::McpServerUnavailable, message)
            });
        }
        provenance.diagnostics = diagnostics.into();
        Self::seal(self.snapshot.clone(), provenance)
    }

    /// The same with a warning in place of each error about a revoked skill, if it has any.
    pub fn doing_without_revoked(&self) -> Option<Self> {
        let is_fatal = |found: &Diagnostic| {
            found.is_error() && found.code.is_any_of(&[DiagnosticCode::SkillRevoked])
        };
        let soften = |found: &Diagnostic| match is_fatal(found) {
            true => found.clone().severity(Severity::Warning),
            false => found.clone(),
        };
        let all = &self.provenance.diagnostics;
        all.iter().any(is_fatal).then(|| {
            let diagnostics = all.iter().map(soften).collect();
            Self::seal(self.snapshot.clone(), Provenance { diagnostics, ..self.provenance.clone() })
        })
    }

    /// An error for each skill that has been revoked since it was frozen.
    pub fn revoked(&self, revocations: &Revocations) -> Vec<Diagnostic> {
        if revocations.is_empty() {
            return Vec::new();
        }
        let checks =
            self.snapshot.all().map(|skill| revocations.check(&skill.name, &skill.revision));
        checks.filter_map(Result::err).map(|revoked| *revoked).collect()
    }

    pub(super) fn seal(snapshot: Arc<Snapshot>, mut provenance: Provenance) -> Self {
        Arc::make_mut(&mut provenance.diagnostics).sort();
        Self { snapshot, digest: Digest::of(text::json(&provenance)), provenance }
    }
}

/// The characters that a snapshot's catalog costs. If they are many, `warnings` gains one.
pub(super) fn measure_catalog(snapshot: &Snapshot, warnings: &mut Vec<Diagnostic>) -> usize {
    let chars = Catalog::of(snapshot, &Revocations::default()).chars();
    if chars > LARGE_CATALOG {
        let message = format!(
            "The catalog costs {chars} characters on every turn, over {LARGE_CATALOG}. Grant some \
             skills with `onDemand`."
        );
        warnings.push(Diagnostic::new(DiagnosticCode::CatalogLarge, message));
    }
    chars
}
