//! Skills' names in Chinese, beside the real ones, for the readers who ask for that.

use axum::http::{HeaderMap, header};
use maud::{Markup, html};

use crate::domain::glossary::Glossary;

/// `None` for a reader who does not.
pub struct Glosses(pub Option<Glossary>);

impl Glosses {
    pub fn beside(&self, name: &str) -> Markup {
        let chinese = self.0.as_ref().and_then(|glossary| glossary.translate(name));
        html! { @if let Some(chinese) = chinese { " " span.gloss lang="zh-Hans" { (chinese) } } }
    }
}

/// Whether the browser ranks Chinese above English, which names are in already.
pub fn prefers_chinese(headers: &HeaderMap) -> bool {
    let wishes = headers.get(header::ACCEPT_LANGUAGE).and_then(|value| value.to_str().ok());
    let (mut best, mut is_chinese) = (0.0, false);
    for wish in wishes.unwrap_or_default().to_ascii_lowercase().replace(' ', "").split(',') {
        let (tag, quality) = wish.split_once(";q=").unwrap_or((wish, "1"));
        let (language, quality) = (tag.split('-').next(), quality.parse::<f32>().unwrap_or(0.0));
        if matches!(language, Some("zh" | "en")) && quality > best {
            (best, is_chinese) = (quality, language == Some("zh"));
        }
    }
    is_chinese
}
