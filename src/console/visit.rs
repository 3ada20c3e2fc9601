//! Who is looking, at which workspace; and the forms that they send.

use std::collections::HashSet;

use axum::extract::{FromRequest, FromRequestParts, RawPathParams, Request};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Method};
use axum::response::{IntoResponse, Redirect, Response};
use maud::Markup;

use super::cookies;
use super::fields::Fields;
use super::glosses::{Glosses, prefers_chinese};
use super::layout::{Frame, address_in};
use super::page_error::{FrameSlot, PageError};
use super::sign_in_pages::Unsent;
use crate::base::{Digest, ErrorCode, ErrorKind, Name};
use crate::http::{App, BodyAccount, read_small};
use crate::service::{
    Anywhere, Error, ForChange, InDelegation, InWorkspace, Permission, Service, Session, can,
};
use crate::wire::{ChangeOptions, Page, Paging, Reach, Workspace};

/// A request from someone who is signed in.
pub struct Visit {
    app: App,
    session: Session,
    pub cookie: String,
    pub caller: Anywhere<can::Read>,
    /// All that the token covers.
    pub workspaces: Vec<Workspace>,
    /// The one in the path, else the top of what the token covers.
    pub workspace: String,
    pub path: String,
    pub query: Fields,
    prefers_chinese: bool,
}

/// A visit that sends a form, which has been shown to come from one of our own pages.
pub struct Submission(pub Visit, pub Fields);

impl Visit {
    pub fn service(&self) -> &Service {
        &self.app
    }

    pub async fn scope<P: Permission>(&self) -> Result<InWorkspace<P>, Error> {
        self.scope_in(&self.workspace).await
    }

    pub async fn scope_in<P: Permission>(&self, workspace: &str) -> Result<InWorkspace<P>, Error> {
        self.service().access.enter_workspace(&self.session, workspace).await
    }

    pub async fn changing<P: Permission>(
        &self,
        options: ChangeOptions,
    ) -> Result<ForChange<P>, Error> {
        self.service().access.enter_to_change(&self.session, &self.workspace, options).await
    }

    pub async fn anywhere<P: Permission>(&self) -> Result<Anywhere<P>, Error> {
        self.service().access.enter(&self.session).await
    }

    pub async fn delegation<P: Permission>(&self, id: &str) -> Result<InDelegation<P>, Error> {
        self.service().access.enter_delegation(&self.session, id).await
    }

    /// What this reader is shown beside skills' names.
    pub async fn glosses(&self) -> Result<Glosses, Error> {
        if !self.prefers_chinese {
            return Ok(Glosses(None));
        }
        Ok(Glosses(Some(self.service().library.get_glossary(&self.scope().await?).await?)))
    }

    /// The address of a page of this workspace. `path` must need no escaping.
    pub fn at(&self, path: impl std::fmt::Display) -> String {
        address_in(&self.workspace, path)
    }

    pub fn go_to(&self, path: impl std::fmt::Display) -> Response {
        Redirect::to(&self.at(path)).into_response()
    }

    /// The address of this very page, with some fields of its query changed.
    pub fn here(&self, changes: &[(&str, &str)]) -> String {
        format!("{}{}", self.path, self.query.with(changes).trim_end_matches('?'))
    }

    /// `section` is the path of the entry in the navigation that the page belongs to.
    pub fn page(&self, section: &str, title: &str, content: Markup) -> Response {
        self.frame().page(section, title, content)
    }

    pub fn has_teams_below(&self) -> bool {
        self.workspaces.iter().any(|other| other.parent.as_deref() == Some(&self.workspace))
    }

    /// Pages cover the teams below unless they are asked not to.
    pub fn reach(&self) -> Reach {
        Reach { descendants: self.query.get("below") != "no" }
    }

    pub fn check_proof(&self, proof: &str) -> Result<(), Error> {
        // Digests are compared, so that the time taken tells nothing.
        (Digest::of(proof) == Digest::of(proof_of(&self.cookie).to_string()))
            .then_some(())
            .ok_or_else(cross_site)
    }

    fn frame(&self) -> Frame {
        let workspaces: Vec<_> = self.workspaces.iter().map(|one| one.name.clone()).collect();
        let is_covered = workspaces.iter().any(|name| name.as_str() == self.workspace);
        Frame {
            workspace: if is_covered { self.workspace.clone() } else { top_of(&self.workspaces) },
            workspaces,
            actor: self.caller.actor().to_owned(),
            role: self.caller.role(),
            is_admin: self.caller.may::<can::Administer>(),
            may_oversee: self.caller.may::<can::Oversee>(),
            proof: proof_of(&self.cookie),
        }
    }
}

impl FromRequestParts<App> for Visit {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, PageError> {
        let back = if parts.method == Method::GET { parts.uri.to_string() } else { String::new() };
        if !parts.method.is_safe() {
            check_origin(&parts.headers, app)?;
        }
        let cookie = cookies::read(&parts.headers, cookies::SESSION).unwrap_or_default().to_owned();
        let session = app.access.find_session(&cookie).await?;
        let session = session.ok_or_else(|| PageError::SignedOut(back.clone()))?;
        let caller = match app.access.enter(&session).await {
            // It is forbidden only to someone whom the rules no longer give a role.
            Err(error)
                if [ErrorKind::Unauthenticated, ErrorKind::Forbidden].contains(&error.kind) =>
            {
                return Err(PageError::SignedOut(back));
            }
            entered => entered?,
        };

        let workspaces =
            read_all(async |paging| app.admin.list_workspaces(&caller, &paging).await).await?;
        let params = RawPathParams::from_request_parts(parts, app).await.ok();
        let named =
            params.iter().flatten().find_map(|(key, value)| (key == "workspace").then_some(value));
        let workspace = named.map_or_else(|| top_of(&workspaces), str::to_owned);
        let path = parts.uri.path().to_owned();
        let query = Fields::parse(parts.uri.query().unwrap_or_default().as_bytes());
        let visit = Self {
            app: app.clone(),
            session,
            cookie,
            caller,
            workspaces,
            workspace,
            path,
            query,
            prefers_chinese: prefers_chinese(&parts.headers),
        };

        FrameSlot::fill(parts, visit.frame());
        match visit.workspace.parse::<Name>() {
            Ok(_) => Ok(visit),
            Err(_) => Err(Error::not_found(ErrorCode::WorkspaceNotFound, &visit.workspace).into()),
        }
    }
}

impl FromRequest<App> for Submission {
    type Rejection = PageError;

    /// What is sent from a session that has ended is kept, to be sent again from the next.
    async fn from_request(request: Request, app: &App) -> Result<Self, PageError> {
        let (mut parts, body) = request.into_parts();
        let visit = match Visit::from_request_parts(&mut parts, app).await {
            Err(PageError::SignedOut(_)) => None,
            visit => Some(visit?),
        };
        visit.iter().for_each(|visit| BodyAccount::assign(&parts, &visit.caller.share));
        let address = parts.uri.to_string();
        let fields = Fields::parse(&read_small(Request::from_parts(parts, body), app).await?);
        let Some(visit) = visit else {
            return Err(PageError::SessionEnded(
                Unsent { address, fields },
                app.access.offers_sign_in(),
            ));
        };
        match visit.check_proof(fields.get("proof")) {
            Ok(()) => Ok(Self(visit, fields)),
            Err(error) => {
                let proof = proof_of(&visit.cookie);
                Err(PageError::EarlierSession(Unsent { address, fields }, proof, error))
            }
        }
    }
}

/// Every item of a list that is short enough to hold.
pub async fn read_all<T, F: Future<Output = Result<Page<T>, Error>>>(
    read: impl Fn(Paging) -> F,
) -> Result<Vec<T>, Error> {
    let (mut items, mut cursor) = (Vec::new(), None);
    loop {
        let page = read(Paging { limit: Some(1000), cursor }).await?;
        items.extend(page.items);
        cursor = page.next_cursor;
        if cursor.is_none() {
            return Ok(items);
        }
    }
}

/// What every form that changes something must hold, to show that it is from this session's pages.
pub fn proof_of(cookie: &str) -> Digest {
    Digest::of(format!("proof {cookie}"))
}

fn top_of(covered: &[Workspace]) -> String {
    let names: HashSet<_> = covered.iter().map(|workspace| &workspace.name).collect();
    let is_top = |one: &&Workspace| one.parent.as_ref().is_none_or(|up| !names.contains(up));
    covered.iter().find(is_top).map(|top| top.name.to_string()).unwrap_or_default()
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
