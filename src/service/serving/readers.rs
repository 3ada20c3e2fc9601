//! One way to read skills for an interface that serves workers and members alike.
//!
//! A worker's calls are the ones that REST makes, so they are admitted and recorded there. A member
//! reads the live library as a model may.

use std::collections::HashSet;
use std::sync::Arc;

use bytes::Bytes;

use super::ServingService;
use super::choice::choose;
use super::content::{batch_names, batch_reply, read_skill, rendered};
use crate::base::{DiagnosticCode, Digest, Name};
use crate::capacity::Share;
use crate::domain::delegation::{Catalog, Invoker, ManifestSkill};
use crate::domain::library::Located;
use crate::domain::search::Found;
use crate::domain::skill::{Document, FileInfo, LONGEST_DESCRIPTION, Revision, SKILL_MD};
use crate::service::access::{InWorkspace, Reader, can};
use crate::service::delegation_skills::DelegationSkills;
use crate::service::error::{Error, Result};
use crate::wire::{LoadOptions, LoadedSkill, LoadedSkills, SearchOptions, SkillChoice};

const RENDERED: LoadOptions = LoadOptions { render: true, invoker: None };

impl ServingService {
    /// `None` for the library, which is too large to list.
    pub async fn catalog_for(&self, reader: &Reader) -> Result<Option<Arc<Catalog>>> {
        let Reader::Worker(scope, _) = reader else { return Ok(None) };
        let granted = DelegationSkills::read(&self.content, &self.views, scope).await?;
        Ok(Some(self.content.catalog(&granted.snapshot, &granted.revocations)))
    }

    /// At most `most` of the catalog's skills that a strict client can parse, from after the name
    /// `after`; and the names of all that it cannot.
    pub async fn portable_skills_for(
        &self,
        reader: &Reader,
        after: &str,
        most: usize,
    ) -> Result<(Vec<(Name, Arc<Revision>)>, Vec<Name>)> {
        let Reader::Worker(scope, _) = reader else { return Ok(Default::default()) };
        let granted = DelegationSkills::read(&self.content, &self.views, scope).await?;
        let frozen = self.content.frozen(&scope.share, granted.header.provenance).await?;
        let warned = frozen
            .provenance
            .diagnostics
            .iter()
            .filter(|warning| warning.code == DiagnosticCode::SkillNotPortable);
        let warned: HashSet<_> = warned.filter_map(|warning| warning.skill.as_deref()).collect();
        let (mut portable, mut others) = (Vec::new(), Vec::new());
        for skill in granted.listed(scope) {
            let is_parsed = !warned.contains(skill.name.as_str())
                || self.is_portable_but_for_its_mark(&scope.share, skill).await?;
            if is_parsed && skill.description.chars().count() <= LONGEST_DESCRIPTION {
                &mut portable
            } else {
                &mut others
            }
            .push(skill);
        }
        let page: Vec<_> =
            portable.into_iter().filter(|skill| skill.name.as_str() > after).take(most).collect();
        let revisions = self.revisions_of(&scope.share, &page).await?;
        let page =
            page.iter().map(|skill| (skill.name.clone(), revisions[&skill.revision].clone()));
        Ok((page.collect(), others.iter().map(|skill| skill.name.clone()).collect()))
    }

    pub async fn search_for(&self, reader: &Reader, options: SearchOptions) -> Result<Found> {
        match reader {
            Reader::Worker(scope, _) => self.search.search_delegation(scope, options).await,
            Reader::Library(scope) => self.search.search_library(scope, options).await,
        }
    }

    pub async fn load_for(&self, reader: &Reader, name: &str) -> Result<LoadedSkill> {
        match reader {
            Reader::Worker(_, scope) => self.load_skill(scope, name, &RENDERED).await,
            Reader::Library(scope) => Ok(rendered(self.load_live(scope, name, None).await?, true)),
        }
    }

    pub async fn load_several_for(
        &self,
        reader: &Reader,
        names: &[String],
        pack: Option<&str>,
    ) -> Result<LoadedSkills> {
        let scope = match reader {
            Reader::Worker(_, scope) => return self.load_skills(scope, names, &RENDERED).await,
            Reader::Library(scope) => scope,
        };
        let (mut outcomes, mut seen) = (Vec::new(), HashSet::new());
        for name in batch_names(names)? {
            let outcome = self.load_live(scope, name, pack).await;
            if outcome
                .as_ref()
                .map_or(true, |skill| seen.insert((skill.name.clone(), skill.revision)))
            {
                outcomes.push((name, outcome));
            }
        }
        batch_reply(outcomes, true)
    }

    /// A skill's frontmatter and the list of its files.
    pub async fn revision_for(
        &self,
        reader: &Reader,
        name: &str,
        pack: Option<&str>,
    ) -> Result<Arc<Revision>> {
        let digest = match reader {
            Reader::Worker(scope, _) => self.list_skill_files(scope, name).await?.revision,
            Reader::Library(scope) => self.admit_live(scope, name, pack).await?.1,
        };
        Ok(self.content.revision(reader.share(), digest).await?)
    }

    pub async fn read_file_for(
        &self,
        reader: &Reader,
        name: &str,
        path: &str,
        pack: Option<&str>,
        invoker: Option<Invoker>,
    ) -> Result<(FileInfo, Bytes)> {
        match reader {
            Reader::Worker(scope, _) => self.read_skill_file(scope, name, path, invoker).await,
            Reader::Library(_) => {
                let revision = self.revision_for(reader, name, pack).await?;
                self.downloads.file(reader.share(), &revision, path).await
            }
        }
    }

    /// A byte order mark stops some harnesses, and no MCP client.
    async fn is_portable_but_for_its_mark(
        &self,
        share: &Share,
        skill: &ManifestSkill,
    ) -> Result<bool> {
        let revision = self.content.revision(share, skill.revision).await?;
        let (_, bytes) = self.downloads.file(share, &revision, SKILL_MD).await?;
        Ok(bytes
            .strip_prefix("\u{feff}".as_bytes())
            .is_some_and(|rest| Document::parse(rest, &self.limits).is_portable_as(&skill.name)))
    }

    async fn load_live(
        &self,
        scope: &InWorkspace<can::Read>,
        name: &str,
        pack: Option<&str>,
    ) -> Result<LoadedSkill> {
        let (name, revision) = self.admit_live(scope, name, pack).await?;
        read_skill(&self.content, &scope.share, &name, revision).await
    }

    async fn admit_live(
        &self,
        scope: &InWorkspace<can::Read>,
        name: &str,
        pack: Option<&str>,
    ) -> Result<(Name, Digest)> {
        let library = &self.views.get(&scope.share, &scope.workspace).await?.library;
        let choice = SkillChoice { pack: pack.map(str::to_owned), path: None };
        let (name, choice) = match library.prefixed(name, pack) {
            Some(Located { pack, entry, .. }) => {
                let (pack, path) = (Some(pack.name.to_string()), Some(entry.path.clone()));
                (entry.name.as_str(), SkillChoice { pack, path })
            }
            None => (name, choice),
        };
        let entry = choose(library, name, &choice)?.entry;
        Invoker::check(Some(Invoker::Model), &entry.name, entry.invocation)
            .map_err(|closed| Error::of(vec![*closed]))?;
        Ok((entry.name.clone(), entry.revision))
    }
}
