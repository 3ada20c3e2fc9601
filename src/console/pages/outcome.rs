//! A delegation's outcome, and the form that sets it.

use std::collections::BTreeMap;

use super::prelude::*;
use crate::base::text;
use crate::console::outcomes;
use crate::wire::{Delegation, OutcomeRequest};

pub async fn set(Path(id): Path<String>, Submission(visit, sent): Submission) -> Page {
    let delegations = &visit.service().delegations;
    let scope = visit.delegation(&id).await?;
    let delegation = delegations.get_delegation(&visit.delegation(&id).await?).await?.delegation;
    let save = async {
        let (success, note) = (sent.get("success").parse().ok(), sent.given("note"));
        let request = OutcomeRequest { success, scores: Some(parse_scores(&sent)?), note };
        delegations.set_outcome(&scope, request).await
    };
    let Err(error) = save.await else {
        let address = format!("{}?saved=yes", delegation_address(delegation.id));
        return Ok(Redirect::to(&address).into_response());
    };
    let title = format!("The outcome of {}", delegation.label);
    let content = html! {
        (heading(&title, "", html! {}))
        .card.narrow { (form(&visit, &delegation, Some((&sent, &error)))) }
    };
    Ok(refused(Some(&error), visit.page("runs", &title, content)))
}

pub fn section(visit: &Visit, delegation: &Delegation) -> Markup {
    html! {
        section {
            h2 { "Outcome" }
            @if visit.caller.may::<can::Judge>() {
                (form(visit, delegation, None))
            } @else {
                (summary(delegation))
            }
        }
    }
}

fn summary(delegation: &Delegation) -> Markup {
    html! {
        .stack {
            @if let Some(outcome) = &delegation.outcome {
                (outcomes::scores(delegation))
                @if let Some(note) = &outcome.note { p { (note) } }
                p.muted {
                    (outcomes::verdict(delegation)) " Sent by " (outcome.actor) ", "
                    (time(outcome.at)) "."
                }
            } @else {
                p.muted {
                    "None was sent."
                    @match delegation.succeeded {
                        Some(true) => " By its status, it counts as a success.",
                        Some(false) => " By its status, it counts as a failure.",
                        None => {}
                    }
                }
            }
        }
    }
}

/// It holds the summary too, so that saving brings that up to date.
fn form(visit: &Visit, delegation: &Delegation, refusal: Option<(&Fields, &Error)>) -> Markup {
    let [success, scores, note] = match (refusal, &delegation.outcome) {
        (Some((sent, _)), _) => ["success", "scores", "note"].map(|name| sent.get(name).to_owned()),
        (None, Some(outcome)) => [
            outcome.success.map(|success| success.to_string()).unwrap_or_default(),
            outcome.scores.iter().map(|(name, score)| format!("{name} = {score:?}\n")).collect(),
            outcome.note.clone().unwrap_or_default(),
        ],
        (None, None) => Default::default(),
    };
    let state = if refusal.is_some() { Draft::Unsaved } else { Draft::on_arrival(visit) };
    let choices = [("", "As its status says"), ("true", "Success"), ("false", "Failure")];
    let address = format!("{}/outcome", delegation_address(delegation.id));
    Form::new(visit, "outcome").to(address).editing(state).render(html! {
        (summary(delegation))
        details open[state != Draft::Untouched] {
            summary { "Set it" }
            .stack {
                label {
                    "Result"
                    select name="success" {
                        @for (value, label) in choices {
                            option value=(value) selected[value == success] { (label) }
                        }
                    }
                }
                label {
                    "Scores, one to a line"
                    textarea name="scores" rows="2" placeholder="tests = 0.9" { (scores) }
                }
                label { "Note" textarea name="note" rows="2" { (note) } }
                (field_error(refusal.map(|(_, error)| error)))
                .actions { button { "Save" } (state.status()) }
            }
        }
    })
}

fn parse_scores(sent: &Fields) -> Result<BTreeMap<String, f64>> {
    let parse = |line: String| {
        let score = line
            .rsplit_once('=')
            .and_then(|(name, number)| Some((name.trim().to_owned(), number.trim().parse().ok()?)));
        score.ok_or_else(|| {
            let line = text::quote(&line);
            Error::invalid_field("scores", format!("Write {line} as in `tests = 0.9`."))
        })
    };
    sent.lines("scores").into_iter().map(parse).collect()
}
