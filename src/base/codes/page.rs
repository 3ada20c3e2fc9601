//! Keeps docs/errors.md equal to the enums.

use std::path::Path;

use super::{DiagnosticCode, ErrorCode, ErrorKind, Severity};

const REFUSALS: &str = "\
# Error codes

A later release may add codes, so a program should act on the status when it meets one that it does
not know. [API](api.md) has the form of a refusal.

## Refusals

A refusal may also carry the code of its first cause, from [Diagnostics](#diagnostics). One that
is made before a route is reached is named after its status, such as `method_not_allowed`.

| Code | Status | Means |
|---|---|---|
";

const DIAGNOSTICS: &str = "
## Diagnostics

These appear in import reports, previews, preflights, and a refusal's `errors`. A refusal that
carries one of these codes has the status 422, unless another is given here.

| Code | Severity | Means |
|---|---|---|
";

fn refusal_row(code: &ErrorCode) -> String {
    format!("| `{}` | {} | {} |\n", code.as_str(), code.kind().status(), code.description())
}

fn diagnostic_row(code: &DiagnosticCode) -> String {
    let severity = match (code.severity(), code.refusal_kind()) {
        (Severity::Warning, _) => "warning".to_owned(),
        (Severity::Error, ErrorKind::Invalid) => "error".to_owned(),
        (Severity::Error, kind) => format!("error ({})", kind.status()),
    };
    format!("| `{}` | {severity} | {} |\n", code.as_str(), code.description())
}

#[test]
fn the_reference_of_codes_is_current() {
    let (mut refusals, mut diagnostics) = (ErrorCode::ALL.to_vec(), DiagnosticCode::ALL.to_vec());
    refusals.sort_by_key(|code| (code.kind().status(), code.as_str()));
    diagnostics.sort_by_key(|code| code.as_str());
    let mut page = REFUSALS.to_owned();
    page.extend(refusals.iter().map(refusal_row));
    page += DIAGNOSTICS;
    page.extend(diagnostics.iter().map(diagnostic_row));

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/errors.md");
    if std::env::var_os("UPDATE_REFERENCE").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    let is_current = std::fs::read_to_string(path).unwrap() == page;
    assert!(is_current, "it is stale; run `UPDATE_REFERENCE=1 cargo test --lib reference`");
}
