//! `skillhold mint-token`.

use std::path::Path;

use anyhow::Result;

use crate::cli::database::Database;
use crate::cli::output::show;
use crate::service::{Operator, PgConnectOptions};

#[derive(clap::Args)]
pub struct MintToken {
    /// What the audit list will call it
    #[arg(default_value = "operator")]
    name: String,
    /// How long it lasts, as in `12h` [default: until it is deleted]
    #[arg(long, value_name = "TIME", value_parser = crate::cli::input::seconds)]
    expires_in: Option<u32>,
    #[command(flatten)]
    database: Database,
}

impl MintToken {
    pub async fn run(self, data_dir: &Path, as_json: bool) -> Result<()> {
        let mint = async |database: &PgConnectOptions| {
            let issued =
                Operator::connect(database).await?.mint_token(self.name, self.expires_in).await?;
            show(as_json, &issued, |issued| issued.token.clone())
        };
        self.database.with_existing(data_dir, mint).await
    }
}
