//! What is withheld, and who had it.

use super::prelude::*;
use super::revoking;
use crate::base::{Digest, Name};
use crate::wire::Revocation;

const REVISIONS_SHOWN: usize = 3;

/// A revocation, with all that it is known to withhold.
struct Row<'a> {
    revocation: &'a Revocation,
    names: Vec<Name>,
    revisions: Vec<Digest>,
}

/// With a `target` in the query, it asks whether to revoke that.
pub async fn list(visit: Visit) -> Page {
    let mut error = None;
    if let Some(target) = visit.query.given("target") {
        match revoking::effect_of(&visit, &target).await {
            Ok(effect) => return revoking::page(&visit, &target, "", &effect, None).await,
            Err(refused) => error = Some(refused),
        }
    }
    let (library, scope) = (&visit.service().library, &visit.scope().await?);
    let revocations = &visit.service().revocations;
    let all = read_all(async |page| revocations.list_revocations(scope, &page).await).await?;
    let (page, mut rows) = (Paged::of(&visit, "revocations", &all), Vec::new());
    for &revocation in page.items() {
        let mut row = Row { revocation, names: Vec::new(), revisions: Vec::new() };
        if let Some(revision) = revocation.revision {
            (row.names, row.revisions) =
                (library.list_names_of(scope, revision).await?, vec![revision]);
        }
        if let Some(name) = &revocation.name {
            let history = library.list_past_revisions(scope, &[name]).await?;
            row.names = vec![name.clone()];
            row.revisions = history.iter().map(|past| past.revision).collect();
        }
        rows.push(row);
    }

    let about = "A revoked skill is withheld at once from every worker here and below, running \
                 ones too. A team’s own revocations are on its page.";
    let advice = "When a skill turns out to be harmful, a curator can withhold it here.";
    let content = html! {
        (heading("Revocations", about, html! {}))
        @if visit.caller.may::<can::Curate>() { (target_form(&visit)) }
        (field_error(error.as_ref()))
        @if all.is_empty() { (empty("Nothing is revoked here", advice)) }
        @let heads = ["Skill", "Reason", "Exposure", "By", ""];
        (page.with_items(rows).table(heads, |row| cells(&visit, row)))
    };
    Ok(refused(error.as_ref(), visit.page("revocations", "Revocations", content)))
}

fn target_form(visit: &Visit) -> Markup {
    html! {
        form.inline {
            label.wide {
                "A skill’s name, or a revision"
                input name="target" value=(visit.query.get("target")) required;
            }
            button.danger { "Revoke…" }
        }
    }
}

fn cells(visit: &Visit, Row { revocation, names, revisions }: &Row) -> [Markup; 5] {
    let Revocation { name, revision, reason, workspace, created_at, created_by } = revocation;
    let target = name.as_ref().map(ToString::to_string).or(revision.map(|whole| whole.to_string()));
    let lifting =
        with_query(&visit.at("revocations/lift"), &[("target", &target.unwrap_or_default())]);
    let exposure = |revision: &&Digest| {
        let address = visit.at(format!("revisions/{revision}#exposure"));
        let label = if visit.caller.may::<can::Oversee>() { "Who had " } else { "" };
        html! { a href=(address) { (label) (digest(**revision)) } }
    };
    [
        html! {
            @for name in names { div { (skill_link(visit, name)) } }
            div.muted { (if name.is_some() { "Every revision" } else { "One revision" }) }
        },
        html! { (reason) },
        html! {
            @if revisions.is_empty() { span.muted { "None of this library’s versions has it." } }
            (Folded::new(revisions, REVISIONS_SHOWN).lines(exposure))
        },
        html! { (created_by) div.muted { (time(*created_at)) } },
        html! {
            @if workspace.as_str() != visit.workspace {
                (badge("", format!("from {workspace}")))
            } @else if visit.caller.may::<can::Curate>() {
                a href=(lifting) { "Lift…" }
            }
        },
    ]
}
