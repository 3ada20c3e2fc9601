//! Gets a source's commit from its repository, and reads it. Nothing is stored here.

use tokio::io::BufReader;

use super::SourceService;
use crate::base::{ByteSize, Callee, Digest, ErrorCode, text};
use crate::service::access::WorkspaceContext;
use crate::service::error::Error;
use crate::service::library::ReadArchive;
use crate::source::{GitSettings, Repository, TooLarge};
use crate::store::sources::SourceRow;
use crate::store::workspaces;
use crate::wire::UploadOptions;

const LONGEST_FAILURE: usize = 1000;
/// For a repository's own files, beside its objects.
const SCRATCH_OVERHEAD: u64 = 1 << 20;

pub(super) struct Fetched {
    pub advertised: Digest,
    pub commit: String,
    pub origin: String,
    /// Whether it descends from the source's last commit.
    pub follows_on: bool,
    pub archive: ReadArchive,
}

pub(super) struct Failure {
    pub error: Error,
    /// What the remote said of the ref, if that very commit is at fault. It would fail again.
    pub advertised: Option<Digest>,
}

impl SourceService {
    /// `None` if the ref has not moved since the last sync, unless `always`.
    pub(super) async fn fetch(
        &self,
        context: &WorkspaceContext,
        source: &SourceRow,
        always: bool,
    ) -> Result<Option<Fetched>, Failure> {
        let mut repository = self.repository(context, source).await?;
        let _call = self.calls.acquire(&context.share).await.map_err(Error::from)?;
        let advertised = repository.advertised().await.map_err(|error| failed(&error))?;
        if !always && source.advertised == Some(advertised) {
            return Ok(None);
        }

        let download = async {
            let commit = repository.fetch().await?;
            let file = repository.archive(&commit).await?;
            let follows_on = match &source.commit {
                Some(last) => repository.descends_from(&commit, last).await?,
                None => true,
            };
            anyhow::Ok((commit, file, follows_on))
        };
        let (commit, file, follows_on) = download.await.map_err(|error| Failure {
            error: failed(&error),
            advertised: error.is::<TooLarge>().then_some(advertised),
        })?;
        let (origin, reading) =
            (repository.origin(&commit), repository.narrow(&source.definition.options));
        drop(repository);

        let body = BufReader::with_capacity(1 << 20, tokio::fs::File::from_std(file));
        let options = UploadOptions::default();
        match self.library.read_archive(context, &source.pack, &options, reading, None, body).await
        {
            Ok(archive) => Ok(Some(Fetched { advertised, commit, origin, follows_on, archive })),
            Err(error) if error.is_transient() => Err(error.into()),
            Err(error) => {
                let detail = format!("The commit {commit:.12} cannot be read. {}", error.detail);
                Err(Failure { error: failure(&detail), advertised: Some(advertised) })
            }
        }
    }

    /// It contacts nothing yet.
    async fn repository(
        &self,
        context: &WorkspaceContext,
        SourceRow { definition, .. }: &SourceRow,
    ) -> Result<Repository, Error> {
        let mut conn = self.database.acquire(&context.share).await?;
        let chain = workspaces::names_in_chain(&mut conn, context.workspace.id).await?;
        let url = self.outbound.check_url(Callee::Source, &definition.url, &chain)?;
        // Room for the commit as it is sent, and for its archive.
        let room = self.limits.max_upload.0.saturating_mul(2).saturating_add(SCRATCH_OVERHEAD);
        let settings = GitSettings {
            timeout: self.outbound.git_timeout,
            may_prompt: false,
            confined_to: Some(ByteSize(room)),
        };
        let repository = Repository::new(url.as_str(), definition.reference.as_deref(), settings);
        let mut repository = repository.map_err(|error| failed(&error))?;
        repository.only_at(|url| self.outbound.check_url(Callee::Source, url, &chain).is_ok());
        Ok(repository)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { error, advertised: None }
    }
}

fn failed(error: &anyhow::Error) -> Error {
    let cause = format!("{error:#}");
    failure(&format!("The server {}.", cause.trim_end_matches(['.', '\r'])))
}

fn failure(detail: &str) -> Error {
    Error::new(ErrorCode::SourceFailed, text::clean(&text::one_line(detail), LONGEST_FAILURE))
}
