//! What an issuer says of itself.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use oauth2::Scope;
use serde_json::Value;
use url::Url;

use super::safe_url;

/// Read field by field, since an issuer of workloads' tokens names its keys and little else.
pub struct Metadata(Value);

impl Metadata {
    pub(super) fn of(issuer: &str, document: Value) -> Result<Self> {
        let name = &document["issuer"];
        ensure!(name == issuer, "it calls itself {name}; set --oidc-issuer to exactly that");
        Ok(Self(document))
    }

    pub fn endpoint(&self, name: &str) -> Result<Url> {
        safe_url(self.0[name].as_str().with_context(|| format!("it names no `{name}`"))?)
    }

    /// `None` if the issuer has no such list.
    pub fn lists(&self, list: &str, item: &str) -> Option<bool> {
        Some(self.0[list].as_array()?.iter().any(|listed| listed == item))
    }

    /// Those that give a name and groups, if the issuer has them, and the operator's `extra` ones.
    /// An issuer may refuse a scope that it does not know.
    pub fn scopes(&self, extra: &[String], wants_refresh: bool) -> Vec<Scope> {
        let standard = ["profile", "email", "offline_access"].into_iter();
        let standard = standard.filter(|scope| wants_refresh || *scope != "offline_access");
        let is_listed = |scope| self.lists("scopes_supported", scope);
        let mut scopes = BTreeSet::from_iter(standard.filter(|it| is_listed(it) != Some(false)));
        scopes.insert("openid");
        scopes.extend((is_listed("groups") == Some(true)).then_some("groups"));
        scopes.extend(extra.iter().map(String::as_str));
        scopes.into_iter().map(|scope| Scope::new(scope.to_owned())).collect()
    }
}
