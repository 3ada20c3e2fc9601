//! Packs: their list, and one pack's versions and settings.

use super::prelude::*;
use super::upload::drop_zone;
use crate::base::ErrorKind;
use crate::domain::pack::CUSTOM;
use crate::service::{Precondition, Tagged};
use crate::wire::{ChangeOptions, Pack, PackPatch, Version};

pub async fn list(visit: Visit) -> Page {
    let packs = visit.service().library.list_packs(&visit.scope().await?, &visit.paging()).await?;
    let about = "Where skills come from. Between two packs, the nearer workspace wins a name, and \
                 then the lower rank.";
    let advice = html! {
        "A curator can drop an archive here, or run " code { "skillhold push ./skills" } "."
    };
    let rows = html! { @for pack in &packs.items { (pack_row(&visit, pack)) } };
    let content = html! {
        (heading("Packs", about, html! {}))
        (drop_zone(&visit, None))
        @if packs.items.is_empty() {
            (empty("No packs yet", advice))
        } @else {
            (table(&["Pack", "Active version", "Skills", "Rank"], rows))
            (next_page(&visit, packs.next_cursor.as_ref()))
        }
    };
    Ok(visit.page("packs", "Packs", content))
}

pub async fn show(visit: Visit, Path((_, name)): Path<(String, String)>) -> Page {
    page(&visit, &name, None).await
}

pub async fn change(
    Path((_, name)): Path<(String, String)>,
    Submission(visit, form): Submission,
) -> Page {
    let scope = visit.scope().await?;
    let update = async {
        let rank = form
            .get("rank")
            .trim()
            .parse()
            .map_err(|_| Error::invalid_field("rank", "Give a whole number."))?;
        let patch = PackPatch {
            rank: Some(rank),
            enabled: Some(form.given("enabled").is_some()),
            active_version: None,
        };
        let options = ChangeOptions { dry_run: false, force: form.given("force").is_some() };
        let expected =
            Precondition { one_of: Some(vec![form.get("tag").to_owned()]), is_absent: false };
        visit.service().library.update_pack(&scope, &name, patch, options, &expected).await
    };
    match update.await {
        Ok(pack) => Ok(visit.go_to(format!("packs/{}", pack.value.pack.name))),
        Err(error) => page(&visit, &name, Some((&form, &error))).await,
    }
}

/// `sent` is a form that was refused, and why.
async fn page(visit: &Visit, name: &str, sent: Option<(&Fields, &Error)>) -> Page {
    let (library, scope) = (&visit.service().library, visit.scope().await?);
    let tagged = library.get_pack(&scope, name).await?;
    let versions = library.list_versions(&scope, name, &visit.paging()).await?;
    let pack = &tagged.value;
    let is_own = pack.workspace.as_str() == visit.workspace;
    let may_change = is_own && visit.caller.may::<can::Curate>();
    let actions = html! {
        (state(visit, pack))
        a.button href={ (visit.at("skills")) "?pack=" (pack.name) } { "Its skills" }
        @if let Some(previous) = pack.previous_version.as_ref().filter(|_| may_change) {
            a.button href=(version_address(visit, pack, previous)) { "Roll back…" }
        }
    };
    let rows = html! { @for version in &versions.items { (version_row(visit, pack, version)) } };
    let content = html! {
        (heading(&pack.name, pack.description.as_deref().unwrap_or_default(), actions))
        @if let Some(failure) = &pack.watcher_failure {
            p.note.bad { "Its watcher cannot publish: " (failure) }
        }
        @if is_own && pack.name.as_str() != CUSTOM { (drop_zone(visit, Some(&pack.name))) }
        section {
            h2 { "Versions" }
            (table(&["Version", "Skills", "Uploaded", "By"], rows))
            (next_page(visit, versions.next_cursor.as_ref()))
        }
        @if may_change { section { h2 { "Settings" } (settings(visit, &tagged, sent)) } }
    };
    Ok(refused(sent.map(|(_, error)| error), visit.page("packs", &pack.name, content)))
}

fn pack_row(visit: &Visit, pack: &Pack) -> Markup {
    html! {
        tr {
            td {
                a.name href=(visit.at(format!("packs/{}", pack.name))) { (pack.name) } " "
                (state(visit, pack))
            }
            td { (pack.active_version.as_deref().unwrap_or("–")) }
            td { (number(pack.skill_count)) }
            td { (pack.rank) }
        }
    }
}

fn version_address(visit: &Visit, pack: &Pack, version: &str) -> String {
    visit.at(format!("packs/{}/versions/{version}", pack.name))
}

fn version_row(visit: &Visit, pack: &Pack, version: &Version) -> Markup {
    html! {
        tr {
            td {
                a.name href=(version_address(visit, pack, &version.version)) { (version.version) }
                " "
                @if version.active {
                    (badge("good", "active"))
                } @else if version.activated_at.is_none() {
                    (badge("info", "awaits review"))
                }
            }
            td { (number(version.skill_count)) }
            td { (time(version.created_at)) }
            td {
                (version.created_by)
                div.muted { (version.origin.as_deref().unwrap_or_default()) }
            }
        }
    }
}

fn settings(visit: &Visit, tagged: &Tagged<Pack>, sent: Option<(&Fields, &Error)>) -> Markup {
    let pack = &tagged.value;
    let (rank, is_enabled) = match sent {
        Some((form, _)) => (form.get("rank").to_owned(), form.given("enabled").is_some()),
        None => (pack.rank.to_string(), pack.enabled),
    };
    html! {
        form.card.stack method="post" {
            (visit.proof())
            input type="hidden" name="tag" value=(tagged.tag);
            label.short { "Rank" input type="number" name="rank" value=(rank) required; }
            label.check { input type="checkbox" name="enabled" checked[is_enabled]; "Enabled" }
            @if let Some((_, error)) = sent { (refused_settings(pack, error)) }
            div { button { "Save" } }
        }
    }
}

fn refused_settings(pack: &Pack, error: &Error) -> Markup {
    html! {
        (refusal(error))
        @if error.kind == ErrorKind::Stale {
            p {
                "It now has the rank " (pack.rank) ", and is "
                (if pack.enabled { "enabled" } else { "disabled" }) ". Saving again replaces that."
            }
        }
        @if !error.broken_agents.is_empty() {
            label.check { input type="checkbox" name="force"; "Break these agents" }
        }
    }
}

fn state(visit: &Visit, pack: &Pack) -> Markup {
    html! {
        @if !pack.enabled { (badge("warn", "disabled")) " " }
        @if pack.watcher_failure.is_some() { (badge("bad", "watcher failing")) " " }
        @if pack.workspace.as_str() != visit.workspace {
            (badge("", format!("from {}", pack.workspace)))
        }
    }
}
