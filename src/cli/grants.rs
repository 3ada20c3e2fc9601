//! Edits one definition's grants, without losing another's edit.

use anyhow::Result;
use reqwest::Method;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Session;
use super::change::ChangeFlags;
use super::output::{diagnostics, joined, note, or_blank};
use crate::base::{Diagnostic, ErrorCode, Name};
use crate::client::Refusal;
use crate::domain::grant::Grant;
use crate::domain::library::Effect;

/// How often an edit is redone on top of someone else's.
const ATTEMPTS: usize = 10;

#[derive(clap::Args)]
pub struct GrantArgs {
    /// A skill's name, `bundle:NAME`, `pack:NAME` or `library`
    #[arg(required = true, value_name = "GRANT")]
    pub grants: Vec<Grant>,
    #[command(flatten)]
    pub holder: Holder,
    #[command(flatten)]
    pub change: ChangeFlags,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct Holder {
    /// The agent. One that a pack or an ancestor defines is extended here
    #[arg(long, short)]
    agent: Option<Name>,
    /// The bundle
    #[arg(long, short)]
    bundle: Option<Name>,
    /// Every worker of this stage
    #[arg(long, short)]
    stage: Option<Name>,
    /// Every worker
    #[arg(long)]
    global: bool,
}

impl Holder {
    pub async fn edit(
        &self,
        session: &Session,
        change: ChangeFlags,
        edit: impl Fn(&mut Vec<Grant>) -> Result<()>,
    ) -> Result<()> {
        let (name, path) = match (&self.agent, &self.bundle, &self.stage) {
            (Some(agent), ..) => (format!("agent {agent}"), vec!["agents", agent]),
            (_, Some(bundle), _) => (format!("bundle {bundle}"), vec!["bundles", bundle]),
            (.., Some(stage)) => (format!("stage {stage}"), vec!["capabilities", "stages", stage]),
            _ => ("the global capabilities".to_owned(), vec!["capabilities", "global"]),
        };
        for attempts_left in (0..ATTEMPTS).rev() {
            let (mut body, tag) = match session
                .client
                .in_workspace(Method::GET, &path)
                .read_tagged::<Value>()
                .await
            {
                Ok((stored, tag)) => (self.editable(stored, &session.client.workspace), tag),
                Err(error)
                    if Refusal::is_any_of(
                        &error,
                        &[
                            ErrorCode::AgentNotFound,
                            ErrorCode::BundleNotFound,
                            ErrorCode::StageNotFound,
                        ],
                    ) =>
                {
                    (json!({}), None)
                }
                Err(error) => return Err(error),
            };
            let mut grants =
                serde_json::from_value::<Option<_>>(body["skills"].take())?.unwrap_or_default();
            edit(&mut grants)?;
            body["skills"] = json!(grants);
            let put =
                session.client.in_workspace(Method::PUT, &path).header("if-match", tag.as_deref());
            let put = put.query(&change.options());
            match put.header("if-none-match", tag.is_none().then_some("*")).json(&body).read().await
            {
                Err(error)
                    if attempts_left > 0
                        && Refusal::is_any_of(&error, &[ErrorCode::PreconditionFailed]) => {}
                reply => return stored(session, change, &name, &reply?),
            }
        }
        Ok(())
    }

    /// An agent from a pack or an ancestor is extended and not copied, so that it follows its
    /// source.
    fn editable(&self, stored: Value, workspace: &Name) -> Value {
        let is_inherited = stored["workspace"] != workspace.as_str() || !stored["pack"].is_null();
        if self.bundle.is_some() && is_inherited {
            note(
                "This copies a pack's or an ancestor's bundle. The copy will not follow its \
                 source.",
            );
            return json!({ "description": stored["description"], "skills": stored["skills"] });
        }
        if self.agent.is_some() && is_inherited {
            return json!({ "extends": self.agent, "description": stored["description"] });
        }

        stored
    }
}

/// Confirms a stored definition, and lists what in it does not resolve.
pub fn stored(session: &Session, change: ChangeFlags, name: &str, reply: &Value) -> Result<()> {
    let found: Vec<Diagnostic> =
        serde_json::from_value(reply["diagnostics"].clone()).unwrap_or_default();
    let caveat =
        if found.iter().any(Diagnostic::is_error) { ", but it does not resolve yet:" } else { "." };
    let verb = change.tense("Stored", "Would store");
    let summary = format!("{verb} {name}{caveat}\n{}", diagnostics(&found));
    change.show(session, reply, &summary, &Effect::deserialize(reply)?)
}

/// A grant as it would be typed.
pub fn as_typed(grant: &Grant) -> String {
    let flags = [
        grant.pack.as_ref().map(|pack| format!(" --pack {pack}")),
        grant.path.as_ref().map(|path| format!(" --path {path}")),
        grant.revision.map(|revision| format!(" --revision {revision}")),
        (!grant.except.is_empty())
            .then(|| format!(" --except {}", joined(&grant.except).replace(", ", ","))),
        grant.on_demand.then(|| " --on-demand".to_owned()),
        grant.with_required.then(|| " --with-required".to_owned()),
    ];
    format!("{grant}{}", flags.map(or_blank).concat())
}

pub fn is_same(a: &Grant, b: &Grant) -> bool {
    (a.kind, &a.id) == (b.kind, &b.id)
}
