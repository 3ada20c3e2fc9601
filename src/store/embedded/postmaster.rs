//! Creates a cluster, and runs its server.

use std::fs::{self, File};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use tokio::process::{Child, ChildStdin};

use super::Account;

const USER: &str = "skillhold";
const PORT: u16 = 5432;
/// A socket's whole path holds 103 bytes on macOS, and its own name takes 14.
const LONGEST_SOCKET_FOLDER: usize = 88;
/// How long an earlier server may take to stop.
const HANDOVER: Duration = Duration::from_secs(30);
const POLL: Duration = Duration::from_millis(20);

/// Runs the server, and asks it for a fast shutdown once our end of its input closes. The kernel
/// closes that however we die, which no signal handler could promise.
const WRAPPER: &str = r#"
sockets=$1; shift
exec 3<&0
"$@" </dev/null 3<&- & server=$!
{ read -r _ <&3; while kill -INT "$server"; do sleep 1; done; } 2>/dev/null & watcher=$!
wait "$server"; status=$?
kill "$watcher" 2>/dev/null
rmdir "$sockets" 2>/dev/null
exit "$status"
"#;

pub struct Postmaster {
    wrapper: Child,
    /// Held apart from the child, whose `wait` would close it.
    lifeline: Option<ChildStdin>,
    sockets: PathBuf,
    log: PathBuf,
}

/// Creates the cluster in a staging folder, so that an interrupted first start leaves no half
/// cluster.
pub async fn create_cluster(bin: &Path, cluster: &Path, account: &Account) -> Result<()> {
    let parent = cluster.parent().context("the cluster has no parent folder")?;
    let staging = tempfile::Builder::new().prefix("postgres.new-").tempdir_in(parent)?;
    account.own_folder(staging.path())?;
    let mut initdb = account.command(bin.join("initdb"));
    initdb.args([
        "--username",
        USER,
        "--auth=trust",
        "--encoding=UTF8",
        "--no-locale",
        "--data-checksums",
        "--pgdata",
    ]);
    let output = initdb.arg(staging.path()).output().await.context("cannot run initdb")?;
    if !output.status.success() {
        bail!("initdb failed: {}", String::from_utf8_lossy(&output.stderr).trim());
    }
    Ok(fs::rename(staging.keep(), cluster)?)
}

impl Postmaster {
    pub async fn start(bin: &Path, cluster: &Path, account: &Account) -> Result<Self> {
        let began = Instant::now();
        loop {
            let earlier = PidFile::read(cluster).map(|file| file.identity);
            let mut postmaster = Self::spawn(bin, cluster, account)?;
            while postmaster.wrapper.try_wait()?.is_none() {
                if PidFile::read(cluster)
                    .is_some_and(|file| file.is_ready && Some(&file.identity) != earlier.as_ref())
                {
                    return Ok(postmaster);
                }
                tokio::time::sleep(POLL).await;
            }
            // PostgreSQL itself knows best whether an earlier server still holds the cluster.
            if earlier.is_none() || began.elapsed() > HANDOVER {
                return Err(postmaster.failure().await);
            }
            tokio::time::sleep(10 * POLL).await;
        }
    }

    pub fn connect_options(&self) -> PgConnectOptions {
        connect_options(&self.sockets)
    }

    pub async fn failure(&mut self) -> anyhow::Error {
        let _ = self.wrapper.wait().await;
        let log = fs::read(&self.log).unwrap_or_default();
        let log = String::from_utf8_lossy(&log);
        let mut last: Vec<_> = log.lines().rev().take(5).collect();
        last.reverse();
        anyhow!(
            "the embedded PostgreSQL has stopped. The end of {}:\n{}",
            self.log.display(),
            last.join("\n")
        )
    }

    pub async fn stop(mut self) {
        self.lifeline = None;
        let _ = self.wrapper.wait().await;
    }

    fn spawn(bin: &Path, cluster: &Path, account: &Account) -> Result<Self> {
        let log = cluster.with_file_name("postgres.log");
        let output = File::options().create(true).append(true).mode(0o600).open(&log)?;
        let sockets = socket_folder(cluster)?;
        account.own_folder(&sockets)?;

        let mut command = account.command("/bin/sh");
        command
            .args(["-c", WRAPPER, "skillhold-postgres"])
            .arg(&sockets)
            .arg(bin.join("postgres"))
            .arg("-D")
            .arg(cluster);
        command.args([
            "-c",
            "listen_addresses=",
            "-c",
            "unix_socket_permissions=0700",
            "-c",
            "fsync=on",
        ]);
        command.arg("-p").arg(PORT.to_string()).arg("-k").arg(&sockets);
        // Its own group, so that Ctrl-C reaches us first and requests in flight can finish.
        command.process_group(0).stdin(Stdio::piped()).stdout(output.try_clone()?).stderr(output);
        let mut wrapper = command.spawn().context("cannot start PostgreSQL")?;
        Ok(Self { lifeline: wrapper.stdin.take(), wrapper, sockets, log })
    }
}

/// How to reach the cluster's server, if it says that it is ready.
pub fn running(cluster: &Path) -> Option<PgConnectOptions> {
    PidFile::read(cluster)
        .filter(|file| file.is_ready)
        .map(|file| connect_options(file.identity.1.as_ref()))
}

fn connect_options(sockets: &Path) -> PgConnectOptions {
    let options = PgConnectOptions::new_without_pgpass().ssl_mode(PgSslMode::Disable);
    options.socket(sockets).port(PORT).username(USER).database("postgres")
}

/// A new folder for each start, so that a server that is still stopping cannot remove ours.
fn socket_folder(cluster: &Path) -> Result<PathBuf> {
    let beside = cluster.parent().filter(|parent| {
        // The setting is a list, so a comma or a quote in the path would be misread.
        parent.to_str().is_some_and(|path| {
            path.len() + 16 <= LONGEST_SOCKET_FOLDER && !path.contains([',', '"'])
        })
    });
    let folder =
        tempfile::Builder::new().prefix("socket-").tempdir_in(beside.unwrap_or(Path::new("/tmp")));
    Ok(folder.context("cannot make a folder for PostgreSQL's socket")?.keep())
}

/// `postmaster.pid`, in which a server says who it is and how far it has come.
struct PidFile {
    /// Its process id and its socket folder.
    identity: (String, String),
    is_ready: bool,
}

impl PidFile {
    fn read(cluster: &Path) -> Option<Self> {
        let text = fs::read_to_string(cluster.join("postmaster.pid")).ok()?;
        let line = |number: usize| text.lines().nth(number - 1).unwrap_or_default().trim();
        Some(Self {
            identity: (line(1).to_owned(), line(5).to_owned()),
            is_ready: line(8) == "ready",
        })
    }
}
