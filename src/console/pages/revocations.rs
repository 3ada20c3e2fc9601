//! What is withheld, and who had it.

use super::prelude::*;
use crate::service::Revoked;
use crate::wire::RevocationRequest;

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
    let scope = visit.scope().await?;
    let found = visit.service().library.list_revocations(&scope, &visit.paging()).await?;
    let may_revoke = visit.caller.may::<can::Curate>();
    let is_of_reason = error.is_some_and(|error| {
        error.errors.iter().any(|cause| cause.path.as_deref() == Some("reason"))
    });
    let mut rows = Vec::new();
    for revocation in &found.items {
        let revisions = match &revocation.name {
            Some(name) => visit
                .service()
                .library
                .list_past_revisions(&scope, name)
                .await?
                .iter()
                .map(|past| past.revision)
                .collect(),
            None => Vec::from_iter(revocation.revision),
        };
        rows.push(html! { tr {
            td { @if let Some(name) = &revocation.name { (skill_link(visit, name)) } @else { "One revision" } }
            td { (revocation.reason) }
            td { @if revisions.is_empty() { (badge("warn", "no skill here has had this name")) } @for revision in revisions { div { a href={ (visit.at(format!("revisions/{revision}"))) "#exposure" } { "Who had " (digest(revision)) } } } }
            td.muted { (revocation.created_by) ", " (time(revocation.created_at)) }
            td {
                @if revocation.workspace.as_str() != visit.workspace { (badge("", format!("from {}", revocation.workspace))) }
                @else if may_revoke { form method="post" action=(visit.at("revocations/lift")) {
                    (visit.proof())
                    button.quiet name="target" value={ @if let Some(name) = &revocation.name { (name) } @if let Some(revision) = revocation.revision { (revision) } } data-confirm="Serve it again?" { "Lift" }
                } }
            }
        } });
    }
    let content = html! {
        (heading("Revocations", "A revoked skill is withheld at once from every worker here and below, running ones too.", html! {}))
        @if may_revoke { form.card.stack method="post" action=(visit.at("revocations")) {
            (visit.proof())
            .pairs {
                label { "A skill’s name, or a revision" input name="target" value=(sent.get("target")) required; (field_error(error.filter(|_| !is_of_reason))) }
                label { "Reason, which workers will read" input name="reason" value=(sent.get("reason")) required autofocus[sent.given("target").is_some()]; (field_error(error.filter(|_| is_of_reason))) }
            }
            div { button.danger { "Revoke" } }
        } }
        @if rows.is_empty() { (empty("Nothing is revoked", "When a skill turns out to be harmful, a curator can withhold it here.")) }
        @else { (table(&["Skill", "Reason", "Exposure", "By", ""], html! { @for row in rows { (row) } })) (next_page(visit, found.next_cursor.as_ref())) }
    };
    Ok(refused(error, visit.page("revocations", "Revocations", content)))
}
