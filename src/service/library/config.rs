//! A workspace's whole configuration, read and written as one document.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::LibraryService;
use super::definitions::{Named, write_definition};
use super::pack_rows::{own_pack, own_pack_or_new};
use super::packs::pack_changes;
use crate::base::{Diagnostic, DiagnosticCode, ErrorCode, ErrorKind, Limits, Name};
use crate::domain::glossary;
use crate::domain::grant::{Agent, Bundle, Definition};
use crate::domain::library::{Finding, Library, NamedDefinition};
use crate::domain::pack::{ChangeItem, Changes};
use crate::service::access::{ForChange, InWorkspace, can};
use crate::service::change::{Change, OnBreak};
use crate::service::common::{Precondition, Tagged};
use crate::service::error::{Error, Result};
use crate::service::events::DefinitionBody;
use crate::store::definitions::{GLOBAL, GLOSSARY, STAGE, SYNONYMS};
use crate::store::{self, Connection};
use crate::wire::{AppliedConfig, Config, PackPatch, SharedConfig, Strictness};

const LONGEST_SYNONYM: usize = 128;

impl LibraryService {
    pub async fn get_config(&self, scope: &InWorkspace<can::Read>) -> Result<Tagged<Config>> {
        let view = self.views.get(&scope.share, &scope.workspace).await?;
        let mut conn = self.database.acquire(&scope.share).await?;
        export(&mut conn, scope.workspace.id, &view.library).await
    }

    pub async fn put_config(
        &self,
        scope: &ForChange<can::Curate>,
        config: Config,
        strictness: Strictness,
        precondition: &Precondition,
    ) -> Result<Tagged<AppliedConfig>> {
        let here = &scope.workspace.name;
        if let Some(meant) = config.workspace.as_ref().filter(|meant| *meant != here) {
            let detail = format!(
                "The configuration is for the workspace `{meant}`, but was sent to `{here}`, so \
                 nothing was applied. Send it to `{meant}`."
            );
            return Err(Error::new(ErrorCode::WorkspaceMismatch, detail));
        }
        refuse(faults(&config))?;
        let work =
            |change| self.apply_config(change, scope, config.clone(), strictness, precondition);
        self.writer.change(scope, work).await
    }

    async fn apply_config(
        &self,
        mut change: Change<'_>,
        scope: &ForChange<can::Curate>,
        config: Config,
        Strictness { strict }: Strictness,
        precondition: &Precondition,
    ) -> Result<Tagged<AppliedConfig>> {
        let before = change.guard().await?;
        let old = export(change.conn(), scope.workspace.id, &before).await?;
        precondition.check(Some(&old))?;

        let mut changes = Changes::default();
        self.update_packs(&mut change, config.packs.as_ref().unwrap_or(&BTreeMap::new())).await?;
        let Config { bundles, agents, capabilities, synonyms, glossary, .. } = old.value;
        let [(old_global, old_stages), (global, stages)] = [capabilities, config.capabilities]
            .map(|shared| shared.map(|shared| (shared.global, shared.stages)).unzip());
        let mut sections = Sections { change: &mut change, changes: &mut changes };
        sections.replace(Bundle::WORD, bundles, config.bundles, Named::body).await?;
        sections.replace(Agent::WORD, agents, config.agents, Named::body).await?;
        sections.replace(STAGE, old_stages, stages, |value| DefinitionBody::Stage(value)).await?;
        let [old_global, global] = [old_global, global].map(|value| single(GLOBAL, value));
        sections.replace(GLOBAL, old_global, global, |value| DefinitionBody::Global(value)).await?;
        let [old_synonyms, synonyms] =
            [synonyms, config.synonyms].map(|value| single(SYNONYMS, value));
        sections
            .replace(SYNONYMS, old_synonyms, synonyms, |value| DefinitionBody::Synonyms(value))
            .await?;
        let [old_glossary, glossary] =
            [glossary, config.glossary].map(|value| single(GLOSSARY, value));
        sections
            .replace(GLOSSARY, old_glossary, glossary, |value| DefinitionBody::Glossary(value))
            .await?;

        let (after, limits, written) = (change.after().await?, self.limits, changes.clone());
        let new = export(change.conn(), scope.workspace.id, &after).await?;
        changes.compare(
            "pack",
            &old.value.packs.unwrap_or_default(),
            &new.value.packs.unwrap_or_default(),
        );
        config
            .packs
            .iter()
            .flatten()
            .for_each(|(name, _)| changes.merge(pack_changes(&before, &after, name)));
        let (refusals, diagnostics) = change
            .compute(move || (refusals(&after, &written, &limits), after.findings(&limits)))
            .await?;
        refuse(refusals)?;
        if strict {
            refuse_errors(&diagnostics)?;
        }
        let effect = change.finish(scope, OnBreak::Refuse).await?;
        Ok(Tagged {
            tag: if scope.is_dry_run() { old.tag } else { new.tag },
            value: AppliedConfig { changes, effect, diagnostics },
        })
    }

    async fn update_packs(
        &self,
        change: &mut Change<'_>,
        patches: &BTreeMap<Name, PackPatch>,
    ) -> Result<()> {
        let mut faults = Vec::new();
        for (name, patch) in patches {
            let update = async {
                let pack = match patch.source {
                    Some(Some(_)) => own_pack_or_new(change, name).await?,
                    _ => own_pack(change, name).await?,
                };
                self.patch_pack(change, &pack, patch).await
            };
            match update.await {
                Err(error) if matches!(error.kind, ErrorKind::NotFound | ErrorKind::Invalid) => {
                    faults.push(error.as_diagnostic().path(&format!("packs.{name}")));
                }
                outcome => drop(outcome?),
            }
        }
        refuse(faults)
    }
}

async fn export(
    conn: &mut Connection,
    workspace_id: i64,
    library: &Library,
) -> Result<Tagged<Config>> {
    fn owned<T: Clone>(definitions: &BTreeMap<Name, Arc<T>>) -> Option<BTreeMap<Name, T>> {
        Some(definitions.iter().map(|(id, value)| (id.clone(), T::clone(value))).collect())
    }
    let layer = &library.layers[0];
    let packs = store::packs::list(conn, &[workspace_id], None).await?;
    let mut sources = store::sources::of_packs(conn, &packs).await?;
    let packs = packs.into_iter().map(|pack| {
        let source = sources.remove(&pack.id).map(|source| Some(source.definition.0));
        let settings = PackPatch {
            // In a file that is applied again later, it would undo each update.
            active_version: pack.active_version.filter(|_| source.is_none()),
            enabled: Some(pack.enabled),
            rank: Some(pack.rank),
            required_checks: Some(pack.required_checks).filter(|names| !names.is_empty()),
            source,
        };
        (pack.name, settings)
    });
    Ok(Tagged::new(Config {
        workspace: None,
        packs: Some(packs.collect()),
        bundles: owned(&layer.bundles),
        agents: owned(&layer.agents),
        capabilities: Some(SharedConfig {
            global: layer.global.clone().unwrap_or_default(),
            stages: layer.stages.clone(),
        }),
        synonyms: Some(layer.synonyms.clone()),
        // The commands of release 0.1.0 refuse a section that they do not know.
        glossary: Some(layer.glossary.clone()).filter(|entries| !entries.is_empty()),
    }))
}

/// Writes a configuration's sections, and notes what differs.
struct Sections<'a, 'c> {
    change: &'a mut Change<'c>,
    changes: &'a mut Changes,
}

impl Sections<'_, '_> {
    /// Makes one kind of definition equal to `new`, unless that section was left out.
    async fn replace<K: Ord + ToString, V: PartialEq>(
        &mut self,
        kind: &str,
        old: Option<BTreeMap<K, V>>,
        new: Option<BTreeMap<K, V>>,
        body: fn(&V) -> DefinitionBody<'_>,
    ) -> Result<()> {
        let (old, Some(new)) = (old.unwrap_or_default(), new) else { return Ok(()) };
        let written = new.keys().filter(|id| old.get(id) != new.get(id));
        let deleted = old.keys().filter(|id| !new.contains_key(id));
        for id in written.chain(deleted).collect::<Vec<_>>() {
            let [before, after] = [&old, &new].map(|section| section.get(id).map(body));
            write_definition(self.change, &id.to_string(), before, after).await?;
        }
        self.changes.compare(kind, &old, &new);
        Ok(())
    }
}

/// A section that is one value, as a section of one definition, or of none if the value is empty.
fn single<T: Default + PartialEq>(name: &str, value: Option<T>) -> Option<BTreeMap<&str, T>> {
    value.map(|value| (value != T::default()).then_some((name, value)).into_iter().collect())
}

fn faults(config: &Config) -> Vec<Diagnostic> {
    fn within(section: String, definition: &impl Definition) -> impl Iterator<Item = Diagnostic> {
        definition.faults().into_iter().map(move |fault| Diagnostic {
            path: fault.path.as_ref().map(|field| format!("{section}.{field}")),
            ..fault
        })
    }
    let mut faults = Vec::new();
    faults.extend(
        config
            .bundles
            .iter()
            .flatten()
            .flat_map(|(id, bundle)| within(format!("bundles.{id}"), bundle)),
    );
    faults.extend(
        config
            .agents
            .iter()
            .flatten()
            .flat_map(|(id, agent)| within(format!("agents.{id}"), agent)),
    );
    if let Some(shared) = &config.capabilities {
        faults.extend(within("capabilities.global".to_owned(), &shared.global));
        faults.extend(
            shared
                .stages
                .iter()
                .flat_map(|(id, stage)| within(format!("capabilities.stages.{id}"), stage)),
        );
    }
    let is_term = |term: &String| {
        !term.trim().is_empty()
            && term.chars().count() <= LONGEST_SYNONYM
            && !term.contains(char::is_control)
    };
    let wrong = config
        .synonyms
        .iter()
        .flatten()
        .enumerate()
        .filter(|(_, terms)| terms.len() < 2 || !terms.iter().all(is_term));
    faults.extend(wrong.map(|(position, _)| {
        let message = format!(
            "Give two terms or more, each of 1 to {LONGEST_SYNONYM} characters on one line."
        );
        Diagnostic::new(DiagnosticCode::FieldInvalid, message)
            .path(&format!("synonyms[{position}]"))
    }));
    faults.extend(config.glossary.iter().flat_map(glossary::faults));
    faults
}

/// The written bundles and agents that are on a cycle, or nest too deep.
fn refusals(library: &Library, written: &Changes, limits: &Limits) -> Vec<Diagnostic> {
    let refusal = |ChangeItem { kind, id }: &ChangeItem| {
        let check = match kind.as_str() {
            Bundle::WORD => library.check_bundle(id, limits),
            Agent::WORD => library.check_agent(id, limits),
            _ => return None,
        };
        Some(check.refusal?.path(&format!("{kind}s.{id}")))
    };
    written.added.iter().chain(&written.changed).filter_map(refusal).collect()
}

fn refuse_errors(findings: &[Finding]) -> Result<()> {
    let errors = findings.iter().filter(|found| found.diagnostic.is_error()).map(|found| {
        let message = format!("`{}`: {}", found.subject, found.diagnostic.message);
        Diagnostic { message, ..found.diagnostic.clone() }
    });
    let errors: Vec<_> = errors.collect();
    if errors.is_empty() {
        return Ok(());
    }
    let summary = "The workspace would have errors, so nothing was applied.";
    Err(Error::summing(ErrorCode::ConfigInvalid, summary, errors))
}

fn refuse(faults: Vec<Diagnostic>) -> Result<()> {
    Error::unless_empty("Nothing was applied.", faults)
}
