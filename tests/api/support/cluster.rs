//! One embedded PostgreSQL for the whole run, and a database from a template for each test.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, mpsc};

use skillhold::embedded::{Embedded, Source};
use sqlx::postgres::PgConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection};
use tokio::sync::{Semaphore, SemaphorePermit};

/// Keeps a machine with many cores within PostgreSQL's hundred connections.
static TURNS: Semaphore = Semaphore::const_new(4);
static DATABASES: AtomicUsize = AtomicUsize::new(0);

/// Removes the cluster's folder once this process has ended and the server has followed it.
const SWEEPER: &str = concat!(
    r#"read -r _; for _ in $(seq 30); do "#,
    r#"[ -e "$1/postgres/postmaster.pid" ] || break; sleep 1; done; "#,
    r#"rm -rf "$1""#
);

pub struct Cluster {
    options: PgConnectOptions,
    /// Where its programs are, unless they are the system's. Other servers need not download them
    /// again.
    pub bin: Option<PathBuf>,
}

pub static CLUSTER: LazyLock<Cluster> = LazyLock::new(|| {
    let (sender, receiver) = mpsc::channel();
    // A thread of its own, since each test's runtime ends with that test.
    std::thread::spawn(move || {
        tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(
            async {
                let folder = super::scratch().keep();
                let mut sweeper = Command::new("sh");
                sweeper
                    .args(["-c", SWEEPER, "sweeper"])
                    .arg(&folder)
                    .stdin(Stdio::piped())
                    .stdout(Stdio::null())
                    .stderr(Stdio::null());
                let _sweeper =
                    tokio::process::Command::from(sweeper).process_group(0).spawn().unwrap();
                let mut source = Source {
                    bin: std::env::var_os("SKILLHOLD_POSTGRES_BIN").map(Into::into),
                    ..Source::default()
                };
                source.mirror = std::env::var("SKILLHOLD_POSTGRES_MIRROR").unwrap_or(source.mirror);
                let embedded = Embedded::start(&folder, &source).await.unwrap();
                let download = folder.join("downloads").read_dir().into_iter().flatten().next();
                let bin = source.bin.or(download.map(|build| build.unwrap().path().join("bin")));

                execute(&embedded.connect_options(), "CREATE DATABASE migrated").await;
                let mut template =
                    embedded.connect_options().database("migrated").connect().await.unwrap();
                sqlx::migrate!().run(&mut template).await.unwrap();
                template.close().await.unwrap();
                sender.send(Cluster { options: embedded.connect_options(), bin }).unwrap();
                std::future::pending::<()>().await;
            },
        );
    });
    receiver.recv().expect("PostgreSQL did not start")
});

/// `template` is `migrated`, or `template0` for an empty one.
pub async fn new_database(template: &str) -> (PgConnectOptions, SemaphorePermit<'static>) {
    let turn = TURNS.acquire().await.unwrap();
    let name = format!("test_{}", DATABASES.fetch_add(1, Ordering::Relaxed));
    execute(&CLUSTER.options, &format!("CREATE DATABASE {name} TEMPLATE {template}")).await;
    (CLUSTER.options.clone().database(&name), turn)
}

async fn execute(options: &PgConnectOptions, sql: &str) {
    sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut options.connect().await.unwrap()).await.unwrap();
}
