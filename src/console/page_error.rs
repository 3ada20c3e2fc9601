//! What is shown in place of a page that cannot be.

use axum::response::{IntoResponse, Redirect, Response};
use maud::html;

use super::document::bare;
use super::fields::with_query;
use super::parts::refusal;
use crate::service::Error;

pub type Page = Result<Response, PageError>;

pub enum PageError {
    /// With the address to come back to.
    SignedOut(String),
    Refused(Error),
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
            Self::Refused(error) => {
                let content = html! {
                    h1 { "That did not work" }
                    (refusal(&error))
                    p { a href="/console" { "Back to the library" } }
                };
                refused(Some(&error), bare("That did not work", content))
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
