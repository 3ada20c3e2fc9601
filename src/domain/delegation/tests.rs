//! Properties of resolution, over small random libraries.

use std::collections::BTreeMap;
use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;

use super::{Frozen, Provenance};
use crate::base::{DiagnosticCode, Digest, Limits, Name, seeded, text};
use crate::domain::grant::{Agent, Bundle, Capabilities, Grant, GrantType};
use crate::domain::library::*;
use crate::domain::pack::{Analysis, Definitions, Entry, PackVersion};
use crate::domain::skill::Invocation;

#[derive(Clone, Debug)]
struct World {
    /// Each pack's depth, its rank, and which edition it has of each skill.
    packs: Vec<(usize, i32, BTreeMap<String, u8>)>,
    /// The grants of `b0`, `b1`, `base`, `coder`, the global capabilities and the stage.
    lists: Vec<Vec<Grant>>,
    removed: Vec<String>,
    /// Whether the grants that are not on demand say `withRequired`.
    with_required: bool,
}

fn name(name: &str) -> Name {
    name.parse().unwrap()
}

fn grant(bundles: usize) -> impl Strategy<Value = Grant> {
    (0..8, "s[0-4]", 0..3_usize, vec("s[0-4]", 0..2), any::<bool>()).prop_map(
        move |(choice, skill, n, except, on_demand)| {
            let grant = match choice {
                0 | 1 => Grant::new(GrantType::Skill, Some(&skill)),
                2 => Grant {
                    pack: Some(name(&format!("p{n}"))),
                    ..Grant::new(GrantType::Skill, Some(&skill))
                },
                3 | 4 if bundles > 0 => Grant {
                    except,
                    ..Grant::new(GrantType::Bundle, Some(&format!("b{}", n % bundles)))
                },
                5 => Grant { except, ..Grant::new(GrantType::Library, None) },
                _ => Grant { except, ..Grant::new(GrantType::Pack, Some(&format!("p{n}"))) },
            };
            Grant { on_demand, ..grant }
        },
    )
}

fn world() -> impl Strategy<Value = World> {
    let packs = vec((0..2_usize, 0..3, prop::collection::btree_map("s[0-4]", 0..2_u8, 3..5)), 3);
    let lists: Vec<_> =
        [0, 1, 2, 2, 2, 2].into_iter().map(|bundles| vec(grant(bundles), 0..4)).collect();
    (packs, lists, vec("s[0-4]", 0..3)).prop_map(|(packs, lists, removed)| World {
        packs,
        lists,
        removed,
        with_required: false,
    })
}

/// What it requires follows from its revision, so that chains, cycles and dead ends all occur.
fn entry(skill: &str, revision: Digest) -> Entry {
    let mut analysis = Analysis::default();
    let needed = revision.as_bytes()[..2].iter().map(|byte| name(&format!("s{}", byte % 6)));
    analysis.requires.skills = needed.filter(|needed| needed.as_str() != skill).collect();
    Entry {
        name: name(skill),
        path: format!("{skill}/SKILL.md"),
        description: format!("About {revision}."),
        when_to_use: None,
        invocation: Invocation { model_invocable: true, user_invocable: true },
        portable: true,
        revision,
        file_count: 1,
        size: 1,
        risks: Vec::new(),
        diagnostics: Vec::new(),
        analysis,
    }
}

fn pack(id: &str, depth: usize, rank: i32, entries: Vec<Entry>) -> Pack {
    let version = PackVersion::new(
        "1".to_owned(),
        Digest::of(id),
        String::new(),
        Definitions::default(),
        Default::default(),
        entries,
    );
    Pack {
        candidate: None,
        name: name(id),
        depth,
        rank,
        enabled: true,
        active: Some(version.into()),
        troubles: Vec::new(),
    }
}

fn freeze(layers: Vec<Layer>, packs: Vec<Pack>, stage: Option<&str>) -> Frozen {
    Frozen::new(
        Library::new(layers, packs, Arc::default()).resolve("coder", stage, &Limits::default()),
        false,
    )
}

impl World {
    fn freeze(&self) -> Frozen {
        let mark = |grant: &Grant| Grant {
            with_required: self.with_required && !grant.on_demand,
            ..grant.clone()
        };
        let list = |position: usize| self.lists[position].iter().map(mark).collect::<Vec<_>>();
        let mut team = Layer::new(name("team"));
        team.bundles = (0..2)
            .map(|n| (name(&format!("b{n}")), Bundle { description: None, skills: list(n) }.into()))
            .collect();
        let coder = Agent {
            extends: Some(name("base")),
            skills: list(3),
            skills_remove: self.removed.clone(),
            ..Agent::default()
        };
        team.agents = [
            (name("base"), Agent { skills: list(2), ..Agent::default() }.into()),
            (name("coder"), coder.into()),
        ]
        .into();
        team.global = Some(Capabilities { skills: list(4), ..Capabilities::default() });
        team.stages
            .insert(name("review"), Capabilities { skills: list(5), ..Capabilities::default() });
        let packs = self.packs.iter().enumerate().map(|(n, (depth, rank, skills))| {
            let entries = skills
                .iter()
                .map(|(skill, edition)| entry(skill, Digest::of(format!("{skill}{edition}"))));
            pack(&format!("p{n}"), *depth, *rank, entries.collect())
        });
        freeze(vec![team, Layer::new(name("default"))], packs.collect(), Some("review"))
    }
}

fn passes(frozen: &Frozen) -> bool {
    !frozen.provenance.diagnostics.iter().any(|diagnostic| diagnostic.is_error())
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_order_and_repetition_of_grants_do_not_matter(
        world in world(),
        turn in 0..4_usize,
        with_required: bool,
    ) {
        let world = World { with_required, ..world };
        let mut shuffled = world.clone();
        shuffled.removed.reverse();
        for list in shuffled.lists.iter_mut().filter(|list| !list.is_empty()) {
            list.reverse();
            let turn = turn % list.len();
            list.rotate_left(turn);
            list.push(list[turn].clone());
        }
        prop_assert_eq!(
            text::json(&shuffled.freeze().provenance),
            text::json(&world.freeze().provenance)
        );
    }

    #[test]
    fn with_required_only_adds_on_demand_and_leaves_no_need_unsaid(world in world()) {
        let plain = world.freeze();
        let whole = World { with_required: true, ..world.clone() }.freeze();
        prop_assert_eq!(passes(&whole), passes(&plain));
        prop_assert_eq!(&whole.snapshot.skills, &plain.snapshot.skills);
        for skill in whole.provenance.skills.iter() {
            if !plain.provenance.skills.contains(skill) {
                prop_assert!(plain.snapshot.skill(&skill.name).is_none());
                prop_assert!(!world.removed.contains(&skill.name.to_string()));
                prop_assert!(plain.provenance.left_out.iter().all(|out| out.name != *skill.name));
            }
            let needed = entry(&skill.name, skill.revision).analysis.requires.skills;
            let is_warned = whole.provenance.diagnostics.iter().any(|found| {
                found.code == DiagnosticCode::SkillRequirementMissing
                    && found.skill.as_deref() == Some(&skill.name)
            });
            let is_met = needed.iter().all(|name| whole.snapshot.skill(name).is_some());
            prop_assert_ne!(is_met, is_warned);
        }
    }

    #[test]
    fn shared_grants_only_add_and_cannot_be_removed(world in world()) {
        let (mut unshared, mut only_shared) = (world.clone(), world.clone());
        unshared.lists[4..].fill(Vec::new());
        only_shared.lists[2..4].fill(Vec::new());
        let whole = world.freeze();
        for part in [unshared.freeze(), only_shared.freeze()] {
            // A name may be lost to a conflict, but then the preflight fails and says so.
            for skill in
                part.snapshot.all().filter(|skill| whole.snapshot.skill(&skill.name).is_none())
            {
                prop_assert!(
                    whole.provenance.diagnostics.iter().any(
                        |found| found.is_error() && found.skill.as_deref() == Some(&skill.name)
                    )
                );
            }
            let quiet = &whole.snapshot.on_demand;
            let is_quiet = |name| quiet.iter().any(|skill| skill.name == name);
            prop_assert!(part.snapshot.skills.iter().all(|listed| !is_quiet(listed.name.clone())));
        }
    }

    #[test]
    fn a_snapshots_digest_depends_on_its_content_alone(world in world()) {
        let frozen = world.freeze();
        let skills = &frozen.provenance.skills;
        let elsewhere = |skills: &[EffectiveSkill]| {
            let grants = skills.iter().rev().map(|skill| Grant {
                on_demand: skill.on_demand,
                ..Grant::new(GrantType::Skill, Some(&skill.name))
            });
            let mut layer = Layer::new(name("other"));
            layer.agents.insert(
                name("coder"),
                Agent { skills: grants.collect(), ..Agent::default() }.into(),
            );
            freeze(
                vec![layer],
                vec![pack(
                    "other",
                    0,
                    7,
                    skills.iter().map(|skill| entry(&skill.name, skill.revision)).collect(),
                )],
                None,
            )
        };
        let same = elsewhere(skills);
        prop_assert!(passes(&same));
        prop_assert_eq!(same.snapshot.digest, frozen.snapshot.digest);
        if let Some((first, rest)) = skills.split_first() {
            let changed = [
                EffectiveSkill { revision: Digest::of("new"), ..first.clone() },
                EffectiveSkill { on_demand: !first.on_demand, ..first.clone() },
            ];
            for first in changed {
                prop_assert_ne!(
                    elsewhere(&[&[first], rest].concat()).snapshot.digest,
                    frozen.snapshot.digest
                );
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_candidate_costs_no_descendant_and_makes_none_wider(
        roots in [world(), world()],
        generations in vec((prop::option::of(vec("(p[0-2]:)?s[0-4]", 0..3)), world(), world()), 3),
        revoked in ("s[0-4]", 0..4_u8),
    ) {
        let revisions = [(Digest::of(format!("{}{}", revoked.0, revoked.1)), String::new())].into();
        let revocations = Revocations { revisions, ..Revocations::default() };
        let empty = Library::new(vec![Layer::new(name("default"))], Vec::new(), Arc::default());
        let [mut control, candidate] = roots.map(|world| world.freeze());
        let mut candidate = candidate.in_place_of(&control, &empty);
        for (names, in_arms, as_it_is) in generations {
            let as_it_is = as_it_is.freeze();
            let in_arms = in_arms.freeze();
            let in_arms = if passes(&in_arms) { &in_arms } else { &as_it_is };
            let child = |parent: &Frozen, agent| match &names {
                Some(names) => parent.child_with(names, &revocations),
                None => parent.child_like(agent, &as_it_is, &revocations),
            };
            let Ok(expected) = child(&control, &as_it_is) else { continue };
            let made = child(&candidate, in_arms);
            prop_assert!(made.is_ok(), "{made:?}");
            let Ok(made) = made else { continue };
            prop_assert!(made.revoked(&revocations).is_empty());
            let held = &candidate.snapshot;
            prop_assert!(made.snapshot.all().all(|it| held.skill(&it.name) == Some(it)));
            let Provenance { counterpart, .. } = &made.provenance;
            let in_control = counterpart.holdings(&made.provenance.holdings());
            prop_assert_eq!(in_control, expected.provenance.holdings());
            (control, candidate) = (expected, made);
        }
    }
}
