//! The list of packs.

use super::prelude::*;
use super::upload::drop_zone;
use crate::wire::{Pack, Reach};

pub async fn list(visit: Visit) -> Page {
    let (library, scope) = (&visit.service().library, &visit.scope().await?);
    let packs = read_all(async |page| library.list_packs(scope, &page).await).await?;
    let own = Reach::default();
    let pending = read_all(async |page| library.list_reviews(scope, own, &page).await).await?;
    let about = "Where skills come from. Between two packs, the nearer workspace wins a name, and \
                 then the lower rank.";
    let advice = html! {
        "A curator can drop an archive here, or run " code { "skillhold push ./skills" } "."
    };
    let cells = |pack: &&Pack| {
        let waiting = pending.iter().filter(|one| one.pack == pack.name).count();
        let version = html! {
            (pack.active_version.as_deref().unwrap_or("None"))
            @if waiting > 0 && is_own(&visit, pack) { " " (awaiting_review(waiting)) }
        };
        let skills = html! { (number(pack.skill_count)) };
        [name(&visit, pack, &packs), version, skills, html! { (pack.rank) }]
    };
    let actions = html! {
        @if visit.caller.may::<can::Curate>() {
            a.button href=(visit.at("source")) { "Follow a repository" }
        }
    };
    let content = html! {
        (heading("Packs", about, actions))
        (drop_zone(&visit, None))
        @if packs.is_empty() { (empty("No packs yet", advice)) }
        @let heads = ["Pack", "Active version", "Skills", "Rank"];
        (Paged::of(&visit, "packs", &packs).table(heads, cells))
    };
    Ok(visit.page("packs", "Packs", content))
}

pub fn is_own(visit: &Visit, pack: &Pack) -> bool {
    pack.workspace.as_str() == visit.workspace
}

pub fn state(visit: &Visit, pack: &Pack) -> Markup {
    html! {
        @if !pack.enabled { (badge("warn", "disabled")) " " }
        @if pack.watcher_failure.is_some() { (badge("bad", "watcher failing")) " " }
        @if pack.source.as_ref().is_some_and(|source| source.failure.is_some()) {
            (badge("bad", "source failing")) " "
        }
        @if !is_own(visit, pack) { (badge("", format!("from {}", pack.workspace))) " " }
    }
}

pub fn awaiting_review(versions: usize) -> Markup {
    badge("info", format!("{} awaiting review", number(versions)))
}

/// `all` has the packs of one name together, the nearest first. Only one of them has a page here.
fn name(visit: &Visit, pack: &Pack, all: &[Pack]) -> Markup {
    let named = all.iter().filter(|other| other.name == pack.name);
    let granted = named.clone().min_by_key(|other| other.active_version.is_none());
    let shown = named.min_by_key(|other| !is_own(visit, other) && other.active_version.is_none());
    let is_this = |other: Option<&Pack>| other.is_some_and(|one| one.workspace == pack.workspace);
    let is_covered = visit.workspaces.iter().any(|covered| covered.name == pack.workspace);
    let place = if is_this(shown) { &visit.workspace } else { pack.workspace.as_str() };
    html! {
        @if is_this(shown) || is_covered {
            a.name href=(address_in(place, format!("packs/{}", pack.name))) { (pack.name) }
        } @else {
            span.name { (pack.name) }
        }
        " " (state(visit, pack))
        @if pack.active_version.is_some() && !is_this(granted) {
            (badge("", "a nearer pack has its name"))
        }
    }
}
