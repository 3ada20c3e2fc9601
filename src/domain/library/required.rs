//! Gives the skills that granted ones need, for grants that say `withRequired`.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::claims::Claims;
use super::expand::Expander;
use super::provenance::REQUIRED_BY;
use super::{Granted, GrantedBy, LeftOut, Library, Located, Lookup, Resolution, Verdict};
use crate::base::{DiagnosticCode, Name};

/// A skill whose requirements are to be given, and one grant that says so.
pub struct Requirer<'a> {
    pub skill: Located<'a>,
    pub grant: GrantedBy,
}

/// What the library has for one requirement.
enum Offer<'a> {
    Skill(Located<'a>),
    /// With the name that an `except` or a `skillsRemove` wrote, which may be an alias.
    Excluded(Verdict, &'a str),
    Withheld(Verdict),
    Absent,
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
    let (mut added, mut left_out) = (BTreeMap::<&Name, Granted>::new(), BTreeMap::new());
    let mut used_exclusions = BTreeSet::new();
    // Each skill is walked once for each layer and workspace that reaches it.
    let key = |name: &'a Name, by: &GrantedBy| (name, by.layer, by.workspace.clone());
    let mut seen: BTreeSet<_> =
        requirers.iter().map(|it| key(&it.skill.entry.name, &it.grant)).collect();
    let mut queue = VecDeque::from(requirers);
    while let Some(requirer) = queue.pop_front() {
        for name in &requirer.skill.entry.analysis.requires.skills {
            let held = granted.get(name).copied().or(added.get(name).map(|added| added.skill));
            if seen.contains(&key(name, &requirer.grant))
                || (held.is_none() && claims.0.contains_key(name.as_str()))
            {
                continue;
            }
            let grant = through(&requirer.grant, &requirer.skill.entry.name);
            let verdict =
                match held.map_or_else(|| offer(expander, requirer.skill, name), Offer::Skill) {
                    Offer::Skill(skill) => {
                        if !granted.contains_key(name) {
                            let new = Granted { skill, on_demand: true, granted_by: Vec::new() };
                            added.entry(name).or_insert(new).granted_by.push(grant.clone());
                        }
                        seen.insert(key(name, &grant));
                        queue.push_back(Requirer { skill, grant });
                        continue;
                    }
                    Offer::Excluded(verdict, written) => {
                        used_exclusions.insert(written);
                        verdict
                    }
                    Offer::Withheld(verdict) => verdict,
                    Offer::Absent => continue,
                };
            let grants = vec![grant];
            left_out.entry(name).or_insert(LeftOut { name: name.to_string(), verdict, grants });
        }
    }
    // Another skill's own pack may have had what this one's lacked.
    left_out.retain(|name, _| !added.contains_key(name));
    resolution.left_out.extend(left_out.into_values());
    resolution.skills.extend(added.into_values());
    resolution.skills.sort_by_key(|granted| &granted.skill.entry.name);
    expander.diagnostics.retain(|found| {
        found.code != DiagnosticCode::RemovalUnmatched
            || found.skill.as_deref().is_none_or(|name| !used_exclusions.contains(name))
    });
}

fn offer<'a>(expander: &Expander<'a>, requirer: Located<'a>, name: &'a Name) -> Offer<'a> {
    let skill = match find(expander.library, requirer, name) {
        Lookup::Found(skill) => skill,
        Lookup::Contested(_) => return Offer::Withheld(Verdict::Contested),
        Lookup::Absent => return Offer::Absent,
    };
    let is_meant =
        |written: &str| written == name.as_str() || skill.pack.alias(written) == Some(name);
    match expander.exclusions.iter().find(|(written, _)| is_meant(written)) {
        Some((written, verdict)) => Offer::Excluded(*verdict, written),
        None if expander.library.revocations.withholds(name, &skill.entry.revision) => {
            Offer::Withheld(Verdict::Revoked)
        }
        None => Offer::Skill(skill),
    }
}

/// Plugins and translations reuse names. So of the copies in the requirer's own pack, it is one
/// that its text means, and then the nearest.
fn find<'a>(library: &'a Library, requirer: Located<'a>, name: &Name) -> Lookup<'a> {
    let (pack, needer) = (requirer.pack, requirer.entry);
    let nearest = pack.offered().and_then(|version| {
        let entry = version.copies(name).iter().rev().max_by_key(|copy| {
            let folders = copy.path.split('/').zip(needer.path.split('/'));
            let shared_folders = folders.take_while(|(a, b)| a == b).count();
            (needer.analysis.means(name, &copy.revision), shared_folders)
        })?;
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
