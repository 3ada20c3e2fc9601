//! Runs a real PostgreSQL as this process's child, on a private socket, with `fsync` on.

mod account;
mod binaries;
mod download;
mod postmaster;

use std::fs::{self, File, TryLockError};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use account::Account;
use anyhow::{Context, Result, bail};
pub use binaries::Source;
pub use download::DEFAULT_MIRROR;
use postmaster::Postmaster;
use sqlx::postgres::PgConnectOptions;

const CLUSTER: &str = "postgres";
const LOCK: &str = "lock";

/// A running server. It stops when this value is dropped, or however the process dies.
pub struct Embedded {
    postmaster: Postmaster,
    _lock: File,
}

impl Embedded {
    pub async fn start(data_dir: &Path, source: &Source) -> Result<Self> {
        let cannot_use = || {
            format!(
                "cannot use the data directory {}; choose another with --data-dir",
                data_dir.display()
            )
        };
        if let Some(parent) = data_dir.parent() {
            fs::create_dir_all(parent).with_context(cannot_use)?;
        }
        fs::DirBuilder::new()
            .recursive(true)
            .mode(0o700)
            .create(data_dir)
            .with_context(cannot_use)?;
        let data_dir = data_dir.canonicalize().with_context(cannot_use)?;
        let lock = File::create(data_dir.join(LOCK)).with_context(cannot_use)?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                bail!(
                    "another skillhold is using {}; stop it, or choose another --data-dir",
                    data_dir.display()
                )
            }
            locked => locked.with_context(cannot_use)?,
        }

        let cluster = data_dir.join(CLUSTER);
        let account = Account::choose(&cluster)?;
        account.let_in(&data_dir)?;
        let bin = binaries::find(source, &data_dir, binaries::major_of_cluster(&cluster)).await?;
        account.check_reach(&bin, "--postgres-bin")?;
        if !cluster.exists() {
            postmaster::create_cluster(&bin, &cluster, &account).await?;
        }
        let postmaster = Postmaster::start(&bin, &cluster, &account).await?;
        Ok(Self { postmaster, _lock: lock })
    }

    pub fn exists(data_dir: &Path) -> bool {
        data_dir.join(CLUSTER).exists()
    }

    /// How to reach the server that another `skillhold` runs in `data_dir`, if one does.
    pub fn running(data_dir: &Path) -> Option<PgConnectOptions> {
        let is_held = matches!(
            File::open(data_dir.join(LOCK)).ok()?.try_lock(),
            Err(TryLockError::WouldBlock)
        );
        postmaster::running(&data_dir.join(CLUSTER)).filter(|_| is_held)
    }

    pub fn connect_options(&self) -> PgConnectOptions {
        self.postmaster.connect_options()
    }

    /// Returns if the server ends by itself.
    pub async fn failure(&mut self) -> anyhow::Error {
        self.postmaster.failure().await
    }

    /// Shuts the server down, and waits for it.
    pub async fn stop(self) {
        self.postmaster.stop().await;
    }
}

/// Root gets a shared place, since the account that PostgreSQL runs as cannot enter root's home.
pub fn default_data_dir() -> PathBuf {
    let own = dirs::data_dir().filter(|_| !nix::unistd::geteuid().is_root());
    own.unwrap_or_else(|| "/var/lib".into()).join("skillhold")
}
