//! The fields of a form or of a query.

/// A form's or a query's fields, in order. One that is absent reads as empty.
#[derive(Default)]
pub struct Fields(Vec<(String, String)>);

impl Fields {
    pub fn parse(encoded: &[u8]) -> Self {
        // Browsers send every line break as CRLF.
        Self(
            form_urlencoded::parse(encoded)
                .map(|(name, value)| (name.into_owned(), value.replace("\r\n", "\n")))
                .collect(),
        )
    }

    pub fn get(&self, name: &str) -> &str {
        self.0.iter().find(|(known, _)| known == name).map_or("", |(_, value)| value)
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    /// Trimmed, and `None` if that leaves nothing.
    pub fn given(&self, name: &str) -> Option<String> {
        Some(self.get(name).trim().to_owned()).filter(|value| !value.is_empty())
    }

    pub fn lines(&self, name: &str) -> Vec<String> {
        self.get(name)
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .map(str::to_owned)
            .collect()
    }

    /// A query with the same fields, but for these. One with an empty value is left out.
    pub fn with(&self, changes: &[(&str, &str)]) -> String {
        let kept = self.pairs().filter(|(known, _)| changes.iter().all(|(name, _)| name != known));
        let pairs = kept.chain(changes.iter().copied()).filter(|(_, value)| !value.is_empty());
        with_query("", &pairs.collect::<Vec<_>>())
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The fields whose names start with `prefix`, without it.
    pub fn under(&self, prefix: &str) -> Self {
        let own =
            self.pairs().filter_map(|(name, value)| Some((name.strip_prefix(prefix)?, value)));
        Self(own.map(|(name, value)| (name.to_owned(), value.to_owned())).collect())
    }
}

impl<'a> FromIterator<(&'a str, String)> for Fields {
    fn from_iter<I: IntoIterator<Item = (&'a str, String)>>(pairs: I) -> Self {
        Self(pairs.into_iter().map(|(name, value)| (name.to_owned(), value)).collect())
    }
}

pub fn with_query(path: &str, fields: &[(&str, &str)]) -> String {
    format!(
        "{path}?{}",
        form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish()
    )
}
