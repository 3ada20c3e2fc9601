//! The addresses that an operator lets the server call.

use percent_encoding::percent_decode_str;
use url::Url;

use super::{Name, text};

const LONGEST_URL: usize = 2048;
const SSH_PORT: u16 = 22;

/// What the server would call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    Source,
    Webhook,
}

/// One `[WORKSPACE=]PREFIX`. A webhook's may be a secret, so it has no `Debug`.
#[derive(Clone)]
pub struct AllowedPrefix {
    callee: Callee,
    workspace: Option<Name>,
    url: Url,
    segments: Vec<String>,
}

/// The default allows nothing.
#[derive(Clone, Default)]
pub struct Allowlist(Vec<AllowedPrefix>);

impl Callee {
    fn schemes(self) -> &'static [&'static str] {
        match self {
            Self::Source => &["https", "http", "ssh", "file"],
            Self::Webhook => &["https", "http"],
        }
    }

    pub fn flag(self) -> &'static str {
        match self {
            Self::Source => "--allow-source",
            Self::Webhook => "--allow-webhook",
        }
    }

    /// As much of a URL as anyone may see.
    fn show(self, url: &Url) -> String {
        match self {
            Self::Source => url.to_string(),
            Self::Webhook => url.origin().ascii_serialization(),
        }
    }

    /// The URL and its path's segments. No message repeats the text, which may hold a secret.
    fn parse(self, text: &str) -> Result<(Url, Vec<String>), String> {
        if text.len() > LONGEST_URL {
            return Err(format!("The URL is over the limit of {LONGEST_URL} bytes."));
        }
        let url = Url::parse(text).ok().filter(|url| self.schemes().contains(&url.scheme()));
        let Some(url) = url.filter(|url| url.has_host() || url.scheme() == "file") else {
            let schemes = text::quote_all(self.schemes().iter().map(|it| format!("{it}://")));
            let advice = match self {
                Self::Source => " For `git@host:team/skills`, write `ssh://git@host/team/skills`.",
                Self::Webhook => "",
            };
            return Err(format!("Give a whole URL, which starts with one of {schemes}.{advice}"));
        };
        if self == Self::Source {
            check_repository(&url)?;
        }
        let segments = url.path().split('/').skip(1);
        let segments = segments.map(|it| percent_decode_str(it).decode_utf8_lossy().into_owned());
        let segments = Vec::from_iter(segments);
        // Git and many servers decode a path before they follow it, and some do so twice.
        let may_climb = |segment: &String| {
            segment.starts_with("..")
                || segment.contains(['/', '\\', '%'])
                || segment.contains(char::is_control)
        };
        if segments.iter().any(may_climb) {
            let fault = "The URL's path holds `..`, or an escaped `/`, `\\`, `%` or control \
                         character. Write it plainly.";
            return Err(fault.to_owned());
        }
        // Git takes all that comes before `@[host]` for a user's name, in a path too.
        if self == Self::Source && segments.iter().any(|segment| segment.contains(['[', ']'])) {
            return Err("A source's path may hold no `[` or `]`. Rename the folder.".to_owned());
        }
        Ok((url, segments))
    }
}

/// Git reads a URL by itself, so there must be only one way to read it.
fn check_repository(url: &Url) -> Result<(), String> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "._-".contains(c);
    let user = url.username();
    let is_ssh_user = url.scheme() == "ssh" && user.chars().all(is_plain) && !user.starts_with('-');
    let fault = if url.password().is_some() || !(user.is_empty() || is_ssh_user) {
        "A source's URL may hold no credentials. Take them out: git has those of the server's own \
         environment."
    } else if url.query().is_some() || url.fragment().is_some() {
        "A source's URL may hold no `?` or `#`. Take that part out, and name a branch with `ref`."
    } else {
        return Ok(());
    };
    Err(fault.to_owned())
}

impl AllowedPrefix {
    pub fn parse(callee: Callee, text: &str) -> Result<Self, String> {
        let (workspace, prefix) = match text.split_once('=') {
            Some((name, prefix)) if !name.contains(':') => {
                (Some(name.trim().parse::<Name>().map_err(|fault| format!("{fault}."))?), prefix)
            }
            _ => (None, text),
        };
        let (url, mut segments) = callee.parse(prefix)?;
        if url.query().is_some() || url.fragment().is_some() {
            return Err("A prefix ends with its path. Take out what follows that.".to_owned());
        }
        segments.pop_if(|last| last.is_empty());
        Ok(Self { callee, workspace, url, segments })
    }

    fn covers(&self, url: &Url, segments: &[String]) -> bool {
        let [ours, theirs] = [&self.url, url].map(|url| {
            let host = url.host_str().map(str::to_ascii_lowercase);
            (url.scheme(), host, url.port_or_known_default().unwrap_or(SSH_PORT))
        });
        ours == theirs
            && ["", url.username()].contains(&self.url.username())
            && segments.starts_with(&self.segments)
    }
}

impl Allowlist {
    /// The URL to call, if it is allowed in the first of `chain`, which goes on with that
    /// workspace's ancestors. Call this one and not `text`, which may be spelled otherwise.
    pub fn admit(&self, callee: Callee, text: &str, chain: &[Name]) -> Result<Url, String> {
        let (url, segments) = callee.parse(text)?;
        let here = self.0.iter().filter(|prefix| {
            prefix.callee == callee && prefix.workspace.as_ref().is_none_or(|it| chain.contains(it))
        });
        if here.clone().any(|prefix| prefix.covers(&url, &segments)) {
            return Ok(url);
        }
        let allowed = match text::quote_all(here.map(|prefix| callee.show(&prefix.url))) {
            none if none.is_empty() => "No address is allowed here".to_owned(),
            some => format!("The prefixes that are allowed here start with {some}"),
        };
        Err(format!(
            "The server may not call this URL, at {}. {allowed}. Ask its operator for one ({}).",
            text::quote(&callee.show(&url)),
            callee.flag()
        ))
    }
}

impl FromIterator<AllowedPrefix> for Allowlist {
    fn from_iter<I: IntoIterator<Item = AllowedPrefix>>(prefixes: I) -> Self {
        Self(prefixes.into_iter().collect())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn admit(callee: Callee, prefix: &str, url: &str) -> Result<Url, String> {
        let list = Allowlist::from_iter([AllowedPrefix::parse(callee, prefix).unwrap()]);
        list.admit(callee, url, &["team", "default"].map(|name| name.parse().unwrap()))
    }

    #[test]
    fn a_prefix_is_matched_on_the_parsed_url() {
        let web = "https://git.test/org";
        for (prefix, url, is_allowed) in [
            (web, "https://git.test/org", true),
            ("https://git.test/org/", "HTTPS://Git.Test:443/%6Frg/a.git", true),
            ("https://git.test", "https://git.test/any", true),
            (web, "https://git.test/org-evil/a", false),
            (web, "https://git.test.evil.test/org/a", false),
            (web, "https://git.test@evil.test/org/a", false),
            (web, "https://token@git.test/org/a", false),
            (web, "https://git.test:8443/org/a", false),
            (web, "http://git.test/org/a", false),
            (web, "https://git.test/org/../other", false),
            (web, "https://git.test/org/%2e%2e/other", false),
            (web, "https://git.test/org/..%2Fother", false),
            (web, "https://git.test/org/..;/other", false),
            (web, "https://git.test/org/a%252F..", false),
            (web, "https://git.test/org/a?token=1", false),
            ("ssh://git.test/org", "ssh://git@GIT.test:22/org/a", true),
            ("ssh://git@git.test/org", "ssh://root@git.test/org/a", false),
            ("ssh://git.test/org", "ssh://evil.test%2F@git.test/org/a", false),
            ("ssh://git.test/org", "ssh://-oProxyCommand@git.test/org/a", false),
            ("ssh://git.test/org", "git@git.test:org/a", false),
            ("ssh://git.test/org", "ssh://git.test/org/x@[evil.test]/a", false),
            ("file:///srv/git", "file:///srv/git/x%40%5By%5D/etc", false),
            ("file:///srv/git", "file:///srv/git/a", true),
            ("file:///srv/git", "file://other/srv/git/a", false),
            ("file:///srv/git", "/srv/git/a", false),
            ("file:///", "ext::sh -c true", false),
            ("team=https://git.test", "https://git.test/a", true),
            ("other=https://git.test", "https://git.test/a", false),
        ] {
            assert_eq!(admit(Callee::Source, prefix, url).is_ok(), is_allowed, "{prefix} {url}");
        }
    }

    #[test]
    fn a_refusal_repeats_no_secret() {
        for (callee, url) in [
            (Callee::Webhook, "https://me:secret@chat.test/other/secret?secret"),
            (Callee::Webhook, "secret"),
            (Callee::Source, "https://me:secret@chat.test/a"),
            (Callee::Source, "https://chat.test/a?secret"),
        ] {
            let refusal = admit(callee, "https://chat.test/secret", url).unwrap_err();
            assert!(!refusal.contains("secret"), "{refusal}");
        }
    }

    proptest! {
        #![proptest_config(crate::base::seeded(512))]

        #[test]
        fn no_admitted_path_leaves_the_prefix_once_it_is_decoded(
            scheme in "https|ssh",
            rest in r"(/|\\|\.|\.\.|%2e|%2E|%2f|%5c|%25|2f|;|@|\[|%5b|:|\t|org|a){0,8}",
        ) {
            let prefix = format!("{scheme}://git.test/org");
            if let Ok(url) = admit(Callee::Source, &prefix, &format!("{prefix}{rest}")) {
                let decoded = percent_decode_str(url.as_str()).decode_utf8_lossy() + "/";
                prop_assert!(decoded.starts_with(&format!("{prefix}/")), "{url}");
                prop_assert!(!decoded.contains("/.."), "{url}");
                prop_assert!(!decoded.contains(['\\', '%', '[']), "{url}");
            }
        }
    }
}
