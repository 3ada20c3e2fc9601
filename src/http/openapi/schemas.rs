//! Rewrites what utoipa makes of generic and flattened types, for the sake of client generators.

use serde_json::{Value, json};

/// Types that are plain objects, each with the type that is flattened into it.
const MERGED: [(&str, &str); 4] = [
    ("PackSource", "ImportOptions"),
    ("StoredSource", "ImportOptions"),
    ("Check", "CheckResult"),
    ("NewRisk", "Risk"),
];
/// Types that nothing refers to, once their fields have been copied into others.
const ONLY_COPIED: [&str; 2] = ["CheckResult", "Synced"];

pub fn simplify(schemas: &mut Value) {
    for (name, part) in MERGED {
        let whole = &schemas[name];
        let mut merged = whole["allOf"][1].clone();
        add_fields(&mut merged, &schemas[part]);
        merged["description"] = whole["description"].clone();
        schemas[name] = merged;
    }
    schemas["PackSource"]["additionalProperties"] = false.into();
    let originals = schemas.clone();
    for (name, schema) in schemas.as_object_mut().into_iter().flatten() {
        if let Some(item) = name.strip_prefix("Page_") {
            // utoipa copies the type in, and generators would make a second type of it.
            schema["properties"]["items"]["items"] = reference(item);
        } else if let Some(value) = name.strip_prefix("WithEffect_") {
            *schema = originals[value].clone();
            add_fields(schema, &originals["Effect"]);
        } else if let Some(parts) = schema.get_mut("allOf").and_then(Value::as_array_mut)
            && parts.contains(&reference("Effect"))
        {
            // Replies keep the shape that they were released with, and only gain fields.
            parts.retain(|part| *part != reference("Effect"));
            if let [only] = &parts[..] {
                *schema = only.clone();
            }
            add_fields(schema, &originals["Effect"]);
        }
        if let Some(description) = originals[name].get("description") {
            schema["description"] = description.clone();
        }
    }
    for name in ONLY_COPIED {
        schemas.as_object_mut().map(|all| all.remove(name));
    }
}

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/components/schemas/{name}") })
}

/// `schema` is an object's, or an `allOf` that ends in one.
fn add_fields(schema: &mut Value, from: &Value) {
    if let Some(last) = schema.get_mut("allOf").and_then(|parts| parts.as_array_mut()?.last_mut()) {
        return add_fields(last, from);
    }
    for (name, field) in from["properties"].as_object().into_iter().flatten() {
        schema["properties"][name] = field.clone();
    }
    let required = [&*schema, from].map(|one| one["required"].as_array());
    schema["required"] = required.into_iter().flatten().flatten().cloned().collect();
}
