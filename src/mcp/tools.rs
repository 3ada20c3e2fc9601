//! The four tools. Their schemas are paid for on every turn, so they say little.

use rmcp::ErrorData;
use rmcp::model::{CallToolResult, ContentBlock, JsonObject, Tool, ToolAnnotations};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{McpHandler, resources, uri};
use crate::base::{ErrorCode, text};
use crate::domain::activity::split_names;
use crate::domain::delegation::{CatalogEntry, Invoker};
use crate::domain::search::Found;
use crate::service::{Error, Reader, Result};
use crate::wire::SearchOptions;

/// The most of a file that a tool returns: characters of text, or bytes of anything else.
const LONGEST_FILE: usize = 120_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Skill {
    name: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Search {
    query: String,
    limit: Option<usize>,
    names_only: Option<bool>,
    explain: Option<bool>,
    pack: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Load {
    #[serde(default)]
    name: Value,
    #[serde(default)]
    names: Value,
    pack: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Reference {
    name: String,
    path: Option<String>,
    list: Option<bool>,
    pack: Option<String>,
}

impl McpHandler {
    pub(super) async fn tools(&self) -> Result<Vec<Tool>> {
        let catalog = self.service.serving.catalog_for(&self.reader).await?;
        let catalog = catalog.filter(|_| self.lists_catalog);
        let listing = catalog.map(|catalog| catalog.render(false)).unwrap_or_default();
        let (string, flag) = (json!({ "type": "string" }), json!({ "type": "boolean" }));
        let tools = [
            (
                "skill",
                format!(
                    "Load a skill's instructions by its exact name. `skill_search` finds any that \
                     is not listed.\n\n{listing}"
                )
                .trim_end()
                .to_owned(),
                json!({ "name": string }),
                &["name"][..],
            ),
            (
                "skill_search",
                "Find skills by keyword.".to_owned(),
                json!({
                    "query": string,
                    "limit": { "type": "integer", "minimum": 1, "maximum": 40 },
                    "names_only": flag,
                    "explain": flag,
                }),
                &["query"],
            ),
            (
                "skill_load",
                "Load one skill by `name`, or up to eight by `names`.".to_owned(),
                json!({
                    "name": string,
                    "names": { "anyOf": [{ "type": "array", "items": string }, string] },
                }),
                &[],
            ),
            (
                "skill_ref",
                "Read one of a skill's files by `path`, or `list` them.".to_owned(),
                json!({ "name": string, "path": string, "list": flag }),
                &["name"],
            ),
        ];
        let tools = tools.map(|(name, description, mut properties, required)| {
            if name != "skill" && matches!(*self.reader, Reader::Library(_)) {
                properties["pack"] = string.clone();
            }
            let schema = [
                ("type", json!("object")),
                ("properties", properties),
                ("required", json!(required)),
            ];
            let schema: JsonObject =
                schema.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
            Tool::new(name, description, schema)
                .with_annotations(ToolAnnotations::new().read_only(true).open_world(false))
        });
        Ok(tools.into())
    }

    /// A refusal is the tool's result, so that the model reads it and can try something else.
    pub(super) async fn call(
        &self,
        tool: &str,
        arguments: JsonObject,
    ) -> Result<CallToolResult, ErrorData> {
        let outcome = match tool {
            "skill" => self.load_one(arguments).await,
            "skill_search" => self.search(arguments).await,
            "skill_load" => self.load_several(arguments).await,
            "skill_ref" => self.read_reference(arguments).await,
            _ => {
                return Err(ErrorData::invalid_params(
                    format!("There is no tool {}. List the tools.", text::quote(tool)),
                    None,
                ));
            }
        };
        outcome.or_else(|error| match error.is_transient() {
            true => Err(error.into()),
            false => Ok(CallToolResult::error(vec![ContentBlock::text(format!(
                "{} [{}]",
                error.detail, error.code
            ))])),
        })
    }

    async fn load_one(&self, arguments: JsonObject) -> Result<CallToolResult> {
        let Skill { name } = parse(arguments)?;
        Ok(said(
            self.service.serving.load_for(&self.reader, &name).await?.rendered.unwrap_or_default(),
        ))
    }

    async fn search(&self, arguments: JsonObject) -> Result<CallToolResult> {
        let Search { query, limit, names_only, explain, pack } = parse(arguments)?;
        let options = SearchOptions {
            q: query,
            limit,
            pack,
            names_only: names_only.unwrap_or_default(),
            explain: explain.unwrap_or_default(),
            ..SearchOptions::default()
        };
        let found = self.service.serving.search_for(&self.reader, options).await?;
        // The cause is for the operator, and a model can do nothing about it.
        let caveat = match found.diagnostics.is_empty() {
            true => "",
            false => "Search by meaning is unavailable now, so only exact words were matched.\n",
        };
        Ok(said(format!("{caveat}{}", describe(&found))))
    }

    async fn load_several(&self, arguments: JsonObject) -> Result<CallToolResult> {
        let Load { name, names, pack } = parse(arguments)?;
        let names = [split_names(&name), split_names(&names)].concat();
        let loaded =
            self.service.serving.load_several_for(&self.reader, &names, pack.as_deref()).await?;

        let mut parts = Vec::new();
        for skill in &loaded.skills {
            parts.extend(skill.rendered.clone());
            if let (Some(true), Some(length)) = (skill.truncated, skill.length) {
                parts.push(format!(
                    "`{}` was truncated: it has {length} characters. The `skill` tool loads all \
                     of it.",
                    skill.name
                ));
            }
        }
        parts.extend(
            loaded
                .failed
                .iter()
                .map(|failed| format!("Not loaded: {} [{}]", failed.message, failed.code)),
        );
        let content = vec![ContentBlock::text(parts.join("\n\n"))];
        Ok(if loaded.skills.is_empty() {
            CallToolResult::error(content)
        } else {
            CallToolResult::success(content)
        })
    }

    async fn read_reference(&self, arguments: JsonObject) -> Result<CallToolResult> {
        let Reference { name, path, list, pack } = parse(arguments)?;
        let Some(path) = path.filter(|path| !path.is_empty() && list != Some(true)) else {
            let revision =
                self.service.serving.revision_for(&self.reader, &name, pack.as_deref()).await?;
            return Ok(said(
                revision
                    .files
                    .iter()
                    .map(|file| format!("{} ({} bytes)\n", file.path, file.size))
                    .collect(),
            ));
        };
        let (file, bytes) = self
            .service
            .serving
            .read_file_for(
                &self.reader,
                &name,
                path.trim_start_matches("./"),
                pack.as_deref(),
                Some(Invoker::Model),
            )
            .await?;
        let address = uri::of(&name, &file.path);
        let whole =
            format!("It has {} bytes; read the resource {address} for all of it.", file.size);
        Ok(match str::from_utf8(&bytes) {
            Ok(text) => match text.char_indices().nth(LONGEST_FILE) {
                Some((end, _)) => {
                    said(format!("{}\n\nThe file was truncated. {whole}", &text[..end]))
                }
                None => said(text.to_owned()),
            },
            Err(_) if bytes.len() > LONGEST_FILE => said(format!("The file is not text. {whole}")),
            Err(_) => CallToolResult::success(vec![ContentBlock::resource(resources::contents(
                &address, &bytes,
            ))]),
        })
    }
}

fn parse<T: DeserializeOwned>(arguments: JsonObject) -> Result<T> {
    serde_path_to_error::deserialize(Value::Object(arguments)).map_err(|error| {
        Error::new(
            ErrorCode::FieldInvalid,
            format!("The arguments are wrong: {}.", text::clean(&error.to_string(), 300)),
        )
    })
}

fn said(text: String) -> CallToolResult {
    CallToolResult::success(vec![ContentBlock::text(text)])
}

fn describe(found: &Found) -> String {
    let mut lines = match (found.total, found.strict) {
        (0, _) => return "No skill matches. Try other words, or fewer.".to_owned(),
        (total, 0) => {
            format!("No skill has every keyword. The nearest {} of {total}:\n", found.shown)
        }
        (total, strict) => {
            format!("{} of {total} skills; {strict} with every keyword:\n", found.shown)
        }
    };
    for hit in &found.hits {
        lines += &format!("- `{}` ({} match, pack {})", hit.name, hit.r#match, hit.pack);
        if let Some(description) = &hit.description {
            lines += &format!(
                ": {}",
                text::escape_markup(&CatalogEntry::new(&hit.name, description).description)
            );
        }
        if let (Some(score), Some(why)) = (hit.score, &hit.why) {
            lines += &format!("\n  score {score}: {}", text::json(why));
        }
        if let Some(score) = hit.meaning_score {
            lines += &format!(", and {score} for its meaning");
        }
        lines.push('\n');
    }
    lines
}
