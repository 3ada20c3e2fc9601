//! Imports run downward, as docs/architecture.md has it, and a folder's parts form no cycle.

mod imports;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use imports::{Crate, Module, module_of};
use regex::Regex;

/// The folders whose parts are ordered, from the top. A part may import those in later groups only.
const LAYERS: [(&str, &[&[&str]]); 3] = [
    (
        "",
        &[
            &["cli"],
            &["server"],
            &["console", "watch"],
            &["http"],
            &["mcp"],
            &["service"],
            &["cache"],
            &["store", "client", "embeddings", "openid", "source"],
            &["capacity", "http_client"],
            &["wire"],
            &["domain"],
            &["base"],
        ],
    ),
    (
        "service",
        &[
            &["maintenance"],
            &["activity", "experiments", "sources", "webhooks"],
            &["library"],
            &["delegations"],
            &["serving"],
            &["admin", "revocations", "search"],
            &["parts"],
            &["change", "delegation_skills", "recorder"],
            &["uploads"],
            &["access"],
            &["feed"],
            &["events", "jobs"],
            &["common"],
            &["error"],
        ],
    ),
    (
        "domain",
        &[
            &["activity", "event"],
            &["delegation", "experiment", "review", "search"],
            &["library"],
            &["pack"],
            &["garbage", "glossary", "grant", "role", "skill"],
        ],
    ),
];

/// Modules that only some of those above them may import. The first entry that fits counts.
const RESTRICTED: [(&str, &[&str]); 5] = [
    // The commands start the embedded PostgreSQL, which is not to reach into its tables.
    ("store/embedded", &["cli", "server", "service"]),
    ("store", &["service", "cache"]),
    ("cache", &["service"]),
    ("client", &["cli", "watch"]),
    ("wire", &["cli", "console", "watch", "http", "mcp", "service", "client"]),
];

/// Crates and calls that only some top-level modules may use.
const RESERVED: [(&str, &[&str]); 9] = [
    (r"\benter_as_server\b", &["service", "watch"]),
    (r"\bsqlx\b", &["service", "cache", "store"]),
    (r#"\bquery(_as|_scalar)?!|sqlx::(query|raw_sql)|\.(execute|fetch_\w+)\(""#, &["store"]),
    (r"\b(StatusCode|HeaderMap)\b", &["client", "console", "http", "mcp"]),
    (r"\b(axum|hyper|tower|tower_http)::", &["console", "http", "mcp"]),
    (r"\bclap::", &["cli", "service", "base"]),
    (r"\bmaud\b", &["console"]),
    (r"\brmcp::", &["mcp"]),
    (r"\bserde_saphyr\b", &["base"]),
];

/// These are plain functions over values.
const PURE: [&str; 3] = ["wire", "domain", "base"];
const IMPURE: &str = r"\b(async fn|tokio|reqwest|Tcp\w+|now\(|now_v7\()";
const OPERATING_SYSTEM: &str = r"\b(fs|env|process|tempfile)::";
/// Archives spill to temporary files, since they may not fit in memory. A test writes the last one.
const MAY_USE_FILES: [&str; 4] = [
    "domain/pack/files/archive.rs",
    "domain/pack/files/contents.rs",
    "domain/pack/zip_writer.rs",
    "base/codes/page.rs",
];

/// Each file's path below `src/`, and its text.
type Sources = BTreeMap<String, String>;

fn sources() -> Sources {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut sources = Sources::new();
    for entry in ignore::Walk::new(&root).map(Result::unwrap) {
        let path = entry.path().strip_prefix(&root).unwrap().to_str().unwrap();
        if path.ends_with(".rs") && path != "main.rs" {
            sources.insert(path.to_owned(), std::fs::read_to_string(entry.path()).unwrap());
        }
    }
    sources
}

fn faults(sources: &Sources) -> BTreeSet<String> {
    let imports = Crate::new(sources).imports();
    let mut faults = reserved_uses(sources);
    // For each folder, which of its parts import which.
    let mut graphs = BTreeMap::<String, BTreeSet<(&str, &str)>>::new();
    for (from, to) in &imports {
        faults.extend(restricted(from, to));
        let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
        let folder = from[..shared].join("/");
        match (from.get(shared), to.get(shared)) {
            (Some(a), Some(b)) => {
                faults.extend(upward(&folder, a, b, from));
                graphs.entry(folder).or_default().insert((a, b));
            }
            // A feature that held the whole `Service` could reach every other one.
            (Some(_), None) if folder == "service" => {
                faults.insert(format!("{} imports the whole service", from.join("/")));
            }
            _ => {}
        }
    }
    for (folder, graph) in graphs {
        let parts = Vec::from_iter(in_cycles(graph));
        faults.extend((!parts.is_empty()).then(|| format!("a cycle in {folder}/: {parts:?}")));
    }
    faults
}

fn restricted(from: &Module, to: &Module) -> Option<String> {
    let path = to.join("/");
    let (module, users) = RESTRICTED.iter().find(|(it, _)| Path::new(&path).starts_with(it))?;
    let top = from.first()?;
    let is_allowed = *top == to[0] || users.contains(&top.as_str());
    (!is_allowed).then(|| format!("{} may not import `{module}`", from.join("/")))
}

/// Why `a` may not import `b`, if `folder` orders its parts and it may not.
fn upward(folder: &str, a: &str, b: &str, importer: &Module) -> Option<String> {
    let (_, groups) = LAYERS.iter().find(|(ordered, _)| *ordered == folder)?;
    let place = |part| groups.iter().position(|group| group.contains(&part));
    match (place(a), place(b)) {
        (Some(above), Some(below)) if above < below => None,
        (Some(_), Some(_)) => {
            Some(format!("{} imports `{b}`, which is not below it", importer.join("/")))
        }
        (None, _) => Some(format!("{folder}/{a} needs a place in LAYERS")),
        (_, None) => Some(format!("{folder}/{b} needs a place in LAYERS")),
    }
}

/// Drops each edge that comes from a source or ends in a sink, until only cycles are left.
fn in_cycles<'a>(mut graph: BTreeSet<(&'a str, &'a str)>) -> BTreeSet<(&'a str, &'a str)> {
    loop {
        let (importers, imported): (BTreeSet<_>, BTreeSet<_>) = graph.iter().copied().unzip();
        let before = graph.len();
        graph.retain(|(from, to)| imported.contains(from) && importers.contains(to));
        if graph.len() == before {
            return graph;
        }
    }
}

fn reserved_uses(sources: &Sources) -> BTreeSet<String> {
    let reserved = RESERVED.map(|(pattern, users)| (Regex::new(pattern).unwrap(), users));
    let impure = Regex::new(IMPURE).unwrap();
    let operating_system = Regex::new(OPERATING_SYSTEM).unwrap();
    let mut faults = BTreeSet::new();
    for (path, source) in sources {
        let Some(top) = module_of(path).into_iter().next() else { continue };
        let is_pure = PURE.contains(&&*top);
        let closed = reserved.iter().filter(|(_, users)| !users.contains(&&*top));
        let patterns = closed.map(|(pattern, _)| pattern).chain(is_pure.then_some(&impure)).chain(
            (is_pure && !MAY_USE_FILES.contains(&path.as_str())).then_some(&operating_system),
        );
        let found = patterns.filter_map(|pattern| pattern.find(source));
        faults.extend(found.map(|found| format!("{path} may not use `{}`", found.as_str())));
    }
    faults
}

#[test]
fn every_file_keeps_to_its_layer() {
    assert_eq!(faults(&sources()), BTreeSet::new());
}

#[test]
fn each_kind_of_stray_import_is_noticed() {
    let sources = sources();
    for (path, code, fault) in [
        ("domain/pack/draft.rs", "use crate::domain::library::Library;", "imports `library`"),
        ("domain/skill/mod.rs", "use crate::domain::grant::Grant;", "imports `grant`"),
        ("store/auth.rs", "use crate::{base, service};", "imports `service`"),
        ("store/auth.rs", "use super::super::service;", "imports `service`"),
        ("store/auth.rs", "use crate::wire::Token;", "may not import `wire`"),
        ("http/reply.rs", "use crate::store::auth;", "may not import `store`"),
        ("http/reply.rs", "use crate::{cache::Views};", "may not import `cache`"),
        ("cache/views.rs", "use crate::client;", "may not import `client`"),
        ("domain/role.rs", "use crate::embedded::Embedded;", "imports `store`"),
        ("domain/role.rs", "std::fs::read(path)", "may not use `fs::`"),
        // Through a module that was imported, and from inside a function or an inline module.
        ("domain/pack/draft.rs", "use crate::domain; domain::library::x()", "imports `library`"),
        ("domain/role.rs", "use crate::domain::{self as d}; d::pack::x()", "imports `pack`"),
        ("service/recorder.rs", "fn f() {\n    use super::library;\n}", "imports `library`"),
        ("service/recorder.rs", "mod m { use super::super::library; }", "imports `library`"),
        ("service/activity/usage.rs", "sqlx::query!(\"SELECT 1\")", "may not use `sqlx::query`"),
        ("service/activity/usage.rs", "conn.execute(\"SELECT 1\")", "may not use `.execute(\"`"),
        ("domain/library/resolve.rs", "let at = Utc::now();", "may not use `now(`"),
        // Inside the service: upward, through a re-export, sideways, and around the layers.
        ("service/search/queries.rs", "crate::service::serving::choose(x)", "imports `serving`"),
        ("service/access/scopes.rs", "use crate::service::Holding;", "imports `library`"),
        ("service/admin/tokens.rs", "use super::super::search::*;", "imports `search`"),
        ("service/library/packs.rs", "use crate::service::Service;", "the whole service"),
        ("service/billing/mod.rs", "use crate::service::access::can;", "needs a place"),
        // Cycles of two files and of more, one of them through a re-export.
        ("domain/pack/files/tree.rs", "use super::scope::Scope;", "a cycle in domain/pack/files/"),
        ("domain/skill/lines.rs", "use super::Document;", "a cycle in domain/skill/"),
        ("service/library/pack_rows.rs", "use super::imports::*;", "a cycle in service/library/"),
    ] {
        // The rest of the crate would only make this slow.
        let (mut sources, folder) = (sources.clone(), path.rsplit_once('/').unwrap().0);
        sources.retain(|other, _| {
            other.starts_with(folder) || other.ends_with("mod.rs") || !other.contains('/')
        });
        sources.entry(path.to_owned()).or_default().insert_str(0, &format!("{code}\n"));
        let found = faults(&sources);
        assert!(found.iter().any(|found| found.contains(fault)), "{code}: {found:?}");
    }
}
