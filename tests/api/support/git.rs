//! Local git repositories.

use std::path::Path;

use super::{Files, run};

/// `words` are split at spaces.
pub async fn git(repository: &Path, words: &str) -> String {
    let mut git = tokio::process::Command::new("git");
    git.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).current_dir(repository);
    git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"]).args(words.split(' '));
    run(&mut git).await.ok().trim().to_owned()
}

/// Commits these files, ignored ones too, in a repository that is made if need be.
pub async fn commit(repository: &Path, files: Files) -> String {
    files.write_to(repository);
    if !repository.join(".git").exists() {
        git(repository, "init --quiet --initial-branch=main").await;
    }
    git(repository, "add --all --force").await;
    git(repository, "commit --quiet --message=Change").await;
    git(repository, "rev-parse HEAD").await
}
