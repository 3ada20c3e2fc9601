//! Holds a request's body, in memory or in a temporary file, until its turn comes.

use std::io::{self, Cursor, Read};

use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncSeekExt, AsyncWriteExt};

use crate::capacity::{Permit, Quota, Share};
use crate::domain::pack::ArchiveError;
use crate::service::error::Result;

/// A body up to this size costs no more than its connection does, and counts against no share.
pub const SMALL_BODY: usize = 64 << 10;
/// Past this, it is one of the few that may fill scratch space.
const LARGE_BODY: u64 = 4 << 20;

/// The bytes of an upload, as they arrive.
pub trait IncomingBody: AsyncBufRead + Send + Unpin {}

impl<T: AsyncBufRead + Send + Unpin> IncomingBody for T {}

#[derive(Clone)]
pub(super) struct Spooler {
    pub bodies: Quota,
    pub large_bodies: Quota,
}

/// A body that has arrived. If it broke off, reading it gives that error, so that each kind of
/// reader refuses it in its own words.
pub struct Spooled {
    content: io::Result<Box<dyn Read + Send>>,
    _permits: [Option<Permit>; 2],
}

impl Spooler {
    /// Keeps the first `most` bytes.
    pub async fn receive(
        &self,
        share: &Share,
        body: impl IncomingBody,
        most: u64,
    ) -> Result<Spooled> {
        let mut body = tokio::io::AsyncReadExt::take(body, most);
        let (mut head, mut file, mut length) = (Vec::new(), None, 0);
        let (mut permit, mut large_permit) = (None, None);
        loop {
            let chunk = match body.fill_buf().await {
                Ok([]) => break,
                Ok(chunk) => chunk,
                Err(error) => return Ok(Spooled { content: Err(error), _permits: [None, None] }),
            };
            let taken = chunk.len();
            length += taken as u64;
            if length > SMALL_BODY as u64 && file.is_none() {
                permit = Some(self.bodies.acquire(share).await?);
                let new = tempfile::tempfile().map_err(ArchiveError::Scratch)?;
                file = Some(tokio::fs::File::from_std(new));
            }
            if length > LARGE_BODY && large_permit.is_none() {
                large_permit = Some(self.large_bodies.acquire(share).await?);
            }
            match &mut file {
                Some(file) => file.write_all(chunk).await.map_err(ArchiveError::Scratch)?,
                None => head.extend_from_slice(chunk),
            }
            body.consume(taken);
        }
        let content: Box<dyn Read + Send> = match file {
            Some(mut file) => {
                file.flush().await.map_err(ArchiveError::Scratch)?;
                file.rewind().await.map_err(ArchiveError::Scratch)?;
                Box::new(Cursor::new(head).chain(file.into_std().await))
            }
            None => Box::new(Cursor::new(head)),
        };
        Ok(Spooled { content: Ok(content), _permits: [permit, large_permit] })
    }
}

impl Read for Spooled {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut self.content {
            Ok(content) => content.read(buffer),
            Err(error) => Err(io::Error::new(error.kind(), error.to_string())),
        }
    }
}
