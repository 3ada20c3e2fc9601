//! Reading experiments and their runs.

use super::ExperimentService;
use crate::base::{Diagnostic, DiagnosticCode, ErrorCode, Name, text};
use crate::domain::experiment::ExperimentState;
use crate::service::access::{InWorkspace, WorkspaceContext, can};
use crate::service::common::Window;
use crate::service::error::{Error, Result};
use crate::store::Connection;
use crate::store::experiment_runs::{self, CountedRunRow};
use crate::store::experiments::{self, ExperimentQuery, ExperimentRow};
use crate::wire::{CountedRun, Experiment, ExperimentHistory, ExperimentQuestion, Page, Paging};

const CSV_HEADS: [&str; 7] =
    ["run", "arm", "share", "value", "delegations", "missing", "workspace"];
const ROWS_PER_STATEMENT: i64 = 5000;

impl ExperimentService {
    /// The workspace's own, newest first.
    pub async fn list_experiments(
        &self,
        scope: &InWorkspace<can::Read>,
        paging: &Paging,
    ) -> Result<Page<Experiment>> {
        let window = Window::new(paging)?;
        let wanted =
            ExperimentQuery { workspace_id: Some(scope.workspace.id), ..Default::default() };
        let mut conn = self.database.acquire(&scope.share).await?;
        let rows = experiments::list(&mut conn, wanted, window.after, window.rows()).await?;
        Ok(window.page(rows.into_iter().map(|row| (row.key, describe(row, None)))))
    }

    pub async fn get_experiment(
        &self,
        scope: &InWorkspace<can::Read>,
        id: &str,
        ExperimentQuestion { effect }: ExperimentQuestion,
    ) -> Result<Experiment> {
        if effect.is_some_and(|effect| !(0.001..=1.0).contains(&effect.abs())) {
            let advice =
                "Give a number from 0.001 to 1, with a minus for a candidate that is worse.";
            return Err(Error::invalid_field("effect", advice));
        }
        Ok(describe(self.read(scope, id).await?, effect))
    }

    pub async fn get_history(
        &self,
        scope: &InWorkspace<can::Read>,
        id: &str,
    ) -> Result<ExperimentHistory> {
        Ok(ExperimentHistory { checkpoints: self.read(scope, id).await?.progress.history() })
    }

    pub async fn list_runs(
        &self,
        scope: &InWorkspace<can::Oversee>,
        id: &str,
        paging: &Paging,
    ) -> Result<Page<CountedRun>> {
        let window = Window::<i64>::new(paging)?;
        let mut conn = self.database.acquire(&scope.share).await?;
        let key = find(&mut conn, scope.workspace.id, id).await?.key;
        let after = window.after.unwrap_or(0);
        let rows = experiment_runs::counted(&mut conn, key, after, window.rows()).await?;
        Ok(window.page(rows.into_iter().map(|row| (row.position, row.into()))))
    }

    pub async fn runs_csv(&self, scope: &InWorkspace<can::Oversee>, id: &str) -> Result<Vec<u8>> {
        let (key, mut after) = (self.read(scope, id).await?.key, 0);
        let mut csv = text::csv([CSV_HEADS]);
        loop {
            let mut conn = self.database.acquire(&scope.share).await?;
            let rows = experiment_runs::counted(&mut conn, key, after, ROWS_PER_STATEMENT).await?;
            drop(conn);
            let Some(last) = rows.last() else { return Ok(csv) };
            after = last.position;
            csv.extend(text::csv(rows.into_iter().map(cells)));
        }
    }

    async fn read(&self, context: &WorkspaceContext, id: &str) -> Result<ExperimentRow> {
        find(&mut *self.database.acquire(&context.share).await?, context.workspace.id, id).await
    }
}

pub(super) async fn look_up(
    conn: &mut Connection,
    workspace_id: i64,
    id: &str,
) -> Result<Option<ExperimentRow>> {
    let Ok(name) = id.parse::<Name>() else { return Ok(None) };
    let wanted = ExperimentQuery { workspace_id: Some(workspace_id), name: Some(&name), key: None };
    Ok(experiments::list(conn, wanted, None, 1).await?.pop())
}

pub(super) async fn find(conn: &mut Connection, workspace: i64, id: &str) -> Result<ExperimentRow> {
    let found = look_up(conn, workspace, id).await?;
    found.ok_or_else(|| {
        let detail = format!(
            "There is no experiment {} here. Check the spelling and the workspace: an experiment \
             covers those below it, but is found in its own alone.",
            text::quote(id)
        );
        Error::new(ErrorCode::ExperimentNotFound, detail)
    })
}

/// `asked` is the effect to forecast for.
pub(super) fn describe(row: ExperimentRow, asked: Option<f64>) -> Experiment {
    let (progress, is_running) = (row.progress.0, row.state == ExperimentState::Running);
    let mut warnings = progress.warnings();
    warnings.extend(row.promotion_refusal.filter(|_| is_running).map(|refusal| {
        let message = format!(
            "The candidate could not be promoted on its verdict, so promote it yourself. At that \
             time: {refusal}"
        );
        Diagnostic::new(DiagnosticCode::PromotionRefused, message)
    }));
    Experiment {
        id: row.name,
        workspace: row.workspace,
        design: row.design.0,
        share: row.share,
        state: row.state,
        reason: row.reason,
        reason_detail: row.detail,
        verdict: progress.test.verdict,
        decided_at_run: progress.test.decided_at_run,
        pending: row.enrolled.unsigned_abs().saturating_sub(progress.test.runs),
        arms: progress.arms(),
        effect: progress.effect(),
        evidence: progress.test.evidence(),
        warnings,
        summary: progress.summary(is_running.then_some(row.share), asked),
        created_at: row.created_at,
        created_by: row.created_by,
        ended_at: row.ended_at,
    }
}

fn cells(row: CountedRunRow) -> [String; CSV_HEADS.len()] {
    [
        row.run,
        row.arm.as_str().to_owned(),
        row.share.to_string(),
        row.value.to_string(),
        row.delegations.to_string(),
        row.missing.to_string(),
        row.workspace.map(|name| name.to_string()).unwrap_or_default(),
    ]
}

impl From<CountedRunRow> for CountedRun {
    fn from(row: CountedRunRow) -> Self {
        let CountedRunRow { run, arm, share, value, delegations, missing, workspace, .. } = row;
        Self { run, arm, share, value, delegations, missing, workspace }
    }
}
