//! One file that holds a whole installation, and needs no PostgreSQL programs to write or to read.
//!
//! It is one zstd frame with a checksum. Inside is a line of JSON that names the migration and each
//! table's columns, and then each table's rows as `COPY` writes them, with `\.` after the last.

use std::io::{BufRead, BufReader, Read, Write};

use anyhow::{Context, Result, bail, ensure};
use futures_util::TryStreamExt;
use serde::{Deserialize, Serialize};
use sqlx::Connection as _;
use sqlx::postgres::PgConnectOptions;

use super::operator::Operator;
use super::startup::{check_schema, connect};
use crate::base::text;
use crate::store::backup::{self, TABLES};
use crate::store::{installation, transaction};

const FORMAT: u32 = 1;
const END_OF_TABLE: &[u8] = b"\\.\n";
const CHUNK: usize = 1 << 20;
const DAMAGED: &str = "the file is cut short, damaged, or not a Skillhold backup";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct BackupHeader {
    skillhold_backup: u32,
    migration: i64,
    tables: Vec<(String, Vec<String>)>,
}

impl Operator {
    /// Writes one moment's state, so it can run beside a live service. Returns the number of rows.
    pub async fn back_up(&mut self, output: impl Write) -> Result<u64> {
        let present = backup::present_tables(&mut self.conn).await?;
        let mut tx = self.conn.begin().await?;
        transaction::read_one_moment(&mut tx).await?;
        backup::hold_tables(&mut tx, &present).await?;
        let migration = check_schema(&mut tx).await?;
        let mut header = BackupHeader { skillhold_backup: FORMAT, migration, tables: Vec::new() };
        for table in TABLES {
            let columns = backup::columns(&mut tx, table).await?;
            header.tables.extend((!columns.is_empty()).then(|| (table.to_owned(), columns)));
        }

        let (mut output, mut count) = (zstd::Encoder::new(output, 3)?, 0);
        output.include_checksum(true)?;
        writeln!(output, "{}", text::json(&header))?;
        for (table, columns) in &header.tables {
            let mut rows = backup::copy_out(&mut tx, table, columns).await?;
            while let Some(row) = rows.try_next().await? {
                output.write_all(&row)?;
                count += 1;
            }
            output.write_all(END_OF_TABLE)?;
        }
        output.finish()?.flush()?;
        Ok(count)
    }

    /// Fills a database that Skillhold has never used, in one transaction. Returns the number of
    /// rows.
    pub async fn restore(database: &PgConnectOptions, input: impl Read) -> Result<u64> {
        let (mut input, mut chunk) = (BufReader::new(zstd::Decoder::new(input)?), Vec::new());
        input.by_ref().take(CHUNK as u64).read_until(b'\n', &mut chunk).context(DAMAGED)?;
        let header: BackupHeader = serde_json::from_slice(&chunk).ok().context(DAMAGED)?;
        let is_known = header.skillhold_backup == FORMAT
            && header.migration <= installation::newest_migration();
        ensure!(
            is_known && header.tables.iter().all(|(table, _)| TABLES.contains(&table.as_str())),
            "a newer Skillhold wrote this backup; upgrade"
        );

        let mut conn = connect(database).await?;
        if installation::applied_migration(&mut conn).await?.is_some() {
            bail!(
                "Skillhold has used this database, and a restore replaces nothing; give it a new \
                 database, or a new --data-dir"
            );
        }
        let (mut tx, mut count) = (conn.begin().await?, 0);
        // The schema of the backup's day. The server's next start migrates it, as it would the
        // original.
        installation::migrate(&mut tx, header.migration).await?;
        backup::begin_restore(&mut tx).await?;
        for (table, columns) in &header.tables {
            let mut copy = backup::copy_in(&mut tx, table, columns).await?;
            let mut has_more = true;
            while has_more {
                has_more = read_rows(&mut input, &mut chunk)?;
                copy.send(&chunk[..]).await?;
            }
            count += copy.finish().await?;
        }
        // The checksum is at the very end.
        ensure!(input.fill_buf().context(DAMAGED)?.is_empty(), DAMAGED);
        backup::finish_restore(&mut tx).await?;
        tx.commit().await?;
        Ok(count)
    }
}

/// Fills `chunk` with whole rows, and returns whether their table has more.
fn read_rows(input: &mut impl BufRead, chunk: &mut Vec<u8>) -> Result<bool> {
    chunk.clear();
    while chunk.len() < CHUNK {
        let start = chunk.len();
        ensure!(input.read_until(b'\n', chunk).context(DAMAGED)? > 0, DAMAGED);
        if chunk[start..] == *END_OF_TABLE {
            chunk.truncate(start);
            return Ok(false);
        }
    }
    Ok(true)
}
