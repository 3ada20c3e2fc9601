//! Gives every refusal a problem document as its body, the web framework's own refusals too.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::Response;

use super::request_id;
use crate::base::{Code, text};
use crate::service::Error;
use crate::wire::Problem;

/// Marks the reply of a protocol that has its own way to tell of errors, as MCP does.
#[derive(Clone, Copy)]
pub struct OwnErrorFormat;

pub fn write_body(mut response: Response) -> Response {
    let status = response.status();
    if !(status.is_client_error() || status.is_server_error()) || has_own_body(&response) {
        return response;
    }
    let mut problem = of_status(status, request_id::of(response.headers()));
    if let Some(error) = response.extensions().get::<Error>() {
        problem.code.clone_from(&error.code);
        problem.detail.clone_from(&error.detail);
        problem.errors.clone_from(&error.errors);
        problem.next_seq = error.next_seq;
        if let Some(effect) = error.effect.clone() {
            problem.broken_agents = effect.broken_agents;
            problem.affected_agents = effect.affected_agents;
            problem.affected_agent_count = Some(effect.affected_agent_count);
            problem.effect_digest = Some(effect.effect_digest);
        }
    }
    let headers = response.headers_mut();
    headers.remove(header::CONTENT_LENGTH);
    headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/problem+json"));
    *response.body_mut() = text::json(&problem).into();
    response
}

/// The console tells of a refusal in a page.
fn has_own_body(response: &Response) -> bool {
    let content_type = response.headers().get(header::CONTENT_TYPE);
    content_type.is_some_and(|kind| kind.as_bytes().starts_with(b"text/html"))
        || response.extensions().get::<OwnErrorFormat>().is_some()
}

fn of_status(status: StatusCode, request_id: &str) -> Problem {
    let title = status.canonical_reason().unwrap_or("Error");
    let detail = match status {
        StatusCode::METHOD_NOT_ALLOWED => "This route does not take that method. The `Allow` \
                                           header lists those that it does."
            .to_owned(),
        _ => format!("{title}. All routes are described at /docs."),
    };
    Problem {
        title: title.to_owned(),
        status: status.as_u16(),
        code: Code::of_status_title(title),
        detail,
        request_id: request_id.to_owned(),
        errors: Vec::new(),
        broken_agents: Vec::new(),
        affected_agents: Vec::new(),
        affected_agent_count: None,
        effect_digest: None,
        next_seq: None,
    }
}
