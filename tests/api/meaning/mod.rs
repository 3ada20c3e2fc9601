//! Search by meaning. `.ci/steps/meaning` measures it with a real model.

mod endpoint;
mod faults;
mod ranking;
mod vectors;

use endpoint::{Endpoint, Mood};
use skillhold::Limits;

use crate::support::*;

fn kit() -> Files {
    Files::default()
        .described("churn", "Keeps subscribers.", "Call them. Use pdftk.")
        .described("pricing", "Sets rates for plans.", ".")
        .described("flights", "Books air travel.", ".")
        .described("floods", "Watches river gauges.", ".")
        .described("invoices", "Chases late payments for plans.", ".")
}

/// A server whose library is `kit`, with all of it embedded.
async fn scene(min_similarity: Option<f32>) -> (TestApp, Endpoint) {
    let endpoint = Endpoint::start().await;
    let outbound = endpoint.outbound(|settings| settings.min_similarity = min_similarity);
    let app = TestApp::calling(Limits::default(), outbound).await;
    app.admin.equip(&kit()).await;
    until_used(&app.admin).await;
    (app, endpoint)
}

async fn until_used(caller: &Caller) {
    eventually(async || caller.search("anything", "").await["meaning"] == "used").await;
}
