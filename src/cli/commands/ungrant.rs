//! `skillhold ungrant`.

use anyhow::{Result, bail};

use crate::cli::Session;
use crate::cli::grants::{GrantArgs, is_same};
use crate::domain::grant::Grant;

#[derive(clap::Args)]
pub struct RemoveGrants {
    #[command(flatten)]
    subject: GrantArgs,
}

impl RemoveGrants {
    pub async fn run(self, session: &Session) -> Result<()> {
        let edit = |grants: &mut Vec<Grant>| {
            if let Some(missing) = self
                .subject
                .grants
                .iter()
                .find(|grant| !grants.iter().any(|held| is_same(held, grant)))
            {
                bail!(
                    "it does not exist, or has no grant `{missing}` of its own; an agent drops an \
                     inherited skill with `skillsRemove`"
                );
            }
            grants.retain(|held| !self.subject.grants.iter().any(|grant| is_same(held, grant)));
            Ok(())
        };
        self.subject.holder.edit(session, self.subject.change, edit).await
    }
}
