//! Imports run downward, as CONTRIBUTING.md has it.

use std::path::Path;

use regex::Regex;

/// From the top. A module may import those on later lines only.
const FLOORS: [&[&str]; 14] = [
    &["cli"],
    &["server"],
    &["watch", "console"],
    &["http", "client", "source"],
    &["mcp"],
    &["service"],
    &["identity", "replica"],
    &["store", "embedded"],
    &["wire"],
    &["activity"],
    &["delegation", "search"],
    &["library"],
    &["pack"],
    &["grant", "skill"],
];
const GROUND: &str = "base";

/// What only some modules may use, even from below.
const RESERVED: [(&str, &[&str]); 9] = [
    (r"\bstore::", &["service", "replica", "store"]),
    (r"\breplica::", &["service", "replica"]),
    (r"\bsqlx\b", &["service", "replica", "store", "embedded"]),
    (r#"\bquery(_as|_scalar)?!|sqlx::(query|raw_sql)|\.(execute|fetch_\w+)\(""#, &["store"]),
    (r"\b(StatusCode|HeaderMap)\b", &["client", "console", "http", "mcp"]),
    (r"\b(axum|hyper)::", &["console", "http", "mcp"]),
    (r"\bmaud\b", &["console"]),
    (r"\brmcp::", &["mcp"]),
    (r"\bserde_saphyr\b", &["base"]),
];

/// From `wire` down, code is plain functions over values.
const IMPURE: &str = r"\b(async fn|tokio|reqwest|Tcp\w+|now\(|now_v7\()";

fn floor(module: &str) -> usize {
    let floor = FLOORS.iter().position(|floor| floor.contains(&module));
    floor.or((module == GROUND).then_some(FLOORS.len())).expect("each module has a floor")
}

/// `path` is relative to `src/`.
fn faults(path: &str, code: &str) -> Vec<String> {
    let module = path.split(['/', '.']).next().unwrap();
    let matches = |pattern: &str| Regex::new(pattern).unwrap().find(code).map(|at| at.as_str());
    let mut faults = Vec::new();
    for rest in code.split("crate::").skip(1) {
        let named: String = rest.chars().take_while(|c| c.is_alphanumeric()).collect();
        if named.is_empty() {
            faults.push(format!("{path} must give each module a `use` of its own"));
        } else if named != module && floor(&named) <= floor(module) {
            faults.push(format!("{path} imports `{named}`, which is not below it"));
        }
    }
    let depth = path.trim_end_matches("/mod.rs").matches('/').count();
    let outside_tests = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
    if outside_tests.contains(&"super::".repeat(depth + 1)) {
        faults.push(format!("{path} leaves its module by `super`"));
    }
    let reserved = RESERVED.iter().filter(|(_, users)| !users.contains(&module));
    let impure = (floor(module) >= floor("wire")).then_some(IMPURE);
    for found in reserved.map(|(pattern, _)| *pattern).chain(impure).filter_map(matches) {
        faults.push(format!("{path} may not use `{found}`"));
    }
    faults
}

#[test]
fn every_file_keeps_to_its_floor() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut found = Vec::new();
    for entry in ignore::Walk::new(&root).map(Result::unwrap) {
        let path = entry.path().strip_prefix(&root).unwrap().to_str().unwrap();
        if path.ends_with(".rs") && !matches!(path, "lib.rs" | "main.rs") {
            found.extend(faults(path, &std::fs::read_to_string(entry.path()).unwrap()));
        }
    }
    assert_eq!(found, [""; 0]);
}

#[test]
fn each_kind_of_stray_import_is_noticed() {
    for (path, code) in [
        ("pack/draft.rs", "use crate::library::Library;"),
        ("skill/mod.rs", "use crate::grant::Grant;"),
        ("store/gate.rs", "use crate::{base, service};"),
        ("store/gate.rs", "use super::super::service;"),
        ("http/frame.rs", "use crate::store::gate;"),
        ("service/usage.rs", "sqlx::query!(\"SELECT 1\")"),
        ("service/usage.rs", "conn.execute(\"SELECT 1\")"),
        ("library/resolve.rs", "let at = Utc::now();"),
    ] {
        assert_eq!(faults(path, code).len(), 1, "{code}");
    }
}
