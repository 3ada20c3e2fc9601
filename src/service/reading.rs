//! One way to read skills for a door that serves workers and members alike.
//!
//! A worker's calls are the ones that REST makes, so they are admitted and recorded there. A member
//! reads the live library as a model may.

use std::sync::Arc;

use bytes::Bytes;

use super::exports::listed;
use super::loads::{batch_names, batch_reply, rendered};
use super::{Error, InWorkspace, Kind, Reader, Result, Service, can};
use crate::base::Name;
use crate::delegation::{Catalog, CatalogEntry, Invoker};
use crate::search::Found;
use crate::skill::{FileInfo, Revision};
use crate::wire::{LoadOptions, LoadedSkill, LoadedSkills, SearchOptions, SkillChoice};

const RENDERED: LoadOptions = LoadOptions { render: true, invoker: None };

impl Service {
    /// `None` for the library, which is too large to list.
    pub async fn catalog_for(&self, reader: &Reader) -> Result<Option<Arc<Catalog>>> {
        let Reader::Worker(scope, _) = reader else { return Ok(None) };
        let held = self.held(scope).await?;
        Ok(Some(self.replica.content.catalog(&held.snapshot, &held.revocations)))
    }

    /// At most `most` of the catalog's skills, from after the name `after`.
    pub async fn revisions_for(
        &self,
        reader: &Reader,
        after: &str,
        most: usize,
    ) -> Result<Vec<(CatalogEntry, Arc<Revision>)>> {
        let Reader::Worker(scope, _) = reader else { return Ok(Vec::new()) };
        let held = self.held(scope).await?;
        let page: Vec<_> = listed(&held, scope)
            .into_iter()
            .filter(|skill| skill.name.as_str() > after)
            .take(most)
            .collect();
        let revisions = self.revisions_of(&page).await?;
        Ok(page
            .iter()
            .map(|skill| {
                (
                    CatalogEntry::new(&skill.name, &skill.description),
                    revisions[&skill.revision].clone(),
                )
            })
            .collect())
    }

    pub async fn search_for(&self, reader: &Reader, options: SearchOptions) -> Result<Found> {
        match reader {
            Reader::Worker(scope, _) => self.search_delegation(scope, options).await,
            Reader::Member(scope) => self.search_library(scope, options).await,
        }
    }

    pub async fn load_for(&self, reader: &Reader, name: &str) -> Result<LoadedSkill> {
        match reader {
            Reader::Worker(_, scope) => self.load_skill(scope, name, &RENDERED).await,
            Reader::Member(scope) => Ok(rendered(self.load_live(scope, name, None).await?, true)),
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
            Reader::Member(scope) => scope,
        };
        let mut outcomes = Vec::new();
        for name in batch_names(names)? {
            outcomes.push((name, self.load_live(scope, name, pack).await));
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
            Reader::Member(scope) => self.admit_live(scope, name, pack).await?.1,
        };
        Ok(self.replica.content.revision(digest).await?)
    }

    pub async fn read_file_for(
        &self,
        reader: &Reader,
        name: &str,
        path: &str,
        pack: Option<&str>,
    ) -> Result<(FileInfo, Bytes)> {
        match reader {
            Reader::Worker(scope, _) => self.read_skill_file(scope, name, path).await,
            Reader::Member(_) => {
                self.read_file(&*self.revision_for(reader, name, pack).await?, path).await
            }
        }
    }

    async fn load_live(
        &self,
        scope: &InWorkspace<can::Read>,
        name: &str,
        pack: Option<&str>,
    ) -> Result<LoadedSkill> {
        let (name, revision) = self.admit_live(scope, name, pack).await?;
        self.read_skill(&name, revision).await
    }

    async fn admit_live(
        &self,
        scope: &InWorkspace<can::Read>,
        name: &str,
        pack: Option<&str>,
    ) -> Result<(Name, crate::base::Digest)> {
        let library = &self.replica.views.get(&scope.workspace).await?.library;
        let choice = SkillChoice { pack: pack.map(str::to_owned), path: None };
        let entry = super::skills::choose(library, name, &choice)?.entry;
        Invoker::check(Some(Invoker::Model), &entry.name, entry.invocation)
            .map_err(|closed| Error::of(Kind::Forbidden, vec![*closed]))?;
        Ok((entry.name.clone(), entry.revision))
    }
}
