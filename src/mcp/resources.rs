//! Skills as resources, by the Skills extension.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use rmcp::ErrorData;
use rmcp::model::{
    DIRECTORY_MIME_TYPE, ErrorCode, ListSkillsResult, Resource, ResourceContents, Skill,
    SkillFrontmatter, SkillResource, SkillResources,
};
use serde_json::{Value, json};

use super::{McpHandler, uri};
use crate::base::ErrorKind;
use crate::domain::skill::{LONGEST_DESCRIPTION, Revision, SKILL_MD};

/// Microsoft Agent Framework reads this in place of `skills/list`.
const INDEX: &str = "skill://index.json";
const SKILLS_PER_PAGE: usize = 200;
const MARKDOWN: &str = "text/markdown";
/// The key in a listing's `_meta` that names the skills which it could not hold.
const LEFT_OUT: &str = "dev.skillhold/notPortable";

impl McpHandler {
    pub(super) async fn skills(&self, after: &str) -> Result<ListSkillsResult, ErrorData> {
        if !self.lists_catalog {
            return Ok(ListSkillsResult::with_all_items(Vec::new()));
        }
        let (mut page, mut left_out) = self
            .service
            .serving
            .portable_skills_for(&self.reader, after, SKILLS_PER_PAGE + 1)
            .await?;
        let has_more = page.len() > SKILLS_PER_PAGE;
        page.truncate(SKILLS_PER_PAGE);

        let mut listing = ListSkillsResult::with_all_items(Vec::new());
        for (name, revision) in &page {
            match describe(name, revision) {
                Some(skill) => listing.skills.push(skill),
                None => left_out.push(name.clone()),
            }
        }
        listing.next_cursor = page.last().filter(|_| has_more).map(|(name, _)| name.to_string());
        if !left_out.is_empty() {
            listing.meta.get_or_insert_default().insert(LEFT_OUT.to_owned(), json!(left_out));
        }
        Ok(listing)
    }

    pub(super) async fn skill(&self, address: &str) -> Result<Skill, ErrorData> {
        let (name, path) = uri::parse(address)?;
        if path != SKILL_MD {
            return Err(uri::refuse(address, "is not a skill's `SKILL.md`"));
        }
        let revision = self.service.serving.revision_for(&self.reader, name, None).await?;
        // The name has been found, so a prefix is one that fits.
        let name = name.rsplit(':').next().unwrap_or(name);
        describe(name, &revision).ok_or_else(|| {
            uri::refuse(
                address,
                "has frontmatter that this extension cannot carry. Load it with the `skill` tool",
            )
        })
    }

    pub(super) async fn resources(&self) -> Result<Vec<Resource>, ErrorData> {
        let catalog = self.service.serving.catalog_for(&self.reader).await?;
        let catalog = catalog.filter(|_| self.lists_catalog);
        let skills = catalog.iter().flat_map(|catalog| catalog.entries.iter()).map(|entry| {
            Resource::new(uri::of(&entry.name, SKILL_MD), entry.name.as_str())
                .with_description(&entry.description)
                .with_mime_type(MARKDOWN)
        });
        Ok(skills.collect())
    }

    pub(super) async fn read(&self, address: &str) -> Result<ResourceContents, ErrorData> {
        if address == INDEX {
            let entry = |skill: Resource| {
                json!({
                    "name": skill.name,
                    "description": skill.description,
                    "type": "skill-md",
                    "url": skill.uri,
                })
            };
            let skills: Vec<_> = self.resources().await?.into_iter().map(entry).collect();
            return Ok(ResourceContents::text(json!({ "skills": skills }).to_string(), INDEX)
                .with_mime_type("application/json"));
        }
        let (name, path) = uri::parse(address)?;
        let read = self.service.serving.read_file_for(&self.reader, name, &path, None, None).await;
        // rmcp gives each protocol version its own code for this.
        let (_, bytes) = read.map_err(|error| match error.kind {
            ErrorKind::NotFound => {
                ErrorData { code: ErrorCode::RESOURCE_NOT_FOUND, ..error.into() }
            }
            _ => error.into(),
        })?;
        Ok(contents(address, self.file.get_or_init(|| bytes)))
    }

    pub(super) async fn children(&self, address: &str) -> Result<Vec<Resource>, ErrorData> {
        let (name, folder) = uri::parse(address)?;
        let prefix =
            if folder.is_empty() { folder } else { format!("{}/", folder.trim_end_matches('/')) };
        let revision = self.service.serving.revision_for(&self.reader, name, None).await?;
        let mut children = BTreeMap::new();
        for file in &revision.files {
            let Some(rest) = file.path.strip_prefix(&prefix) else { continue };
            let child = rest.split('/').next().unwrap_or(rest);
            let resource = Resource::new(uri::of(name, &format!("{prefix}{child}")), child);
            let resource = match child == rest {
                true if child.ends_with(".md") => {
                    resource.with_size(file.size).with_mime_type(MARKDOWN)
                }
                true => resource.with_size(file.size),
                false => resource.with_mime_type(DIRECTORY_MIME_TYPE),
            };
            children.insert(child, resource);
        }
        if children.is_empty() {
            return Err(uri::refuse(address, "is not a folder of that skill"));
        }
        Ok(children.into_values().collect())
    }
}

/// Text if the bytes are UTF-8, so that either way they arrive unchanged.
pub(super) fn contents(address: &str, bytes: &[u8]) -> ResourceContents {
    match str::from_utf8(bytes) {
        Ok(text) => ResourceContents::text(text, address)
            .with_mime_type(if address.ends_with(".md") { MARKDOWN } else { "text/plain" }),
        Err(_) => ResourceContents::blob(STANDARD.encode(bytes), address)
            .with_mime_type("application/octet-stream"),
    }
}

/// An entry's frontmatter must equal its file's and name the skill, which not every file's does.
fn describe(name: &str, revision: &Revision) -> Option<Skill> {
    let frontmatter: SkillFrontmatter =
        serde_json::from_value(Value::Object(revision.frontmatter.clone())).ok()?;
    let files = revision.files.iter().map(|file| {
        SkillResource::new(uri::of(name, &file.path), format!("sha256:{}", file.sha256), file.size)
    });
    (frontmatter.name == name && frontmatter.description.chars().count() <= LONGEST_DESCRIPTION)
        .then(|| {
            Skill::new(uri::of(name, SKILL_MD), frontmatter, SkillResources::Files(files.collect()))
        })
}
