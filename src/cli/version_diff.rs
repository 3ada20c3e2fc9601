//! What activating a version would change, line by line.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use reqwest::Method;
use serde_json::json;
use similar::TextDiff;

use crate::base::{Digest, ErrorCode, Name, yaml};
use crate::cli::{Session, effect, report};
use crate::client::Refusal;
use crate::domain::library::Effect;
use crate::domain::pack::{Outcome, SkillReport};
use crate::domain::skill::{Encoding, changed_files};
use crate::wire::{ChangeOptions, Pack, PackPatch, PatchedPack, RevisionFiles, VersionDetail};

pub struct VersionDiff {
    pub version: VersionDetail,
    pub patch: String,
    /// `None` if the caller may not try the activation.
    pub effect: Option<Effect>,
}

impl VersionDiff {
    pub async fn read(session: &Session, pack: &str, version: &str) -> Result<Self> {
        let get = |path: &[&str]| {
            session.client.in_workspace(Method::GET, &[&["packs", pack], path].concat())
        };
        let new: VersionDetail = get(&["versions", version]).read().await?;
        let active: Option<VersionDetail> = match get(&[]).read::<Pack>().await?.active_version {
            Some(active) => Some(get(&["versions", &active]).read().await?),
            None => None,
        };
        let (old, current) = (active.as_ref().map(skills).unwrap_or_default(), skills(&new));
        let [before, after] =
            [active.as_ref().map(definitions).transpose()?.unwrap_or_default(), definitions(&new)?];
        let mut patch = TextDiff::from_lines(&before, &after)
            .unified_diff()
            .header("definitions", "definitions")
            .to_string();
        for name in old.keys().chain(current.keys()).collect::<BTreeSet<_>>() {
            if old.get(name) != current.get(name) {
                patch += &compare(session, name, [old.get(name), current.get(name)]).await?;
            }
        }

        // Only a publisher or a curator may try the activation, and anyone may read the rest.
        let trial = session
            .client
            .in_workspace(Method::PATCH, &["packs", pack])
            .query(&ChangeOptions { dry_run: true, ..ChangeOptions::default() });
        let trial = trial
            .json(&PackPatch { active_version: Some(version.to_owned()), ..PackPatch::default() })
            .read::<PatchedPack>()
            .await;
        let effect = match trial {
            Err(error)
                if Refusal::is_any_of(&error, &[ErrorCode::Forbidden, ErrorCode::PackNotFound]) =>
            {
                None
            }
            trial => Some(trial?.effect),
        };
        Ok(Self { version: new, patch, effect })
    }

    pub fn describe(&self) -> String {
        let verdict = match &self.effect {
            Some(effect) => effect::describe(effect, true),
            None => {
                "\nIts effect on agents was not checked, which takes a publisher or a curator of \
                 its workspace."
                    .to_owned()
            }
        };
        format!("{}{}{verdict}", self.patch, report::changes(&self.version.changes, true))
    }
}

/// Each name's winner under that name, and each shadowed skill under its folder.
fn skills(version: &VersionDetail) -> BTreeMap<String, Digest> {
    let label = |skill: &SkillReport| match skill.outcome {
        Outcome::Imported => skill.name.as_ref().map(Name::to_string),
        Outcome::Shadowed => {
            Some(skill.path.rsplit_once('/').map_or(&*skill.path, |(folder, _)| folder).to_owned())
        }
        Outcome::Copy | Outcome::Rejected => None,
    };
    version.skills.iter().filter_map(|skill| label(skill).zip(skill.revision)).collect()
}

fn definitions(VersionDetail { agents, aliases, bundles, .. }: &VersionDetail) -> Result<String> {
    Ok(yaml::write(&json!({ "agents": agents, "aliases": aliases, "bundles": bundles }))?)
}

async fn compare(session: &Session, name: &str, revisions: [Option<&Digest>; 2]) -> Result<String> {
    let get = |revision: &Digest, path: &[&str]| {
        session
            .client
            .in_workspace(Method::GET, &[&["revisions", &revision.to_string()], path].concat())
    };
    let mut sides = [None, None];
    for (side, revision) in sides.iter_mut().zip(revisions) {
        let Some(revision) = revision else { continue };
        *side = Some((*revision, get(revision, &[]).read::<RevisionFiles>().await?.files));
    }

    let mut patch = String::new();
    for (path, sides) in changed_files(sides) {
        let [old, new] = sides.each_ref().map(|side| side.as_ref().map(|(_, file)| file));
        let path_in_pack = format!("{name}/{path}");
        if new.is_some_and(|new| new.executable != old.is_some_and(|old| old.executable)) {
            patch += &format!(
                "{path_in_pack} is {} executable\n",
                if new.is_some_and(|new| new.executable) { "now" } else { "no longer" }
            );
        }
        if old.map(|file| file.sha256) == new.map(|file| file.sha256) {
            continue;
        }
        let mut texts = [String::new(), String::new()];
        for (text, (revision, _)) in
            texts.iter_mut().zip(&sides).filter_map(|(text, side)| Some((text, side.as_ref()?)))
        {
            let bytes = get(revision, &["files", &path]).send().await?.bytes().await?;
            *text = Encoding::detect(&bytes).decode(&bytes).into_owned();
        }
        let [from, to] = [old, new].map(|side| side.map_or("/dev/null", |_| &path_in_pack));
        patch += &match texts.iter().any(|text| text.contains('\0')) || texts[0] == texts[1] {
            true => format!("{path_in_pack} differs, though not as text\n"),
            false => TextDiff::from_lines(&texts[0], &texts[1])
                .unified_diff()
                .header(from, to)
                .to_string(),
        };
    }
    Ok(patch)
}
