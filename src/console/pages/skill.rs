//! One skill.

use std::collections::BTreeSet;

use super::prelude::*;
use super::{file, skill_background, skill_revisions};
use crate::base::{Digest, Name, text, yaml};
use crate::console::invisible::reveal;
use crate::console::markdown;
use crate::domain::skill::{Requirements, Risk};
use crate::wire::{SkillChoice, SkillDetail};

pub async fn show(visit: Visit, Path((_, name)): Path<(String, String)>) -> Page {
    let (library, scope) = (&visit.service().library, visit.scope().await?);
    let choice = SkillChoice { pack: visit.query.given("pack"), path: visit.query.given("path") };
    let skill = library.get_skill(&scope, &name, &choice).await.map(|found| found.value);
    let name: Name = name.parse().map_err(|_| Error::not_found(ErrorCode::SkillNotFound, &name))?;
    let history = library.list_past_revisions(&scope, &[&name]).await?;
    // A curator needs the page of a name that is contested, revoked or gone most of all.
    if let Err(error) = &skill
        && (history.is_empty() || error.is_transient())
    {
        return Err(error.clone().into());
    }
    let detail = skill.as_ref().ok();
    let withheld = library.get_withheld(&scope).await?;
    let usage = skill_background::read_usage(&visit, &name).await?;

    let revoke = html! {
        @if withheld.names.contains_key(&name) {
            (badge("bad", "revoked"))
        } @else if visit.caller.may::<can::Curate>() {
            @let form = with_query(&visit.at("revocations"), &[("target", &name)]);
            a.button href=(form) { "Revoke…" }
        }
    };
    let title = html! { (name) (visit.glosses().await?.beside(&name)) };
    let content = html! {
        (heading(title, detail.map_or("", |detail| &detail.skill.description), revoke))
        .split {
            div {
                (skill_revisions::section(&visit, &name, &history, &usage, &withheld))
                @match &skill {
                    Ok(detail) => (text_of(&visit, detail)),
                    Err(error) => (refusal(error)),
                }
            }
            aside {
                @if let Some(detail) = detail {
                    (about(&visit, detail))
                    (needs(&visit, &detail.requires))
                }
                (skill_background::usage(&usage))
                @if let Some(SkillDetail { skill, files, .. }) = detail {
                    (skill_background::holders(&visit, &name, skill.revision).await?)
                    section { h2 { "Files" } (file::list(&visit, skill.revision, files)) }
                }
                @let shown = detail.map(|detail| &detail.skill);
                (skill_background::copies(&visit, &name, shown, &withheld).await?)
            }
        }
    };
    Ok(visit.page("skills", &name, content))
}

fn text_of(visit: &Visit, detail: &SkillDetail) -> Markup {
    let SkillDetail { skill, content, frontmatter, risks, diagnostics: found, .. } = detail;
    let frontmatter = yaml::write(frontmatter).unwrap_or_else(|_| text::json(frontmatter));
    html! {
        @if !found.is_empty() { div { (diagnostics(found)) } }
        @if !risks.is_empty() { (risk_findings(visit, skill.revision, risks)) }
        p.muted {
            "Rendering can hide text that a model reads. To review it, read "
            a href=(file_address(visit, skill.revision, "SKILL.md")) { "the source" } "."
        }
        article.card.markdown { (markdown::render(content, |path| target_of(visit, detail, path))) }
        details { summary { "Frontmatter" } pre { (reveal(&frontmatter)) } }
    }
}

/// Where a path in the skill's text leads: to its own file or folder, or to a skill that it needs.
fn target_of(visit: &Visit, detail: &SkillDetail, path: &str) -> Option<String> {
    if detail.files.iter().any(|file| file.path == path) {
        return Some(file_address(visit, detail.skill.revision, path));
    }
    let folder = format!("{}/", path.trim_end_matches('/'));
    if detail.files.iter().any(|file| file.path.starts_with(&folder)) {
        return Some("#files".to_owned());
    }
    let other = path.split('/').rfind(|part| detail.requires.skills.contains(*part))?;
    Some(visit.at(format!("skills/{}", other.parse::<Name>().ok()?)))
}

fn risk_findings(visit: &Visit, revision: Digest, risks: &[Risk]) -> Markup {
    let line = |risk: &&Risk| {
        html! {
            span {
                (risk.rule.replace('_', " ")) ", in "
                (if risk.in_code { "code" } else { "prose" }) " at "
                a href={ (file_address(visit, revision, &risk.path)) "#L" (risk.line) } {
                    (risk.path) ":" (risk.line)
                }
            }
        }
    };
    html! {
        .note.warn {
            p { (count(risks.len(), "risk finding")) }
            (Folded::new(risks, 5).lines(line))
        }
    }
}

fn about(visit: &Visit, SkillDetail { skill, .. }: &SkillDetail) -> Markup {
    let invokers = match (skill.invocation.model_invocable, skill.invocation.user_invocable) {
        (true, true) => "the model and users",
        (true, false) => "the model",
        (false, true) => "users",
        (false, false) => "nobody",
    };
    // This workspace may have a pack of the same name.
    let is_covered = visit.workspaces.iter().any(|covered| covered.name == skill.workspace);
    let owner = if is_covered { skill.workspace.as_str() } else { &visit.workspace };
    let pack = html! {
        a href=(address_in(owner, format!("packs/{}", skill.pack))) { (skill.pack) }
        (elsewhere_mark(visit, &skill.workspace))
    };
    facts(&[
        ("Pack", pack),
        ("Revision", revision_link(visit, skill.revision)),
        ("Invoked by", html! { (invokers) }),
        ("When to use", html! { (skill.when_to_use.as_deref().unwrap_or_default()) }),
    ])
}

fn needs(visit: &Visit, requires: &Requirements) -> Markup {
    let Requirements { skills, mcp_servers, tools } = requires;
    let plain =
        |names: &BTreeSet<String>| Folded::new(names, 12).chips("", |name| html! { (name) });
    html! {
        @if !requires.is_empty() {
            section {
                h2 { "Needs" }
                @if !skills.is_empty() {
                    h3 { "Skills" }
                    (Folded::new(skills, 12).chips("", |name| skill_link(visit, name)))
                }
                @if !mcp_servers.is_empty() { h3 { "MCP servers" } (plain(mcp_servers)) }
                @if !tools.is_empty() { h3 { "Tools" } (plain(tools)) }
            }
        }
    }
}
