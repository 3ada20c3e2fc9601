//! What every handler can reach.

use std::ops::Deref;
use std::sync::Arc;

use super::known_queries::KnownQueries;
use crate::service::Service;

/// It derefs to the service, so a handler writes `app.library.get_pack(…)`.
#[derive(Clone)]
pub struct App {
    pub service: Arc<Service>,
    pub(super) known_queries: Arc<KnownQueries>,
}

impl Deref for App {
    type Target = Service;

    fn deref(&self) -> &Service {
        &self.service
    }
}
