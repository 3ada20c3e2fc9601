//! What is withheld, and who had it.

use super::prelude::*;
use crate::base::Digest;
use crate::service::Revoked;
use crate::wire::{Revocation, RevocationRequest};

pub async fn list(visit: Visit) -> Page {
    page(&visit, &visit.query, None).await
}

pub async fn revoke(Submission(visit, form): Submission) -> Page {
    let request = RevocationRequest { reason: form.get("reason").to_owned() };
    let scope = visit.scope().await?;
    let revoke = async {
        visit
            .service()
            .library
            .revoke(&scope, Revoked::guess(form.get("target").trim())?, request)
            .await
    };
    match revoke.await {
        Ok(_) => Ok(visit.go_to("revocations")),
        Err(error) => page(&visit, &form, Some(&error)).await,
    }
}

pub async fn lift(Submission(visit, form): Submission) -> Page {
    let target = form.get("target");
    visit
        .service()
        .library
        .lift_revocation(
            &visit.scope().await?,
            Revoked::guess(target).unwrap_or(Revoked::Name(target)),
        )
        .await?;
    Ok(visit.go_to("revocations"))
}

async fn page(visit: &Visit, sent: &Fields, error: Option<&Error>) -> Page {
    let (library, scope) = (&visit.service().library, visit.scope().await?);
    let found = library.list_revocations(&scope, &visit.paging()).await?;
    let mut rows = Vec::new();
    for revocation in &found.items {
        let mut revisions = Vec::from_iter(revocation.revision);
        if let Some(name) = &revocation.name {
            let history = library.list_past_revisions(&scope, name).await?;
            revisions.extend(history.iter().map(|past| past.revision));
        }
        rows.push(row(visit, revocation, &revisions));
    }
    let about =
        "A revoked skill is withheld at once from every worker here and below, running ones too.";
    let advice = "When a skill turns out to be harmful, a curator can withhold it here.";
    let content = html! {
        (heading("Revocations", about, html! {}))
        @if visit.caller.may::<can::Curate>() { (revoke_form(visit, sent, error)) }
        @if rows.is_empty() {
            (empty("Nothing is revoked", advice))
        } @else {
            @let rows = html! { @for row in rows { (row) } };
            (table(&["Skill", "Reason", "Exposure", "By", ""], rows))
            (next_page(visit, found.next_cursor.as_ref()))
        }
    };
    Ok(refused(error, visit.page("revocations", "Revocations", content)))
}

fn revoke_form(visit: &Visit, sent: &Fields, error: Option<&Error>) -> Markup {
    let mut causes = error.iter().flat_map(|error| &error.errors);
    let is_of_reason = causes.any(|cause| cause.path.as_deref() == Some("reason"));
    html! {
        form.card.stack method="post" action=(visit.at("revocations")) {
            (visit.proof())
            .pairs {
                label {
                    "A skill’s name, or a revision"
                    input name="target" value=(sent.get("target")) required;
                    (field_error(error.filter(|_| !is_of_reason)))
                }
                label {
                    "Reason, which workers will read"
                    input name="reason" value=(sent.get("reason")) required
                        autofocus[sent.given("target").is_some()];
                    (field_error(error.filter(|_| is_of_reason)))
                }
            }
            div { button.danger { "Revoke" } }
        }
    }
}

/// `revisions` are all that it withholds.
fn row(visit: &Visit, revocation: &Revocation, revisions: &[Digest]) -> Markup {
    html! {
        tr {
            td {
                @if let Some(name) = &revocation.name {
                    (skill_link(visit, name))
                } @else {
                    "One revision"
                }
            }
            td { (revocation.reason) }
            td {
                @if revisions.is_empty() { (badge("warn", "no skill here has had this name")) }
                @for revision in revisions {
                    @let address = visit.at(format!("revisions/{revision}#exposure"));
                    div { a href=(address) { "Who had " (digest(*revision)) } }
                }
            }
            td.muted { (revocation.created_by) ", " (time(revocation.created_at)) }
            td {
                @if revocation.workspace.as_str() != visit.workspace {
                    (badge("", format!("from {}", revocation.workspace)))
                } @else if visit.caller.may::<can::Curate>() {
                    (lift_form(visit, revocation))
                }
            }
        }
    }
}

fn lift_form(visit: &Visit, Revocation { name, revision, .. }: &Revocation) -> Markup {
    let target = name.as_ref().map(ToString::to_string).or(revision.map(|whole| whole.to_string()));
    html! {
        form method="post" action=(visit.at("revocations/lift")) {
            (visit.proof())
            button.quiet name="target" value=[target] data-confirm="Serve it again?" { "Lift" }
        }
    }
}
