//! Experiments.

use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;

use crate::http::reply::{csv_download, wants_csv};
use crate::http::routes::prelude::*;

type ExperimentPath = Path<(String, String)>;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_experiments))
        .routes(routes!(get_experiment, put_experiment, update_experiment, delete_experiment))
        .routes(routes!(stop_experiment))
        .routes(routes!(promote_experiment))
        .routes(routes!(get_experiment_history))
        .routes(routes!(list_experiment_runs))
        .routes(routes!(download_experiment_runs))
}

/// List experiments
///
/// The workspace's own, newest first.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/experiments",
    params(Paging),
    responses((status = 200, description = "A page of experiments.", body = Page<Experiment>)),
)]
async fn list_experiments(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Query(paging): Query<Paging>,
) -> Result<Reply<Page<Experiment>>> {
    app.experiments.list_experiments(&scope, &paging).await.map(Reply)
}

/// Get an experiment
///
/// Its result stays valid however often it is read.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/experiments/{id}",
    params(ExperimentQuestion),
    responses((status = 200, description = "The experiment.", body = Experiment)),
    extensions(("x-refusals" = json!([ErrorCode::FieldInvalid]))),
)]
async fn get_experiment(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Path((_, id)): ExperimentPath,
    Query(question): Query<ExperimentQuestion>,
) -> Result<Reply<Experiment>> {
    app.experiments.get_experiment(&scope, &id, question).await.map(Reply)
}

/// Start an experiment
///
/// A share of the runs here and below gets the candidate. Sent again with another `share`, it
/// changes that.
#[utoipa::path(
    put,
    path = "/v1/workspaces/{workspace}/experiments/{id}",
    request_body = ExperimentRequest,
    responses(
        (status = 201, description = "It has started.", body = Experiment),
        (status = 200, description = "It was running already.", body = Experiment),
    ),
    extensions(("x-refusals" = json!([
        ErrorCode::WouldBreakAgents,
        ErrorCode::ExperimentOverlaps,
        ErrorCode::ChecksRequired,
        ErrorCode::ExperimentExists,
        ErrorCode::ExperimentEnded,
        ErrorCode::FieldInvalid,
        ErrorCode::CandidateChangesNothing,
    ]))),
)]
async fn put_experiment(
    State(app): State<App>,
    scope: InWorkspace<can::Curate>,
    Path((_, id)): ExperimentPath,
    Json(request): Json<ExperimentRequest>,
) -> Result<Written<Reply<Experiment>>> {
    app.experiments.put_experiment(&scope, &id, request).await.map(written)
}

/// Change an experiment's share
///
/// Runs that have an arm keep it.
#[utoipa::path(
    patch,
    path = "/v1/workspaces/{workspace}/experiments/{id}",
    request_body = ExperimentPatch,
    responses((status = 200, description = "The experiment.", body = Experiment)),
    extensions(("x-refusals" = json!([ErrorCode::ExperimentEnded]))),
)]
async fn update_experiment(
    State(app): State<App>,
    scope: InWorkspace<can::Curate>,
    Path((_, id)): ExperimentPath,
    Json(patch): Json<ExperimentPatch>,
) -> Result<Reply<Experiment>> {
    app.experiments.update_experiment(&scope, &id, patch).await.map(Reply)
}

/// Delete an experiment
///
/// One that has ended, with its result and its list of runs. Its delegations stay.
#[utoipa::path(
    delete,
    path = "/v1/workspaces/{workspace}/experiments/{id}",
    responses((status = 204, description = "It is deleted.")),
    extensions(("x-refusals" = json!([ErrorCode::ExperimentRunning]))),
)]
async fn delete_experiment(
    State(app): State<App>,
    scope: InWorkspace<can::Curate>,
    Path((_, id)): ExperimentPath,
) -> Result<StatusCode> {
    app.experiments.delete_experiment(&scope, &id).await.map(|()| StatusCode::NO_CONTENT)
}

/// Stop an experiment
///
/// New workers get the library as it is. Runs that are enrolled are still counted.
#[utoipa::path(
    post,
    path = "/v1/workspaces/{workspace}/experiments/{id}/stop",
    responses((status = 200, description = "The experiment.", body = Experiment)),
    extensions(("x-refusals" = json!([ErrorCode::ExperimentEnded]))),
)]
async fn stop_experiment(
    State(app): State<App>,
    scope: InWorkspace<can::Curate>,
    Path((_, id)): ExperimentPath,
) -> Result<Reply<Experiment>> {
    app.experiments.stop_experiment(&scope, &id).await.map(Reply)
}

/// Promote an experiment's candidate
///
/// Ends it, and activates the candidate's versions for every agent. It is for `packs` alone.
#[utoipa::path(
    post,
    path = "/v1/workspaces/{workspace}/experiments/{id}/promote",
    params(ChangeOptions),
    responses((status = 200, description = "The experiment.", body = WithEffect<Experiment>)),
    extensions(("x-refusals" = json!([ErrorCode::ExperimentEnded, ErrorCode::FieldInvalid]))),
)]
async fn promote_experiment(
    State(app): State<App>,
    scope: ForChange<can::Curate>,
    Path((_, id)): ExperimentPath,
) -> Result<Reply<WithEffect<Experiment>>> {
    app.experiments.promote_experiment(&scope, &id).await.map(Reply)
}

/// Get an experiment's history
///
/// The effect and its interval, as they stood after growing numbers of runs.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/experiments/{id}/history",
    responses((status = 200, description = "The checkpoints.", body = ExperimentHistory)),
)]
async fn get_experiment_history(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Path((_, id)): ExperimentPath,
) -> Result<Reply<ExperimentHistory>> {
    app.experiments.get_history(&scope, &id).await.map(Reply)
}

/// List an experiment's counted runs
///
/// In the order in which they were counted. Anyone can recompute the result from them.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/experiments/{id}/runs",
    params(ListFormat, Paging),
    responses(
        (
            status = 200,
            description = "A page of runs, or all of them as CSV.",
            content((Page<CountedRun> = "application/json"), (String = "text/csv")),
        ),
    ),
)]
async fn list_experiment_runs(
    State(app): State<App>,
    scope: InWorkspace<can::Oversee>,
    Path(path): ExperimentPath,
    Query(ListFormat { format }): Query<ListFormat>,
    Query(paging): Query<Paging>,
    headers: HeaderMap,
) -> Result<Response> {
    let reply = match wants_csv(format, &headers) {
        true => download_experiment_runs(State(app), scope, Path(path)).await?,
        false => Reply(app.experiments.list_runs(&scope, &path.1, &paging).await?).into_response(),
    };
    Ok(([(header::VARY, "accept")], reply).into_response())
}

/// Download an experiment's counted runs
///
/// Every one, as CSV that is safe to open in a spreadsheet.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/experiments/{id}/runs.csv",
    responses((status = 200, description = "The runs.", body = String, content_type = "text/csv")),
)]
async fn download_experiment_runs(
    State(app): State<App>,
    scope: InWorkspace<can::Oversee>,
    Path((_, id)): ExperimentPath,
) -> Result<Response> {
    let csv = async { Ok((app.experiments.runs_csv(&scope, &id).await?, ())) };
    Ok(csv_download("runs.csv", large_bytes(&app, &scope.share, csv).await?.0))
}
