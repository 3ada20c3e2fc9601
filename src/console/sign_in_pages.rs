//! The sign-in page, and the way in which a form that met an ended session gets past it.

use axum::response::Response;
use maud::{Markup, html};

use super::document::bare;
use super::fields::{Fields, with_query};
use super::notes::field_error;
use super::parts::hidden;
use crate::base::Digest;
use crate::service::Error;

pub const START_AT_ISSUER: &str = "/console/login/sso";

/// Starts the names of an unsent form's fields, while the sign-in form carries them.
const CARRIED: &str = "unsent:";

/// A form that was not acted on.
pub struct Unsent {
    pub address: String,
    pub fields: Fields,
}

impl Unsent {
    /// The one that a sign-in form has carried, which has no fields if there is none.
    pub fn carried_by(form: &Fields) -> Self {
        Self { address: form.get("next").to_owned(), fields: form.under(CARRIED) }
    }

    pub fn is_empty(&self) -> bool {
        self.fields.pairs().all(|(name, _)| name == "proof")
    }

    fn inputs(&self, prefix: &str) -> Markup {
        let own = self.fields.pairs().filter(|(name, _)| *name != "proof");
        html! { @for (name, value) in own { (hidden(&format!("{prefix}{name}"), value)) } }
    }
}

/// Whether a browser that is sent to `address` stays in the console.
pub fn is_console_page(address: &str) -> bool {
    (address == "/console" || address.starts_with("/console/"))
        && address.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\')
}

pub fn sign_in_page(unsent: &Unsent, has_issuer: bool, error: Option<&Error>) -> Response {
    let content = html! {
        h1 { "Sign in" }
        @if !unsent.is_empty() {
            p.note.warn role="alert" {
                "Your session has ended, so nothing was changed. What you entered is kept here: "
                "sign in to go on with it."
            }
        }
        @if has_issuer { (at_issuer(unsent)) }
        form.stack method="post" action="/console/login" data-interrupts
            data-unsaved[!unsent.is_empty()] {
            (hidden("next", &unsent.address))
            (unsent.inputs(CARRIED))
            label {
                @if has_issuer { "Or use a token" } @else { "Token" }
                input type="password" name="token" autocomplete="current-password"
                    required autofocus[!has_issuer];
                (field_error(error))
            }
            button.primary[!has_issuer] { "Sign in" }
        }
        @if has_issuer {
            @let address = with_query(START_AT_ISSUER, &[("switch", "yes")]);
            p.muted { a href=(address) { "Use another account" } }
        } @else {
            p.muted {
                "On a new server, the admin token is in the file " code { "admin-token" }
                " of its data directory. " code { "skillhold token create" } " makes others."
            }
        }
    };
    bare("Sign in", content)
}

/// An unsent form could not follow the way to the issuer, so it waits in this tab.
fn at_issuer(unsent: &Unsent) -> Markup {
    const LABEL: &str = "Sign in with single sign-on";
    html! {
        @if unsent.is_empty() || !is_console_page(&unsent.address) {
            @let address = with_query(START_AT_ISSUER, &[("next", &unsent.address)]);
            a.button.primary href=(address) autofocus { (LABEL) }
        } @else {
            a.button.primary href=(START_AT_ISSUER) target="_blank" { (LABEL) ", in a new tab" }
            form.stack method="post" action=(unsent.address) data-interrupts data-unsaved {
                (unsent.inputs(""))
                button { "Then go on here" }
            }
        }
    }
}

/// Asks first, since whoever is signed in now may not be the one who filled the form in.
pub fn resend_page(unsent: &Unsent, proof: Digest) -> Response {
    let content = html! {
        h1 { "Go on where you left off?" }
        p {
            "A form from an earlier sign-in is waiting, and has changed nothing yet. It is for "
            code { (unsent.address) } "."
        }
        form.actions method="post" action=(unsent.address) data-interrupts data-unsaved {
            (hidden("proof", proof))
            (unsent.inputs(""))
            button.primary autofocus { "Send it again" }
            a.button href="/console" { "Drop it" }
        }
    };
    bare("Send it again", content)
}
