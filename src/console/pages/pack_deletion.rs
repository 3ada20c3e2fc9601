//! Deleting a pack or, with `version` in the query, one of its versions.

use super::prelude::*;
use crate::console::confirmation::Confirmation;
use crate::console::effect::{as_accepted, dry_run};
use crate::console::form::{unchanged_since, unless_gone};
use crate::domain::library::Effect;
use crate::wire::ChangeOptions;

type PackPath = Path<(String, String)>;

pub async fn show(visit: Visit, Path((_, name)): PackPath) -> Page {
    page(&visit, &name, None).await
}

pub async fn delete(Path((_, name)): PackPath, Submission(visit, form): Submission) -> Page {
    let deleted = attempt(&visit, &name, form.get("tag"), as_accepted(&form)).await;
    let is_version = visit.query.given("version").is_some();
    match deleted {
        Ok(_) if is_version => Ok(visit.go_to(format!("packs/{name}"))),
        deleted => {
            match unless_gone(deleted, &[ErrorCode::PackNotFound, ErrorCode::VersionNotFound]) {
                Ok(()) => Ok(visit.go_to("packs")),
                Err(error) => page(&visit, &name, Some(&error)).await,
            }
        }
    }
}

async fn attempt(visit: &Visit, name: &str, tag: &str, options: ChangeOptions) -> Result<Effect> {
    let (library, scope) = (&visit.service().library, visit.changing(options).await?);
    match visit.query.given("version") {
        Some(version) => library.delete_version(&scope, name, &version).await,
        None => library.delete_pack(&scope, name, &unchanged_since(tag)).await,
    }
}

async fn page(visit: &Visit, name: &str, error: Option<&Error>) -> Page {
    visit.scope::<can::Curate>().await?;
    let pack = visit.service().library.get_pack(&visit.scope().await?, name).await?;
    let effect = attempt(visit, name, &pack.tag, dry_run()).await?;
    let (title, what) = match visit.query.given("version") {
        Some(version) => (format!("Delete {name} {version}?"), "this one version"),
        None => (format!("Delete {name}?"), "the pack with all of its versions"),
    };
    let confirmation = Confirmation {
        section: "packs",
        title,
        about: html! { "This deletes " (what) ", for good. Running workers keep what they have." },
        fields: hidden("tag", &pack.tag),
        verb: "Delete",
        back: visit.at(format!("packs/{}", pack.value.name)),
    };
    confirmation.page(visit, &effect, error)
}
