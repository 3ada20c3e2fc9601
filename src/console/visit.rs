//! Who is looking, at which workspace; and the forms that they send.

use axum::extract::{FromRequest, FromRequestParts, RawPathParams, Request};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Method, header};
use axum::response::{IntoResponse, Redirect, Response};
use maud::{Markup, html};

use super::fields::Fields;
use super::page_error::PageError;
use super::parts::PAGE;
use crate::base::{Digest, ErrorCode, ErrorKind, Name};
use crate::http::{App, BodyAccount, read_small};
use crate::service::{Anywhere, Error, InDelegation, InWorkspace, Permission, Service, can};
use crate::wire::Paging;

pub const COOKIE: &str = "skillhold_session";

/// A request from someone who is signed in.
pub struct Visit {
    app: App,
    token: String,
    pub cookie: String,
    pub caller: Anywhere<can::Read>,
    pub workspaces: Vec<Name>,
    /// The one in the path, else the top of what the token covers.
    pub workspace: String,
    pub query: Fields,
}

/// A visit that sends a form, which has been shown to come from one of our own pages.
pub struct Submission(pub Visit, pub Fields);

impl Visit {
    pub fn service(&self) -> &Service {
        &self.app
    }

    pub async fn scope<P: Permission>(&self) -> Result<InWorkspace<P>, Error> {
        self.service().access.enter_workspace(Some(&self.token), &self.workspace).await
    }

    pub async fn anywhere<P: Permission>(&self) -> Result<Anywhere<P>, Error> {
        self.service().access.enter(Some(&self.token)).await
    }

    pub async fn delegation<P: Permission>(&self, id: &str) -> Result<InDelegation<P>, Error> {
        self.service().access.enter_delegation(Some(&self.token), id).await
    }

    /// The address of a page of this workspace. `path` must need no escaping.
    pub fn at(&self, path: impl std::fmt::Display) -> String {
        format!("/console/workspaces/{}/{path}", self.workspace)
    }

    pub fn go_to(&self, path: impl std::fmt::Display) -> Response {
        Redirect::to(&self.at(path)).into_response()
    }

    pub fn paging(&self) -> Paging {
        Paging { limit: Some(PAGE), cursor: self.query.given("cursor") }
    }

    /// What every form that changes something must hold.
    pub fn proof(&self) -> Markup {
        html! { input type="hidden" name="proof" value=(self.expected_proof()); }
    }

    pub fn check_proof(&self, proof: &str) -> Result<(), Error> {
        // Digests are compared, so that the time taken tells nothing.
        (Digest::of(proof) == Digest::of(self.expected_proof().to_string()))
            .then_some(())
            .ok_or_else(cross_site)
    }

    fn expected_proof(&self) -> Digest {
        Digest::of(format!("proof {}", self.cookie))
    }
}

impl FromRequestParts<App> for Visit {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, PageError> {
        let back = if parts.method == Method::GET { parts.uri.to_string() } else { String::new() };
        if !parts.method.is_safe() {
            check_origin(&parts.headers, app)?;
        }
        let cookie = cookie(&parts.headers).unwrap_or_default().to_owned();
        let token = app
            .access
            .token_of_session(&cookie)
            .await?
            .ok_or_else(|| PageError::SignedOut(back.clone()))?;
        let caller = match app.access.enter(Some(&token)).await {
            Err(error) if error.kind == ErrorKind::Unauthenticated => {
                return Err(PageError::SignedOut(back));
            }
            entered => entered?,
        };

        let covered = app.admin.list_workspaces(&caller, &super::parts::all()).await?.items;
        let workspaces: Vec<_> = covered.iter().map(|workspace| workspace.name.clone()).collect();
        let top = covered.iter().find(|workspace| {
            workspace.parent.as_ref().is_none_or(|parent| !workspaces.contains(parent))
        });
        let params = RawPathParams::from_request_parts(parts, app).await.ok();
        let named =
            params.iter().flatten().find_map(|(key, value)| (key == "workspace").then_some(value));
        let workspace = named.or(top.map(|top| top.name.as_str())).unwrap_or_default();
        let workspace = workspace
            .parse::<Name>()
            .map_err(|_| Error::not_found(ErrorCode::WorkspaceNotFound, workspace))?
            .to_string();
        let query = Fields::parse(parts.uri.query().unwrap_or_default().as_bytes());
        Ok(Self { app: app.clone(), token, cookie, caller, workspaces, workspace, query })
    }
}

impl FromRequest<App> for Submission {
    type Rejection = PageError;

    async fn from_request(request: Request, app: &App) -> Result<Self, PageError> {
        let (mut parts, body) = request.into_parts();
        let visit = Visit::from_request_parts(&mut parts, app).await?;
        BodyAccount::assign(&parts, &visit.caller.share);
        let form = Fields::parse(&read_small(Request::from_parts(parts, body), app).await?);
        visit.check_proof(form.get("proof"))?;
        Ok(Self(visit, form))
    }
}

/// Browsers say where a request comes from. Other clients say nothing, and hold no cookie of a
/// victim's.
pub fn check_origin(headers: &HeaderMap, service: &Service) -> Result<(), Error> {
    let header = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let is_ours = match (header("sec-fetch-site"), header("origin")) {
        (Some(site), _) => matches!(site, "same-origin" | "none"),
        (None, Some(origin)) => {
            origin == service.public_url
                || origin.split_once("://").is_some_and(|(_, host)| Some(host) == header("host"))
        }
        (None, None) => true,
    };
    is_ours.then_some(()).ok_or_else(cross_site)
}

fn cross_site() -> Error {
    Error::new(
        ErrorCode::CrossSiteRequest,
        "The form did not come from this console, or is from an earlier sign-in. Reload its page, \
         and send it again.",
    )
}

fn cookie(headers: &HeaderMap) -> Option<&str> {
    let mut pairs = headers
        .get_all(header::COOKIE)
        .iter()
        .flat_map(|line| line.to_str().unwrap_or_default().split(';'));
    pairs.find_map(|pair| pair.trim().strip_prefix(COOKIE)?.strip_prefix('='))
}
