//! One pack: its versions and its settings.

use super::packs::{awaiting_review, is_own, state};
use super::prelude::*;
use super::reviews::{origin_mark, state_mark};
use super::source;
use super::upload::drop_zone;
use crate::console::effect;
use crate::console::form::unchanged_since;
use crate::domain::library::Effect;
use crate::domain::pack::CUSTOM;
use crate::domain::review::ReviewState;
use crate::service::Tagged;
use crate::wire::{Pack, PackPatch, Version};

type PackPath = Path<(String, String)>;
/// Settings that were sent and are not saved, with their effect or why they were refused.
type Unsaved<'a> = (&'a Fields, &'a Result<Effect>);

pub async fn show(visit: Visit, Path((_, name)): PackPath) -> Page {
    page(&visit, &name, None).await
}

pub async fn change(Path((_, name)): PackPath, Submission(visit, form): Submission) -> Page {
    let patch = match settings_in(&form) {
        Ok(patch) => patch,
        Err(error) => return page(&visit, &name, Some((&form, &Err(error)))).await,
    };
    let outcome = if form.get("action") == "effect" {
        let (scope, expected) = (visit.changing(effect::dry_run()).await?, Default::default());
        let trial = visit.service().library.update_pack(&scope, &name, patch, &expected).await;
        trial.map(|patched| patched.value.effect)
    } else {
        match update(&visit, &name, patch, &form).await {
            Ok(pack) => return Ok(visit.go_to(format!("packs/{}?saved=yes", pack.name))),
            Err(error) if error.kind == ErrorKind::Forbidden => return Err(error.into()),
            Err(error) => Err(error),
        }
    };
    page(&visit, &name, Some((&form, &outcome))).await
}

fn settings_in(form: &Fields) -> Result<PackPatch> {
    let rank = form.get("rank").trim().parse();
    let rank = rank.map_err(|_| Error::invalid_field("rank", "Give a whole number."))?;
    let checks = form.get("checks").split([',', ' ']).filter(|name| !name.is_empty());
    let checks: Result<Vec<_>, _> = checks.map(str::parse).collect();
    let checks = checks.map_err(|fault| Error::invalid_field("checks", format!("{fault}.")))?;
    Ok(PackPatch {
        rank: Some(rank),
        enabled: Some(form.given("enabled").is_some()),
        required_checks: Some(checks),
        ..PackPatch::default()
    })
}

/// Changes a pack that is still as `form` saw it. It is no conflict if it has become just this.
async fn update(visit: &Visit, name: &str, patch: PackPatch, form: &Fields) -> Result<Pack> {
    let (library, expected) = (&visit.service().library, unchanged_since(form.get("tag")));
    let scope = visit.changing(effect::as_accepted(form)).await?;
    let error = match library.update_pack(&scope, name, patch.clone(), &expected).await {
        Err(error) if error.kind == ErrorKind::Stale => error,
        outcome => return Ok(outcome?.value.pack),
    };
    let pack = library.get_pack(&visit.scope().await?, name).await?.value;
    let is_done = patch.rank.is_none_or(|rank| rank == pack.rank)
        && patch.enabled.is_none_or(|enabled| enabled == pack.enabled)
        && patch.required_checks.is_none_or(|checks| checks == pack.required_checks);
    if is_done { Ok(pack) } else { Err(error) }
}

async fn page(visit: &Visit, name: &str, sent: Option<Unsaved<'_>>) -> Page {
    let (library, scope) = (&visit.service().library, &visit.scope().await?);
    let tagged = library.get_pack(scope, name).await?;
    let mut versions =
        read_all(async |page| library.list_versions(scope, name, &page).await).await?;
    versions.reverse();
    let pack = &tagged.value;
    let may_change = is_own(visit, pack) && visit.caller.may::<can::Curate>();
    let waiting =
        versions.iter().filter(|version| version.review.state == ReviewState::Pending).count();
    let about = pack.description.as_deref().unwrap_or_default();
    let content = html! {
        (heading(&pack.name, about, actions(visit, pack, &versions, may_change)))
        @if let Some(failure) = &pack.watcher_failure {
            p.note.bad { "Its watcher cannot publish: " (failure) }
        }
        @if let Some(followed) = &pack.source { (source::panel(visit, pack, followed, may_change)) }
        @else if is_own(visit, pack) && pack.name.as_str() != CUSTOM {
            (drop_zone(visit, Some(&pack.name)))
        }
        section {
            .line {
                h2 { "Versions" }
                @if waiting > 0 { (awaiting_review(waiting)) }
                span.muted.end { (active_version(visit, pack)) }
            }
            @let heads = ["Version", "Skills", "Uploaded", "By"];
            (Paged::of(visit, "versions", &versions).table(heads, |one| cells(visit, pack, one)))
        }
        @if may_change { section { h2 { "Settings" } (settings(visit, &tagged, sent)) } }
    };
    let error = sent.and_then(|(_, outcome)| outcome.as_ref().err());
    Ok(refused(error, visit.page("packs", &pack.name, content)))
}

/// `versions` are newest first.
fn actions(visit: &Visit, pack: &Pack, versions: &[Version], may_change: bool) -> Markup {
    // After a rollback, the previous version is the newer one, which was found wanting.
    let mut older = versions.iter().skip_while(|version| !version.active);
    let way_back = older.find(|version| Some(&version.version) == pack.previous_version.as_ref());
    html! {
        (state(visit, pack))
        @if let Some(active) = &pack.active_version {
            @if pack.enabled {
                a.button href={ (visit.at("skills")) "?pack=" (pack.name) } { "Its skills" }
            }
            a.button href={ (version_address(visit, pack, active)) "/archive" } { "Download" }
        }
        @if let Some(Version { version, .. }) = way_back.filter(|_| may_change) {
            a.button href=(version_address(visit, pack, version)) { "Roll back…" }
        }
        @if may_change && pack.source.is_none() && pack.name.as_str() != CUSTOM {
            a.button href=(source::form_address(visit, &pack.name)) { "Follow a repository" }
        }
        @if may_change {
            a.button.danger href=(visit.at(format!("packs/{}/delete", pack.name))) { "Delete…" }
        }
    }
}

fn active_version(visit: &Visit, pack: &Pack) -> Markup {
    html! {
        @if let Some(active) = &pack.active_version {
            "Active: " a href=(version_address(visit, pack, active)) { (active) }
        } @else {
            "None is active, so this pack gives no skills yet."
        }
    }
}

fn cells(visit: &Visit, pack: &Pack, version: &Version) -> [Markup; 4] {
    [
        html! {
            a.name href=(version_address(visit, pack, &version.version)) { (version.version) } " "
            @if version.active { (badge("good", "active")) }
            (state_mark(version.review.state))
        },
        html! { (number(version.skill_count)) },
        time(version.created_at),
        html! {
            (version.created_by)
            div.muted { (origin_mark(version.origin.as_deref())) }
        },
    ]
}

fn settings(visit: &Visit, tagged: &Tagged<Pack>, sent: Option<Unsaved>) -> Markup {
    let pack = &tagged.value;
    let (state, rank, is_enabled) = match sent {
        Some((form, _)) => {
            (Draft::Unsaved, form.get("rank").to_owned(), form.given("enabled").is_some())
        }
        None => (Draft::on_arrival(visit), pack.rank.to_string(), pack.enabled),
    };
    let required = Vec::from_iter(pack.required_checks.iter().map(|name| name.as_str())).join(", ");
    let checks = sent.map_or(required.as_str(), |(form, _)| form.get("checks"));
    // A look at the effect must not hide that someone else has changed the pack meanwhile.
    let seen = sent.filter(|(_, outcome)| outcome.is_ok()).map(|(form, _)| form.get("tag"));
    Form::new(visit, "settings").class("card stack").editing(state).render(html! {
        (hidden("tag", seen.unwrap_or(&tagged.tag)))
        label.short { "Rank" input type="number" name="rank" value=(rank) required; }
        label.check { input type="checkbox" name="enabled" checked[is_enabled]; "Enabled" }
        @if pack.name.as_str() != CUSTOM {
            label {
                "Checks that a new version must pass"
                input name="checks" value=(checks) placeholder="Names, such as scan";
            }
        }
        @match sent {
            Some((_, Ok(effect))) => (effect::decision(effect)),
            Some((_, Err(error))) => (refused_settings(pack, error)),
            None => {}
        }
        .actions {
            button { "Save" }
            button name="action" value="effect" { "Show the effect" }
            (state.status())
        }
    })
}

fn refused_settings(pack: &Pack, error: &Error) -> Markup {
    html! {
        @if error.kind == ErrorKind::Stale {
            p.note.bad role="alert" {
                "The pack has changed since you opened it, so nothing was saved. "
                "It now has the rank " (pack.rank) ", and is "
                (if pack.enabled { "enabled" } else { "disabled" })
                ". Saving again replaces that."
            }
        } @else {
            (effect::why_not_with_effect(error))
        }
    }
}
