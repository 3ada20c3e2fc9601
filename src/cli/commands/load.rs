//! `skillhold load`.

use anyhow::Result;
use reqwest::Method;

use crate::cli::Session;
use crate::cli::output::{self};
use crate::cli::which::Which;
use crate::domain::delegation::Invoker;
use crate::wire::{LoadOptions, LoadedSkill};

#[derive(clap::Args)]
pub struct Load {
    #[command(flatten)]
    which: Which,
    /// The skill
    name: String,
    /// Print one of the skill's files instead, byte for byte
    #[arg(long, value_name = "PATH", conflicts_with_all = ["render", "as_user", "json"])]
    file: Option<String>,
    /// Wrap the text in the tags that a model is shown
    #[arg(long)]
    render: bool,
    /// Load it as a user's invocation, and not as the model's
    #[arg(long)]
    as_user: bool,
}

impl Load {
    pub async fn run(self, session: &Session) -> Result<()> {
        if let Some(path) = &self.file {
            let response = self
                .which
                .get(session, &["skills", &self.name, "files", path])
                .await?
                .send()
                .await?;
            return output::content(&response.bytes().await?);
        }
        let options =
            LoadOptions { render: self.render, invoker: self.as_user.then_some(Invoker::User) };
        let loaded: LoadedSkill = self
            .which
            .call(session, Method::POST, &["skills", &self.name, "load"])
            .await?
            .query(&options)
            .read()
            .await?;
        if session.json {
            return output::json(&loaded);
        }
        output::content(
            format!("{}\n", loaded.rendered.as_deref().unwrap_or(&loaded.content)).as_bytes(),
        )
    }
}
