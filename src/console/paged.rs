//! A list that is shown a page at a time.

use maud::{Markup, html};

use super::list::List;
use super::parts::number;
use super::visit::Visit;
use crate::wire::{Page, Paging};

const PAGE_SIZE: usize = 50;
/// The field of the query that holds the service's cursor. A page has one such list at most.
const CURSOR: &str = "cursor";

pub struct Paged<T> {
    /// The id of its element, and the field of the query that says how many items come before.
    key: String,
    items: Vec<T>,
    skipped: usize,
    total: usize,
    /// Each link's label and address.
    links: Vec<(&'static str, String)>,
    /// Whether it goes without its total when all of it is shown.
    is_quiet: bool,
}

impl<T> Paged<T> {
    /// The page of `all` that the query asks for.
    pub fn of(visit: &Visit, key: &str, all: impl IntoIterator<Item = T>) -> Self {
        Self::sized(visit, key, all, PAGE_SIZE)
    }

    pub fn sized(visit: &Visit, key: &str, all: impl IntoIterator<Item = T>, size: usize) -> Self {
        let all = Vec::from_iter(all);
        let total = all.len();
        let last = total.saturating_sub(1) / size * size;
        let skipped = visit.query.get(key).parse().unwrap_or(0).min(last);
        let links = [
            ("First", skipped > size, 0),
            ("Previous", skipped > 0, skipped.saturating_sub(size)),
            ("Next", skipped + size < total, skipped + size),
            ("Last", skipped + size < last, last),
        ];
        let links = links.into_iter().filter(|(_, is_shown, _)| *is_shown);
        let links = links.map(|(label, _, to)| (label, visit.here(&[(key, &to.to_string())])));
        let items = all.into_iter().skip(skipped).take(size).collect();
        Self { key: key.to_owned(), items, skipped, total, links: links.collect(), is_quiet: false }
    }

    /// For a list too long to hold: `page` is what the service gave for `paging(visit)`.
    pub fn from_service(visit: &Visit, key: &str, page: Page<T>, total: usize) -> Self {
        let is_first = visit.query.given(CURSOR).is_none();
        let skipped = if is_first { 0 } else { visit.query.get(key).parse().unwrap_or(0) };
        let skipped = skipped.min(total.saturating_sub(page.items.len()));
        let end = (skipped + page.items.len()).to_string();
        let first = (!is_first).then(|| ("First", visit.here(&[(key, ""), (CURSOR, "")])));
        let next = page.next_cursor.map(|at| ("Next", visit.here(&[(key, &end), (CURSOR, &at)])));
        let links = first.into_iter().chain(next).collect();
        Self { key: key.to_owned(), items: page.items, skipped, total, links, is_quiet: false }
    }

    /// For a list that is mostly short, and one of many on its page.
    pub fn quiet(self) -> Self {
        Self { is_quiet: true, ..self }
    }

    /// Those on this page.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    pub fn is_empty(&self) -> bool {
        self.total == 0
    }

    /// The same page, with something else in the place of each item.
    pub fn with_items<U>(self, items: Vec<U>) -> Paged<U> {
        let Self { key, skipped, total, links, is_quiet, .. } = self;
        Paged { key, items, skipped, total, links, is_quiet }
    }

    fn pager(&self) -> Markup {
        let Self { key, items, skipped, total, links, .. } = self;
        html! {
            nav.pager aria-label="Pages" {
                span.muted {
                    @if links.is_empty() || items.is_empty() {
                        (number(total)) " in all"
                    } @else {
                        (number(skipped + 1)) "–" (number(skipped + items.len()))
                        " of " (number(total))
                    }
                }
                @for (label, address) in links { a.button href={ (address) "#" (key) } { (label) } }
            }
        }
    }
}

impl<T> List<T> for Paged<T> {
    fn render(&self, draw: impl Fn(&[T]) -> Markup) -> Markup {
        let has_pager = !self.links.is_empty() || !(self.is_quiet || self.is_empty());
        html! {
            .paged id=(self.key) {
                @if !self.items.is_empty() { (draw(&self.items)) }
                @if has_pager { (self.pager()) }
            }
        }
    }
}

/// What to ask of the service for `Paged::from_service`.
pub fn paging(visit: &Visit) -> Paging {
    Paging { limit: Some(PAGE_SIZE as u32), cursor: visit.query.given(CURSOR) }
}
