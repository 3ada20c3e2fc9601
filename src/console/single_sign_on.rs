//! Signing in at the OpenID Connect issuer: the way there, and the way back.

use std::time::Duration;

use axum::extract::{RawQuery, State};
use axum::http::{HeaderMap, header};
use axum::response::{AppendHeaders, IntoResponse, Redirect, Response};
use maud::html;

use super::cookies;
use super::document::bare;
use super::fields::{Fields, with_query};
use super::notes::refusal;
use super::page_error::refused;
use super::sign_in_pages::{START_AT_ISSUER, is_console_page};
use crate::base::{Digest, ErrorCode, ErrorKind};
use crate::http::App;
use crate::service::{Callback, Error, SESSION_LIFE, Service, SignInAttempt};

pub const CALLBACK: &str = "/console/login/callback";

/// How long someone may take at the issuer.
const ATTEMPT_LIFE: Duration = Duration::from_secs(15 * 60);
/// In bytes, once encoded. A browser drops a cookie of more than 4 KiB.
const LONGEST_RETURN_ADDRESS: usize = 2048;

pub async fn start(State(app): State<App>, RawQuery(query): RawQuery) -> Response {
    let query = Fields::parse(query.unwrap_or_default().as_bytes());
    go_to_issuer(&app, &query)
        .await
        .unwrap_or_else(|error| failure(&app, &error, query.get("next")))
}

pub async fn finish(
    State(app): State<App>,
    RawQuery(query): RawQuery,
    headers: HeaderMap,
) -> Response {
    let query = Fields::parse(query.unwrap_or_default().as_bytes());
    let name = cookie_of(query.get("state"));
    let Some(kept) = cookies::read(&headers, &name).map(|kept| Fields::parse(kept.as_bytes()))
    else {
        let detail = "This sign-in is finished already, took over 15 minutes, or began in another \
                      browser: its `state` belongs to no sign-in of this browser.";
        return failure(&app, &Error::new(ErrorCode::SignInFailed, detail), "");
    };
    let secret = kept.get("secret").to_owned();
    let attempt = SignInAttempt { secret, redirect_uri: redirect_uri(&app) };
    let [state, code, error, issuer] = ["state", "code", "error", "iss"].map(|key| query.get(key));
    let next = Some(kept.get("next")).filter(|next| is_console_page(next)).unwrap_or("/console");

    let mut changes = vec![cookies::set(&app, &name, "", Duration::ZERO)];
    let page =
        match app.access.finish_sign_in(&attempt, &Callback { state, code, error, issuer }).await {
            Ok(session) => {
                changes.push(cookies::set(&app, cookies::SESSION, &session, SESSION_LIFE));
                Redirect::to(next).into_response()
            }
            Err(error) => failure(&app, &error, next),
        };
    (AppendHeaders(changes.into_iter().map(|cookie| (header::SET_COOKIE, cookie))), page)
        .into_response()
}

async fn go_to_issuer(service: &Service, query: &Fields) -> Result<Response, Error> {
    let next = query.get("next");
    if !next.is_empty() && !is_console_page(next) {
        let detail = "The link would lead to an address that is no page of this console.";
        return Err(Error::new(ErrorCode::SignInFailed, detail));
    }
    let is_short = with_query("", &[("next", next)]).len() <= LONGEST_RETURN_ADDRESS;
    let as_someone_else = query.given("switch").is_some();
    let (attempt, url) =
        service.access.begin_sign_in(redirect_uri(service), as_someone_else).await?;
    let kept = [("secret", attempt.secret.as_str()), ("next", if is_short { next } else { "" })];
    let kept = serde_urlencoded::to_string(kept).map_err(Error::internal)?;
    let cookie = cookies::set(service, &cookie_of(&attempt.state()), &kept, ATTEMPT_LIFE);
    Ok(([(header::SET_COOKIE, cookie)], Redirect::to(url.as_str())).into_response())
}

/// Each attempt has a cookie of its own, so that two tabs can sign in side by side.
fn cookie_of(state: &str) -> String {
    format!("skillhold_sign_in_{}", Digest::of(state).short())
}

fn redirect_uri(service: &Service) -> String {
    format!("{}{CALLBACK}", service.public_url)
}

fn failure(service: &Service, error: &Error, next: &str) -> Response {
    let next = if is_console_page(next) { next } else { "" };
    // From the public URL, since the way back leads there, and must find the cookie.
    let start = format!("{}{START_AT_ISSUER}", service.public_url);
    let content = html! {
        h1 { "You are not signed in" }
        (refusal(error))
        .actions {
            @if error.kind == ErrorKind::Forbidden {
                @let address = with_query(&start, &[("next", next), ("switch", "yes")]);
                a.button.primary href=(address) { "Sign in as someone else" }
            } @else if service.access.offers_sign_in() {
                a.button.primary href=(with_query(&start, &[("next", next)])) { "Start again" }
            }
            a.button href="/console/login" { "Use a token" }
        }
    };
    refused(Some(error), bare("Not signed in", content))
}
