//! The part of the editor that offers grants as one types.

use std::collections::HashSet;

use super::prelude::*;
use crate::base::{Name, text};
use crate::domain::grant::Bundle;
use crate::service::{InWorkspace, SkillState};
use crate::wire::RecommendationRequest;

const SUGGESTIONS: usize = 6;

struct Offer {
    /// As it would be typed, such as `pack:team`.
    grant: String,
    /// For a contested name, which can be granted only from one pack.
    pack: Option<Name>,
    about: String,
}

pub async fn show(visit: Visit) -> Page {
    Ok(finder(&visit, visit.query.get("find"), "").await?.into_response())
}

/// Names that hold `typed`, and recommendations for it; with nothing typed, for the holder's
/// `purpose`.
pub async fn finder(visit: &Visit, typed: &str, purpose: &str) -> Result<Markup> {
    let (scope, part) = (visit.scope().await?, typed.trim().to_lowercase());
    let task = if part.is_empty() { purpose } else { typed };
    let mut offers = skills(visit, &scope, &part, task).await?;
    if !part.is_empty() || offers.is_empty() {
        let broad = broad_grants(visit, &scope).await?.into_iter();
        offers.extend(broad.filter(|offer| offer.grant.contains(&part)).take(SUGGESTIONS));
    }
    let mut seen = HashSet::new();
    offers.retain(|offer| seen.insert((offer.grant.clone(), offer.pack.clone())));
    let glosses = visit.glosses().await?;
    Ok(html! {
        #finder {
            @if offers.is_empty() {
                p.muted { "Nothing matches. Try other words." }
            } @else {
                ul.offers { @for offer in &offers { li { (button(offer, &glosses)) } } }
                p.muted {
                    @if part.is_empty() {
                        "These are suggestions. Type to search, or look through "
                    } @else {
                        "These are the best matches. Type more, or look through "
                    }
                    @let library = with_query(&visit.at("skills"), &[("q", typed.trim())]);
                    a href=(library) target="_blank" { "all of them" } "."
                }
            }
        }
    })
}

async fn skills(
    visit: &Visit,
    scope: &InWorkspace<can::Read>,
    part: &str,
    task: &str,
) -> Result<Vec<Offer>> {
    let (service, mut found) = (visit.service(), Vec::new());
    if !part.is_empty() && part.len() <= 64 {
        let rows = service.library.complete_name(scope, part).await?.into_iter();
        let usable = rows.filter(|skill| !skill.states.contains(&SkillState::Revoked));
        for skill in usable.take(SUGGESTIONS) {
            if skill.states.contains(&SkillState::Contested) {
                found.extend(skill.packs.into_iter().map(|pack| Offer {
                    pack: Some(pack),
                    ..Offer::new(format!("skill:{}", skill.name), "Several packs have this name.")
                }));
            } else {
                found.push(Offer::new(format!("skill:{}", skill.name), &skill.description));
            }
        }
    }
    if !task.trim().is_empty() {
        let request = RecommendationRequest {
            task: task.to_owned(),
            limit: Some(SUGGESTIONS),
            ..RecommendationRequest::default()
        };
        let candidates = service.search.recommend_from_library(scope, request).await?.candidates;
        let offers = candidates.iter();
        found.extend(offers.map(|one| Offer::new(format!("skill:{}", one.name), &one.description)));
    }
    Ok(found)
}

/// Each pack, each bundle, and the whole library.
async fn broad_grants(visit: &Visit, scope: &InWorkspace<can::Read>) -> Result<Vec<Offer>> {
    let library = &visit.service().library;
    let packs = read_all(async |page| library.list_packs(scope, &page).await).await?;
    let packs = packs.iter().filter(|pack| pack.enabled && pack.active_version.is_some());
    let packs = packs.map(|pack| {
        let about = format!("Its {}.", count(pack.skill_count as usize, "skill"));
        Offer::new(format!("pack:{}", pack.name), &about)
    });
    let bundles =
        read_all(async |page| library.list_definitions::<Bundle>(scope, &page).await).await?;
    let bundles = bundles.into_iter().map(|bundle| {
        Offer::new(format!("bundle:{}", bundle.id), &bundle.description.unwrap_or_default())
    });
    let whole = Offer::new("library".to_owned(), "Every skill that can be used. Best on demand.");
    Ok([whole].into_iter().chain(packs).chain(bundles).collect())
}

impl Offer {
    fn new(grant: String, about: &str) -> Self {
        Self { grant, pack: None, about: text::clean(&text::one_line(about), 160) }
    }
}

fn button(Offer { grant, pack, about }: &Offer, glosses: &Glosses) -> Markup {
    html! {
        button name="action" value={ "add " (grant) @if let Some(pack) = pack { " " (pack) } } {
            strong {
                (grant.trim_start_matches("skill:"))
                @if let Some(name) = grant.strip_prefix("skill:") { (glosses.beside(name)) }
                @if let Some(pack) = pack { " from " (pack) }
            }
            span.muted { (about) }
            span.plus { "Add" }
        }
    }
}
