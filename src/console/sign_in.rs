//! Signing in and out.

use std::time::Duration;

use axum::extract::{RawQuery, Request, State};
use axum::http::header;
use axum::response::{IntoResponse, Redirect, Response};
use maud::html;

use super::document::bare;
use super::fields::Fields;
use super::page_error::{Page, refused};
use super::parts::field_error;
use super::visit::{COOKIE, Submission, check_origin};
use crate::http::{App, read_small};
use crate::service::{Error, SESSION_LIFE, Service};

pub async fn show(RawQuery(query): RawQuery) -> Response {
    form(Fields::parse(query.unwrap_or_default().as_bytes()).get("next"), None)
}

pub async fn sign_in(State(app): State<App>, request: Request) -> Page {
    check_origin(request.headers(), &app)?;
    let sent = Fields::parse(&read_small(request, &app).await?);
    let next = sent.get("next");
    Ok(match app.access.sign_in(sent.get("token").trim()).await {
        Ok(cookie) => {
            let is_ours = next.starts_with("/console/")
                && next.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
            with_cookie(&app, &cookie, SESSION_LIFE, if is_ours { next } else { "/console" })
        }
        Err(error) => form(next, Some(&error)),
    })
}

pub async fn sign_out(Submission(visit, _): Submission) -> Page {
    visit.service().access.sign_out(&visit.cookie).await?;
    Ok(with_cookie(visit.service(), "", Duration::ZERO, "/console/login"))
}

/// `Lax`, so that a link from a chat or a ticket opens signed in.
fn with_cookie(service: &Service, value: &str, life: Duration, next: &str) -> Response {
    let secure = if service.public_url.starts_with("https:") { "; Secure" } else { "" };
    let cookie = format!(
        "{COOKIE}={value}; Path=/console; HttpOnly; SameSite=Lax; Max-Age={}{secure}",
        life.as_secs()
    );
    ([(header::SET_COOKIE, cookie)], Redirect::to(next)).into_response()
}

fn form(next: &str, error: Option<&Error>) -> Response {
    let content = html! {
        h1 { "Sign in" }
        form.stack method="post" action="/console/login" {
            input type="hidden" name="next" value=(next);
            label {
                "Token"
                input type="password" name="token" autocomplete="current-password"
                    required autofocus;
                (field_error(error))
            }
            button.primary { "Sign in" }
        }
        p.muted {
            "On a new server, the admin token is in the file " code { "admin-token" }
            " of its data directory. " code { "skillhold token create" } " makes others."
        }
    };
    refused(error, bare("Sign in", content))
}
