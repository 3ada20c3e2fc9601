//! A skill's text as HTML that can run nothing and load nothing.

use std::collections::{HashMap, HashSet};

use maud::{Markup, PreEscaped, html};
use percent_encoding::percent_decode_str;
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd};

/// Deeper than any real text, and than what a browser lays out quickly.
const DEEPEST: i32 = 40;
/// Keeps a heading's id apart from the page's own.
const ID_PREFIX: &str = "section-";

/// `link_to` gives the address of a path that a link has, if it leads anywhere.
pub fn render(text: &str, link_to: impl Fn(&str) -> Option<String>) -> Markup {
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    let parser = Parser::new_ext(text, options);
    // A link's definition renders as nothing, which makes it a favourite place to hide
    // instructions.
    let mut definitions: Vec<_> =
        parser.reference_definitions().iter().map(|(_, link)| link.span.clone()).collect();
    definitions.sort_by_key(|span| span.start);
    let events: Vec<_> = parser.collect();
    if depth_of(&events) > DEEPEST {
        return html! { pre { (text) } };
    }

    let slugs = heading_slugs(&events);
    let (mut ids, slugs) = (slugs.iter(), HashSet::from_iter(&slugs));
    let events = events.into_iter().map(|event| match event {
        // The model reads these tags as text, so a curator must see them, comments too.
        Event::Html(markup) | Event::InlineHtml(markup) => Event::Text(markup),
        Event::Start(Tag::HtmlBlock) => Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)),
        Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::CodeBlock),
        Event::TaskListMarker(is_done) => Event::Text(if is_done { "☑ " } else { "☐ " }.into()),
        Event::Start(
            Tag::Link { link_type, dest_url, title, id }
            | Tag::Image { link_type, dest_url, title, id },
        ) => {
            let is_outside = dest_url.contains(':') || link_type == LinkType::Email;
            let outside = is_outside.then(|| dest_url.to_string());
            match address_of(&dest_url, &slugs, &link_to).or(outside) {
                Some(to) => Event::Start(Tag::Link { link_type, dest_url: to.into(), title, id }),
                None => Event::Html(dead_link(&dest_url).into()),
            }
        }
        Event::End(TagEnd::Image) => Event::End(TagEnd::Link),
        Event::Start(Tag::Heading { level, classes, attrs, .. }) => {
            let id = ids.next().map(|slug| format!("{ID_PREFIX}{slug}").into());
            Event::Start(Tag::Heading { level: lower(level), id, classes, attrs })
        }
        Event::End(TagEnd::Heading(level)) => Event::End(TagEnd::Heading(lower(level))),
        other => other,
    });
    let mut markup = String::new();
    pulldown_cmark::html::push_html(&mut markup, events);
    html! {
        (sanitise(&markup))
        @if !definitions.is_empty() { pre { @for span in definitions { (text[span]) "\n" } } }
    }
}

fn sanitise(markup: &str) -> Markup {
    let mut sanitiser = ammonia::Builder::default();
    sanitiser.rm_tags(["img"]).url_schemes(["http", "https", "mailto"].into());
    for heading in ["h2", "h3", "h4", "h5", "h6"] {
        sanitiser.add_tag_attributes(heading, ["id"]);
    }
    PreEscaped(sanitiser.clean(markup).to_string())
}

fn depth_of(events: &[Event]) -> i32 {
    let depths = events.iter().scan(0, |depth, event| {
        *depth += i32::from(matches!(event, Event::Start(_)));
        *depth -= i32::from(matches!(event, Event::End(_)));
        Some(*depth)
    });
    depths.max().unwrap_or_default()
}

/// Each heading's anchor, as GitHub makes it, which is what authors write their links for.
fn heading_slugs(events: &[Event]) -> Vec<String> {
    let (mut slugs, mut uses, mut heading) = (Vec::new(), HashMap::new(), String::new());
    for event in events {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(part) | Event::Code(part) => heading += part,
            Event::End(TagEnd::Heading(_)) => {
                let mut slug = heading.to_lowercase().replace(' ', "-");
                slug.retain(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
                let repeats = uses.entry(slug.clone()).and_modify(|n| *n += 1).or_insert(0);
                slugs.push(if *repeats == 0 { slug } else { format!("{slug}-{repeats}") });
            }
            _ => {}
        }
    }
    slugs
}

fn address_of(
    written: &str,
    slugs: &HashSet<&String>,
    link_to: impl Fn(&str) -> Option<String>,
) -> Option<String> {
    let (path, section) = written.split_once('#').unwrap_or((written, ""));
    let decode = |part| percent_decode_str(part).decode_utf8_lossy();
    let path = path.trim_start_matches("./");
    if path.is_empty() {
        let slug = decode(section).to_lowercase();
        return slugs.contains(&slug).then(|| format!("#{ID_PREFIX}{slug}"));
    }
    link_to(&decode(path)).or_else(|| link_to(path))
}

/// The opening tag of a link that has nowhere to go, and says so.
fn dead_link(written: &str) -> String {
    let whole = html! { a title={ "Not in this skill: " (written) } {} };
    whole.into_string().trim_end_matches("</a>").to_owned()
}

/// The page has the first level.
fn lower(level: HeadingLevel) -> HeadingLevel {
    HeadingLevel::try_from(level as usize + 1).unwrap_or(HeadingLevel::H6)
}
