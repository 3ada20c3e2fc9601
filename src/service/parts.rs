//! What the features are built from. Each keeps only the parts that it needs.

use std::sync::Arc;

use sqlx::postgres::PgConnectOptions;
use tokio_util::sync::CancellationToken;

use super::change::ChangeWriter;
use super::common::Outbound;
use super::recorder::Recorder;
use super::uploads::Uploads;
use crate::base::{Limits, Tuning};
use crate::cache::{Cache, Content, Index, Views};
use crate::capacity::Capacity;
use crate::embeddings::Endpoint;
use crate::store::Database;
use crate::store::auth::AuthLookup;
use crate::store::batch::Queue;
use crate::store::dispatch::Dispatch;
use crate::store::lifecycle::Update;

pub struct Parts {
    pub capacity: Capacity,
    pub database: Database,
    pub cache: Arc<Cache>,
    pub content: Arc<Content>,
    pub views: Arc<Views>,
    pub index: Index,
    pub auth_queue: Queue<AuthLookup>,
    pub dispatch_queue: Queue<Dispatch>,
    pub update_queue: Queue<Update>,
    pub writer: ChangeWriter,
    pub recorder: Recorder,
    pub uploads: Uploads,
    pub outbound: Arc<Outbound>,
    pub embeddings: Option<Arc<Endpoint>>,
    pub limits: Limits,
    pub tuning: Tuning,
    /// Cancelled when shutdown begins.
    pub stopping: CancellationToken,
}

impl Parts {
    pub fn new(
        options: &PgConnectOptions,
        tuning: Tuning,
        limits: Limits,
        outbound: Outbound,
    ) -> anyhow::Result<Self> {
        let embeddings = outbound.embeddings.clone().map(Endpoint::new).transpose()?;
        let capacity = Capacity::new(&tuning);
        let database = Database::new(options, &tuning, capacity.clone());
        let cache = Arc::new(Cache::new(database.clone(), tuning.cache_size));
        let content = Arc::new(Content::new(cache.clone()));
        let views = Arc::new(Views::new(cache.clone(), capacity.compute.clone()));
        Ok(Self {
            embeddings: embeddings.map(Arc::new),
            index: Index::new(database.clone(), &capacity, tuning.index_size),
            auth_queue: Queue::start(&database),
            dispatch_queue: Queue::start(&database),
            update_queue: Queue::start(&database),
            writer: ChangeWriter::new(database.clone(), views.clone(), &capacity, limits),
            recorder: Recorder::new(database.clone(), content.clone(), &capacity),
            uploads: Uploads::new(&capacity, limits),
            outbound: outbound.into(),
            stopping: CancellationToken::new(),
            capacity,
            database,
            cache,
            content,
            views,
            limits,
            tuning,
        })
    }
}
