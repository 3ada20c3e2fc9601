//! The query parameters that each route takes, as the OpenAPI document has them.

use std::collections::HashMap;

use axum::http::Method;
use serde_json::Value;

/// The query parameters that each route documents.
pub struct KnownQueries(HashMap<String, Vec<(Method, Vec<String>)>>);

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
