//! A delegation's skills as folders, for clients that install them. All that leaves here is an
//! export.

use std::collections::HashMap;
use std::sync::Arc;

use bytes::Bytes;
use serde_json::json;

use super::ServingService;
use super::downloads::{Archive, ArchiveEntry};
use crate::base::Digest;
use crate::cache::Content;
use crate::capacity::{Lane, Share};
use crate::domain::activity::{EventKind, Touch};
use crate::domain::delegation::{CatalogEntry, ManifestSkill, label};
use crate::domain::pack::ArchiveError;
use crate::domain::skill::{FileInfo, Revision};
use crate::service::access::{InDelegation, can};
use crate::service::common::blocking;
use crate::service::delegation_skills::DelegationSkills;
use crate::service::error::Result;
use crate::service::recorder::touch;
use crate::wire::{ArchiveIndex, ArchiveIndexEntry, FolderIndex, FolderIndexEntry, Layout};

const PLUGIN_NAME: &str = "skillhold";
const PLUGIN_SCHEMA: &str = "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json";
const DISCOVERY_SCHEMA: &str = "https://schemas.agentskills.io/discovery/0.2.0/schema.json";

type Scope = InDelegation<can::Consume>;

impl ServingService {
    pub async fn export_delegation(&self, scope: &Scope, layout: Layout) -> Result<Archive> {
        let granted = DelegationSkills::read(&self.content, &self.views, scope).await?;
        let (verdicts, mut members): (Vec<_>, _) = match layout {
            Layout::Bundles => (
                granted
                    .snapshot
                    .all()
                    .map(|skill| (skill, granted.admit(scope, &skill.name, None)))
                    .collect(),
                vec![ArchiveEntry::Made {
                    path: "manifest.json".to_owned(),
                    text: granted.manifest(),
                }],
            ),
            Layout::Plugin => (
                granted
                    .snapshot
                    .listed()
                    .map(|skill| (skill, granted.admit_listed(scope, &skill.name)))
                    .collect(),
                plugin_files(),
            ),
            Layout::Skills => (
                granted
                    .snapshot
                    .invocable()
                    .map(|skill| (skill, granted.admit(scope, &skill.name, None)))
                    .collect(),
                Vec::new(),
            ),
        };
        let served: Vec<_> =
            verdicts.iter().filter_map(|(_, verdict)| verdict.as_ref().ok().copied()).collect();
        let revisions = self.revisions_of(&scope.share, &served).await?;
        for skill in served {
            let folder = match layout {
                Layout::Bundles => format!("{}/", skill.relative_bundle),
                Layout::Plugin | Layout::Skills => format!("skills/{}/", skill.name),
            };
            members.extend(stored(&folder, &revisions[&skill.revision]));
        }
        let withheld = verdicts.iter().filter_map(|(skill, verdict)| {
            Some((&skill.name, verdict.as_ref().err()?.code.as_str()))
        });
        members.extend(ArchiveEntry::withheld("", withheld));
        let archive = self
            .downloads
            .archive(&scope.share, format!("{}.zip", label(granted.header.number)), members)
            .await?;

        let mut touches: Vec<_> =
            verdicts.iter().map(|(skill, verdict)| touch(&skill.name, None, verdict)).collect();
        if touches.is_empty() {
            touches.push(Touch::default());
        }
        self.recorder.record(scope, EventKind::Export, None, touches).await?;
        Ok(archive)
    }

    pub async fn get_archive_index(&self, scope: &Scope) -> Result<ArchiveIndex> {
        let granted = DelegationSkills::read(&self.content, &self.views, scope).await?;
        let mut skills = Vec::new();
        for skill in granted.listed(scope) {
            let CatalogEntry { name, description } =
                CatalogEntry::new(&skill.name, &skill.description);
            let digest = format!("sha256:{}", self.digest_of_archive(&scope.share, skill).await?);
            skills.push(ArchiveIndexEntry {
                r#type: "archive".to_owned(),
                url: format!("{name}/skill.zip"),
                name,
                description,
                digest,
            });
        }
        Ok(ArchiveIndex { schema: DISCOVERY_SCHEMA.to_owned(), skills })
    }

    pub async fn get_folder_index(&self, scope: &Scope) -> Result<FolderIndex> {
        let granted = DelegationSkills::read(&self.content, &self.views, scope).await?;
        let skills = granted.listed(scope);
        let revisions = self.revisions_of(&scope.share, &skills).await?;
        let entries = skills.iter().map(|skill| {
            let CatalogEntry { name, description } =
                CatalogEntry::new(&skill.name, &skill.description);
            let files =
                revisions[&skill.revision].files.iter().map(|file| file.path.clone()).collect();
            FolderIndexEntry { name, description, files, version: skill.revision }
        });
        Ok(FolderIndex { skills: entries.collect() })
    }

    pub async fn export_skill(&self, scope: &Scope, name: &str) -> Result<Archive> {
        let granted = DelegationSkills::read(&self.content, &self.views, scope).await?;
        let outcome =
            async { self.archive_of(&scope.share, granted.admit_listed(scope, name)?).await }.await;
        self.recorder
            .record(scope, EventKind::Export, None, vec![touch(name, None, &outcome)])
            .await?;
        outcome
    }

    pub async fn export_skill_file(
        &self,
        scope: &Scope,
        name: &str,
        path: &str,
    ) -> Result<(FileInfo, Bytes)> {
        let granted = DelegationSkills::read(&self.content, &self.views, scope).await?;
        self.serve_file(scope, EventKind::Export, name, granted.admit_listed(scope, name), path)
            .await
    }

    async fn archive_of(&self, share: &Share, skill: &ManifestSkill) -> Result<Archive> {
        let revision = self.content.revision(share, skill.revision).await?;
        self.downloads
            .archive(share, format!("{}.zip", skill.name), stored("", &revision).collect())
            .await
    }

    async fn digest_of_archive(&self, share: &Share, skill: &ManifestSkill) -> Result<Digest> {
        if let Some(digest) = self.content.archive_digest(skill.revision) {
            return Ok(digest);
        }
        let mut archive = self.archive_of(share, skill).await?;
        let hash = move || {
            let mut bytes = Vec::new();
            std::io::copy(&mut archive, &mut bytes).map(|_| Digest::of(bytes))
        };
        let digest = blocking(&self.compute, share, hash).await?.map_err(ArchiveError::Scratch)?;
        self.content.note_archive_digest(skill.revision, digest);
        Ok(digest)
    }

    pub(super) async fn revisions_of(
        &self,
        share: &Share,
        skills: &[&ManifestSkill],
    ) -> Result<HashMap<Digest, Arc<Revision>>> {
        let digests: Vec<_> = skills.iter().map(|skill| skill.revision).collect();
        let mut conn = self.database.acquire(&share.in_lane(Lane::General)).await?;
        Ok(Content::fetch_revisions(&mut conn, &digests).await?)
    }
}

fn stored<'a>(folder: &'a str, revision: &'a Revision) -> impl Iterator<Item = ArchiveEntry> + 'a {
    revision.files.iter().map(move |file| {
        ArchiveEntry::Stored(FileInfo { path: format!("{folder}{}", file.path), ..*file })
    })
}

fn plugin_files() -> Vec<ArchiveEntry> {
    let description = "The skills of one delegation.";
    [
        (".claude-plugin/plugin.json", json!({ "name": PLUGIN_NAME, "description": description })),
        (
            "plugin.json",
            json!({ "$schema": PLUGIN_SCHEMA, "name": PLUGIN_NAME, "description": description }),
        ),
    ]
    .map(|(path, json)| ArchiveEntry::Made { path: path.to_owned(), text: json.to_string() })
    .into()
}
