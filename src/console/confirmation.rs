//! A page that shows what a deletion or a revocation would do, before it is made.

use maud::{Markup, html};

use super::effect;
use super::form::Form;
use super::page_error::{Page, refused};
use super::parts::heading;
use super::visit::Visit;
use crate::domain::library::Effect;
use crate::service::Error;

pub struct Confirmation<'a> {
    pub section: &'a str,
    pub title: String,
    pub about: Markup,
    /// What the form holds besides the effect.
    pub fields: Markup,
    /// The label of the button.
    pub verb: &'a str,
    /// Where "Cancel" leads.
    pub back: String,
}

impl Confirmation<'_> {
    /// Its form is sent to the page's own address. `error` is why the last try was refused.
    pub fn page(self, visit: &Visit, effect: &Effect, error: Option<&Error>) -> Page {
        let Self { section, title, about, fields, verb, back } = self;
        let form = Form::new(visit, "confirmation").class("card stack narrow").render(html! {
            @if let Some(error) = error { (effect::why_not(error)) }
            (effect::decision(effect))
            (fields)
            .actions { button.danger { (verb) } a.button href=(back) { "Cancel" } }
        });
        let content = html! { (heading(&title, about, html! {})) (form) };
        Ok(refused(error, visit.page(section, &title, content)))
    }
}
