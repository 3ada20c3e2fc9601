//! Decides whether a draft is a new version of its pack, or one that the pack has already.

use std::sync::Arc;

use uuid::Uuid;

use super::LibraryService;
use crate::base::ErrorCode;
use crate::domain::pack::{Draft, PackVersion};
use crate::service::change::Change;
use crate::service::error::{Error, Result};
use crate::store::packs::PackRow;
use crate::store::versions::Findings;
use crate::store::{self};

/// The version that a draft comes to.
pub(super) struct Placement {
    pub version: Arc<PackVersion>,
    /// `None` if it has yet to be stored.
    pub id: Option<Uuid>,
    /// What the first upload found, if that was read otherwise than this one.
    pub other_reading: Option<Findings>,
}

impl LibraryService {
    /// `is_labelled` is false for a version that goes by its digest, and so may take another label.
    pub(super) async fn place(
        &self,
        change: &mut Change<'_>,
        pack: &PackRow,
        version: &Arc<PackVersion>,
        draft: &Draft,
        is_labelled: bool,
    ) -> Result<Placement> {
        let Some(found) = store::versions::find(change.conn(), pack, &version.version).await?
        else {
            return Ok(Placement::new(version.clone()));
        };
        let stored = self.views.version(change.conn(), found.id).await?;
        let both = [stored.clone(), version.clone()];
        let [first, reading] = change.compute(move || both.map(|one| one.reading())).await?;
        if stored.digest == version.digest && first == reading {
            return Ok(Placement::existing(found.id, stored, version));
        }

        if !is_labelled {
            let mut renamed = PackVersion::clone(version);
            renamed.version = format!("{}-{}", version.version, &reading.short()[..8]);
            return match store::versions::find(change.conn(), pack, &renamed.version).await? {
                None => Ok(Placement::new(renamed.into())),
                Some(found) if found.digest == version.digest => {
                    let stored = self.views.version(change.conn(), found.id).await?;
                    Ok(Placement::existing(found.id, stored, &renamed.into()))
                }
                Some(found) => Err(label_taken(pack, &found.version)),
            };
        }

        let findings = store::versions::findings(change.conn(), found.id).await?;
        let is_same_upload = stored.digest == version.digest
            || match findings.upload {
                Some(upload) => draft.upload.digest == Some(upload),
                None => draft.upload.was_read_as(&stored, &findings.rejected),
            };
        if !is_same_upload {
            return Err(label_taken(pack, &version.version));
        }
        Ok(Placement { version: stored, id: Some(found.id), other_reading: Some(findings) })
    }
}

impl Placement {
    pub fn new(version: Arc<PackVersion>) -> Self {
        Self { version, id: None, other_reading: None }
    }

    /// The fresh reading has today's warnings, but its paths are true only under the same wrapper.
    fn existing(id: Uuid, stored: Arc<PackVersion>, fresh: &Arc<PackVersion>) -> Self {
        let version = if stored.wrapper == fresh.wrapper { fresh.clone() } else { stored };
        Self { version, id: Some(id), other_reading: None }
    }
}

fn label_taken(pack: &PackRow, label: &str) -> Error {
    let detail = format!(
        "The pack `{}` has a version `{label}` with other content. Upload under a new version.",
        pack.name
    );
    Error::new(ErrorCode::PackVersionExists, detail)
}
