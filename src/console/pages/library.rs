//! The library, searched as one types.

use std::collections::BTreeSet;

use super::prelude::*;
use crate::service::{Browsed, LibraryRow, SkillState};
use crate::wire::Pack;

/// Each state's label and tone.
const STATES: [(SkillState, &str, &str); 6] = [
    (SkillState::Revoked, "revoked", "bad"),
    (SkillState::Contested, "contested", "bad"),
    (SkillState::Risky, "risk findings", "warn"),
    (SkillState::NotPortable, "not portable", ""),
    (SkillState::Manual, "users only", ""),
    (SkillState::Copied, "has copies", ""),
];

pub async fn show(visit: Visit) -> Page {
    let (library, scope, query) = (&visit.service().library, &visit.scope().await?, &visit.query);
    let packs = read_all(async |page| library.list_packs(scope, &page).await).await?;
    let state = STATES.iter().find(|(_, label, _)| *label == query.get("state"));
    let (pack, state) = (query.given("pack"), state.map(|(state, ..)| *state));
    let found = library.browse_library(scope, query.get("q"), pack.as_deref(), state).await;
    let glosses = visit.glosses().await?;
    let is_filtered = query.given("q").is_some() || pack.is_some() || state.is_some();

    let content = html! {
        (heading("Library", "The skills of every active pack that this workspace sees.", html! {}))
        (filters(query, &packs))
        #results {
            @if let Ok(found) = &found { (diagnostics(&found.diagnostics)) }
            @match &found {
                Err(error) => (refusal(error)),
                Ok(Browsed { rows, .. }) if !rows.is_empty() => {
                    @let page = Paged::of(&visit, "skills", rows);
                    (page.rows(|one| row(&visit, &glosses, one, pack.as_deref())))
                }
                Ok(_) if is_filtered => {
                    (empty("No skill matches", "Try other words, or clear a filter."))
                }
                Ok(_) => (no_skills(&visit)),
            }
        }
    };
    Ok(visit.page("skills", "Library", content))
}

fn filters(query: &Fields, packs: &[Pack]) -> Markup {
    let packs: BTreeSet<_> = packs.iter().map(|pack| pack.name.as_str()).collect();
    let states = STATES.map(|(_, label, _)| label);
    html! {
        form.filters role="search" data-live="results" {
            input type="search" name="q" value=(query.get("q")) placeholder="Search skills"
                aria-label="Search skills" maxlength="1000" autocomplete="off" autofocus;
            select name="pack" aria-label="Pack" {
                (options("All packs", packs, query.get("pack")))
            }
            select name="state" aria-label="State" {
                (options("Any state", states, query.get("state")))
            }
            noscript { button { "Search" } }
        }
    }
}

fn no_skills(visit: &Visit) -> Markup {
    let advice = html! {
        a href=(visit.at("packs")) { "Upload a pack" }
        ", or run " code { "skillhold push ./skills" } "."
    };
    empty("No skills yet", advice)
}

/// With `pack`, the link leads to that pack's copy, and not to the one that wins the name.
fn row(visit: &Visit, glosses: &Glosses, skill: &LibraryRow, pack: Option<&str>) -> Markup {
    let mut address = visit.at(format!("skills/{}", skill.name));
    if let Some(pack) = pack {
        address = with_query(&address, &[("pack", pack)]);
    }
    let states = STATES.iter().filter(|(state, ..)| skill.states.contains(state));
    let packs: Vec<_> = skill.packs.iter().map(|pack| pack.as_str()).collect();
    html! {
        .line {
            a.name href=(address) { (skill.name) }
            (glosses.beside(&skill.name))
            @for (_, label, tone) in states { (badge(tone, label)) }
            span.muted.end { (packs.join(", ")) }
        }
        (excerpt(&skill.description, 400))
    }
}
