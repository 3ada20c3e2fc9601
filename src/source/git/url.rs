//! What the address of a repository says.

use std::path::Path;

use percent_encoding::percent_decode_str;

use crate::domain::skill::is_skill_md;

/// What stands between a repository and a ref in GitLab's addresses, and in GitHub's.
const VIEWS: [&str; 4] = ["/-/tree/", "/-/blob/", "/tree/", "/blob/"];

/// An address that was copied from a browser, such as `https://host/team/skills/tree/main/review`.
#[derive(Debug, PartialEq, Eq)]
pub struct BrowserUrl {
    pub repository: String,
    /// The ref, and then the folder. Only the repository can tell where one ends.
    segments: Vec<String>,
}

impl BrowserUrl {
    /// Each way to read it as one, the likeliest first.
    pub fn readings(url: &str) -> Vec<Self> {
        let page = url.split(['?', '#']).next().unwrap_or(url).trim_end_matches('/');
        let is_there = |path: &str| Path::new(path).exists();
        if page.ends_with(".git") || page.strip_prefix("file://").is_some_and(is_there) {
            return Vec::new();
        }
        let Some(path_start) = page.find("://").map(|scheme| scheme + 3) else { return Vec::new() };
        let views = VIEWS.iter().flat_map(|view| page.match_indices(view));
        let splits = views.map(|(start, view)| (&page[..start], view, &page[start + view.len()..]));
        let splits = splits.filter(|(repository, ..)| {
            repository.get(path_start..).is_some_and(|rest| rest.contains('/'))
                && !repository.ends_with("/-")
                && repository.strip_prefix("file://").is_none_or(|path| !is_plain_folder(path))
        });
        let reading = |(repository, view, rest): (&str, &str, &str)| {
            let decoded = percent_decode_str(rest).decode_utf8_lossy();
            let mut segments: Vec<_> = decoded.split('/').map(str::to_owned).collect();
            // A file's page stands for its folder.
            if segments.len() > 1
                && (view.ends_with("/blob/") || segments.last().is_some_and(|s| is_skill_md(s)))
            {
                segments.pop();
            }
            // GitLab redirects git to the URL with `.git`, and the server follows no redirect.
            let may_redirect = view.starts_with("/-/") && !repository.ends_with(".git");
            let endings: &[&str] = if may_redirect { &["", ".git"] } else { &[""] };
            let urls = endings.iter().map(|ending| format!("{repository}{ending}"));
            Vec::from_iter(urls.map(|repository| Self { repository, segments: segments.clone() }))
        };
        splits.flat_map(reading).collect()
    }

    /// The ref and the folder. The longest ref that exists wins; with none, it is a commit.
    pub fn split(&self, is_ref: impl Fn(&str) -> bool) -> (String, Option<String>) {
        let mut lengths = (1..=self.segments.len()).rev();
        let length = lengths.find(|&length| is_ref(&self.segments[..length].join("/")));
        let (reference, folder) = self.segments.split_at(length.unwrap_or(1));
        (reference.join("/"), (!folder.is_empty()).then(|| folder.join("/")))
    }
}

fn is_plain_folder(path: &str) -> bool {
    let path = Path::new(path);
    path.is_dir() && !path.join(".git").exists() && !path.join("HEAD").exists()
}

/// The whole URL, for what looks like GitHub's `owner/repo` and is no path here.
pub fn whole_url_for(source: &str) -> Option<String> {
    let (owner, repository) = source.split_once('/')?;
    let is_word = |word: &str, others: &str| {
        word.starts_with(|c: char| c.is_ascii_alphanumeric())
            && word.chars().all(|c| c.is_ascii_alphanumeric() || others.contains(c))
    };
    if Path::new(owner).exists() {
        None
    } else if is_word(owner, "-") && is_word(repository, "-_.") {
        Some(format!("https://github.com/{source}"))
    } else {
        let has_host = is_word(owner, "-.") && owner.contains('.') && repository.contains('/');
        has_host.then(|| format!("https://{source}"))
    }
}

/// The last part of a repository's URL, less `.git`. A browser's address goes on past that.
pub fn repository_name(url: &str) -> String {
    let readings = BrowserUrl::readings(url);
    last_part(&without_credentials(readings.first().map_or(url, |first| &first.repository)))
}

pub fn last_part(url: &str) -> String {
    let url = url.trim_end_matches('/').trim_end_matches(".git").trim_end_matches('/');
    url.rsplit(['/', ':']).next().unwrap_or_default().to_owned()
}

/// A token may stand as the user, as the password or in the query, so all three go.
pub fn without_credentials(url: &str) -> String {
    let Some((scheme, rest)) = url.split_once("://") else { return url.to_owned() };
    let rest = if scheme.ends_with("file") && rest.starts_with('/') {
        rest
    } else {
        rest.rsplit('@').next().unwrap_or(rest)
    };
    format!("{scheme}://{}", rest.split('?').next().unwrap_or(rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credentials_are_dropped() {
        for url in [
            "https://token@example.com/a.git",
            "https://me:p@s/s@example.com/a.git",
            "https://example.com/a.git?private_token=x",
        ] {
            assert_eq!(without_credentials(url), "https://example.com/a.git");
        }
    }

    #[test]
    fn a_browsers_address_gives_a_repository_a_ref_and_a_folder() {
        let read = |path: &str| {
            let readings = BrowserUrl::readings(&format!("https://example.com/{path}"));
            let first = readings.first()?;
            let (reference, folder) = first.split(|name| ["main", "fix/it"].contains(&name));
            let repository = first.repository.trim_start_matches("https://example.com/");
            Some(format!("{repository} {reference} {}", folder.unwrap_or_default()))
        };
        for (path, expected) in [
            ("o/r/tree/main", Some("o/r main ")),
            ("o/r/tree/fix/it/my%20skills/a/", Some("o/r fix/it my skills/a")),
            ("o/r/blob/0a1b2c3/a/SKILL.md#L3", Some("o/r 0a1b2c3 a")),
            ("g/tree/r/-/tree/main/tree/a?ref_type=heads", Some("g/tree/r main tree/a")),
            ("o/tree/r.git", None),
            ("tree/r", None),
        ] {
            assert_eq!(read(path).as_deref(), expected, "{path}");
        }
    }
}
