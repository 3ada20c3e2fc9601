//! Runs the real binary.

use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;
use std::time::Duration;

use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

/// Far longer than anything should take. It only keeps a broken test from hanging.
const TIMEOUT: Duration = Duration::from_secs(90);

/// A running `skillhold serve`.
pub struct Process {
    pub child: Child,
    pub url: String,
}

pub struct Output {
    pub is_success: bool,
    pub stdout: String,
    pub stderr: String,
}

/// A folder that PostgreSQL's account can pass through, even when tests run as root.
pub fn scratch() -> TempDir {
    tempfile::Builder::new()
        .prefix("skillhold-test-")
        .permissions(PermissionsExt::from_mode(0o755))
        .tempdir_in("/tmp")
        .unwrap()
}

/// The binary, with none of the developer's own settings.
pub fn binary() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_skillhold"));
    let bin = super::cluster::CLUSTER.bin.iter().map(|bin| ("SKILLHOLD_POSTGRES_BIN", bin));
    command
        .env_clear()
        .envs(std::env::var_os("PATH").map(|path| ("PATH", path)))
        .envs(bin)
        .env("SKILLHOLD_CONFIG_DIR", "/dev/null/none")
        .stdin(Stdio::null())
        .kill_on_drop(true);
    command
}

pub async fn run(command: &mut Command) -> Output {
    let output = tokio::time::timeout(TIMEOUT, command.output()).await.unwrap().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Output {
        is_success: output.status.success(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

/// Waits for a condition, never for a length of time.
pub async fn eventually(mut holds: impl AsyncFnMut() -> bool) {
    let wait = async {
        while !holds().await {
            tokio::time::sleep(Duration::from_millis(25)).await;
        }
    };
    tokio::time::timeout(TIMEOUT, wait).await.expect("the condition never held");
}

impl Process {
    /// `command` must be `serve`. It is given a free port.
    pub async fn serve(command: &mut Command) -> Self {
        let mut child =
            command.args(["--listen", "127.0.0.1:0"]).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let first = tokio::time::timeout(TIMEOUT, lines.next_line())
            .await
            .unwrap()
            .unwrap()
            .expect("the server did not start");
        Self { child, url: first.rsplit(' ').next().unwrap().to_owned() }
    }

    /// Asks it to stop, and says whether it ended well.
    pub async fn terminate(mut self) -> bool {
        assert!(
            run(Command::new("sh").args(["-c", &format!("kill {}", self.child.id().unwrap())]))
                .await
                .is_success
        );
        self.child.wait().await.unwrap().success()
    }
}

impl Output {
    #[track_caller]
    pub fn ok(self) -> String {
        assert!(self.is_success, "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    #[track_caller]
    pub fn fails_with(self, message: &str) {
        assert!(
            !self.is_success && self.stderr.contains(message),
            "{}{}",
            self.stdout,
            self.stderr
        );
    }
}
