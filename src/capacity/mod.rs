//! What one replica has only so much of, and how much of each a workspace or a token may hold.
//!
//! docs/sharing.md has this table for operators.

mod priority;
mod quota;
mod share;

use std::time::Duration;

pub use priority::{beside_requests, yield_to_requests};
use quota::Caps;
pub use quota::{Limit, Permit, Quota, Refused};
pub use share::{DEEPEST, Lane, Share};

use crate::base::Tuning;

const MIB: u64 = 1 << 20;
/// How long work waits while its workspace gets nothing.
const LONGEST_STALL: Duration = Duration::from_secs(30);
/// The most rows that one request may add to a statement that others share.
pub const MOST_SHARED_ROWS: u64 = 256;

/// Clones share the same quotas.
///
/// Work that needs several takes them in the order of these fields, so that none waits for what is
/// held by work that waits for it.
#[derive(Clone)]
pub struct Capacity {
    /// Open streams of changes.
    pub streams: Quota,
    /// Syncs of sources, and tests of webhooks.
    pub calls: Quota,
    /// Queries that are at the embeddings endpoint.
    pub embeddings: Quota,
    /// Request bodies too large to be ignored, from their arrival until their reply.
    pub bodies: Quota,
    /// Those of them that take megabytes of scratch space.
    pub large_bodies: Quota,
    /// Replies that may take megabytes, from before they are made until clients have taken them.
    pub replies: Quota,
    /// Bytes of archives and large files that clients have yet to take.
    pub downloads: Quota,
    pub uploads: Quota,
    pub exports: Quota,
    /// Harnesses' logs and telemetry, and large reports.
    pub reports: Quota,
    /// One writer at a time for each delegation's record. Its share names the delegation.
    pub records: Quota,
    /// One request for children at a time in each tree. Its share names the root.
    pub trees: Quota,
    pub changes: Quota,
    /// Rows in the queues of loads to record, of dispatches, and of statuses, heartbeats and
    /// outcomes.
    pub queued_activity: Quota,
    pub queued_dispatches: Quota,
    pub queued_updates: Quota,
    /// Resolving, scoring and other work that keeps a core busy.
    pub compute: Quota,
    pub indexing: Quota,
    /// The pool's connections, which are divided among the three lanes.
    pub general_connections: Quota,
    pub worker_connections: Quota,
    pub revocation_connections: Quota,
}

impl Capacity {
    pub fn new(tuning: &Tuning) -> Self {
        // A wait must end before its request's deadline, or the refusal would not name its cause.
        let stall = LONGEST_STALL.min(tuning.query_timeout / 2);
        let quota = |name, what, [server, workspace, token]: [u64; 3]| {
            Quota::new(name, what, Caps { server, workspace, token }, stall)
        };
        let connections = u64::from(tuning.max_connections);
        let for_workers = (connections + 10) / 8;
        let general = connections.saturating_sub(for_workers + 1).max(1);
        let changes = (general / 3).max(2);
        let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() as u64);
        let queued = [4096, 2 * MOST_SHARED_ROWS, MOST_SHARED_ROWS];
        let downloads = [2048 * MIB, 480 * MIB, 160 * MIB];
        Self {
            streams: quota("streams", "open streams of changes", [8192, 2048, 1024]),
            calls: quota("calls", "calls to other servers", [16, 6, 6]),
            embeddings: quota("embeddings", "queries being embedded", [64, 32, 16]),
            bodies: quota("bodies", "request bodies in progress", [256, 32, 8]),
            large_bodies: quota("large_bodies", "large uploads in progress", [8, 4, 4]),
            replies: quota("replies", "large replies in progress", [32, 6, 3]),
            downloads: quota("download_bytes", "space for unfinished downloads", downloads),
            uploads: quota("uploads", "slots for importing", [4, 3, 3]),
            exports: quota("exports", "slots for building archives", [4, 3, 3]),
            reports: quota("reports", "slots for logs and large reports", [4, 3, 2]),
            records: quota("records", "writes to one delegation's record", [4096, 2048, 1]),
            trees: quota("trees", "requests for children in one tree", [4096, 2048, 1]),
            changes: quota("changes", "changes in progress", [changes, changes / 2, changes / 2]),
            queued_activity: quota("queued_activity", "the queue of loads", queued),
            queued_dispatches: quota("queued_dispatches", "the queue of dispatches", queued),
            queued_updates: quota("queued_updates", "the queue of statuses", queued),
            compute: quota("compute", "processor time", divided(cores + 1)),
            indexing: quota("indexing", "the search indexer", [1, 1, 1]),
            general_connections: quota("connections", "database connections", divided(general)),
            worker_connections: quota(
                "worker_connections",
                "the database connections for workers",
                divided(for_workers),
            ),
            revocation_connections: quota(
                "revocation_connections",
                "the database connection for revocations",
                [1, 1, 1],
            ),
        }
    }

    pub fn connections(&self, lane: Lane) -> &Quota {
        match lane {
            Lane::General => &self.general_connections,
            Lane::Workers => &self.worker_connections,
            Lane::Revocations => &self.revocation_connections,
        }
    }

    pub fn all(&self) -> [&Quota; 21] {
        [
            &self.streams,
            &self.calls,
            &self.embeddings,
            &self.bodies,
            &self.large_bodies,
            &self.replies,
            &self.downloads,
            &self.uploads,
            &self.exports,
            &self.reports,
            &self.records,
            &self.trees,
            &self.changes,
            &self.queued_activity,
            &self.queued_dispatches,
            &self.queued_updates,
            &self.compute,
            &self.indexing,
            &self.general_connections,
            &self.worker_connections,
            &self.revocation_connections,
        ]
    }
}

/// A workspace may hold two thirds, and a token half.
fn divided(total: u64) -> [u64; 3] {
    [total, (total * 2 / 3).max(1), (total / 2).max(1)]
}
