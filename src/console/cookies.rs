//! Reading and setting cookies.

use std::time::Duration;

use axum::http::{HeaderMap, header};

use crate::service::Service;

pub const SESSION: &str = "skillhold_session";

pub fn read<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    let lines = headers.get_all(header::COOKIE).iter();
    let mut pairs = lines.flat_map(|line| line.to_str().unwrap_or_default().split(';'));
    pairs.find_map(|pair| pair.trim().strip_prefix(name)?.strip_prefix('='))
}

/// The value of a `Set-Cookie`. It is `Lax`, so that a link from a chat or a ticket opens signed
/// in, and so that the way back from the issuer has it.
pub fn set(service: &Service, name: &str, value: &str, life: Duration) -> String {
    let secure = if service.public_url.starts_with("https:") { "; Secure" } else { "" };
    let seconds = life.as_secs();
    format!("{name}={value}; Path=/console; HttpOnly; SameSite=Lax; Max-Age={seconds}{secure}")
}
