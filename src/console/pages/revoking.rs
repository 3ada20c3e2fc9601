//! Making a revocation and lifting one, each after a look at its effect.

use super::prelude::*;
use crate::console::confirmation::Confirmation;
use crate::console::effect::{as_accepted, dry_run};
use crate::console::form::unless_gone;
use crate::domain::library::Effect;
use crate::service::Revoked;
use crate::wire::{ChangeOptions, Revocation, RevocationRequest};

pub async fn revoke(Submission(visit, form): Submission) -> Page {
    let (target, reason) = (form.get("target").trim(), form.get("reason"));
    let Err(error) = put(&visit, target, reason, as_accepted(&form)).await else {
        return Ok(visit.go_to("revocations"));
    };
    let effect = effect_of(&visit, target).await?;
    // Sent twice, it has nothing left to do, and so not the effect that was accepted.
    if error.code == ErrorCode::EffectChanged && !effect.is_harmful() {
        put(&visit, target, reason, as_accepted(&Fields::default())).await?;
        return Ok(visit.go_to("revocations"));
    }
    page(&visit, target, reason, &effect, Some(&error)).await
}

pub async fn effect_of(visit: &Visit, target: &str) -> Result<Effect> {
    visit.scope::<can::Curate>().await?;
    put(visit, target, "…", dry_run()).await
}

pub async fn page(
    visit: &Visit,
    target: &str,
    reason: &str,
    effect: &Effect,
    error: Option<&Error>,
) -> Page {
    let (what, is_known) = describe(visit, Revoked::guess(target)?).await?;
    let earlier = own_revocation(visit, target).await?;
    let fields = html! {
        @if let Some(Revocation { reason, created_by, .. }) = earlier {
            p.note.warn {
                (created_by) " has revoked it here already, for the reason “" (reason) "”. "
                "Your reason would replace that one."
            }
        }
        @if !is_known && effect.spares_every_agent() {
            p.note.warn { "No version here has it. Check the spelling." }
        }
        (hidden("target", target))
        label {
            "Reason, which workers will read"
            input name="reason" value=(reason) required autofocus;
        }
    };
    let confirmation = Confirmation {
        section: "revocations",
        title: format!("Revoke {what}?"),
        about: html! { "It is withheld at once, here and below, from running workers too." },
        fields,
        verb: "Revoke",
        back: visit.at("revocations"),
    };
    confirmation.page(visit, effect, error)
}

pub async fn show_lifting(visit: Visit) -> Page {
    lifting_page(&visit, visit.query.get("target"), None).await
}

pub async fn lift(Submission(visit, form): Submission) -> Page {
    let target = form.get("target");
    let lifted = delete(&visit, target, as_accepted(&form)).await;
    match unless_gone(lifted, &[ErrorCode::RevocationNotFound]) {
        Ok(()) => Ok(visit.go_to("revocations")),
        Err(error) => lifting_page(&visit, target, Some(&error)).await,
    }
}

async fn lifting_page(visit: &Visit, target: &str, error: Option<&Error>) -> Page {
    visit.scope::<can::Curate>().await?;
    let effect = delete(visit, target, dry_run()).await?;
    let (what, _) = describe(visit, as_listed(target)).await?;
    let confirmation = Confirmation {
        section: "revocations",
        title: format!("Lift the revocation of {what}?"),
        about: html! { "Running workers that hold it get it again, unless another withholds it." },
        fields: hidden("target", target),
        verb: "Lift",
        back: visit.at("revocations"),
    };
    confirmation.page(visit, &effect, error)
}

async fn put(visit: &Visit, target: &str, reason: &str, options: ChangeOptions) -> Result<Effect> {
    let (revocations, scope) = (&visit.service().revocations, visit.changing(options).await?);
    let request = RevocationRequest { reason: reason.to_owned() };
    Ok(revocations.revoke(&scope, Revoked::guess(target)?, request).await?.reply.effect)
}

async fn delete(visit: &Visit, target: &str, options: ChangeOptions) -> Result<Effect> {
    visit
        .service()
        .revocations
        .lift_revocation(&visit.changing(options).await?, as_listed(target))
        .await
}

/// The API may have revoked a name that looks like a shortened digest.
fn as_listed(target: &str) -> Revoked<'_> {
    Revoked::guess(target).unwrap_or(Revoked::Name(target))
}

/// The target in words, and whether this workspace knows of it.
async fn describe(visit: &Visit, revoked: Revoked<'_>) -> Result<(String, bool)> {
    let (library, scope) = (&visit.service().library, visit.scope().await?);
    Ok(match revoked {
        Revoked::Name(name) => {
            let history = library.list_past_revisions(&scope, &[name]).await?;
            (format!("every revision of {name}"), !history.is_empty())
        }
        Revoked::Revision(revision) => {
            let revision = revision.parse().map_err(Error::internal)?;
            let names = library.list_names_of(&scope, revision).await?;
            let of = names.first().map(|name| format!(" of {name}")).unwrap_or_default();
            (format!("revision {}{of}", revision.short()), !names.is_empty())
        }
    })
}

async fn own_revocation(visit: &Visit, target: &str) -> Result<Option<Revocation>> {
    let (revocations, scope) = (&visit.service().revocations, &visit.scope().await?);
    let all = read_all(async |page| revocations.list_revocations(scope, &page).await).await?;
    Ok(all.into_iter().find(|Revocation { workspace, name, revision, .. }| {
        let is_target = name.as_deref() == Some(target)
            || revision.is_some_and(|revision| target.parse().ok() == Some(revision));
        is_target && workspace.as_str() == visit.workspace
    }))
}
