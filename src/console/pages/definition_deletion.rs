//! Deleting an agent, a bundle or a stage.

use super::prelude::*;
use crate::console::confirmation::Confirmation;
use crate::console::effect::{as_accepted, dry_run};
use crate::console::form::unless_gone;
use crate::console::holder::Holder;

type HolderPath = Path<(String, String, String)>;

pub async fn show(visit: Visit, Path((_, kind, id)): HolderPath) -> Page {
    page(&visit, &Holder::parse(&kind, &id)?, None).await
}

pub async fn delete(Path((_, kind, id)): HolderPath, Submission(visit, form): Submission) -> Page {
    let holder = Holder::parse(&kind, &id)?;
    let deleted = holder.delete(&visit, form.get("tag"), as_accepted(&form)).await;
    let gone = [ErrorCode::AgentNotFound, ErrorCode::BundleNotFound, ErrorCode::StageNotFound];
    match unless_gone(deleted, &gone) {
        Ok(()) => Ok(visit.go_to("agents")),
        Err(error) => page(&visit, &holder, Some(&error)).await,
    }
}

async fn page(visit: &Visit, holder: &Holder, error: Option<&Error>) -> Page {
    visit.scope::<can::Curate>().await?;
    let stored = holder.read(visit).await?;
    let effect = holder.delete(visit, &stored.tag, dry_run()).await?;
    let about = html! {
        "This deletes this workspace’s own definition. Running workers keep what they have."
    };
    let confirmation = Confirmation {
        section: "agents",
        title: format!("Delete {}?", holder.title()),
        about,
        fields: hidden("tag", &stored.tag),
        verb: "Delete",
        back: visit.at(holder),
    };
    confirmation.page(visit, &effect, error)
}
