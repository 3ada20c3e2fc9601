//! `skillhold bundle`.

use anyhow::Result;
use reqwest::Method;

use crate::cli::Session;
use crate::cli::definitions::{Id, Put, Target, grants, home};
use crate::cli::output::{fields, or_blank, shorten};
use crate::domain::grant::Bundle;
use crate::wire::StoredBundle;

#[derive(clap::Subcommand)]
pub enum BundleCommand {
    /// List the bundles that the workspace sees
    #[command(alias = "ls")]
    List,
    /// Show a bundle's grants
    Show(Id),
    /// Create or replace a bundle
    Put(Put),
    /// Delete a bundle
    Delete(Target),
}

impl BundleCommand {
    pub async fn run(self, session: &Session) -> Result<()> {
        let client = &session.client;
        match self {
            Self::List => {
                let row = |bundle: &StoredBundle| {
                    let description =
                        shorten(bundle.description.as_deref().unwrap_or_default(), 60);
                    [
                        bundle.id.to_string(),
                        bundle.skills.len().to_string(),
                        home(&bundle.workspace, &bundle.pack),
                        description,
                    ]
                };
                let bundles =
                    client.in_workspace(Method::GET, &["bundles"]).read_list(None).await?;
                let empty = "No bundles. Make one with `skillhold grant SKILL --bundle NAME`.";
                session.show_list(
                    &bundles,
                    empty,
                    ["ID", "GRANTS", "DEFINED IN", "DESCRIPTION"],
                    row,
                )
            }
            Self::Show(Id { id }) => session.show(
                &client.in_workspace(Method::GET, &["bundles", &id]).read().await?,
                |bundle: &StoredBundle| {
                    let description = or_blank(bundle.description.as_ref());
                    fields([
                        ("Bundle", id.clone()),
                        ("Description", description),
                        ("Defined in", home(&bundle.workspace, &bundle.pack)),
                    ]) + &grants(&bundle.skills)
                },
            ),
            Self::Put(put) => put.run::<Bundle>(session, &["bundles"]).await,
            Self::Delete(target) => target.delete(session, &["bundles"]).await,
        }
    }
}
