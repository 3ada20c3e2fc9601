//! What someone with the database's own credentials can do. That needs no token, and no running
//! server.

use anyhow::{Context, Result, ensure};
use sqlx::Connection as _;
use sqlx::postgres::PgConnectOptions;
use uuid::Uuid;

use super::garbage::collect;
use super::startup::{check_schema, connect};
use crate::domain::garbage::Garbage;
use crate::domain::role::Role;
use crate::service::admin::issue_token;
use crate::service::common::{check_label, now};
use crate::service::events::ChangeEvent;
use crate::store::{self, Connection, installation};
use crate::wire::IssuedToken;

pub struct Operator {
    pub(super) conn: Connection,
    /// The database's newest.
    migration: i64,
}

impl Operator {
    pub async fn connect(database: &PgConnectOptions) -> Result<Self> {
        let mut conn = connect(database).await?;
        let migration = check_schema(&mut conn).await?;
        Ok(Self { conn, migration })
    }

    /// Call it before `gc` or `verify`, whose queries know of patches.
    pub(super) async fn stand_in_for_patches(&mut self) -> Result<()> {
        if self.migration < store::patches::MIGRATION {
            store::patches::stand_in(&mut self.conn).await?;
        }
        Ok(())
    }

    /// Shuts older releases out, and returns the storage format that a reader must now know.
    pub async fn finish_upgrade(&mut self) -> Result<i32> {
        ensure!(
            self.migration == installation::newest_migration(),
            "this release has not served the database yet; start its server first"
        );
        installation::raise_min_reader(&mut self.conn, installation::READER_VERSION).await?;
        Ok(installation::READER_VERSION)
    }

    pub async fn collect_garbage(&mut self, dry_run: bool) -> Result<Garbage> {
        self.stand_in_for_patches().await?;
        if dry_run {
            Ok(store::garbage::survey(&mut self.conn).await?)
        } else {
            collect(&mut self.conn).await
        }
    }

    /// An admin of the root workspace. It is listed, audited and deleted like any other token.
    pub async fn mint_token(&mut self, name: String, seconds: Option<u32>) -> Result<IssuedToken> {
        check_label("name", &name, 128)?;
        let expires_at = seconds.map(|seconds| now() + chrono::TimeDelta::seconds(seconds.into()));
        let mut tx = self.conn.begin().await?;
        installation::lock(&mut tx).await?;
        let root = store::workspaces::by_name(&mut tx, "default")
            .await?
            .context("the root workspace is missing")?;
        let issued =
            issue_token(&mut tx, Uuid::now_v7(), &root, name, Role::Admin, expires_at).await?;
        let record = ChangeEvent::TokenCreated(&issued.details).audit_record();
        store::audit::insert(&mut tx, &root, "operator", &[record]).await?;
        tx.commit().await?;
        Ok(issued)
    }
}
