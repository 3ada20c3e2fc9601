//! The one way to make a form that changes something.
//!
//! With the script, it is sent in the background and its reply is swapped in. So it leaves nothing
//! in the browser's history to send again, and what is typed elsewhere on the page stays. Without
//! the script it can arrive twice, so each handler takes "that is done already" for success.

use maud::{Markup, html};
use uuid::Uuid;

use super::fields::Fields;
use super::parts::hidden;
use super::visit::{Visit, proof_of};
use crate::base::ErrorCode;
use crate::service::{Precondition, Result};

pub struct Form<'a> {
    visit: &'a Visit,
    id: &'a str,
    address: String,
    class: &'a str,
    /// The id of what its reply replaces.
    region: &'a str,
    draft: Option<Draft>,
}

/// How a form's fields stand to what is stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Draft {
    Untouched,
    Unsaved,
    Saved,
}

impl<'a> Form<'a> {
    /// It is sent to the address of its own page, and its reply replaces that page's content.
    pub fn new(visit: &'a Visit, id: &'a str) -> Self {
        let address = visit.here(&[("saved", ""), ("synced", "")]);
        Self { visit, id, address, class: "stack", region: "content", draft: None }
    }

    pub fn to(self, address: String) -> Self {
        Self { address, ..self }
    }

    pub fn class(self, class: &'a str) -> Self {
        Self { class, ..self }
    }

    /// Has its reply replace the form alone.
    pub fn in_place(self) -> Self {
        Self { region: self.id, ..self }
    }

    /// Makes it one that edits something, and warns before its edits are left behind.
    pub fn editing(self, draft: Draft) -> Self {
        Self { draft: Some(draft), ..self.in_place() }
    }

    pub fn render(self, fields: Markup) -> Markup {
        html! {
            form.(self.class) id=(self.id) method="post" action=(self.address)
                data-region=(self.region) data-edits[self.draft.is_some()]
                data-unsaved[self.draft == Some(Draft::Unsaved)] {
                (hidden("proof", proof_of(&self.visit.cookie)))
                (hidden("key", Uuid::now_v7().to_string()))
                (fields)
                output {}
            }
        }
    }
}

impl Draft {
    /// That of a page which was asked for, as it is after a save, with `saved` in its query.
    pub fn on_arrival(visit: &Visit) -> Self {
        if visit.query.given("saved").is_some() { Self::Saved } else { Self::Untouched }
    }

    /// Goes beside the button that saves. The script keeps it true.
    pub fn status(self) -> Markup {
        let text = match self {
            Self::Untouched => "",
            Self::Unsaved => "Not saved yet.",
            Self::Saved => "Saved.",
        };
        html! { span.muted role="status" { (text) } }
    }
}

/// The same for both arrivals of a form that was sent twice.
pub fn key_of(form: &Fields) -> Uuid {
    form.get("key").parse().unwrap_or_else(|_| Uuid::now_v7())
}

/// That what the form was drawn from, whose tag it holds, is still there. With no tag, that nothing
/// is.
pub fn unchanged_since(tag: &str) -> Precondition {
    Precondition {
        one_of: (!tag.is_empty()).then(|| vec![tag.to_owned()]),
        is_absent: tag.is_empty(),
    }
}

/// Takes the refusal that a deletion gets when it arrives twice for success.
pub fn unless_gone<T>(outcome: Result<T>, codes: &[ErrorCode]) -> Result<()> {
    match outcome {
        Err(error) if error.code.is_any_of(codes) => Ok(()),
        outcome => outcome.map(drop),
    }
}
