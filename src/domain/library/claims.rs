//! What grants say about each name, before anything is settled.
//!
//! A failure stays attached to its name, so that `except` and `skillsRemove` take it away too.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::provenance::GrantLayer;
use super::{Located, Pack, Verdict};
use crate::base::Diagnostic;

#[derive(Clone, Debug, Default)]
pub struct Claims<'a>(pub BTreeMap<&'a str, Vec<Claim<'a>>>);

#[derive(Clone, Debug)]
pub struct Claim<'a> {
    pub target: ClaimTarget<'a>,
    /// Made by a `skill` grant, and not by a `pack` or `library` grant.
    pub is_exact: bool,
    pub on_demand: bool,
    pub with_required: bool,
    /// The layer and the depth of the grant. A bundle's claims get theirs when it is granted.
    pub origin: (GrantLayer, usize),
    pub via: Vec<Rc<str>>,
}

#[derive(Clone, Debug)]
pub enum ClaimTarget<'a> {
    Skill(Located<'a>),
    Contested(Rc<[Located<'a>]>),
    /// No pack on offer has the name. The message is costly, so it is made only if needed.
    Unknown,
    Failed(Rc<Diagnostic>),
    Dropped(Verdict),
}

impl<'a> Claims<'a> {
    /// Adds a claim. Of equivalent claims only the one with the shortest grant path is kept, so
    /// that repeated bundles cannot multiply them.
    pub fn add(&mut self, name: &'a str, claim: Claim<'a>) {
        let claims = self.0.entry(name).or_default();
        match claims.iter_mut().find(|held| held.is_like(&claim)) {
            Some(held) if claim.distance() < held.distance() => *held = claim,
            Some(_) => {}
            None => claims.push(claim),
        }
    }

    pub fn extend(&mut self, other: Self) {
        if self.0.is_empty() {
            *self = other;
            return;
        }
        for (name, claims) in other.0 {
            claims.into_iter().for_each(|claim| self.add(name, claim));
        }
    }

    pub fn holds(&self, name: &str) -> bool {
        self.0.get(name).is_some_and(|claims| {
            claims.iter().any(|claim| !matches!(claim.target, ClaimTarget::Dropped(_)))
        })
    }

    /// Whether every claim, if there is any, has been dropped.
    pub fn give_nothing(&self) -> bool {
        self.0.keys().all(|name| !self.holds(name))
    }

    pub fn holds_from(&self, name: &str, pack: &Pack) -> bool {
        let is_from_pack = |claim: &Claim| {
            matches!(
                claim.target,
                ClaimTarget::Skill(skill) if std::ptr::eq(skill.pack, pack)
            )
        };
        self.0.get(name).is_some_and(|claims| claims.iter().any(is_from_pack))
    }

    /// Drops a name, and leaves a note of who did.
    pub fn drop_name(&mut self, name: &str, verdict: Verdict, depth: usize) {
        if let Some(claims) = self.0.get_mut(name) {
            *claims = vec![Claim {
                origin: (GrantLayer::Agent, depth),
                ..Claim::new(ClaimTarget::Dropped(verdict), false)
            }];
        }
    }

    /// Notes that every claim is reached through `step`.
    pub fn through(&mut self, step: &str) {
        let step = Rc::<str>::from(step);
        self.each(|claim| claim.via.insert(0, step.clone()));
    }

    pub fn each(&mut self, change: impl FnMut(&mut Claim<'a>)) {
        self.0.values_mut().flatten().for_each(change);
    }
}

impl<'a> Claim<'a> {
    pub fn new(target: ClaimTarget<'a>, is_exact: bool) -> Self {
        let origin = (GrantLayer::Agent, 0);
        Self { target, is_exact, on_demand: false, with_required: false, origin, via: Vec::new() }
    }

    /// Ties break by the steps' text, so that the order of grants never shows.
    pub fn distance(&self) -> (usize, &[Rc<str>]) {
        (self.via.len(), &self.via)
    }

    fn is_like(&self, other: &Self) -> bool {
        let same_target = match (&self.target, &other.target) {
            (ClaimTarget::Skill(a), ClaimTarget::Skill(b)) => std::ptr::eq(a.entry, b.entry),
            (ClaimTarget::Contested(_), ClaimTarget::Contested(_))
            | (ClaimTarget::Unknown, ClaimTarget::Unknown) => true,
            (ClaimTarget::Failed(a), ClaimTarget::Failed(b)) => a == b,
            (ClaimTarget::Dropped(a), ClaimTarget::Dropped(b)) => a == b,
            _ => false,
        };
        same_target
            && (self.is_exact, self.on_demand, self.with_required, self.origin)
                == (other.is_exact, other.on_demand, other.with_required, other.origin)
    }
}
