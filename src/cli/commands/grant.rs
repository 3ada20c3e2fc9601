//! `skillhold grant`.

use anyhow::Result;

use crate::base::{Name, Prefix};
use crate::cli::Session;
use crate::cli::grants::{GrantArgs, is_same};
use crate::domain::grant::Grant;

#[derive(clap::Args)]
pub struct AddGrants {
    #[command(flatten)]
    subject: GrantArgs,
    /// Take the skills or bundles from this pack
    #[arg(long, short)]
    pack: Option<Name>,
    /// Take the copy of the skill at this path
    #[arg(long)]
    path: Option<String>,
    /// Pin the skill to this revision: its digest, or the start of that
    #[arg(long)]
    revision: Option<Prefix>,
    /// Leave these skills out of a bundle, a pack, the library, or what --with-required gives
    #[arg(long, value_delimiter = ',', value_name = "SKILL")]
    except: Vec<String>,
    /// Keep the skills out of the catalog, to be found by search
    #[arg(long)]
    on_demand: bool,
    /// Also give, on demand, the skills that these need
    #[arg(long)]
    with_required: bool,
}

impl AddGrants {
    pub async fn run(self, session: &Session) -> Result<()> {
        let Self { subject, pack, path, revision, except, on_demand, with_required } = self;
        let revision = match &revision {
            Some(prefix) => Some(session.revision(prefix).await?),
            None => None,
        };
        let edit = |grants: &mut Vec<Grant>| {
            for grant in &subject.grants {
                if !grants.iter().any(|held| is_same(held, grant)) {
                    grants.push(grant.clone());
                }
                // What a grant already says stays, so that granting again never widens it.
                for held in grants.iter_mut().filter(|held| is_same(held, grant)) {
                    held.pack = pack.clone().or(held.pack.take());
                    held.path = path.clone().or(held.path.take());
                    held.revision = revision.or(held.revision);
                    held.on_demand |= on_demand;
                    held.with_required |= with_required;
                    held.except.retain(|name| !except.contains(name));
                    held.except.extend_from_slice(&except);
                }
            }
            Ok(())
        };
        subject.holder.edit(session, subject.change, edit).await
    }
}
