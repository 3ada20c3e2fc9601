//! The job that gives skills their vectors. There is one for all replicas, so each text is sent
//! once.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use super::meaning::{EmbedSkills, Meaning};
use crate::capacity::Share;
use crate::domain::search::Vector;
use crate::embeddings::{Fault, first_half};
use crate::service::jobs::{Job, JobRunner};
use crate::store::embeddings::{self, QueuedText};
use crate::store::{self, Connection};

/// How often newly active versions are looked for.
const PERIOD: Duration = Duration::from_secs(2);
/// After this the job ends and is claimed anew, which clears an earlier attempt's error.
const TURN: Duration = Duration::from_secs(30);
/// Few, since a search's query may have to wait behind them at the endpoint.
const BATCH: i64 = 16;

impl Job for EmbedSkills {
    const KIND: &str = "embed_skills";
    /// It starts again after the last, so this only bounds the back-off.
    const MOST_ATTEMPTS: i32 = 4;
    type Context = Meaning;

    async fn run(self, meaning: &Meaning) -> Result<()> {
        // A diagnostic shows this job's error, so any other than the endpoint's stays in the log.
        meaning.take_turn().await.map_err(|error| match error.downcast::<Fault>() {
            Ok(fault) => fault.into(),
            Err(error) => {
                tracing::warn!("cannot embed skills: {error}");
                anyhow!("Vectors cannot be read or stored. See the server's log.")
            }
        })
    }
}

impl Meaning {
    pub(super) async fn add_jobs(
        self: &Arc<Self>,
        runner: &mut JobRunner,
        conn: &mut Connection,
    ) -> store::Result<()> {
        runner.register::<EmbedSkills>(self.clone());
        runner.repeat(&EmbedSkills, PERIOD);
        EmbedSkills.enqueue(conn).await
    }

    async fn take_turn(&self) -> Result<()> {
        let (began, mut looked) = (Instant::now(), None::<Instant>);
        while began.elapsed() < TURN {
            if looked.is_none_or(|at| at.elapsed() > PERIOD) {
                self.queue_active_versions().await?;
                looked = Some(Instant::now());
            }
            let mut conn = self.database.acquire(&Share::SERVER).await?;
            let texts = embeddings::next_queued(&mut conn, self.model(), BATCH).await?;
            drop(conn);
            if texts.is_empty() {
                return Ok(());
            }
            self.embed_batch(&texts).await?;
        }
        Ok(EmbedSkills.enqueue(&mut *self.database.acquire(&Share::SERVER).await?).await?)
    }

    async fn queue_active_versions(&self) -> Result<()> {
        let (mut conn, model) = (self.database.acquire(&Share::SERVER).await?, self.model());
        for version in embeddings::unchecked_versions(&mut conn, model).await? {
            let texts = embeddings::lacking_in_version(&mut conn, model, version).await?;
            embeddings::enqueue(&mut conn, model, &texts, texts.len()).await?;
            embeddings::mark_checked(&mut conn, model, version).await?;
        }
        Ok(())
    }

    /// One text that the endpoint refuses must not keep the others from their vectors.
    async fn embed_batch(&self, batch: &[QueuedText]) -> Result<()> {
        let texts: Vec<_> = batch.iter().map(|queued| queued.text.as_str()).collect();
        match self.endpoint.embed(&texts, self.dimensions().await?).await {
            Err(fault) if fault.may_be_the_text() => {}
            vectors => return self.store(batch, &vectors?).await,
        }
        for queued in batch.chunks(1) {
            self.store(queued, &self.embed_alone(&queued[0].text).await?).await?;
        }
        Ok(())
    }

    /// Shortens the text for as long as the endpoint refuses it twice, and takes another between.
    async fn embed_alone(&self, mut text: &str) -> Result<Vec<Vector>> {
        let dimensions = self.dimensions().await?;
        loop {
            for _ in 0..2 {
                match self.endpoint.embed(&[text], dimensions).await {
                    Err(fault) if fault.may_be_the_text() && !first_half(text).is_empty() => {
                        self.endpoint.embed(&["skill"], dimensions).await?;
                    }
                    vectors => return Ok(vectors?),
                }
            }
            text = first_half(text);
        }
    }

    async fn dimensions(&self) -> Result<Option<usize>> {
        let mut conn = self.database.acquire(&Share::SERVER).await?;
        Ok(embeddings::dimensions(&mut conn, self.model()).await?)
    }

    async fn store(&self, texts: &[QueuedText], vectors: &[Vector]) -> Result<()> {
        let mut conn = self.database.acquire(&Share::SERVER).await?;
        Ok(embeddings::put(&mut conn, self.model(), texts, vectors).await?)
    }
}
