//! What each role may do. This table is the one place that decides.

use crate::capacity::Lane;
use crate::domain::role::Role;

/// Something that a caller may be allowed to do. An admin may do all of them.
pub trait Permission: Send + Sync + 'static {
    const ROLES: &[Role];
    const WORKER: WorkerAccess;
    /// Completes "may not".
    const WHAT: &str;
    /// The connections that its requests use, unless a method chooses others.
    const LANE: Lane;
}

/// When a worker token has a permission: in its own delegation, unless it is `InChildren`.
#[derive(PartialEq, Eq)]
pub enum WorkerAccess {
    Never,
    WhileLive,
    UntilExpiry,
    /// In its delegation's own children, while it is live, and not in itself.
    InChildren,
}

/// The table of permissions. A member has its own over no delegation but those that it owns.
pub mod can {
    use super::{Lane, Permission, Role, WorkerAccess};

    macro_rules! permissions {
        ($($name:ident: [$($role:ident),*], $worker:ident, $lane:ident, $what:literal;)*) => {$(
            pub struct $name;

            impl Permission for $name {
                const ROLES: &[Role] = &[$(Role::$role,)* Role::Admin];
                const WORKER: WorkerAccess = WorkerAccess::$worker;
                const WHAT: &str = $what;
                const LANE: Lane = Lane::$lane;
            }
        )*};
    }

    permissions! {
        Read: [Reader, Member, Publisher, Orchestrator, Curator], Never, General, "read this";
        Oversee: [Reader, Publisher, Orchestrator, Curator], Never, General,
            "read what other people have done";
        Consume: [Reader, Member, Publisher, Orchestrator, Curator], WhileLive, Workers,
            "read a delegation's skills";
        Load: [Member, Orchestrator], WhileLive, Workers, "load skills";
        Report: [Member, Orchestrator], UntilExpiry, General, "report activity";
        Delegate: [Member, Orchestrator], Never, General, "delegate";
        SyncFolder: [Member, Orchestrator, Curator], Never, General, "sync a folder";
        Supervise: [Member, Orchestrator], WhileLive, General, "make children";
        Renew: [Member, Orchestrator], WhileLive, Workers, "renew a lease";
        Follow: [Reader, Member, Publisher, Orchestrator, Curator], InChildren, General,
            "read this";
        Cancel: [Member, Orchestrator, Curator], InChildren, General, "set a delegation's status";
        Judge: [Member, Orchestrator, Curator], Never, General, "set a delegation's outcome";
        Publish: [Publisher, Curator], Never, General, "upload packs";
        DryRun: [Publisher, Curator], Never, General, "make a dry run";
        Curate: [Curator], Never, General, "change the library";
        Administer: [], Never, General, "administer the service";
    }
}
