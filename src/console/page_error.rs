//! What is shown in place of a page that cannot be.

use std::sync::{Arc, OnceLock};

use axum::extract::Request;
use axum::http::request::Parts;
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use maud::{Markup, html};

use super::document::bare;
use super::fields::with_query;
use super::layout::Frame;
use super::notes::refusal;
use super::sign_in_pages::{Unsent, resend_page, sign_in_page};
use crate::base::{Digest, ErrorCode};
use crate::service::Error;

const TITLE: &str = "That did not work";

pub type Page = Result<Response, PageError>;

pub enum PageError {
    /// With the address to come back to.
    SignedOut(String),
    /// With whether there is an issuer to sign in at.
    SessionEnded(Unsent, bool),
    /// The form lacks this session's proof, which is given.
    EarlierSession(Unsent, Digest, Error),
    Refused(Error),
}

/// Where a request leaves its frame once it is known who asks, for an error page to use.
#[derive(Clone, Default)]
pub struct FrameSlot(Arc<OnceLock<Frame>>);

/// Marks a page that tells of an error, and has no navigation.
#[derive(Clone)]
struct Frameless(Error);

impl FrameSlot {
    pub fn fill(request: &Parts, frame: Frame) {
        if let Some(Self(slot)) = request.extensions.get() {
            slot.get_or_init(|| frame);
        }
    }
}

/// A layer that draws error pages again inside the navigation, for those who are signed in.
pub async fn keep_the_frame(mut request: Request, next: Next) -> Response {
    let slot = FrameSlot::default();
    request.extensions_mut().insert(slot.clone());
    let response = next.run(request).await;
    match response.extensions().get().zip(slot.0.get()) {
        Some((Frameless(error), frame)) => {
            refused(Some(error), frame.page("", TITLE, explanation(error)))
        }
        None => response,
    }
}

fn explanation(error: &Error) -> Markup {
    html! {
        h1 data-failure { (TITLE) }
        (refusal(error))
        p { a href="/console" { "Back to the library" } }
    }
}

impl From<Error> for PageError {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl IntoResponse for PageError {
    fn into_response(self) -> Response {
        match self {
            Self::SignedOut(back) if back.is_empty() || back == "/console" => {
                Redirect::to("/console/login").into_response()
            }
            Self::SignedOut(back) => {
                Redirect::to(&with_query("/console/login", &[("next", &back)])).into_response()
            }
            Self::SessionEnded(unsent, _) if unsent.is_empty() => {
                Redirect::to("/console/login").into_response()
            }
            Self::SessionEnded(unsent, has_issuer) => {
                let error = Error::new(ErrorCode::Unauthenticated, "The session has ended.");
                refused(Some(&error), sign_in_page(&unsent, has_issuer, None))
            }
            Self::EarlierSession(unsent, proof, error) => {
                refused(Some(&error), resend_page(&unsent, proof))
            }
            Self::Refused(error) => {
                let mut page = refused(Some(&error), bare(TITLE, explanation(&error)));
                page.extensions_mut().insert(Frameless(error));
                page
            }
        }
    }
}

/// A page that tells of `error`, with the status that the API would give it.
pub fn refused(error: Option<&Error>, page: Response) -> Response {
    let Some(error) = error else { return page };
    let (mut parts, _) = error.clone().into_response().into_parts();
    let (page, body) = page.into_parts();
    parts.headers.extend(page.headers);
    Response::from_parts(parts, body)
}
