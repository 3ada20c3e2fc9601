//! The OpenAPI document. Handlers describe what is their own; what all routes share is added here.

use std::collections::HashMap;

use axum::Router;
use axum::http::Method;
use serde_json::{Map, Value, json};
use utoipa::OpenApi;
use utoipa_axum::router::OpenApiRouter;

use super::{App, routes};
use crate::wire::Problem;

/// A request and a reply for each operation, by its id.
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
        description = "A team's library of agent skills. It freezes each worker's skills by content hash, serves exactly those, and records what the worker loaded.",
        license(name = "MIT OR Apache-2.0", identifier = "MIT OR Apache-2.0"),
    ),
    servers((url = "/", description = "This server")),
    components(schemas(Problem)),
)]
struct Root;

/// The query parameters that each route documents.
pub struct KnownQueries(HashMap<String, Vec<(Method, Vec<String>)>>);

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
            describe_replies(&path, method, operation);
            describe_headers(operation);
            add_examples(operation, &examples);
        }
        paths.insert(path.replace("{*", "{"), item);
    }
    document["paths"] = paths.into();
    // utoipa copies a page's item into it, and generators then make a second type for each.
    for (name, schema) in document["components"]["schemas"].as_object_mut().into_iter().flatten() {
        if let Some(item) = name.strip_prefix("Page_") {
            schema["properties"]["items"]["items"] =
                json!({ "$ref": format!("#/components/schemas/{item}") });
        }
    }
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
    let in_path = names.map(|name| {
        let (_, description, example) = PATH_PARAMETERS.iter().find(|(known, ..)| *known == name).expect("each path parameter is described");
        let mut parameter = json!({ "name": name, "in": "path", "required": true, "description": description, "schema": { "type": "string" }, "example": example });
        if name == "id" && !path.starts_with("/v1/workspaces") {
            parameter["schema"]["format"] = "uuid".into();
            parameter["example"] = "019b53a2-6f10-7c3e-9a41-5d2f8e7b1c04".into();
        }
        parameter
    });
    let mut parameters: Vec<_> =
        in_path.chain(operation["parameters"].as_array().cloned().unwrap_or_default()).collect();
    if operation["responses"].get("412").is_some() {
        let description = "The `ETag` that you read. The write is refused if it has changed since.";
        parameters.push(json!({ "name": "If-Match", "in": "header", "description": description, "schema": { "type": "string" } }));
    }
    operation["parameters"] = parameters.into();
}

fn describe_replies(path: &str, method: &str, operation: &mut Value) {
    let is_guarded = path.starts_with("/v1");
    let has_body = operation.get("requestBody").is_some();
    let is_list = operation["parameters"]
        .as_array()
        .into_iter()
        .flatten()
        .any(|parameter| parameter["name"] == "limit");
    if !is_guarded {
        operation["security"] = json!([]);
    }
    let shared = [
        (
            is_guarded && method == "get" && !path.ends_with("/changes"),
            "304",
            "not_modified",
            "The `ETag` in `If-None-Match` is still current.",
        ),
        (is_guarded, "400", "query_invalid", "The request cannot be read."),
        (is_guarded, "401", "unauthenticated", "There is no valid token."),
        (is_guarded, "403", "forbidden", "The token's role is too low."),
        (
            is_guarded,
            "404",
            "route_not_found",
            "It does not exist, or is out of the token's reach.",
        ),
        (has_body, "413", "body_too_large", "The body is over a limit, which the reply names."),
        (
            is_guarded,
            "429",
            "rate_limited",
            "The token has asked too often. Retry after `Retry-After` seconds.",
        ),
        (has_body || is_list, "422", "field_invalid", "The request is readable, but wrong."),
        (
            is_guarded,
            "503",
            "database_unavailable",
            "The server cannot answer now. Retry after `Retry-After` seconds.",
        ),
    ];
    for (_, status, _, description) in shared.iter().filter(|(applies, ..)| *applies) {
        if operation["responses"].get(status).is_none() {
            operation["responses"][status] = json!({ "description": description });
        }
    }

    for (status, reply) in operation["responses"].as_object_mut().into_iter().flatten() {
        let Some(status) = status
            .parse()
            .ok()
            .and_then(|status| axum::http::StatusCode::from_u16(status).ok())
            .filter(|status| status.as_u16() >= 400)
        else {
            continue;
        };
        // A route's own description starts with the code that it is most likely to give.
        let description = reply["description"].as_str().unwrap_or_default().to_owned();
        let own = description.strip_prefix('`').and_then(|rest| rest.split_once("`: "));
        let usual = shared
            .iter()
            .find(|(_, known, ..)| *known == status.as_str())
            .map_or("error", |(_, _, code, _)| code);
        let (code, detail) = own.unwrap_or((usual, &description));
        let example = json!({
            "title": status.canonical_reason(), "status": status.as_u16(), "code": code, "detail": detail,
            "requestId": "019b53a2-7d88-7a10-b3c5-0e6f4a9d2b71",
        });
        reply["content"] = json!({ "application/problem+json": { "schema": { "$ref": "#/components/schemas/Problem" }, "example": example } });
    }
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

fn add_examples(operation: &mut Value, examples: &Value) {
    let example = &examples[operation["operationId"].as_str().unwrap_or_default()];
    let attach = |body: Option<&mut Value>, example: &Value| {
        let contents = body.and_then(|body| body.get_mut("content")?.as_object_mut());
        // A reply may come as JSON or as text, and the example is of one of them.
        let fits = |kind: &str| !example.is_null() && kind.contains("json") != example.is_string();
        for (_, content) in contents.into_iter().flatten().filter(|(kind, _)| fits(kind)) {
            content["example"] = example.clone();
        }
    };
    attach(operation.get_mut("requestBody"), &example["request"]);
    for status in ["200", "201"] {
        attach(operation["responses"].get_mut(status), &example["reply"]);
    }
}

impl KnownQueries {
    pub fn of(document: &Value) -> Self {
        let names = |operation: &Value| {
            let in_query = operation["parameters"]
                .as_array()
                .into_iter()
                .flatten()
                .filter(|parameter| parameter["in"] == "query");
            in_query.filter_map(|parameter| Some(parameter["name"].as_str()?.to_owned())).collect()
        };
        let routes = document["paths"].as_object().into_iter().flatten().map(|(path, item)| {
            let operations = item.as_object().into_iter().flatten();
            let methods = operations.filter_map(|(method, operation)| {
                Some((method.to_uppercase().parse().ok()?, names(operation)))
            });
            (path.replace("{path}", "{*path}"), methods.collect())
        });
        Self(routes.collect())
    }

    pub fn get(&self, method: &Method, route: &str) -> &[String] {
        let method = if method == Method::HEAD { &Method::GET } else { method };
        let found =
            self.0.get(route).and_then(|methods| methods.iter().find(|(known, _)| known == method));
        found.map_or(&[], |(_, names)| names)
    }
}
