//! What each role may do. This table is the one place that decides.

use crate::domain::role::Role;

/// Something that a caller may be allowed to do. An admin may do all of them.
pub trait Permission: Send + Sync + 'static {
    const ROLES: &[Role];
    const WORKER: WorkerAccess;
    /// Completes "may not".
    const WHAT: &str;
}

/// When a worker token has a permission, in its own delegation.
#[derive(PartialEq, Eq)]
pub enum WorkerAccess {
    Never,
    WhileLive,
    UntilExpiry,
}

/// The table of permissions.
pub mod can {
    use super::{Permission, Role, WorkerAccess};

    macro_rules! permissions {
        ($($name:ident: [$($role:ident),*], $worker:ident, $what:literal;)*) => {$(
            pub struct $name;

            impl Permission for $name {
                const ROLES: &[Role] = &[$(Role::$role,)* Role::Admin];
                const WORKER: WorkerAccess = WorkerAccess::$worker;
                const WHAT: &str = $what;
            }
        )*};
    }

    permissions! {
        Read: [Reader, Publisher, Orchestrator, Curator], Never, "read this";
        Consume: [Reader, Publisher, Orchestrator, Curator], WhileLive,
            "read a delegation's skills";
        Load: [Orchestrator], WhileLive, "load skills";
        Report: [Orchestrator], UntilExpiry, "report activity";
        Delegate: [Orchestrator], Never, "delegate";
        Cancel: [Orchestrator, Curator], Never, "set a delegation's status";
        Publish: [Publisher, Curator], Never, "upload packs";
        Curate: [Curator], Never, "change the library";
        Administer: [], Never, "administer the service";
    }
}
