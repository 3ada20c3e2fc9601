//! The one way to show a list. A list that is cut says how long it is, and leads to the rest:
//! `Folded` keeps that on the page, and `Paged` has pages.

use maud::{Markup, html};

use super::parts::number;

/// The first few items of a list, with the others behind a button on the same page.
pub struct Folded<T> {
    items: Vec<T>,
    shown: usize,
}

/// The ways in which items are laid out, whichever way the list is cut.
pub trait List<T> {
    /// `draw` is given some run of the items, and never an empty one.
    fn render(&self, draw: impl Fn(&[T]) -> Markup) -> Markup;

    /// Roomy rows in a box.
    fn rows(&self, row: impl Fn(&T) -> Markup) -> Markup {
        self.render(|items| html! { ul.rows { @for item in items { li { (row(item)) } } } })
    }

    /// Close lines, as for a side column.
    fn lines(&self, line: impl Fn(&T) -> Markup) -> Markup {
        self.render(|items| html! { ul.list { @for item in items { li { (line(item)) } } } })
    }

    fn chips(&self, tone: &str, chip: impl Fn(&T) -> Markup) -> Markup {
        self.render(|items| {
            html! { ul.chips { @for item in items { li.chip.(tone) { (chip(item)) } } } }
        })
    }

    /// On a narrow screen each row becomes a card, so every cell carries its column's head.
    fn table<const N: usize>(&self, heads: [&str; N], cells: impl Fn(&T) -> [Markup; N]) -> Markup {
        let row = |item: &T| {
            let labelled = heads.iter().zip(cells(item));
            html! {
                tr { @for (head, cell) in labelled { td data-label=(head) { div { (cell) } } } }
            }
        };
        self.render(|items| {
            html! {
                .table {
                    table {
                        thead { tr { @for head in heads { th scope="col" { (head) } } } }
                        tbody { @for item in items { (row(item)) } }
                    }
                }
            }
        })
    }
}

impl<T> Folded<T> {
    pub fn new(items: impl IntoIterator<Item = T>, shown: usize) -> Self {
        let items = Vec::from_iter(items);
        // A button that hid two items would take as much room as they do.
        let shown = if items.len() <= shown + 2 { items.len() } else { shown };
        Self { items, shown }
    }
}

impl<T> List<T> for Folded<T> {
    fn render(&self, draw: impl Fn(&[T]) -> Markup) -> Markup {
        let (first, rest) = self.items.split_at(self.shown);
        html! {
            @if !first.is_empty() { (draw(first)) }
            @if !rest.is_empty() {
                details.rest {
                    summary { (number(rest.len())) " more, of " (number(self.items.len())) }
                    (draw(rest))
                }
            }
        }
    }
}
