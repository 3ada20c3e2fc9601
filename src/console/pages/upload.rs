//! Uploading a version of a pack.

use axum::http::HeaderMap;

use super::prelude::*;
use crate::base::DiagnosticCode;
use crate::console::visit::proof_of;
use crate::console::wording::for_upload_form;
use crate::domain::pack::ImportOptions;
use crate::http::Upload;
use crate::wire::{ChangeOptions, ImportReport, UploadOptions};

/// The script sends the archive as the whole body, and goes to the address in the reply.
pub async fn upload(
    visit: Visit,
    Path((_, name)): Path<(String, String)>,
    headers: HeaderMap,
    body: Result<Upload>,
) -> Page {
    visit.check_proof(
        headers.get("x-proof").and_then(|proof| proof.to_str().ok()).unwrap_or_default(),
    )?;
    let report = async { store(&visit, &name, body?).await }.await;
    let report = report.map_err(|error| error.reworded(for_upload_form))?;
    Ok(visit.at(format!("packs/{}/versions/{}", report.pack, report.version)).into_response())
}

async fn store(visit: &Visit, name: &str, Upload(body): Upload) -> Result<ImportReport> {
    let options = UploadOptions {
        activate: Some(false),
        version: visit.query.given("version"),
        ..UploadOptions::default()
    };
    let (scope, reading) =
        (visit.changing(ChangeOptions::default()).await?, import_options(&visit.query)?);
    let library = &visit.service().library;
    let report = library.upload_version(&scope, name, options, reading, body).await?.reply;
    // The version's page would show the first reading, with no word of this one.
    if report.diagnostics.iter().any(|found| found.code == DiagnosticCode::PackReadDifferently) {
        let detail = format!(
            "The version `{}` has these files already, read in another way. Give another version.",
            report.version
        );
        return Err(Error::new(ErrorCode::PackVersionExists, detail));
    }
    Ok(report)
}

fn import_options(form: &Fields) -> Result<ImportOptions> {
    let encoding = form.given("encoding").map(|label| label.trim().parse()).transpose();
    Ok(ImportOptions {
        subdir: form.given("subdir"),
        include: form.lines("include"),
        exclude: form.lines("exclude"),
        encoding: encoding
            .map_err(|error| Error::invalid_field("encoding", format!("{error}.")))?,
        tidy_names: form.given("tidyNames").is_some(),
        gather: form.given("gather").is_some(),
        agents: form.given("agents").is_some(),
        shallow: false,
    })
}

/// Without `pack`, it asks for one.
pub fn drop_zone(visit: &Visit, pack: Option<&str>) -> Markup {
    if !visit.caller.may::<can::Publish>() {
        return html! {};
    }
    html! {
        form.drop data-upload=(visit.at("packs")) {
            (hidden("proof", proof_of(&visit.cookie)))
            label {
                strong { "Drop a zip or a tar here" }
                span.muted { "No worker gets anything from it until a curator activates it." }
                input type="file" name="archive" required;
            }
            .inline {
                @if let Some(pack) = pack {
                    input type="hidden" name="pack" value=(pack);
                } @else {
                    label {
                        "Pack"
                        input name="pack" pattern="[a-z0-9]+(-[a-z0-9]+)*"
                            title="Lowercase letters, digits and single hyphens" required;
                    }
                }
                label { "Version" input name="version" placeholder="From its content"; }
                button.primary { "Upload" }
            }
            (import_fields(&Fields::default()))
            output {}
            noscript {
                p.note.warn {
                    "Uploading needs JavaScript. Use " code { "skillhold push" } " instead."
                }
            }
        }
    }
}

pub fn import_fields(form: &Fields) -> Markup {
    let switches = [
        ("tidyNames", "Tidy invalid names, such as mail_merge"),
        ("gather", "Copy in the files that a skill points to outside its folder"),
        ("agents", "Read subagent files of Claude Code as agents"),
    ];
    let lines = [
        ("subdir", "Only this folder", "All of it"),
        ("encoding", "Encoding, if not UTF-8", "shift_jis"),
    ];
    let lists = [("include", "Include"), ("exclude", "Exclude")];
    let names = lines
        .map(|(name, ..)| name)
        .into_iter()
        .chain(lists.iter().chain(&switches).map(|(name, _)| *name));
    let is_used = names.filter_map(|name| form.given(name)).next().is_some();
    html! {
        details open[is_used] {
            summary { "Import options" }
            .pairs {
                @for (name, label, hint) in lines {
                    label { (label) input name=(name) value=(form.get(name)) placeholder=(hint); }
                }
                @for (name, label) in lists {
                    label {
                        (label)
                        textarea name=(name) rows="2" placeholder="One glob to a line" {
                            (form.get(name))
                        }
                    }
                }
            }
            @for (name, label) in switches {
                @let is_on = form.given(name).is_some();
                label.check { input type="checkbox" name=(name) checked[is_on]; (label) }
            }
        }
    }
}
