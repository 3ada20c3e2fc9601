//! Expands grants into claims. Each bundle expands once, however often it is granted.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use super::claims::{Claim, ClaimTarget, Claims};
use super::layers::winner;
use super::lookup::{MOST_ADVISED, did_you_mean};
use super::{Defined, Library, Located, Lookup, NamedDefinition, Pack, Verdict};
use crate::base::{Diagnostic, DiagnosticCode, Limits, Name, text};
use crate::domain::grant::{Bundle, Grant, GrantType};

type BundleKey = (usize, Option<Name>, Name);

pub struct Expander<'a> {
    pub library: &'a Library,
    pub max_nesting: usize,
    /// Failures and warnings that belong to no one skill.
    pub diagnostics: BTreeSet<Diagnostic>,
    /// Why the outermost bundle or agent cannot be stored: it is on a cycle, or nests too deep.
    pub refusal: Option<Diagnostic>,
    /// Warnings of grants that give less than their authors would think. Only a preflight has them.
    pub shortfalls: BTreeSet<Diagnostic>,
    /// Every name in an `except` or a `skillsRemove`, whether or not it took anything away.
    pub exclusions: BTreeMap<&'a str, Verdict>,
    open: Vec<BundleKey>,
    /// How many failures have been reported, repeated ones too.
    failures: usize,
    done: HashMap<BundleKey, Rc<Expansion<'a>>>,
}

#[derive(Default)]
struct Expansion<'a> {
    claims: Claims<'a>,
    /// How many bundles deep it goes, itself included.
    height: usize,
}

/// Who holds a grant: a workspace, or a pack in one.
#[derive(Clone, Copy)]
pub struct GrantOwner<'a> {
    pub depth: usize,
    pub pack: Option<&'a Pack>,
}

impl<'a> Expander<'a> {
    pub fn new(library: &'a Library, limits: &Limits) -> Self {
        Self {
            library,
            max_nesting: limits.max_nesting,
            diagnostics: BTreeSet::new(),
            refusal: None,
            shortfalls: BTreeSet::new(),
            exclusions: BTreeMap::new(),
            open: Vec::new(),
            failures: 0,
            done: HashMap::new(),
        }
    }

    pub fn grants(&mut self, grants: &'a [Grant], holder: GrantOwner<'a>) -> Claims<'a> {
        self.expand(grants, holder).claims
    }

    pub fn bundle(&mut self, bundle: &Defined<'a, Bundle>) -> Claims<'a> {
        self.enter(bundle).claims.clone()
    }

    /// The claimed name that `name` stands for: itself, or its alias's target.
    pub fn claimed_name(&mut self, claims: &Claims<'a>, name: &'a str) -> Option<&'a str> {
        if claims.holds(name) {
            return Some(name);
        }
        // Another pack's new skill of that name must not switch an exclusion off, and so widen a
        // grant.
        let is_unknown = matches!(self.library.lookup(name), Lookup::Absent);
        let mut aliases =
            self.library.packs.iter().filter_map(|pack| Some((pack, pack.alias(name)?)));
        let (pack, target) = aliases.find(|(pack, target)| {
            if is_unknown { claims.holds(target) } else { claims.holds_from(target, pack) }
        })?;
        self.note_alias(name, target, pack);
        Some(target)
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.failures += usize::from(diagnostic.is_error());
        self.diagnostics.insert(diagnostic);
    }

    pub fn fail(&mut self, code: DiagnosticCode, message: String) {
        self.report(Diagnostic::new(code, message));
    }

    /// The error for a bundle or an agent that nothing on offer defines.
    pub fn undefined<T: NamedDefinition>(&self, code: DiagnosticCode, id: &str) -> Diagnostic {
        let has_id = |pack: &&Pack| {
            !pack.enabled
                && pack
                    .active
                    .as_ref()
                    .is_some_and(|version| T::in_pack(&version.definitions).contains_key(id))
        };
        let advice = match self.library.packs.iter().find(has_id) {
            Some(pack) => {
                Some(format!("The pack `{}` has it, but is disabled. Enable it.", pack.name))
            }
            None => did_you_mean(
                id,
                self.library.ids::<T>().into_iter().filter(|other| other.as_str() != id),
            ),
        };
        let advice = advice.unwrap_or_else(|| "Define it, or correct the id.".to_owned());
        Diagnostic::new(code, format!("There is no {} {}. {advice}", T::WORD, text::quote(id)))
    }

    fn expand(&mut self, grants: &'a [Grant], holder: GrantOwner<'a>) -> Expansion<'a> {
        let mut all = Expansion::default();
        for grant in grants {
            let failures = self.failures;
            let mut claims = match grant.kind {
                GrantType::Skill => self.skill(grant, holder),
                GrantType::Pack => self.pack(grant, holder),
                GrantType::Library => self.whole_library(),
                GrantType::Bundle => {
                    let Some(bundle) = self.find_bundle(grant, holder) else { continue };
                    self.note_lost_skills(&bundle);
                    let inner = self.enter(&bundle);
                    all.height = all.height.max(inner.height);
                    inner.claims.clone()
                }
            };
            for name in &grant.except {
                self.exclusions.entry(name).or_insert(Verdict::Excepted);
                if let Some(name) = self.claimed_name(&claims, name) {
                    claims.drop_name(name, Verdict::Excepted, 0);
                } else if self.failures == failures {
                    self.note_unknown_exception(grant, name, &claims);
                }
            }
            if claims.give_nothing() && self.failures == failures {
                let message = format!(
                    "The grant {} gives no skill. Fill what it names, or remove it.",
                    text::quote(&grant.to_string())
                );
                self.shortfalls.insert(Diagnostic::new(DiagnosticCode::GrantEmpty, message));
            }
            if grant.kind != GrantType::Skill {
                claims.through(&grant.to_string());
            }
            claims.each(|claim| {
                claim.on_demand |= grant.on_demand;
                claim.with_required |= grant.with_required;
            });
            all.claims.extend(claims);
        }
        all
    }

    /// A name that the library has elsewhere may be there as a precaution, and is no mistake.
    fn note_unknown_exception(&mut self, grant: &Grant, name: &str, claims: &Claims) {
        let is_alias = self.library.packs.iter().any(|pack| pack.alias(name).is_some());
        if is_alias || claims.0.contains_key(name) || self.library.copies(name).next().is_some() {
            return;
        }
        let advice = (self.diagnostics.len() < MOST_ADVISED)
            .then(|| did_you_mean(name, self.library.names()));
        let message = format!(
            "The grant {} excepts {}, but the library has no such skill. {}",
            text::quote(&grant.to_string()),
            text::quote(name),
            advice.flatten().as_deref().unwrap_or("Correct the name, or remove it.")
        );
        self.report(Diagnostic::new(DiagnosticCode::ExceptUnmatched, message));
    }

    fn note_lost_skills(&mut self, Defined { id, pack, .. }: &Defined<'a, Bundle>) {
        let Some(pack) = pack else { return };
        let Some(lost) = pack.offered().and_then(|version| version.lost_skills.get(*id)) else {
            return;
        };
        let message = format!(
            "The bundle `{id}` should hold {} too, which the pack `{}` could not import. Its \
             import report says why.",
            text::quote_all(lost),
            pack.name
        );
        self.shortfalls.insert(Diagnostic::new(DiagnosticCode::BundleIncomplete, message));
    }

    fn enter(&mut self, bundle: &Defined<'a, Bundle>) -> Rc<Expansion<'a>> {
        let place = bundle.place();
        if let Some(start) = self.open.iter().position(|open| *open == place) {
            let ids: Vec<_> =
                self.open[start..].iter().chain([&place]).map(|(_, _, id)| id.as_str()).collect();
            let message = format!(
                "These bundles hold each other: {}. Remove one of the grants.",
                ids.join(" → ")
            );
            self.refuse(Diagnostic::new(DiagnosticCode::BundleCycle, message), start == 0);
            return Rc::default();
        }
        let done = self.done.get(&place).cloned();
        if self.open.len() + done.as_ref().map_or(1, |done| done.height) > self.max_nesting {
            let outermost = self.open.first().map_or(bundle.id, |(_, _, id)| id).clone();
            self.refuse(too_deep::<Bundle>(&outermost, self.max_nesting), true);
            return Rc::default();
        }
        done.unwrap_or_else(|| {
            self.open.push(place.clone());
            let inner = self.expand(
                &bundle.value.skills,
                GrantOwner { depth: bundle.depth, pack: bundle.pack },
            );
            self.open.pop();
            let expansion = Rc::new(Expansion { height: inner.height + 1, ..inner });
            self.done.insert(place, expansion.clone());
            expansion
        })
    }

    pub fn refuse(&mut self, diagnostic: Diagnostic, concerns_outermost: bool) {
        if concerns_outermost {
            self.refusal = Some(diagnostic.clone());
        }
        self.report(diagnostic);
    }

    fn find_bundle(
        &mut self,
        grant: &Grant,
        holder: GrantOwner<'a>,
    ) -> Option<Defined<'a, Bundle>> {
        let id = grant.id();
        let found = match &grant.pack {
            Some(name) => self.offered_pack(name, holder).and_then(|pack| {
                let message = || {
                    format!(
                        "The pack `{name}` has no bundle `{id}`. Correct the id, or leave `pack` \
                         out."
                    )
                };
                pack.definition(id).ok_or_else(|| {
                    Diagnostic::new(DiagnosticCode::BundleNotFound, message()).into()
                })
            }),
            None => {
                let own = holder.pack.and_then(|pack| pack.definition(id));
                let found =
                    if own.is_some() { Ok(own) } else { winner(self.library.definitions(id, 0)) };
                found.and_then(|found| {
                    found.ok_or_else(|| {
                        self.undefined::<Bundle>(DiagnosticCode::BundleNotFound, id).into()
                    })
                })
            }
        };
        found.map_err(|diagnostic| self.report(*diagnostic)).ok()
    }

    fn offered_pack(&self, name: &str, holder: GrantOwner) -> Result<&'a Pack, Box<Diagnostic>> {
        let fault = match self.library.pack(name, holder.depth) {
            Some(pack) if pack.offered().is_some() => return Ok(pack),
            Some(pack) if !pack.enabled => "is disabled. Enable it",
            Some(_) => "has no active version. Activate one",
            None => "is not here. Upload it",
        };
        let message =
            format!("A grant needs the pack `{name}`, which {fault}, or remove the grant.");
        Err(Diagnostic::new(DiagnosticCode::SkillPackRequired, message).into())
    }

    fn pack(&mut self, grant: &Grant, holder: GrantOwner) -> Claims<'a> {
        let mut claims = Claims::default();
        match self.offered_pack(grant.id(), holder) {
            Err(diagnostic) => self.report(*diagnostic),
            Ok(pack) => {
                for version in pack.offered().into_iter() {
                    for entry in version.winners() {
                        claims.add(
                            &entry.name,
                            Claim::new(
                                ClaimTarget::Skill(Located {
                                    pack,
                                    version: &version.version,
                                    entry,
                                }),
                                false,
                            ),
                        );
                    }
                }
            }
        }
        claims
    }

    fn whole_library(&self) -> Claims<'a> {
        let claim = |name: &'a Name| {
            (name.as_str(), vec![Claim::new(self.library.lookup(name).into(), false)])
        };
        Claims(self.library.names().iter().map(claim).collect())
    }

    fn skill(&mut self, grant: &'a Grant, holder: GrantOwner<'a>) -> Claims<'a> {
        let id = grant.id();
        let target = self
            .skill_target(grant, holder)
            .unwrap_or_else(|diagnostic| ClaimTarget::Failed(diagnostic.skill(id).into()));
        let name = match &target {
            ClaimTarget::Skill(Located { entry, pack, .. }) if entry.name.as_str() != id => {
                self.note_alias(id, &entry.name, pack);
                entry.name.as_str()
            }
            _ => id,
        };
        let mut claims = Claims::default();
        claims.add(name, Claim::new(target, true));
        claims
    }

    fn skill_target(
        &self,
        grant: &Grant,
        holder: GrantOwner<'a>,
    ) -> Result<ClaimTarget<'a>, Box<Diagnostic>> {
        let (id, path) = (grant.id(), grant.path.as_deref());
        let named_pack =
            grant.pack.as_ref().map(|name| self.offered_pack(name, holder)).transpose()?;
        if grant.revision.is_some() {
            return self.pinned(grant, holder, named_pack).map(ClaimTarget::Skill);
        }
        let preferred = named_pack.or(holder.pack);
        if let Some(found) = preferred
            .and_then(|pack| pack.skill(id, path).or_else(|| pack.skill(pack.alias(id)?, path)))
        {
            return Ok(ClaimTarget::Skill(found));
        }
        let lookup = match named_pack {
            Some(_) => Lookup::Absent,
            None => self.library.lookup_at(id, None, path),
        };
        match lookup {
            Lookup::Absent if named_pack.is_some() || path.is_some() => {
                Err(self.library.misplaced(id, grant.pack.as_deref(), path).into())
            }
            Lookup::Absent => Ok(self.library.lookup_alias(id).into()),
            lookup => Ok(lookup.into()),
        }
    }

    fn pinned(
        &self,
        grant: &Grant,
        holder: GrantOwner,
        named_pack: Option<&Pack>,
    ) -> Result<Located<'a>, Box<Diagnostic>> {
        let packs = self.library.packs.iter().filter(|pack| pack.depth >= holder.depth);
        let packs = packs.filter(|pack| named_pack.is_none_or(|named| std::ptr::eq(named, *pack)));
        let mut candidates = packs.flat_map(|pack| {
            let in_pack = self
                .library
                .pins
                .iter()
                .filter(move |pin| pin.pack == pack.name && pin.depth == pack.depth);
            in_pack
                .map(move |pin| Located { pack, version: &pin.version, entry: &pin.entry })
                .filter(|Located { entry, pack, .. }| {
                    Some(entry.revision) == grant.revision
                        && (entry.name.as_str() == grant.id()
                            || pack.alias(grant.id()) == Some(&entry.name))
                })
        });
        if let Some(found) = candidates.clone().find(|found| found.pack.enabled) {
            return Ok(found);
        }
        let id = text::quote(grant.id());
        Err(Box::new(match candidates.next() {
            Some(found) => Diagnostic::new(
                DiagnosticCode::SkillPackRequired,
                format!(
                    "Only the pack `{}` has the pinned revision of {id}, and it is disabled. \
                     Enable it.",
                    found.pack.name
                ),
            ),
            None => Diagnostic::new(
                DiagnosticCode::SkillNotAvailable,
                format!(
                    "No version that was ever active here has the pinned revision of {id}. \
                     Correct or remove `revision`."
                ),
            ),
        }))
    }

    fn note_alias(&mut self, alias: &str, target: &Name, pack: &Pack) {
        let message = format!(
            "{} is an alias in the pack `{}`. Write `{target}` instead.",
            text::quote(alias),
            pack.name
        );
        self.report(Diagnostic::new(DiagnosticCode::SkillAliasUsed, message).skill(target));
    }
}

pub fn too_deep<T: NamedDefinition>(id: &str, limit: usize) -> Diagnostic {
    let message = format!(
        "The {} `{id}` nests deeper than the limit of {limit} (--max-nesting). Flatten it.",
        T::WORD
    );
    Diagnostic::new(DiagnosticCode::NestingTooDeep, message)
}

impl<'a> From<Lookup<'a>> for ClaimTarget<'a> {
    fn from(lookup: Lookup<'a>) -> Self {
        match lookup {
            Lookup::Found(located) => Self::Skill(located),
            Lookup::Contested(tied) => Self::Contested(tied.into()),
            Lookup::Absent => Self::Unknown,
        }
    }
}
