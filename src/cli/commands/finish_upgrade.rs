//! `skillhold finish-upgrade`.

use std::path::Path;

use anyhow::Result;
use serde_json::json;

use crate::cli::database::Database;
use crate::cli::output::show;
use crate::service::{Operator, PgConnectOptions};

#[derive(clap::Args)]
pub struct FinishUpgrade {
    #[command(flatten)]
    database: Database,
}

impl FinishUpgrade {
    pub async fn run(self, data_dir: &Path, as_json: bool) -> Result<()> {
        let finish = async |database: &PgConnectOptions| {
            let reader = Operator::connect(database).await?.finish_upgrade().await?;
            let done = "Older releases now refuse this database, and edits are stored as patches.";
            show(as_json, &json!({ "minReader": reader }), |_| done.to_owned())
        };
        self.database.with_existing(data_dir, finish).await
    }
}
