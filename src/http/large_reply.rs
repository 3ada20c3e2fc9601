//! Replies that may take megabytes. Only a few of one caller's are in memory at a time.

use std::sync::Arc;

use axum::response::Response;
use bytes::Bytes;
use serde::Serialize;

use super::App;
use super::reply::json_text;
use crate::capacity::Share;
use crate::service::{Error, Result};

/// Waits for room, makes the reply, and writes its JSON off the async threads.
pub async fn large_json<T: Serialize + Send + 'static>(
    app: &App,
    share: &Share,
    make: impl Future<Output = Result<T>>,
) -> Result<Response> {
    let room = Arc::new(app.replies.acquire(share).await?);
    let value = make.await?;
    let json = room.run(move || serde_json::to_vec(&value)).await?.map_err(Error::internal)?;
    Ok(json_text(room.until_sent(json)))
}

/// The same for a reply that is made as bytes, with whatever its headers need.
pub async fn large_bytes<B: AsRef<[u8]> + Send + 'static, H>(
    app: &App,
    share: &Share,
    make: impl Future<Output = Result<(B, H)>>,
) -> Result<(Bytes, H)> {
    let room = Arc::new(app.replies.acquire(share).await?);
    let (bytes, about) = make.await?;
    Ok((room.until_sent(bytes), about))
}
