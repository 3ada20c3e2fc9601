//! From a skill's name to one revision.

use std::collections::{BTreeMap, BTreeSet};

use super::{Library, Located, Pack};
use crate::base::{Diagnostic, DiagnosticCode, Name, text};
use crate::domain::pack::OWN_PREFIX;

/// How many unknown names get "did you mean" suggestions. Each costs a pass over the library.
pub(super) const MOST_ADVISED: usize = 10;

#[derive(Clone, Debug)]
pub enum Lookup<'a> {
    Found(Located<'a>),
    /// Different revisions tie, so none is available by bare name.
    Contested(Vec<Located<'a>>),
    Absent,
}

impl<'a> Lookup<'a> {
    /// Settles between candidates, which must come in order of precedence.
    pub(super) fn among(mut candidates: impl Iterator<Item = Located<'a>>) -> Self {
        let Some(first) = candidates.next() else { return Self::Absent };
        let mut tied: Vec<_> = candidates
            .take_while(|other| other.pack.precedence() == first.pack.precedence())
            .collect();
        if tied.iter().all(|other| other.entry.revision == first.entry.revision) {
            return Self::Found(first);
        }
        tied.insert(0, first);
        Self::Contested(tied)
    }

    pub fn found(self) -> Option<Located<'a>> {
        if let Self::Found(skill) = self { Some(skill) } else { None }
    }

    /// The skill, or the first of those that tie.
    pub fn first(self) -> Option<Located<'a>> {
        match self {
            Self::Contested(tied) => tied.first().copied(),
            other => other.found(),
        }
    }

    /// The error for a contested name.
    pub fn contest(name: &str, tied: &[Located]) -> Diagnostic {
        let message = format!(
            "The packs {} hold different skills called `{name}`, at the same rank.{} Give one pack \
             a lower rank, or name a `pack` in the grant.",
            text::quote_all(tied.iter().map(|located| &located.pack.name)),
            line_ends_remark(tied),
        );
        Diagnostic::new(DiagnosticCode::SkillDuplicateName, message).skill(name)
    }
}

impl Library {
    /// Every skill's name, in order, contested ones too.
    pub fn names(&self) -> &[Name] {
        self.names.get_or_init(|| {
            let mut names: Vec<_> = self
                .offering()
                .flat_map(|(_, version)| version.winners())
                .map(|entry| entry.name.clone())
                .collect();
            names.sort();
            names.dedup();
            names
        })
    }

    /// What each of `names` stands for, in the library or in one pack, less what is contested or
    /// revoked.
    pub fn served<'a>(
        &'a self,
        names: &'a [Name],
        pack: Option<&'a str>,
    ) -> impl Iterator<Item = Located<'a>> {
        let skills = names.iter().filter_map(move |name| self.lookup_at(name, pack, None).found());
        skills.filter(|skill| !self.revocations.withholds(&skill.entry.name, &skill.entry.revision))
    }

    pub fn lookup(&self, name: &str) -> Lookup<'_> {
        self.lookup_at(name, None, None)
    }

    /// The skill that `<prefix>:<name>` means, where the prefix is its pack or plugin, or ours.
    /// `only` narrows it to one pack.
    pub fn prefixed(&self, written: &str, only: Option<&str>) -> Option<Located<'_>> {
        let (prefix, name) = written.split_once(':')?;
        let fits = |Located { pack, entry, .. }: &Located| {
            (pack.name.as_str() == prefix || entry.analysis.plugins.contains(prefix))
                && only.is_none_or(|only| pack.name.as_str() == only)
        };
        if prefix == OWN_PREFIX {
            self.lookup_at(name, only, None).found()
        } else {
            self.copies(name).find(fits)
        }
    }

    /// Looks only in the nearest pack of a name, or only at one path.
    pub fn lookup_at(&self, name: &str, pack: Option<&str>, path: Option<&str>) -> Lookup<'_> {
        match pack {
            Some(pack) => Lookup::among(
                self.pack(pack, 0).and_then(|pack| pack.skill(name, path)).into_iter(),
            ),
            None => Lookup::among(self.packs.iter().filter_map(|pack| pack.skill(name, path))),
        }
    }

    /// The error for a skill that is not in the pack, or at the path, where it was asked for.
    pub fn misplaced(&self, name: &str, pack: Option<&str>, path: Option<&str>) -> Diagnostic {
        let place = pack.map_or_else(
            || "The library".to_owned(),
            |pack| format!("The pack {}", text::quote(pack)),
        );
        let at = path.map(|path| format!(" at {}", text::quote(path))).unwrap_or_default();
        let copies = text::quote_all(
            self.copies(name).map(|copy| format!("{}: {}", copy.pack.name, copy.entry.path)),
        );
        let advice = match copies.is_empty() {
            true => {
                did_you_mean(name, self.names()).unwrap_or_else(|| "Correct the name.".to_owned())
            }
            false => format!("Choose one of {copies}."),
        };
        Diagnostic::new(
            DiagnosticCode::SkillNotAvailable,
            format!("{place} has no skill {}{at}. {advice}", text::quote(name)),
        )
    }

    /// Every entry of one name in the packs on offer, in order of precedence.
    pub fn copies(&self, name: &str) -> impl Iterator<Item = Located<'_>> {
        self.offering().flat_map(move |(pack, version)| {
            version.copies(name).iter().map(move |entry| Located {
                pack,
                version: &version.version,
                entry,
            })
        })
    }

    /// The aliases that are in force: of names that no skill has, each from the first pack that has
    /// it.
    pub fn aliases(&self) -> BTreeMap<String, Name> {
        let mut aliases = BTreeMap::new();
        for (alias, target) in self.offering().flat_map(|(_, version)| &version.definitions.aliases)
        {
            if matches!(self.lookup(alias), Lookup::Absent) {
                aliases.entry(alias.clone()).or_insert_with(|| target.clone());
            }
        }
        aliases
    }

    /// Looks an unknown name up in every pack's aliases.
    pub(super) fn lookup_alias(&self, alias: &str) -> Lookup<'_> {
        Lookup::among(self.packs.iter().filter_map(|pack| pack.skill(pack.alias(alias)?, None)))
    }

    /// The error for a name that nothing on offer has.
    pub fn absence(&self, name: &str, with_near_names: bool) -> Diagnostic {
        let has_name = |pack: &&Pack| {
            let version = pack.active.as_deref().filter(|_| !pack.enabled);
            version.is_some_and(|version| {
                !version.copies(name).is_empty() || version.definitions.aliases.contains_key(name)
            })
        };
        let diagnostic = if let Some(pack) = self.packs.iter().find(has_name) {
            let message = format!(
                "Only the pack `{}` has the skill {}, and it is disabled. Enable it.",
                pack.name,
                text::quote(name)
            );
            Diagnostic::new(DiagnosticCode::SkillPackRequired, message)
        } else {
            let is_pack = self.packs.iter().any(|pack| pack.name.as_str() == name);
            let advice = is_pack
                .then(|| format!("For the whole pack of that name, grant `pack:{name}`."))
                .or_else(|| with_near_names.then(|| did_you_mean(name, self.names())).flatten())
                .unwrap_or_else(|| "Upload a pack that has it, or correct the name.".to_owned());
            Diagnostic::new(
                DiagnosticCode::SkillNotAvailable,
                format!("The library has no skill {}. {advice}", text::quote(name)),
            )
        };
        diagnostic.skill(&text::clean(name, 256))
    }
}

impl Pack {
    /// This pack's winner of a name, or the copy at `path`.
    pub fn skill(&self, name: &str, path: Option<&str>) -> Option<Located<'_>> {
        let version = self.offered()?;
        let entry = version
            .copies(name)
            .iter()
            .find(|entry| path.is_none_or(|path| version.is_at(entry, path)))?;
        Some(Located { pack: self, version: &version.version, entry })
    }

    pub(super) fn alias(&self, alias: &str) -> Option<&Name> {
        self.offered()?.definitions.aliases.get(alias)
    }
}

/// Whether a checkout on Windows is all that parts these rivals for a name.
pub(super) fn differ_in_line_ends_only(rivals: &[Located]) -> bool {
    rivals.windows(2).all(|two| two[0].entry.matches_but_for_line_ends(two[1].entry))
}

/// A sentence to add about such rivals.
pub(super) fn line_ends_remark(rivals: &[Located]) -> &'static str {
    match differ_in_line_ends_only(rivals) {
        true => " They differ only in line ends (CRLF and LF).",
        false => "",
    }
}

/// Offers up to three names that look like `wanted`. They are only ever advice.
pub fn did_you_mean<'a>(wanted: &str, names: impl IntoIterator<Item = &'a Name>) -> Option<String> {
    let wanted = text::clean(wanted, 80).to_lowercase().replace([' ', '_'], "-");
    let near: BTreeSet<_> = names
        .into_iter()
        .filter_map(|name| {
            let most = wanted.len().max(name.len()).div_ceil(3);
            let overlaps = wanted.len() > 3
                && name.len() > 3
                && (name.contains(&wanted) || wanted.contains(name.as_str()));
            if !overlaps && wanted.len().abs_diff(name.len()) > most {
                return None;
            }
            let distance = strsim::osa_distance(&wanted, name);
            (overlaps || distance <= most).then_some((distance, name))
        })
        .collect();
    let nearest: Vec<_> = near.iter().take(3).map(|(_, name)| format!("`{name}`")).collect();
    (!nearest.is_empty()).then(|| format!("Did you mean {}?", nearest.join(" or ")))
}
