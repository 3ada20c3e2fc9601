//! The part of the editor that offers grants as one types.

use std::collections::HashSet;

use axum::response::IntoResponse;

use super::prelude::*;
use crate::base::text;
use crate::domain::grant::Bundle;
use crate::service::InWorkspace;
use crate::wire::RecommendationRequest;

const SUGGESTIONS: usize = 6;

struct Offer {
    /// As it would be typed, such as `pack:team`.
    grant: String,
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
    offers.retain(|offer| seen.insert(offer.grant.clone()));
    Ok(html! {
        #finder {
            @if offers.is_empty() {
                p.muted { "Nothing matches. Try other words." }
            } @else {
                ul.offers { @for offer in &offers { li { (button(offer)) } } }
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
        let rows = service.library.browse_library(scope, part, None, None, &all()).await?.items;
        let named = rows.into_iter().filter(|skill| skill.name.contains(part)).take(SUGGESTIONS);
        found.extend(named.map(|skill| (skill.name, skill.description)));
    }
    if !task.trim().is_empty() {
        let request = RecommendationRequest {
            task: task.to_owned(),
            limit: Some(SUGGESTIONS),
            ..RecommendationRequest::default()
        };
        let candidates = service.search.recommend_from_library(scope, request).await?.candidates;
        found.extend(candidates.into_iter().map(|skill| (skill.name, skill.description)));
    }
    let offer = |(name, about)| Offer { grant: format!("skill:{name}"), about };
    Ok(found.into_iter().map(offer).collect())
}

/// Each pack, each bundle, and the whole library.
async fn broad_grants(visit: &Visit, scope: &InWorkspace<can::Read>) -> Result<Vec<Offer>> {
    let library = &visit.service().library;
    let packs = library.list_packs(scope, &all()).await?.items.into_iter().map(|pack| Offer {
        grant: format!("pack:{}", pack.name),
        about: format!("All {} of its skills.", number(pack.skill_count)),
    });
    let bundles = library.list_definitions::<Bundle>(scope, &all()).await?.items.into_iter();
    let bundles = bundles.map(|bundle| Offer {
        grant: format!("bundle:{}", bundle.id),
        about: bundle.description.unwrap_or_default(),
    });
    let whole =
        Offer { grant: "library".to_owned(), about: "Every skill. Best on demand.".to_owned() };
    Ok(packs.chain(bundles).chain([whole]).collect())
}

fn button(Offer { grant, about }: &Offer) -> Markup {
    html! {
        button name="action" value={ "add " (grant) } {
            strong { (grant.trim_start_matches("skill:")) }
            span.muted { (text::clean(&text::one_line(about), 160)) }
            span.plus { "Add" }
        }
    }
}
