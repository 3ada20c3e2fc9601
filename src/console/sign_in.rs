//! Signing in with a token, and signing out.

use std::time::Duration;

use axum::extract::{RawQuery, Request, State};
use axum::http::header;
use axum::response::{IntoResponse, Redirect, Response};

use super::cookies;
use super::fields::Fields;
use super::page_error::{Page, refused};
use super::sign_in_pages::{Unsent, is_console_page, resend_page, sign_in_page};
use super::visit::{Submission, check_origin, proof_of};
use crate::http::{App, read_small};
use crate::service::{SESSION_LIFE, Service};

pub async fn show(State(app): State<App>, RawQuery(query): RawQuery) -> Response {
    // A link carries no form, or anyone could have one sent in the name of whoever follows it.
    let address = Fields::parse(query.unwrap_or_default().as_bytes()).get("next").to_owned();
    sign_in_page(&Unsent { address, fields: Fields::default() }, app.access.offers_sign_in(), None)
}

pub async fn sign_in(State(app): State<App>, request: Request) -> Page {
    check_origin(request.headers(), &app)?;
    let sent = Fields::parse(&read_small(request, &app).await?);
    let unsent = Unsent::carried_by(&sent);
    let cookie = match app.access.sign_in(sent.get("token").trim()).await {
        Ok(cookie) => cookie,
        Err(error) => {
            let page = sign_in_page(&unsent, app.access.offers_sign_in(), Some(&error));
            return Ok(refused(Some(&error), page));
        }
    };
    let next = unsent.address.as_str();
    let is_ours = is_console_page(next);
    let page = if is_ours && !unsent.is_empty() {
        resend_page(&unsent, proof_of(&cookie))
    } else {
        Redirect::to(if is_ours { next } else { "/console" }).into_response()
    };
    Ok(with_cookie(&app, &cookie, SESSION_LIFE, page))
}

pub async fn sign_out(Submission(visit, _): Submission) -> Page {
    visit.service().access.sign_out(&visit.cookie).await?;
    Ok(with_cookie(visit.service(), "", Duration::ZERO, Redirect::to("/console/login")))
}

fn with_cookie(
    service: &Service,
    value: &str,
    life: Duration,
    page: impl IntoResponse,
) -> Response {
    let cookie = cookies::set(service, cookies::SESSION, value, life);
    ([(header::SET_COOKIE, cookie)], page).into_response()
}
