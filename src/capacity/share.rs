//! Whose account a piece of work goes on.

/// The longest chain of workspaces, the root included.
pub const DEEPEST: usize = 8;
/// No workspace has this id.
const NOWHERE: i64 = 0;

/// A token at work in a workspace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Share {
    /// The workspace's ancestors, from the top, and then itself.
    path: [i64; DEEPEST],
    length: u8,
    pub(super) token: u128,
    pub lane: Lane,
}

/// Which of the pool's connections the work may use. No lane can take another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lane {
    General,
    /// What a worker reads, and cancellations.
    Workers,
    /// Revocations, and the deletion of tokens.
    Revocations,
}

impl Share {
    /// Background work, which competes with the teams as one of them.
    pub const SERVER: Self = Self::outside_workspaces(0);
    /// All callers whose token has not been checked yet.
    pub const ANONYMOUS: Self = Self::outside_workspaces(1);
    /// Background work too, on a token of its own, so that it leaves room to renew jobs' leases.
    pub const DELIVERIES: Self = Self::outside_workspaces(2);

    /// `chain` is a workspace's id and then its ancestors'. `token` tells callers apart.
    pub fn new(chain: &[i64], token: u128) -> Self {
        // Leaving the root out makes its own work one more team beside those below it.
        let below_root = &chain[..chain.len().saturating_sub(1).max(1).min(chain.len())];
        let mut share = Self::outside_workspaces(token);
        share.path.iter_mut().zip(below_root.iter().rev()).for_each(|(step, id)| *step = *id);
        share.length = below_root.len().clamp(1, DEEPEST) as u8;
        share
    }

    pub fn in_lane(self, lane: Lane) -> Self {
        Self { lane, ..self }
    }

    /// The same workspace, with another key in the token's place.
    pub fn keyed_by(self, token: u128) -> Self {
        Self { token, ..self }
    }

    pub(super) fn path(&self) -> &[i64] {
        &self.path[..self.length.into()]
    }

    pub(super) fn team(&self) -> i64 {
        self.path[0]
    }

    pub(super) fn workspace(&self) -> i64 {
        self.path().last().copied().unwrap_or(NOWHERE)
    }

    const fn outside_workspaces(token: u128) -> Self {
        Self { path: [NOWHERE; DEEPEST], length: 1, token, lane: Lane::General }
    }
}
