//! The risk findings that a version has, and the active one has not.

use std::collections::{HashMap, HashSet};

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::base::{Digest, Limits, Name};
use crate::domain::pack::{Entry, PackVersion};
use crate::domain::skill::{FileInfo, Revision, Risk, Risks};

/// For one skill.
const MOST_LISTED: usize = 100;

/// A risk finding that the active version does not have.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct NewRisk {
    pub skill: Name,
    pub revision: Digest,
    #[serde(flatten)]
    pub risk: Risk,
}

/// A skill that has some finding, and that the active version does not have just so.
pub struct ChangedSkill {
    name: Name,
    pub revision: Digest,
    /// `None` for a skill that is new, as all its findings then are.
    pub earlier_revision: Option<Digest>,
    risks: Vec<Risk>,
}

/// A file's new form, and the earlier one if there is any.
pub type ChangedFile = (FileInfo, Option<Digest>);

impl ChangedSkill {
    pub fn all(active: Option<&PackVersion>, version: &PackVersion) -> Vec<Self> {
        let served = active.into_iter().flat_map(PackVersion::entries);
        let mut seen: HashSet<_> = served.map(|entry| entry.revision).collect();
        let earlier = |entry: &Entry| {
            let (active, path) = (active?, version.inner_path(entry));
            let mut copies = active.copies(&entry.name).iter();
            let same_place = copies.clone().find(|copy| active.inner_path(copy) == path);
            Some(same_place.or(copies.next())?.revision)
        };
        let risky = version.entries().iter().filter(|entry| !entry.risks.is_empty());
        let changed = risky.filter(|entry| seen.insert(entry.revision)).map(|entry| Self {
            name: entry.name.clone(),
            revision: entry.revision,
            earlier_revision: earlier(entry),
            risks: entry.risks.clone(),
        });
        changed.collect()
    }

    pub fn changed_files(earlier: &Revision, new: &Revision) -> Vec<ChangedFile> {
        let before = |file: &FileInfo| earlier.file(&file.path).map(|old| old.sha256);
        let pairs = new.files.iter().map(|file| (file.clone(), before(file)));
        pairs.filter(|(file, before)| Some(file.sha256) != *before).collect()
    }

    /// For a skill with no earlier revision.
    pub fn all_risks(&self) -> Vec<NewRisk> {
        self.risks.iter().map(|risk| self.own(risk.clone())).collect()
    }

    /// Findings are compared by what they found. So one that has only moved to another line is not
    /// new, and one that now downloads from another address is.
    pub fn new_risks(
        &self,
        files: &[ChangedFile],
        blobs: &HashMap<Digest, Bytes>,
        limits: &Limits,
    ) -> Vec<NewRisk> {
        let mut new = Vec::new();
        for (file, before) in files {
            let [now, before] = [Some(file.sha256), *before].map(|digest| {
                let bytes = digest.and_then(|digest| blobs.get(&digest));
                bytes.map(|bytes| Risks::with_evidence(&file.path, bytes, limits))
            });
            let mut known = before.unwrap_or_default();
            for (risk, evidence) in now.unwrap_or_default() {
                let is_same = |(old, found): &(Risk, Digest)| {
                    (&old.rule, old.in_code, *found) == (&risk.rule, risk.in_code, evidence)
                };
                match known.iter().position(is_same) {
                    Some(position) => drop(known.swap_remove(position)),
                    None if new.len() < MOST_LISTED => new.push(self.own(risk)),
                    None => return new,
                }
            }
        }
        new
    }

    fn own(&self, risk: Risk) -> NewRisk {
        NewRisk { skill: self.name.clone(), revision: self.revision, risk }
    }
}
