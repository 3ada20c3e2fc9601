//! Who holds how much of one quota, and who is served next.
//!
//! The next is found from the top of the tree of workspaces down: at each level, the branch that
//! holds least, or else the one that was served longest ago. So a team gains nothing by having many
//! tokens or many workspaces.

use std::collections::VecDeque;

use foldhash::HashMap;
use tokio::sync::oneshot;

use crate::capacity::Share;

/// The most that may be held at once. Each is at least the one after it.
#[derive(Clone, Copy, Debug)]
pub struct Caps {
    pub server: u64,
    pub workspace: u64,
    pub token: u64,
}

impl Caps {
    /// For a workspace below the root, with all below it. It lies between the other two, so that
    /// neither can one team fill the server, nor one workspace its team.
    pub fn team(&self) -> u64 {
        self.workspace.midpoint(self.server)
    }
}

/// The cap that stands in some work's way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Token,
    Workspace,
    Team,
    Server,
}

pub struct Ledger {
    pub caps: Caps,
    pub used: u64,
    /// By `Limit`.
    pub refusals: [u64; 4],
    accounts: HashMap<Account, Balance>,
    lines: HashMap<Share, VecDeque<Waiter>>,
    /// Counts arrivals and grants, to put them in order.
    clock: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Account {
    /// A workspace with all below it.
    Branch(i64),
    Workspace(i64),
    Token(u128),
}

#[derive(Clone, Copy, Default)]
struct Balance {
    held: u64,
    last_served: u64,
    /// Granted or waiting. An account with none is forgotten.
    requests: usize,
}

struct Waiter {
    ticket: u64,
    amount: u64,
    granted: oneshot::Sender<()>,
}

impl Ledger {
    pub fn new(caps: Caps) -> Self {
        let (accounts, lines) = Default::default();
        Self { caps, used: 0, refusals: [0; 4], accounts, lines, clock: 0 }
    }

    /// Grants at once, or returns a ticket and the signal of its grant.
    pub fn request(&mut self, share: &Share, amount: u64) -> Option<(u64, oneshot::Receiver<()>)> {
        accounts_of(share).for_each(|name| self.accounts.entry(name).or_default().requests += 1);
        if self.lines.is_empty() && self.obstacle(share, amount).is_none() {
            self.charge(share, amount);
            return None;
        }
        self.clock += 1;
        let (ticket, (granted, signal)) = (self.clock, oneshot::channel());
        self.lines.entry(*share).or_default().push_back(Waiter { ticket, amount, granted });
        self.serve();
        Some((ticket, signal))
    }

    /// Ends a request. One with a `ticket` may still be in line, or may just have been granted.
    pub fn release(&mut self, share: &Share, amount: u64, ticket: Option<u64>) {
        let was_waiting = ticket.and_then(|ticket| self.leave_line(share, ticket)).is_some();
        let held = if was_waiting { 0 } else { amount };
        self.used -= held;
        for name in accounts_of(share) {
            let balance = self.accounts.entry(name).or_default();
            balance.held -= held;
            balance.requests -= 1;
            if balance.requests == 0 {
                self.accounts.remove(&name);
            }
        }
        self.serve();
    }

    /// Counts a refusal, and says whose cap caused it.
    pub fn refuse(&mut self, share: &Share, amount: u64) -> Limit {
        // What fits by itself may stand behind a larger request of the same token.
        let first = self.lines.get(share).and_then(VecDeque::front);
        let amount = first.map_or(amount, |first| first.amount.max(amount));
        let limit = self.obstacle(share, amount).unwrap_or(Limit::Server);
        self.refusals[limit as usize] += 1;
        limit
    }

    /// A value that changes whenever the share's workspace is granted something.
    pub fn last_served(&self, share: &Share) -> u64 {
        self.balance(Account::Workspace(share.workspace())).last_served
    }

    pub fn waiting(&self) -> usize {
        self.lines.values().map(VecDeque::len).sum()
    }

    /// Grants all that now fits. Small requests do not pass a large one whose turn it is.
    fn serve(&mut self) {
        while let Some((share, ticket, amount)) = self.next_in_turn()
            && self.used + amount <= self.caps.server
            && let Some(waiter) = self.leave_line(&share, ticket)
        {
            self.charge(&share, amount);
            // If its receiver has gone, its permit is about to be released.
            let _ = waiter.granted.send(());
        }
    }

    /// Among the first of each line, less those whose token, workspace or team is at its cap.
    fn next_in_turn(&self) -> Option<(Share, u64, u64)> {
        let firsts = self.lines.iter().filter_map(|(share, line)| Some((share, line.front()?)));
        let within_share = firsts.filter(|(share, first)| {
            self.obstacle(share, first.amount).is_none_or(|limit| limit == Limit::Server)
        });
        let standing = |share| {
            accounts_of(share).map(|name| self.balance(name)).map(|of| (of.held, of.last_served))
        };
        let (share, first) = within_share.min_by(|(a, first_of_a), (b, first_of_b)| {
            standing(a).cmp(standing(b)).then(first_of_a.ticket.cmp(&first_of_b.ticket))
        })?;
        Some((*share, first.ticket, first.amount))
    }

    fn obstacle(&self, share: &Share, amount: u64) -> Option<Limit> {
        let held = |name| self.balance(name).held;
        if held(Account::Token(share.token)) + amount > self.caps.token {
            Some(Limit::Token)
        } else if held(Account::Workspace(share.workspace())) + amount > self.caps.workspace {
            Some(Limit::Workspace)
        } else if held(Account::Branch(share.team())) + amount > self.caps.team() {
            Some(Limit::Team)
        } else {
            (self.used + amount > self.caps.server).then_some(Limit::Server)
        }
    }

    fn charge(&mut self, share: &Share, amount: u64) {
        self.clock += 1;
        self.used += amount;
        for name in accounts_of(share) {
            let balance = self.accounts.entry(name).or_default();
            balance.held += amount;
            balance.last_served = self.clock;
        }
    }

    fn leave_line(&mut self, share: &Share, ticket: u64) -> Option<Waiter> {
        let line = self.lines.get_mut(share)?;
        let waiter = line.remove(line.binary_search_by_key(&ticket, |waiter| waiter.ticket).ok()?);
        if line.is_empty() {
            self.lines.remove(share);
        }
        waiter
    }

    fn balance(&self, name: Account) -> Balance {
        self.accounts.get(&name).copied().unwrap_or_default()
    }

    #[cfg(test)]
    pub fn is_blank(&self) -> bool {
        self.used == 0 && self.accounts.is_empty() && self.lines.is_empty()
    }
}

/// From the widest to the narrowest.
fn accounts_of(share: &Share) -> impl Iterator<Item = Account> {
    let branches = share.path().iter().copied().map(Account::Branch);
    branches.chain([Account::Workspace(share.workspace()), Account::Token(share.token)])
}

impl Limit {
    pub const ALL: [Self; 4] = [Self::Token, Self::Workspace, Self::Team, Self::Server];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Token => "token",
            Self::Workspace => "workspace",
            Self::Team => "team",
            Self::Server => "server",
        }
    }
}
