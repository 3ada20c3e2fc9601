//! `skillhold drift`.

use anyhow::Result;

use crate::cli::Session;
use crate::cli::output::{diagnostics, fields, joined};
use crate::cli::which::Which;
use crate::domain::delegation::Drift;

pub async fn run(which: Which, session: &Session) -> Result<()> {
    session.show(&which.get(session, &["drift"]).await?.read().await?, |drift: &Drift| {
        let names = fields([
            ("Added", joined(&drift.added)),
            ("Changed", joined(&drift.changed)),
            ("Removed", joined(&drift.removed)),
        ]);
        let names =
            if names.is_empty() { "It would get the same skills now.\n".to_owned() } else { names };
        let failure = if drift.diagnostics.is_empty() {
            ""
        } else {
            "A preflight for its agent would fail now:\n"
        };
        format!("{names}{failure}{}", diagnostics(&drift.diagnostics))
    })
}
