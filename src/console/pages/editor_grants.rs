//! The editor's list of grants.

use super::editor_fields::EditorFields;
use super::prelude::*;
use crate::base::text;
use crate::console::definition_form::copy_choice;
use crate::domain::grant::{Grant, GrantType};
use crate::domain::library::Revocations;
use crate::service::GrantChoices;

/// One grant's inputs, whose names end in its position.
struct GrantRow<'a> {
    position: usize,
    grant: &'a Grant,
    choices: &'a GrantChoices,
    withheld: &'a Revocations,
}

/// It is never cut, since the form must send every grant back.
pub async fn grant_list(
    visit: &Visit,
    fields: &EditorFields<'_>,
    may_edit: bool,
) -> Result<Markup> {
    let (library, scope) = (&visit.service().library, visit.scope().await?);
    let grants = &fields.draft.value.skills;
    let choices = library.list_grant_choices(&scope, grants).await?;
    let withheld = &library.get_withheld(&scope).await?;
    let rows = grants.iter().zip(&choices).enumerate();
    let rows =
        rows.map(|(position, (grant, choices))| GrantRow { position, grant, choices, withheld });
    let draw = |row: &GrantRow| {
        let errors = fields.errors(&format!("skills[{}]", row.position));
        html! { (row.render(visit, may_edit)) (errors) }
    };
    Ok(html! {
        section #grants {
            h2 { "Grants " span.muted { (number(grants.len())) } }
            @if grants.is_empty() { p.muted { "None of its own." } }
            (Folded::new(rows, grants.len()).rows(draw))
        }
    })
}

impl GrantRow<'_> {
    fn render(&self, visit: &Visit, may_edit: bool) -> Markup {
        let Self { position, grant, choices, .. } = *self;
        let is_skill = grant.kind == GrantType::Skill;
        let is_narrowed = grant.pack.is_some() || grant.path.is_some() || grant.revision.is_some();
        let is_contested = choices.is_contested && !is_narrowed;
        html! {
            (hidden("grant", text::json(grant)))
            .line {
                (badge("", grant.kind.to_string()))
                span.name {
                    @if is_skill { (skill_link(visit, grant.id())) } @else { (grant.id()) }
                }
                @if is_contested { (badge("bad", "contested: choose a pack")) }
                .actions.end {
                    label.check {
                        input type="checkbox" name={ "on-demand-" (position) }
                            checked[grant.on_demand];
                        "On demand"
                    }
                    label.check title="Also give, on demand, the skills that these need" {
                        input type="checkbox" name={ "with-required-" (position) }
                            checked[grant.with_required];
                        "With required"
                    }
                    @if may_edit {
                        button.quiet name="action" value={ "remove " (position) }
                            aria-label={ "Remove " (grant.to_string()) } { "Remove" }
                    }
                }
            }
            @if is_skill || grant.kind == GrantType::Bundle {
                details open[is_narrowed || is_contested] {
                    summary.muted { (if is_skill { "Pack and revision" } else { "Pack" }) }
                    .pairs { (self.copies()) @if is_skill { (self.revisions()) } }
                }
            }
            @if !is_skill || grant.with_required || !grant.except.is_empty() { (self.exceptions()) }
        }
    }

    fn copies(&self) -> Markup {
        let chosen = (self.grant.pack.as_deref(), self.grant.path.as_deref());
        let known = self.choices.copies.iter().map(|(pack, path)| (Some(&**pack), path.as_deref()));
        let mut copies: Vec<_> = [(None, None)].into_iter().chain(known).collect();
        if !copies.contains(&chosen) {
            copies.push(chosen);
        }
        html! {
            label {
                "From the pack"
                select name={ "copy-" (self.position) } {
                    @for (pack, path) in copies {
                        option value=(copy_choice(pack, path)) selected[(pack, path) == chosen] {
                            (pack.unwrap_or("Whichever wins the name"))
                            @if let Some(path) = path { ": " (path) }
                        }
                    }
                }
            }
        }
    }

    fn revisions(&self) -> Markup {
        let (pinned, known) = (self.grant.revision, &self.choices.revisions);
        let unknown = pinned.filter(|pinned| known.iter().all(|past| past.revision != *pinned));
        html! {
            label {
                "Pinned revision"
                select name={ "revision-" (self.position) } {
                    option value="" { "None: follow the active version" }
                    @for past in known {
                        option value=(past.revision) selected[pinned == Some(past.revision)] {
                            (past.revision.short()) ", since " (past.pack) " " (past.version)
                            @if self.withheld.withholds(&past.name, &past.revision) { " (revoked)" }
                        }
                    }
                    @if let Some(unknown) = unknown {
                        option value=(unknown) selected { (unknown.short()) }
                    }
                }
            }
        }
    }

    fn exceptions(&self) -> Markup {
        let names = &self.grant.except;
        html! {
            details open[!names.is_empty()] {
                summary.muted { "Except" }
                textarea name={ "except-" (self.position) } rows="2"
                    aria-label="Skills to leave out, one to a line"
                    placeholder="One skill to a line" { (names.join("\n")) }
            }
        }
    }
}
