//! The flags of `serve` that turn on search by meaning.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use url::Url;

use crate::base::{parse_timeout, text};
use crate::server::EmbeddingSettings;

const LONGEST_MODEL: usize = 256;
const LONGEST_KEY: usize = 8192;

#[derive(clap::Args)]
#[command(next_help_heading = "Search by meaning")]
pub struct EmbeddingFlags {
    /// An OpenAI-compatible base, such as http://127.0.0.1:11434/v1. It is sent search text, and
    /// skills' names and descriptions
    #[arg(long, env = "SKILLHOLD_EMBEDDING_URL", hide_env_values = true, value_name = "URL")]
    embedding_url: Option<String>,
    /// The model to ask for. With another name, every skill is embedded again
    #[arg(long, env = "SKILLHOLD_EMBEDDING_MODEL", value_name = "NAME")]
    embedding_model: Option<String>,
    /// A file that holds the endpoint's API key
    #[arg(long, env = "SKILLHOLD_EMBEDDING_KEY_FILE", hide_env_values = true, value_name = "FILE")]
    embedding_key_file: Option<String>,
    /// The cosine under which a task may count as fitting no skill. It depends on the model
    #[arg(
        long,
        env = "SKILLHOLD_EMBEDDING_MIN_SIMILARITY",
        value_name = "COSINE",
        allow_negative_numbers = true,
        value_parser = parse_cosine
    )]
    embedding_min_similarity: Option<f32>,
    /// How long a search waits for the endpoint, before it goes by keywords alone
    #[arg(
        long,
        env = "SKILLHOLD_EMBEDDING_TIMEOUT",
        default_value = "2s",
        value_name = "TIME",
        value_parser = parse_timeout
    )]
    embedding_timeout: Duration,
}

impl EmbeddingFlags {
    pub fn settings(&self) -> Result<Option<EmbeddingSettings>> {
        let [url, model, key_file] =
            [&self.embedding_url, &self.embedding_model, &self.embedding_key_file]
                .map(|given| given.as_deref().map(text::trim).filter(|given| !given.is_empty()));
        let Some(url) = url else {
            ensure!(
                model.is_none() && key_file.is_none() && self.embedding_min_similarity.is_none(),
                "search by meaning needs --embedding-url too, such as http://127.0.0.1:11434/v1"
            );
            return Ok(None);
        };
        let Some(model) = model else { bail!("--embedding-url needs --embedding-model too") };
        ensure!(
            text::clean(model, LONGEST_MODEL) == model,
            "--embedding-model takes {LONGEST_MODEL} characters at most, on one line"
        );
        // The message does not repeat it, since it may hold a secret.
        let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        Ok(Some(EmbeddingSettings {
            url: url.context("--embedding-url is wrong; write it as http://127.0.0.1:11434/v1")?,
            model: model.to_owned(),
            key: key_file.map(read_key).transpose()?,
            min_similarity: self.embedding_min_similarity,
            timeout: self.embedding_timeout,
        }))
    }
}

fn read_key(file: &str) -> Result<String> {
    let read = || {
        let content = std::fs::read_to_string(file)?;
        let key = text::trim(&content);
        ensure!(
            (1..=LONGEST_KEY).contains(&key.len()) && key.bytes().all(|c| c.is_ascii_graphic()),
            "it must hold the key alone: 1 to {LONGEST_KEY} ASCII characters, with no space"
        );
        Ok(key.to_owned())
    };
    // The name is not repeated, since it may be the key itself.
    read().context("cannot use the file that --embedding-key-file names, as UTF-8 text")
}

fn parse_cosine(text: &str) -> Result<f32> {
    let cosine = text.parse().ok().filter(|cosine| (-1.0..=1.0).contains(cosine));
    cosine.context("give a number from -1 to 1, such as 0.43")
}
