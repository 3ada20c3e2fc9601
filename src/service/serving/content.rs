//! Reads a body, and shapes the reply, whether the skill is a delegation's or the
//! library's.

use crate::base::{Digest, Name, text};
use crate::cache::Content;
use crate::capacity::Share;
use crate::domain::delegation;
use crate::domain::delegation::render_load;
use crate::domain::skill::SKILL_MD;
use crate::service::common::Tagged;
use crate::service::error::{Error, Result};
use crate::wire::{Catalog, CatalogOptions, FailedLoad, LoadedSkill, LoadedSkills};

const FILES_NAMED: usize = 8;
const LARGEST_BATCH: usize = 8;
/// In characters, so that one batch cannot flood a model's context.
const LONGEST_IN_A_BATCH: usize = 120_000;

pub(super) async fn read_skill(
    content: &Content,
    share: &Share,
    name: &Name,
    revision: Digest,
) -> Result<LoadedSkill> {
    let revision = content.revision(share, revision).await?;
    let others = revision.files.iter().filter(|file| file.path != SKILL_MD);
    Ok(LoadedSkill {
        name: name.clone(),
        revision: revision.digest,
        content: content.body(share, &revision).await?,
        files: others.take(FILES_NAMED).map(|file| file.path.clone()).collect(),
        file_count: revision.files.len() - 1,
        rendered: None,
        truncated: None,
        length: None,
    })
}

pub(super) fn rendered(skill: LoadedSkill, render: bool) -> LoadedSkill {
    let rendered =
        render.then(|| render_load(&skill.name, &skill.content, &skill.files, skill.file_count));
    LoadedSkill { rendered, ..skill }
}

/// A batch's names, each once.
pub(super) fn batch_names(names: &[String]) -> Result<Vec<&str>> {
    if !(1..=LARGEST_BATCH).contains(&names.len()) {
        return Err(Error::invalid_field(
            "names",
            format!("Give 1 to {LARGEST_BATCH} names, and load any others in another call."),
        ));
    }
    let firsts =
        names.iter().enumerate().filter(|(position, name)| !names[..*position].contains(name));
    Ok(firsts.map(|(_, name)| name.as_str()).collect())
}

/// A fault that may pass fails the whole batch, and one of a name's fails that name.
pub(super) fn batch_reply(
    outcomes: Vec<(&str, Result<LoadedSkill>)>,
    render: bool,
) -> Result<LoadedSkills> {
    let mut reply = LoadedSkills::default();
    for (name, outcome) in outcomes {
        match outcome {
            Ok(mut skill) => {
                let cut = skill.content.char_indices().nth(LONGEST_IN_A_BATCH);
                (skill.truncated, skill.length) =
                    (Some(cut.is_some()), Some(skill.content.chars().count()));
                if let Some((end, _)) = cut {
                    skill.content = skill.content[..end].to_owned().into();
                }
                reply.skills.push(rendered(skill, render));
            }
            Err(error) if error.is_transient() => {
                return Err(error);
            }
            Err(error) => reply.failed.push(FailedLoad {
                name: text::clean(name, 128),
                code: error.code.clone(),
                message: error.detail.clone(),
            }),
        }
    }
    Ok(reply)
}

/// A catalog as it is sent, with its tag.
pub fn present_catalog(catalog: &delegation::Catalog, options: &CatalogOptions) -> Tagged<Catalog> {
    let changed = options.since.map(|since| since != catalog.digest);
    let value = Catalog {
        digest: catalog.digest,
        entries: catalog.entries.clone(),
        on_demand_count: catalog.on_demand_count,
        complete: None,
        changed,
        rendered: options.render.then(|| catalog.render(changed.is_some())),
    };
    Tagged { tag: format!("{}-{}", catalog.digest, catalog.on_demand_count), value }
}
