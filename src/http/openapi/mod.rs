//! The OpenAPI document. Handlers describe what is their own; what all routes share is added here.

mod refusals;
mod schemas;

use std::collections::HashMap;

use axum::Router;
use serde_json::{Map, Value, json};
use utoipa::OpenApi;
use utoipa_axum::router::OpenApiRouter;

use super::otlp::OtlpStatus;
use super::{App, routes};
use crate::base::ErrorCode;
use crate::wire::Problem;

/// For each operation, by its id: a request, a reply, and the `detail` of a refusal for each
/// status. Under `effect` is what every change to a library adds to its reply.
const EXAMPLES: &str = include_str!("examples.json");

const PATH_PARAMETERS: [(&str, &str, &str); 8] = [
    ("workspace", "The workspace. The root is `default`.", "default"),
    ("pack", "The pack's name.", "starter"),
    ("version", "The version's label.", "1"),
    ("name", "The skill's name.", "debugging"),
    (
        "revision",
        "The revision's digest.",
        "9c1185a5c5e9fc54612808977ee8f548b2258d31f1c7c0b5d2f6a0e4b7a8d3c2",
    ),
    ("path", "The file's path in the skill, with `/` or `%2F`.", "SKILL.md"),
    ("stage", "The stage's name.", "review"),
    ("id", "Its id.", "starter"),
];

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Skillhold",
        description = "A team's library of agent skills. It freezes each worker's skills by \
                       content hash, serves exactly those, and records what the worker loaded.",
        license(name = "MIT OR Apache-2.0", identifier = "MIT OR Apache-2.0"),
    ),
    servers((url = "/", description = "This server")),
    components(schemas(Problem, OtlpStatus)),
)]
struct Root;

/// One set of routes yields both the router and the document, so the two cannot drift apart.
pub fn build() -> (Router<App>, Value) {
    let mut router = OpenApiRouter::with_openapi(Root::openapi());
    let (mut tags, mut tag_of) = (Vec::new(), HashMap::new());
    for (tag, description, routes) in routes::groups() {
        tags.push(json!({ "name": tag, "description": description }));
        tag_of.extend(routes.get_openapi().paths.paths.keys().map(|path| (path.clone(), tag)));
        router = router.merge(routes);
    }
    let (router, api) = router.split_for_parts();

    let mut document = json!(api);
    let examples: Value = serde_json::from_str(EXAMPLES).expect("the examples are JSON");
    let mut paths = Map::new();
    for (path, mut item) in document["paths"].as_object().cloned().unwrap_or_default() {
        for (method, operation) in item.as_object_mut().into_iter().flatten() {
            operation["tags"] = json!([tag_of[&path]]);
            describe_parameters(&path, operation);
            let examples = &examples_of(operation, &examples);
            if !path.starts_with("/v1") || path == "/v1/login" {
                operation["security"] = json!([]);
            }
            refusals::describe(&path, method, operation, &examples["refusals"]);
            describe_headers(operation);
            add_examples(operation, examples);
        }
        paths.insert(path.replace("{*", "{"), item);
    }
    document["paths"] = paths.into();
    schemas::simplify(&mut document["components"]["schemas"]);
    document["tags"] = tags.into();
    document["security"] = json!([{ "token": [] }]);
    document["components"]["securitySchemes"] =
        json!({ "token": { "type": "http", "scheme": "bearer" } });
    document.sort_all_objects();
    (router, document)
}

pub fn render(document: &Value) -> String {
    format!("{document:#}\n")
}

fn describe_parameters(path: &str, operation: &mut Value) {
    let names = path.split('/').filter_map(|segment| {
        Some(segment.strip_prefix('{')?.strip_suffix('}')?.trim_start_matches('*'))
    });
    let mut parameters: Vec<_> = names.map(|name| path_parameter(path, name)).collect();
    parameters.extend(operation["parameters"].as_array().cloned().unwrap_or_default());
    if refusals::lists(operation, ErrorCode::PreconditionFailed) {
        let description = "The `ETag` that you read. The write is refused if it has changed since.";
        parameters.push(json!({
            "name": "If-Match",
            "in": "header",
            "description": description,
            "schema": { "type": "string" },
        }));
    }
    operation["parameters"] = parameters.into();
}

fn path_parameter(path: &str, name: &str) -> Value {
    let known = PATH_PARAMETERS.iter().find(|(known, ..)| *known == name);
    let (_, description, example) = known.expect("each path parameter is described");
    let mut parameter = json!({
        "name": name,
        "in": "path",
        "required": true,
        "description": description,
        "schema": { "type": "string" },
        "example": example,
    });
    if name == "name" && path.contains("/checks/") {
        (parameter["description"], parameter["example"]) =
            ("The check's name.".into(), "scan".into());
    }
    if name == "id" && !path.starts_with("/v1/workspaces") {
        parameter["schema"]["format"] = "uuid".into();
        parameter["example"] = "019b53a2-6f10-7c3e-9a41-5d2f8e7b1c04".into();
    }
    parameter
}

fn describe_headers(operation: &mut Value) {
    let header =
        |description: &str| json!({ "description": description, "schema": { "type": "string" } });
    let is_tagged =
        ["304", "412"].iter().any(|status| operation["responses"].get(status).is_some());
    for (status, reply) in operation["responses"].as_object_mut().into_iter().flatten() {
        match status.as_str() {
            "200" | "201" | "304" if is_tagged => {
                reply["headers"]["ETag"] =
                    header("For `If-None-Match`, and for `If-Match` where a write takes it.")
            }
            "429" | "503" => reply["headers"]["Retry-After"] = header("In seconds."),
            _ => {}
        }
    }
}

fn examples_of(operation: &Value, all: &Value) -> Value {
    let mut own = all[operation["operationId"].as_str().unwrap_or_default()].clone();
    if refusals::has_effect(operation) {
        for (field, value) in all["effect"].as_object().into_iter().flatten() {
            own["reply"][field] = value.clone();
        }
    }
    own
}

fn add_examples(operation: &mut Value, example: &Value) {
    let attach = |body: Option<&mut Value>, example: &Value| {
        let contents = body.and_then(|body| body.get_mut("content")?.as_object_mut());
        // A reply may come as JSON or as text, and the example is of one of them.
        let fits = |kind: &str| !example.is_null() && kind.contains("json") != example.is_string();
        for (_, content) in contents.into_iter().flatten().filter(|(kind, _)| fits(kind)) {
            content["example"] = example.clone();
        }
    };
    attach(operation.get_mut("requestBody"), &example["request"]);
    if let Some(log) = example.get("sarif") {
        operation["requestBody"]["content"]["application/sarif+json"]["example"] = log.clone();
    }
    for status in ["200", "201"] {
        attach(operation["responses"].get_mut(status), &example["reply"]);
    }
}
