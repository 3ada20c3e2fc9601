//! A client that was generated from a released OpenAPI document keeps working.

use std::collections::HashSet;

use super::{read_json, releases, root};
use crate::support::*;

/// Keywords that only describe. A change to one that is not known here is taken as a break.
const NOTES: [&str; 4] = ["description", "example", "examples", "deprecated"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Way {
    Request,
    Reply,
}

struct Comparison<'a> {
    old: &'a Value,
    new: &'a Value,
    seen: HashSet<(Way, &'a str, &'a str)>,
    breaks: Vec<String>,
}

fn breaks(old: &Value, new: &Value) -> Vec<String> {
    let mut comparison = Comparison { old, new, seen: HashSet::new(), breaks: Vec::new() };
    for (path, item) in fields(&old["paths"]) {
        for (method, operation) in fields(item) {
            comparison.operation(
                operation,
                &new["paths"][path][method],
                &format!("{method} {path}"),
            );
        }
    }
    // Generators name their types after these.
    for (name, _) in fields(&old["components"]["schemas"]) {
        comparison.expect(!new["components"]["schemas"][name].is_null(), name, "is gone");
    }
    comparison.breaks
}

impl<'a> Comparison<'a> {
    fn expect(&mut self, holds: bool, place: &str, fault: &str) -> bool {
        self.breaks.extend((!holds).then(|| format!("{place} {fault}")));
        holds
    }

    fn operation(&mut self, old: &'a Value, new: &'a Value, place: &str) {
        if !self.expect(!new.is_null(), place, "is gone") {
            return;
        }
        for key in ["operationId", "tags", "security"] {
            self.expect(old[key] == new[key], place, &format!("has another {key}"));
        }
        let twin = |of: &Value, within: &'a Value| {
            let is_twin = |other: &&Value| other["name"] == of["name"] && other["in"] == of["in"];
            items(&within["parameters"]).find(is_twin).unwrap_or(&Value::Null)
        };
        for was in items(&old["parameters"]) {
            let place = format!("{place} {}", text(&was["name"]));
            self.schema(&was["schema"], &twin(was, new)["schema"], Way::Request, &place);
        }
        let parameters = items(&new["parameters"]).map(|is| (twin(is, old), is));
        for (was, is) in parameters.chain([(&old["requestBody"], &new["requestBody"])]) {
            self.expect(is["required"] != true || was["required"] == true, place, "needs more");
        }
        self.parts(
            &old["requestBody"]["content"],
            &new["requestBody"]["content"],
            Way::Request,
            place,
        );
        for (status, was) in fields(&old["responses"]) {
            let (is, place) = (&new["responses"][status], format!("{place} {status}"));
            if self.expect(!is.is_null(), &place, "is gone") {
                self.parts(&was["content"], &is["content"], Way::Reply, &place);
                self.parts(&was["headers"], &is["headers"], Way::Reply, &place);
            }
        }
    }

    /// Media types, or headers.
    fn parts(&mut self, old: &'a Value, new: &'a Value, way: Way, place: &str) {
        for (name, was) in fields(old) {
            let place = format!("{place} {name}");
            if self.expect(!new[name].is_null(), &place, "is gone") && !was["schema"].is_null() {
                self.schema(&was["schema"], &new[name]["schema"], way, &place);
            }
        }
    }

    fn schema(&mut self, old: &'a Value, new: &'a Value, way: Way, place: &str) {
        if let Some((was, is)) = old["$ref"].as_str().zip(new["$ref"].as_str())
            && !self.seen.insert((way, was, is))
        {
            return;
        }
        let (old, new) = (resolve(self.old, old), resolve(self.new, new));
        if !self.expect(!new.is_null(), place, "is gone") {
            return;
        }
        let keywords: HashSet<_> = fields(old).chain(fields(new)).map(|(key, _)| &**key).collect();
        for key in keywords.into_iter().filter(|key| !NOTES.contains(key)) {
            let (was, is) = (&old[key], &new[key]);
            // A request may come to allow more, and a reply to hold less.
            let (narrow, wide) = if way == Way::Request { (was, is) } else { (is, was) };
            let bounds = narrow.as_f64().zip(wide.as_f64());
            let holds = match key {
                "properties" => {
                    for (name, was) in fields(was) {
                        self.schema(was, &is[name], way, &format!("{place} .{name}"));
                    }
                    true
                }
                "items" | "additionalProperties" | "propertyNames" if was.is_object() => {
                    self.schema(was, is, way, &format!("{place}[]"));
                    true
                }
                "oneOf" | "allOf" => {
                    items(was)
                        .zip(items(is))
                        .for_each(|(was, is)| self.schema(was, is, way, place));
                    items(was).count() == items(is).count()
                }
                "required" => items(wide).all(|name| items(narrow).any(|other| other == name)),
                "type" | "enum" => {
                    let is_allowed = |value| items(wide).any(|other| other == value);
                    wide.is_null() || (!narrow.is_null() && items(narrow).all(is_allowed))
                }
                "maximum" | "maxItems" | "maxLength" => {
                    wide.is_null() || bounds.is_some_and(|(narrow, wide)| narrow <= wide)
                }
                "minimum" | "minItems" | "minLength" => {
                    wide.is_null() || bounds.is_some_and(|(narrow, wide)| narrow >= wide)
                }
                _ => was == is,
            };
            self.expect(holds, place, &format!("has another {key}"));
        }
    }
}

fn resolve<'a>(document: &'a Value, schema: &'a Value) -> &'a Value {
    let Some(reference) = schema["$ref"].as_str() else { return schema };
    document.pointer(&reference[1..]).unwrap_or(&Value::Null)
}

fn fields(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

/// A lone value counts as a list of one.
fn items(value: &Value) -> std::slice::Iter<'_, Value> {
    match value {
        Value::Null => [].iter(),
        Value::Array(items) => items.iter(),
        lone => std::slice::from_ref(lone).iter(),
    }
}

#[test]
fn the_document_breaks_no_released_one() {
    let current = read_json(&root().join("openapi/openapi.json"));
    for release in releases() {
        let found = breaks(&read_json(&release.join("openapi.json")), &current);
        assert!(found.is_empty(), "{}: {found:#?}", release.display());
    }
}

#[test]
fn breaks_are_told_from_additions() {
    let old = read_json(&root().join("tests/releases/0.1.0/openapi.json"));
    let (schemas, tokens) = ("/components/schemas", "/paths/~1v1~1tokens");
    let parameter = |required| json!({ "name": "more", "in": "query", "required": required });
    let string = json!({ "type": "string" });
    let changes = [
        (true, tokens, "", "get", Value::Null),
        (true, tokens, "/get", "operationId", json!("other")),
        (true, tokens, "/get", "parameters", json!([])),
        (true, tokens, "/post", "parameters", json!([parameter(true)])),
        (false, tokens, "/post", "parameters", json!([parameter(false)])),
        (true, tokens, "/post/responses", "201", Value::Null),
        (false, tokens, "/post/responses", "418", json!({ "description": "New." })),
        (true, schemas, "/Manifest/properties", "run", Value::Null),
        (true, schemas, "/Manifest/properties/run", "type", json!(["string", "null"])),
        (true, schemas, "/Manifest", "required", json!(["id"])),
        (false, schemas, "/Manifest/properties", "more", string.clone()),
        (true, schemas, "/Assignment/properties", "objective", Value::Null),
        (true, schemas, "/Assignment/properties", "objective", string.clone()),
        (true, schemas, "/Assignment/properties/objective", "maxLength", json!(10)),
        (true, schemas, "/Assignment", "required", json!(["objective"])),
        (false, schemas, "/Assignment/properties", "more", string),
        (true, schemas, "/Name", "pattern", json!("^[a-z]+$")),
    ];
    for (is_break, base, place, key, value) in changes {
        let mut new = old.clone();
        new.pointer_mut(&format!("{base}{place}")).unwrap()[key] = value;
        assert_eq!(!breaks(&old, &new).is_empty(), is_break, "{place} {key}");
    }
}
