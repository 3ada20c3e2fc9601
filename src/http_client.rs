//! The client for calls to other people's servers.

use std::time::Duration;

use url::Url;

use crate::base::urls::is_loopback;

/// A client for the server at `url`. It follows no redirect, which could lead anywhere.
pub fn http_client(url: &Url, timeout: Duration) -> reqwest::Result<reqwest::Client> {
    let builder = reqwest::Client::builder()
        .user_agent(concat!("skillhold/", env!("CARGO_PKG_VERSION")))
        .timeout(timeout)
        .redirect(reqwest::redirect::Policy::none());
    if is_loopback(url) { builder.no_proxy() } else { builder }.build()
}
