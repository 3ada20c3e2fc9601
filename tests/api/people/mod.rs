//! People: the role `member`, logins on the command line, and synced folders.

mod logins;
mod members;
mod pages;
mod syncing;
mod syncs;

use std::path::PathBuf;

use tokio::process::Command;

use crate::support::*;

/// A server whose agent `coder` has the pack `kit`.
async fn equipped(files: &Files) -> TestApp {
    let app = TestApp::new().await;
    app.admin.upload("kit", "version=1", files).await.expect(201);
    app.admin.agent("coder", json!([pack("kit")])).await;
    app
}

/// A person's machine, with a home of its own.
struct Laptop(tempfile::TempDir);

impl Laptop {
    async fn logged_in(app: &TestApp, person: &Caller) -> Self {
        let laptop = Self(scratch());
        laptop.log_in(&app.url, person).await;
        laptop
    }

    async fn log_in(&self, url: &str, person: &Caller) {
        let file = self.path("token.txt");
        std::fs::write(&file, format!("\u{feff}{}\r\n", person.token.as_ref().unwrap())).unwrap();
        let mut command = self.command(&format!("login {url} --with-token"));
        run(command.stdin(std::fs::File::open(file).unwrap())).await.ok();
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    /// `words` are split at spaces. No harness is installed.
    fn command(&self, words: &str) -> Command {
        let mut command = binary();
        command.env("HOME", self.0.path()).env("SKILLHOLD_CONFIG_DIR", self.path("config"));
        command.env_remove("PATH").current_dir(self.0.path()).args(words.split(' '));
        command
    }

    async fn json(&self, words: &str) -> Value {
        run(self.command(words).arg("--json")).await.json()
    }

    async fn fails(&self, words: &str, message: &str) {
        run(&mut self.command(words)).await.fails_with(message);
    }
}
