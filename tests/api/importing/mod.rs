//! Real repositories arrive whole: each kind of input that is easy to misread, in several forms.

mod encodings;
mod gather;
mod invocation;
mod links;
mod omissions;
mod options;
mod plugins;
mod readings;
mod subagents;

use std::path::Path;

use crate::support::*;

fn plain() -> Files {
    Files::default().file("skills/plain/SKILL.md", skill_md("plain", "Do the job."))
}

/// Pushes a folder or a URL as the pack `kit`, and returns the report.
async fn push(app: &TestApp, source: impl AsRef<std::ffi::OsStr>, flags: &str) -> Value {
    run(cli(app, format!("push --json --pack kit {flags}").trim()).arg(source)).await.json()
}

fn url_of(repository: &Path) -> String {
    format!("file://{}", repository.display())
}

fn written(files: &Files) -> tempfile::TempDir {
    let folder = scratch();
    files.write_to(folder.path());
    folder
}

/// What the report says of the skill in a folder.
#[track_caller]
fn reported<'a>(report: &'a Value, folder: &str) -> &'a Value {
    find(&report["skills"], "path", &format!("{folder}/SKILL.md"))
}

/// The codes of a report's diagnostics, or of one skill's.
fn codes(found: &Value) -> Vec<&str> {
    each(&found["diagnostics"], "code")
}

#[track_caller]
fn message<'a>(found: &'a Value, code: &str) -> &'a str {
    text(&find(&found["diagnostics"], "code", code)["message"])
}

async fn detail(app: &TestApp, name: &str) -> Value {
    app.admin.get(&format!("skills/{name}")).await.expect(200)
}

async fn paths(app: &TestApp, name: &str) -> String {
    each(&detail(app, name).await["files"], "path").join(" ")
}

async fn file(app: &TestApp, name: &str, path: &str) -> String {
    let revision = detail(app, name).await["revision"].take();
    let reply = app.admin.get(&format!("revisions/{}/files/{path}", text(&revision))).await;
    reply.expect(200);
    reply.text()
}
