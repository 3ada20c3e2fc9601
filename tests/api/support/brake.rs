//! Holds statements still inside the database, so that a test can act while they are under way.

use sqlx::{AssertSqlSafe, Connection, PgConnection};

use super::{TestApp, eventually};

/// A transaction that holds some lock.
pub struct Brake(PgConnection);

impl Brake {
    /// Holds whatever `statement` locks.
    pub async fn holding(app: &TestApp, statement: &str) -> Self {
        let mut conn = app.connect().await;
        let sql = AssertSqlSafe(format!("BEGIN; {statement}"));
        sqlx::raw_sql(sql).execute(&mut conn).await.unwrap();
        Self(conn)
    }

    /// Stops each row that is inserted into `table`, if `condition` holds for it as `NEW`.
    pub async fn on_insert(app: &TestApp, table: &str, condition: &str) -> Self {
        app.sql(&format!(
            "CREATE OR REPLACE FUNCTION brake() RETURNS trigger LANGUAGE plpgsql
             AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(7); RETURN NEW; END';
             CREATE OR REPLACE TRIGGER brake BEFORE INSERT ON {table}
             FOR EACH ROW WHEN ({condition}) EXECUTE FUNCTION brake()"
        ))
        .await;
        Self::holding(app, "SELECT pg_advisory_xact_lock(7)").await
    }

    /// Waits until it has stopped some statement.
    pub async fn engaged(&self, app: &TestApp) {
        let stopped =
            "pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
        eventually(async || app.count(stopped).await > 0).await;
    }

    /// Ends its transaction with more statements.
    pub async fn commit_with(mut self, statement: &str) {
        let sql = AssertSqlSafe(format!("{statement}; COMMIT"));
        sqlx::raw_sql(sql).execute(&mut self.0).await.unwrap();
    }

    pub async fn release(self) {
        self.0.close().await.unwrap();
    }
}
