//! Gives the skills that granted ones need, for grants that say `withRequired`.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::claims::Claims;
use super::expand::Expander;
use super::provenance::REQUIRED_BY;
use super::{Granted, GrantedBy, LeftOut, Library, Located, Lookup, Resolution, Verdict};
use crate::base::DiagnosticCode;

/// A skill whose requirements are to be given, and the grants that say so.
pub struct Requirer<'a> {
    pub skill: Located<'a>,
    pub grants: Vec<GrantedBy>,
}

/// It comes after every other grant is settled, and never overrides one: a name that has `claims`
/// stays as they left it.
pub fn give_required<'a>(
    requirers: Vec<Requirer<'a>>,
    claims: &Claims<'a>,
    expander: &mut Expander<'a>,
    resolution: &mut Resolution<'a>,
) {
    if requirers.is_empty() {
        return;
    }
    let granted = resolution.skills.iter().map(|granted| granted.skill);
    let granted: BTreeMap<_, _> = granted.map(|skill| (&skill.entry.name, skill)).collect();
    let mut seen: BTreeSet<_> = requirers.iter().map(|found| &found.skill.entry.name).collect();
    let mut queue = VecDeque::from(requirers);
    while let Some(requirer) = queue.pop_front() {
        let needed = &requirer.skill.entry.analysis.requires.skills;
        for name in needed.iter().filter(|name| seen.insert(name)) {
            let grants = requirer.grants.iter().map(|by| through(by, &requirer.skill.entry.name));
            let grants: Vec<_> = grants.collect();
            if let Some(&skill) = granted.get(name) {
                queue.push_back(Requirer { skill, grants });
            } else if !claims.0.contains_key(name.as_str()) {
                match offer(expander, requirer.skill, name) {
                    Ok(skill) => {
                        let granted_by = grants.clone();
                        resolution.skills.push(Granted { skill, on_demand: true, granted_by });
                        queue.push_back(Requirer { skill, grants });
                    }
                    Err(verdict) => resolution.left_out.extend(verdict.map(|verdict| LeftOut {
                        name: name.to_string(),
                        verdict,
                        grants,
                    })),
                }
            }
        }
    }
    resolution.skills.sort_by_key(|granted| &granted.skill.entry.name);
    // Such a removal has had its effect after all.
    let removed = resolution.left_out.iter().filter(|left| left.verdict == Verdict::Removed);
    let removed: BTreeSet<_> =
        removed.filter(|left| !claims.0.contains_key(&*left.name)).map(|left| &left.name).collect();
    expander.diagnostics.retain(|found| {
        found.code != DiagnosticCode::RemovalUnmatched
            || found.skill.as_ref().is_none_or(|name| !removed.contains(name))
    });
}

/// The skill to give, or why not. `None` if the library has no such skill.
fn offer<'a>(
    expander: &Expander<'a>,
    requirer: Located<'a>,
    name: &str,
) -> Result<Located<'a>, Option<Verdict>> {
    let skill = match find(expander.library, requirer, name) {
        Lookup::Found(skill) => skill,
        Lookup::Contested(_) => return Err(Some(Verdict::Contested)),
        Lookup::Absent => return Err(None),
    };
    let aliases = skill.pack.offered().into_iter().flat_map(|version| &version.definitions.aliases);
    let aliases = aliases.filter(|(_, target)| target.as_str() == name).map(|(old, _)| &**old);
    match std::iter::once(name).chain(aliases).find_map(|name| expander.exclusions.get(name)) {
        Some(verdict) => Err(Some(*verdict)),
        None if expander.library.revocations.withholds(name, &skill.entry.revision) => {
            Err(Some(Verdict::Revoked))
        }
        None => Ok(skill),
    }
}

/// The copy nearest to the requirer in its own pack, since plugins and translations reuse names.
fn find<'a>(library: &'a Library, requirer: Located<'a>, name: &str) -> Lookup<'a> {
    let pack = requirer.pack;
    let nearest = pack.offered().and_then(|version| {
        let shared_folders = |path: &str| {
            let pairs = path.split('/').zip(requirer.entry.path.split('/'));
            pairs.take_while(|(a, b)| a == b).count()
        };
        let copies = version.copies(name).iter().rev();
        let entry = copies.max_by_key(|entry| shared_folders(&entry.path))?;
        Some(Located { pack, version: &version.version, entry })
    });
    nearest.map_or_else(|| library.lookup(name), Lookup::Found)
}

/// A long chain keeps its first requirer and its last, so that it cannot grow without end.
fn through(grant: &GrantedBy, requirer: &str) -> GrantedBy {
    let mut grant = grant.clone();
    if grant.via.iter().filter(|step| step.starts_with(REQUIRED_BY)).count() > 1 {
        grant.via.pop();
    }
    grant.via.push(format!("{REQUIRED_BY}{requirer}"));
    grant
}
