//! The library, searched as one types.

use super::prelude::*;
use crate::base::text;
use crate::service::{LibraryRow, SkillState};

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
    let (scope, query) = (visit.scope().await?, &visit.query);
    let packs = visit.service().library.list_packs(&scope, &all()).await?.items;
    let (pack, state) = (
        query.given("pack"),
        STATES.iter().find(|(_, label, _)| *label == query.get("state")).map(|(state, ..)| *state),
    );
    let found = visit
        .service()
        .library
        .browse_library(&scope, query.get("q"), pack.as_deref(), state, &visit.paging())
        .await;
    let is_filtered = query.given("q").is_some() || pack.is_some() || state.is_some();

    let content = html! {
        (heading("Library", "Every skill that this workspace can grant.", html! {}))
        form.filters role="search" data-live="results" {
            input type="search" name="q" value=(query.get("q")) placeholder="Search skills" aria-label="Search skills" maxlength="1000" autocomplete="off" autofocus;
            select name="pack" aria-label="Pack" { (options("All packs", packs.iter().map(|pack| pack.name.as_str()), query.get("pack"))) }
            select name="state" aria-label="SkillState" { (options("Any state", STATES.map(|(_, label, _)| label), query.get("state"))) }
            noscript { button { "Search" } }
        }
        #results {
            @match &found {
                Err(error) => (refusal(error)),
                Ok(page) if !page.items.is_empty() => {
                    ul.rows { @for skill in &page.items { (row(&visit, skill, pack.is_some())) } }
                    (next_page(&visit, page.next_cursor.as_ref()))
                }
                Ok(_) if is_filtered => (empty("No skill matches", "Try other words, or clear a filter.")),
                Ok(_) => (empty("No skills yet", html! { a href=(visit.at("packs")) { "Upload a pack" } ", or run " code { "skillhold push ./skills" } "." })),
            }
        }
    };
    Ok(visit.page("skills", "Library", content))
}

fn row(visit: &Visit, skill: &LibraryRow, names_pack: bool) -> Markup {
    let address = visit.at(format!("skills/{}", skill.name));
    html! { li {
        .line {
            a.name href=(if names_pack { with_query(&address, &[("pack", &skill.pack)]) } else { address }) { (skill.name) }
            @for (_, label, tone) in STATES.iter().filter(|(state, ..)| skill.states.contains(state)) { (badge(tone, label)) }
            span.muted.end { (skill.pack) }
        }
        p.clamp { (text::clean(&text::one_line(&skill.description), 400)) }
    } }
}
