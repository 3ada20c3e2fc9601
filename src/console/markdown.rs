//! A skill's text as HTML that can run nothing and load nothing.

use maud::{Markup, PreEscaped, html};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

/// Deeper than any real text, and than what a browser lays out quickly.
const DEEPEST: i32 = 40;

/// `link_to` gives the address of one of the skill's own files.
pub fn render(text: &str, link_to: impl Fn(&str) -> Option<String>) -> Markup {
    let (mut events, mut depth) = (Vec::new(), 0);
    let parser = Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH);
    // A link's definition renders as nothing, which makes it a favourite place to hide
    // instructions.
    let mut definitions: Vec<_> =
        parser.reference_definitions().iter().map(|(_, link)| link.span.clone()).collect();
    definitions.sort_by_key(|span| span.start);
    for event in parser {
        depth +=
            i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
        if depth > DEEPEST {
            return html! { pre { (text) } };
        }
        events.push(match event {
            // The model reads these tags as text, so a curator must see them, comments too.
            Event::Html(markup) | Event::InlineHtml(markup) => Event::Text(markup),
            Event::Start(Tag::HtmlBlock) => {
                Event::Start(Tag::CodeBlock(pulldown_cmark::CodeBlockKind::Indented))
            }
            Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::CodeBlock),
            Event::Start(
                Tag::Link { link_type, dest_url, title, id }
                | Tag::Image { link_type, dest_url, title, id },
            ) => {
                let path = dest_url.split('#').next().unwrap_or_default().trim_start_matches("./");
                let is_outside =
                    dest_url.contains(':') || link_type == pulldown_cmark::LinkType::Email;
                let dest_url = link_to(path)
                    .map_or(if is_outside { dest_url.clone() } else { "#".into() }, Into::into);
                Event::Start(Tag::Link { link_type, dest_url, title, id })
            }
            Event::End(TagEnd::Image) => Event::End(TagEnd::Link),
            Event::Start(Tag::Heading { level, id, classes, attrs }) => {
                Event::Start(Tag::Heading { level: lower(level), id, classes, attrs })
            }
            Event::End(TagEnd::Heading(level)) => Event::End(TagEnd::Heading(lower(level))),
            other => other,
        });
    }
    let mut markup = String::new();
    pulldown_cmark::html::push_html(&mut markup, events.into_iter());
    let mut sanitiser = ammonia::Builder::default();
    let rendered = PreEscaped(
        sanitiser
            .rm_tags(["img"])
            .url_schemes(["http", "https", "mailto"].into())
            .clean(&markup)
            .to_string(),
    );
    html! {
        (rendered)
        @if !definitions.is_empty() { pre { @for span in definitions { (text[span]) "\n" } } }
    }
}

/// The page has the first level.
fn lower(level: HeadingLevel) -> HeadingLevel {
    HeadingLevel::try_from(level as usize + 1).unwrap_or(HeadingLevel::H6)
}
