//! Uploads that send only what differs from a stored version, their base.
//!
//! A base is a version of the very pack that is uploaded to, less what is revoked. So an upload can
//! take no file that its sender could not have downloaded, and a digest alone gets it nothing.

use std::io;
use std::sync::Arc;

use tokio::runtime::Handle;

use super::LibraryService;
use super::pack_rows::nearest_pack;
use crate::base::{ErrorCode, text};
use crate::cache::Content;
use crate::capacity::Share;
use crate::domain::pack::{BaseFiles, BaseVersion, Fetch, ImportOptions};
use crate::service::access::{ForChange, InWorkspace, WorkspaceContext, can};
use crate::service::common::Written;
use crate::service::error::{Error, Result};
use crate::service::uploads::IncomingBody;
use crate::store;
use crate::wire::{BaseChoice, ImportReport, PackBase, UploadOptions};

impl LibraryService {
    pub async fn get_base(&self, scope: &InWorkspace<can::Read>, pack: &str) -> Result<PackBase> {
        let no_version = || {
            let detail = format!("The pack {} has no version yet. Upload one.", text::quote(pack));
            Error::new(ErrorCode::VersionNotFound, detail)
        };
        let base = self.find_base(scope, pack, None).await?.ok_or_else(no_version)?;
        let (version, digest) = (base.version.version.clone(), base.files.digest);
        Ok(PackBase { version, digest, files: base.files.list.clone() })
    }

    pub async fn upload_difference(
        &self,
        scope: &ForChange<can::Publish>,
        pack: &str,
        choice: BaseChoice,
        (options, reading): (UploadOptions, ImportOptions),
        body: impl IncomingBody,
    ) -> Result<Written<ImportReport>> {
        let find = async || {
            let base = self.find_base(scope, pack, Some(&choice.base)).await?;
            base.filter(|base| base.files.digest == choice.base_digest).ok_or_else(|| {
                let detail = "That base is gone, or has other files now. Upload the whole version.";
                Error::new(ErrorCode::BaseChanged, detail)
            })
        };
        match self.upload(scope, pack, options, reading, Some(find().await?), body).await {
            // It may have been deleted, and its files collected, while they were being read.
            Err(error) if error.is_transient() => find().await.and(Err(error)),
            outcome => outcome,
        }
    }

    async fn find_base(
        &self,
        context: &WorkspaceContext,
        pack: &str,
        label: Option<&str>,
    ) -> Result<Option<BaseVersion>> {
        let share = &context.share;
        let mut conn = self.database.acquire(share).await?;
        let pack = nearest_pack(&mut conn, &[context.workspace.id], pack).await?;
        let Some(row) = store::bases::find(&mut conn, pack.id, label).await? else {
            return Ok(None);
        };
        let version = self.views.version(&mut conn, row.id).await?;
        drop(conn);

        let mut files = self.content.version_files(share, row.id).await?;
        let revocations = self.views.revocations(share, &context.workspace).await?;
        let withheld = version.entries().iter();
        let withheld = withheld.filter(|entry| revocations.withholds(&entry.name, &entry.revision));
        let withheld = Vec::from_iter(withheld);
        if !withheld.is_empty() {
            let served =
                files.list.iter().filter(|file| withheld.iter().all(|it| !it.holds(&file.path)));
            files = BaseFiles::new(served.cloned().collect()).into();
        }
        let fetch = self.fetcher(*share);
        Ok(Some(BaseVersion { version, files, surroundings: row.surroundings, fetch }))
    }

    /// For the thread that reads the upload, which may block.
    fn fetcher(&self, share: Share) -> Fetch {
        let (database, runtime) = (self.database.clone(), Handle::current());
        Fetch(Arc::new(move |digests| {
            let fetch = async {
                let mut conn = database.acquire(&share).await?;
                let blobs = Content::fetch_blobs(&mut conn, digests.to_vec()).await?;
                Ok::<_, Error>(blobs.into_values().collect())
            };
            runtime.block_on(fetch).map_err(io::Error::other)
        }))
    }
}
