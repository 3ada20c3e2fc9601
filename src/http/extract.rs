//! Reads a request's head: its scope, its query and its preconditions.

use std::borrow::Cow;

use axum::extract::{FromRequestParts, MatchedPath, RawPathParams};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Method, header};
use serde::Deserializer;
use serde::de::DeserializeOwned;

use super::App;
use super::middleware::BodyAccount;
use crate::base::{ErrorCode, text};
use crate::service::{
    AnyCaller, Anywhere, Error, ForChange, InDelegation, InWorkspace, Permission, Precondition,
    Result,
};
use crate::wire::ChangeOptions;

pub struct Query<T>(pub T);
/// For parameters that may be repeated, and whose values may hold commas.
pub struct RepeatedQuery<T>(pub T);

#[derive(utoipa::IntoParams)]
#[into_params(parameter_in = Header, names("Idempotency-Key"))]
pub struct IdempotencyKey(
    /// Makes a retry safe for seven days.
    #[param(nullable = false)]
    pub Option<String>,
);

pub fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

impl FromRequestParts<App> for AnyCaller {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let scope = app.access.enter_as_anyone(bearer(&parts.headers)).await?;
        check_query(parts, app).map(|()| scope)
    }
}

impl<P: Permission> FromRequestParts<App> for Anywhere<P> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let scope = app.access.enter(bearer(&parts.headers)).await?;
        BodyAccount::assign(parts, &scope.share);
        check_query(parts, app).map(|()| scope)
    }
}

impl<P: Permission> FromRequestParts<App> for InWorkspace<P> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let workspace = first_param(parts, app).await?;
        let scope = app.access.enter_workspace(bearer(&parts.headers), &workspace).await?;
        BodyAccount::assign(parts, &scope.share);
        check_query(parts, app).map(|()| scope)
    }
}

impl<P: Permission> FromRequestParts<App> for ForChange<P> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let workspace = first_param(parts, app).await?;
        // A fault in the query is told only to someone who may make the change.
        let query = Query::<ChangeOptions>::from_request_parts(parts, app).await;
        let options = query.as_ref().map(|Query(options)| *options).unwrap_or_default();
        let scope = app.access.enter_to_change(bearer(&parts.headers), &workspace, options).await?;
        BodyAccount::assign(parts, &scope.share);
        check_query(parts, app).and(query).map(|_| scope)
    }
}

impl<P: Permission> FromRequestParts<App> for InDelegation<P> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let id = first_param(parts, app).await?;
        let scope = app.access.enter_delegation(bearer(&parts.headers), &id).await?;
        let scope = if parts.method == Method::HEAD { scope.without_content() } else { scope };
        BodyAccount::assign(parts, &scope.share);
        check_query(parts, app).map(|()| scope)
    }
}

impl<T: DeserializeOwned> FromRequestParts<App> for Query<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self> {
        let query = join_lists(parts.uri.query().unwrap_or_default());
        let pairs = form_urlencoded::parse(query.as_bytes());
        parse_query(serde_urlencoded::Deserializer::new(pairs)).map(Self)
    }
}

impl<T: DeserializeOwned> FromRequestParts<App> for RepeatedQuery<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self> {
        let query = parts.uri.query().unwrap_or_default();
        parse_query(serde_html_form::Deserializer::from_bytes(query.as_bytes())).map(Self)
    }
}

impl FromRequestParts<App> for IdempotencyKey {
    type Rejection = Error;

    /// Reads it as Latin-1, so that keys with different bytes stay different.
    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self> {
        let key = parts.headers.get("idempotency-key");
        Ok(Self(key.map(|key| key.as_bytes().iter().copied().map(char::from).collect())))
    }
}

impl FromRequestParts<App> for Precondition {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self> {
        // A proxy that compresses makes tags weak.
        let state = |tag: &str| tag.trim().trim_start_matches("W/").trim_matches('"').to_owned();
        let if_match = parts.headers.get(header::IF_MATCH);
        Ok(Self {
            one_of: if_match
                .map(|tags| tags.to_str().unwrap_or_default().split(',').map(state).collect()),
            is_absent: parts.headers.get(header::IF_NONE_MATCH).is_some_and(|tags| tags == "*"),
        })
    }
}

fn parse_query<'de, T: DeserializeOwned>(query: impl Deserializer<'de>) -> Result<T> {
    serde_path_to_error::deserialize(query).map_err(|error| {
        let fault = text::clean(&error.inner().to_string(), 300);
        query_invalid(match error.path().to_string().as_str() {
            "." => format!("The query is wrong: {fault}."),
            name => format!("The query parameter `{name}` is wrong: {fault}."),
        })
    })
}

/// The workspace or the delegation that the path starts with.
async fn first_param(parts: &mut Parts, app: &App) -> Result<String> {
    let Ok(params) = RawPathParams::from_request_parts(parts, app).await else {
        app.access.authenticate(bearer(&parts.headers)).await?;
        return Err(Error::new(
            ErrorCode::PathInvalid,
            "The path is not UTF-8. Percent-encode its UTF-8 bytes.",
        ));
    };
    Ok(params.iter().next().map(|(_, value)| value.to_owned()).unwrap_or_default())
}

/// Refuses a parameter that the route does not document: a mistyped `dryRun` must not make a
/// change.
fn check_query(parts: &Parts, app: &App) -> Result<()> {
    let (Some(query), Some(route)) = (parts.uri.query(), parts.extensions.get::<MatchedPath>())
    else {
        return Ok(());
    };
    let known = app.known_queries().get(&parts.method, route.as_str());
    for (name, value) in form_urlencoded::parse(query.as_bytes()) {
        if !known.iter().any(|known| *known == name) {
            let advice = if known.is_empty() {
                "It takes none".to_owned()
            } else {
                format!("It takes {}", text::quote_all(known))
            };
            return Err(query_invalid(format!(
                "This route has no query parameter {}. {advice}.",
                text::quote(&name)
            )));
        }
        if value.contains('\0') {
            return Err(query_invalid(format!(
                "The query parameter `{name}` holds a NUL character. Remove it."
            )));
        }
    }
    Ok(())
}

/// Clients send a list either joined by commas or as a repeated parameter. `groupBy` takes
/// both.
fn join_lists(query: &str) -> Cow<'_, str> {
    const LIST: &str = "groupBy=";
    if !query.contains(LIST) {
        return query.into();
    }
    let (items, others): (Vec<_>, Vec<_>) =
        query.split('&').partition(|pair| pair.starts_with(LIST));
    let items: Vec<_> = items.iter().map(|pair| &pair[LIST.len()..]).collect();
    if items.is_empty() {
        query.into()
    } else {
        format!("{LIST}{}&{}", items.join(","), others.join("&")).into()
    }
}

fn query_invalid(detail: String) -> Error {
    Error::new(ErrorCode::QueryInvalid, detail)
}
