//! Prometheus metrics. Every label is from a fixed set, so no name, path or token can be one.

use std::sync::Arc;
use std::time::Duration;

use prometheus_client::encoding::EncodeLabelSet;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::metrics::info::Info;
use prometheus_client::registry::Registry;
use tokio::time::timeout;

use super::MaintenanceService;
use crate::cache::{Cache, Index};
use crate::capacity::{Capacity, Share};
use crate::embeddings::Endpoint;
use crate::service::access::{Anywhere, can};
use crate::service::error::{Error, Result};
use crate::service::parts::Parts;
use crate::store::activity::ActivityRecord;
use crate::store::auth::AuthLookup;
use crate::store::batch::Queue;
use crate::store::dispatch::Dispatch;
use crate::store::lifecycle::Update;
use crate::store::{PoolState, delegations};

const DATABASE_TIMEOUT: Duration = Duration::from_secs(1);
const SECONDS: [f64; 13] =
    [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 2.5, 10.0, 60.0];

type Labelled<M> = Family<[(&'static str, &'static str); 1], M>;

pub struct Metrics {
    requests: Family<Answered, Histogram, fn() -> Histogram>,
    pub(super) collections: Labelled<Counter>,
    pub(super) collected_bytes: Counter,
}

/// The parts of other features whose fill is read when metrics are asked for.
pub struct Gauges {
    auth_queue: Queue<AuthLookup>,
    activity_queue: Queue<ActivityRecord>,
    dispatch_queue: Queue<Dispatch>,
    update_queue: Queue<Update>,
    capacity: Capacity,
    cache: Arc<Cache>,
    index: Index,
    index_limit: usize,
    embeddings: Option<Arc<Endpoint>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Answered {
    method: &'static str,
    route: String,
    status: u16,
}

impl Gauges {
    pub fn of(parts: &Parts) -> Self {
        Self {
            auth_queue: parts.auth_queue.clone(),
            activity_queue: parts.recorder.queue.clone(),
            dispatch_queue: parts.dispatch_queue.clone(),
            update_queue: parts.update_queue.clone(),
            capacity: parts.capacity.clone(),
            cache: parts.cache.clone(),
            index: parts.index.clone(),
            index_limit: parts.tuning.index_size.0 as usize,
            embeddings: parts.embeddings.clone(),
        }
    }
}

impl Default for Metrics {
    fn default() -> Self {
        Self {
            requests: Family::new_with_constructor(|| Histogram::new(SECONDS)),
            collections: Family::default(),
            collected_bytes: Counter::default(),
        }
    }
}

impl MaintenanceService {
    /// `route` must be a template.
    pub fn count_request(&self, method: &str, route: &str, status: u16, took: Duration) {
        let method = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD"]
            .into_iter()
            .find(|known| *known == method)
            .unwrap_or("other");
        self.metrics
            .requests
            .get_or_create(&Answered { method, route: route.to_owned(), status })
            .observe(took.as_secs_f64());
    }

    pub async fn get_metrics(&self, scope: &Anywhere<can::Oversee>) -> Result<String> {
        scope.principal.require_root("Metrics cover every workspace")?;
        self.render_metrics().await
    }

    /// For the operator's own listener, which asks for no token.
    pub async fn render_metrics(&self) -> Result<String> {
        let mut registry = self.read_own_state();
        // Metrics matter most while the database is down or busy, so they then go without this one.
        if let Ok(Ok(count)) = timeout(DATABASE_TIMEOUT, self.count_abandoned()).await {
            let help = "Live delegations with no lease, whose tokens have all expired";
            registry.register("delegations_abandoned", help, ConstGauge::new(count));
        }
        let mut text = String::new();
        encode(&mut text, &registry).map_err(Error::internal).map(|()| text)
    }

    async fn count_abandoned(&self) -> Result<i64> {
        let mut conn = self.database.acquire(&Share::SERVER).await?;
        Ok(delegations::count_abandoned(&mut conn).await?)
    }

    fn read_own_state(&self) -> Registry {
        let (metrics, gauges) = (&self.metrics, &self.gauges);
        let mut registry = Registry::with_prefix("skillhold");
        registry.register(
            "build",
            "The running version",
            Info::new([("version", env!("CARGO_PKG_VERSION"))]),
        );
        registry.register(
            "http_request_duration_seconds",
            "Time until a reply's head",
            metrics.requests.clone(),
        );
        registry.register("gc_runs", "Scheduled garbage collections", metrics.collections.clone());
        registry.register(
            "gc_freed_bytes",
            "Bytes of files that they freed",
            metrics.collected_bytes.clone(),
        );

        let losses = Counter::<u64>::default();
        losses.inc_by(self.database.liveness().losses());
        registry.register(
            "db_connections_lost",
            "Those that went silent, and were replaced",
            losses,
        );
        register_capacity(&mut registry, &gauges.capacity);
        if let Some(endpoint) = &gauges.embeddings {
            let is_failing = ConstGauge::new(i64::from(endpoint.fault().is_some()));
            registry.register("embedding_failing", "1 if the last call failed", is_failing);
        }

        let mut gauge = |name, help, label, values: &[(&'static str, usize)]| {
            let family = Labelled::<Gauge>::default();
            values.iter().for_each(|(key, value)| {
                _ = family.get_or_create(&[(label, *key)]).set(*value as i64)
            });
            registry.register(name, help, family);
        };
        let PoolState { open, idle, limit } = self.database.state();
        gauge(
            "db_connections",
            "The pool",
            "state",
            &[("busy", open.saturating_sub(idle)), ("idle", idle), ("limit", limit)],
        );
        let queues = [
            ("gate", gauges.auth_queue.length()),
            ("activity", gauges.activity_queue.length()),
            ("dispatch", gauges.dispatch_queue.length()),
            ("update", gauges.update_queue.length()),
        ];
        gauge("queue_length", "Requests that wait for a shared statement", "queue", &queues);
        let Capacity { uploads, exports, reports, .. } = &gauges.capacity;
        let slots = [("upload", uploads), ("export", exports), ("log", reports)]
            .map(|(kind, slots)| (kind, slots.reading().used as usize));
        gauge("heavy_jobs", "Those under way", "kind", &slots);
        let (used, limit) = gauges.cache.fill();
        let cache = [("used", used as usize), ("limit", limit as usize)];
        gauge("cache_bytes", "The cache's memory", "state", &cache);
        let index = [("used", gauges.index.bytes()), ("limit", gauges.index_limit)];
        gauge("search_index_bytes", "The search index's memory", "state", &index);
        registry
    }
}

fn register_capacity(registry: &mut Registry, capacity: &Capacity) {
    let [used, limit, waiting] = [(); 3].map(|()| Labelled::<Gauge>::default());
    let refusals = Family::<[(&str, &str); 2], Counter>::default();
    for reading in capacity.all().map(|quota| quota.reading()) {
        let resource = ("resource", reading.name);
        used.get_or_create(&[resource]).set(reading.used as i64);
        limit.get_or_create(&[resource]).set(reading.limit as i64);
        waiting.get_or_create(&[resource]).set(reading.waiting as i64);
        for (cap, count) in reading.refusals {
            refusals.get_or_create(&[resource, ("cap", cap.as_str())]).inc_by(count);
        }
    }
    registry.register("capacity_used", "How much of something scarce is held", used);
    registry.register("capacity_limit", "How much of it this replica has", limit);
    registry.register("capacity_waiting", "Requests that wait for it", waiting);
    registry.register("capacity_refusals", "Requests that waited in vain", refusals);
}
