//! The console: pages for people, rendered here, on the same service calls as the API.

mod caching;
mod charts;
mod confirmation;
mod cookies;
mod definition_form;
mod diff;
mod document;
mod effect;
mod fields;
mod form;
mod glosses;
mod holder;
mod invisible;
mod layout;
mod links;
mod list;
mod markdown;
mod notes;
mod outcomes;
mod page_error;
mod paged;
mod pages;
mod parts;
mod sign_in;
mod sign_in_pages;
mod single_sign_on;
mod visit;
mod wording;

use axum::http::{HeaderName, HeaderValue, header};
use axum::response::Redirect;
use axum::routing::{get, post};
use axum::{Router, middleware};
use tower_http::sensitive_headers::SetSensitiveResponseHeadersLayer;
use tower_http::set_header::SetResponseHeaderLayer;

use crate::http::App;

/// Skills are untrusted text. Even if some got past the escaping, it could run and fetch nothing.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                      connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri \
                      'none'";

const ASSETS: [(&str, &str, &str); 3] = [
    ("/console/console.css", "text/css; charset=utf-8", include_str!("assets/console.css")),
    ("/console/console.js", "text/javascript; charset=utf-8", include_str!("assets/console.js")),
    ("/console/icon.svg", "image/svg+xml", include_str!("assets/icon.svg")),
];

pub fn routes() -> Router<App> {
    let pages = pages::routes()
        .route("/", get(async || Redirect::to("/console")))
        .route("/console/login", get(sign_in::show).post(sign_in::sign_in))
        .route(sign_in_pages::START_AT_ISSUER, get(single_sign_on::start))
        .route(single_sign_on::CALLBACK, get(single_sign_on::finish))
        .route("/console/logout", post(sign_in::sign_out))
        .layer((
            SetSensitiveResponseHeadersLayer::new([header::SET_COOKIE]),
            fixed(header::CONTENT_SECURITY_POLICY, POLICY),
            fixed(header::REFERRER_POLICY, "same-origin"),
            middleware::from_fn(caching::set_policy),
            middleware::from_fn(page_error::keep_the_frame),
        ));
    ASSETS.into_iter().fold(pages, |routes, (path, kind, content)| {
        routes.route(path, get(async move || ([(header::CONTENT_TYPE, kind)], content)))
    })
}

fn fixed(name: HeaderName, value: &'static str) -> SetResponseHeaderLayer<HeaderValue> {
    SetResponseHeaderLayer::overriding(name, HeaderValue::from_static(value))
}
