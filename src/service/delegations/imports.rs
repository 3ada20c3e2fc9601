//! Takes in a delegation that was frozen elsewhere, as folders.

use std::sync::Arc;

use super::DelegationService;
use super::dispatch::Prepared;
use super::fields::{LONGEST_LABEL, token_ttl};
use super::passed::Passed;
use super::repeats::RepeatKeys;
use crate::base::{Diagnostic, ErrorCode};
use crate::domain::delegation::Frozen;
use crate::domain::pack::FrozenFolders;
use crate::service::access::{InWorkspace, can};
use crate::service::change::Change;
use crate::service::common::{check_label, parse_name};
use crate::service::error::{Error, Result};
use crate::service::events::ChangeEvent;
use crate::service::uploads::IncomingBody;
use crate::store::{self, plans};
use crate::wire::{DelegationImportOptions, Dispatch};

impl DelegationService {
    pub async fn import_delegation(
        &self,
        scope: &InWorkspace<can::Administer>,
        options: DelegationImportOptions,
        body: impl IncomingBody,
    ) -> Result<Dispatch> {
        let agent = parse_name(&options.agent)?.to_string();
        for (field, value) in [("run", &options.run), ("sessionId", &options.session_id)] {
            value.iter().try_for_each(|value| check_label(field, value, LONGEST_LABEL))?;
        }
        let (body, slot) = self.uploads.receive_archive(&scope.share, body).await?;
        let library = self.views.get(&scope.share, &scope.workspace).await?.library;
        let (limits, workspace) = (self.limits, scope.workspace.name.clone());
        let read = move || -> Result<_> {
            let folders = FrozenFolders::read(body, &library.aliases(), &limits)?;
            Ok((
                Arc::new(Frozen::of_folders(&folders, &workspace, &limits)),
                Arc::new(folders.draft),
            ))
        };
        let (frozen, draft) = slot.run(read).await??;
        let causes: Vec<_> = frozen
            .provenance
            .diagnostics
            .iter()
            .filter(|found| Diagnostic::is_error(found))
            .cloned()
            .collect();
        if !causes.is_empty() {
            return Err(Error::summing(ErrorCode::ImportFailed, "Nothing was imported.", causes));
        }

        let assignment = plans::Assignment {
            session_id: options.session_id,
            ..plans::Assignment::new(frozen.digest, agent)
        };
        let plan = plans::Plan {
            run: options.run,
            token_ttl_seconds: token_ttl(None)?,
            lease_seconds: None,
            owner: None,
            assignments: vec![assignment],
        };
        let prepared = Prepared::new(
            scope,
            Passed::new(plan, vec![frozen.clone()]),
            &RepeatKeys::none(),
            None,
        )?;
        // A change, since a new revision may hold one that is revoked, and replicas must learn of
        // that.
        let work = async |mut change: Change| {
            store::frozen::insert(change.conn(), [&*frozen]).await?;
            let numbers = match store::dispatch::insert(change.conn(), &[&prepared.rows]).await {
                Ok(numbers) => numbers.concat(),
                Err(error) => {
                    drop(change);
                    return Err(self.dispatch_refusal(&scope.share, error, &prepared.rows).await);
                }
            };
            for worker in &prepared.rows.workers {
                let (id, snapshot) = (worker.token.delegation, frozen.snapshot.digest);
                change.emit(ChangeEvent::DelegationImported { id, snapshot });
            }
            change.commit().await.map(|()| numbers)
        };
        let numbers = self.writer.import(scope, &draft, work).await?;
        Ok(self.announce(scope, prepared, numbers))
    }
}
