//! What every handler can reach.

use std::ops::Deref;
use std::sync::Arc;

use super::known_queries::KnownQueries;
use crate::service::Service;

/// It derefs to the service, so a handler writes `app.library.get_pack(…)`. axum clones it several
/// times for each request, so it is one pointer.
#[derive(Clone)]
pub struct App(Arc<Shared>);

struct Shared {
    service: Arc<Service>,
    known_queries: KnownQueries,
}

impl App {
    pub(super) fn new(service: Arc<Service>, known_queries: KnownQueries) -> Self {
        Self(Arc::new(Shared { service, known_queries }))
    }

    pub(super) fn service(&self) -> Arc<Service> {
        self.0.service.clone()
    }

    pub(super) fn known_queries(&self) -> &KnownQueries {
        &self.0.known_queries
    }
}

impl Deref for App {
    type Target = Service;

    fn deref(&self) -> &Service {
        &self.0.service
    }
}
