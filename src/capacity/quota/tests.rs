use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tokio::sync::oneshot::Receiver;

use super::ledger::{Caps, Ledger, Limit};
use crate::capacity::Share;

const ROOT: i64 = 1;

struct Request {
    share: Share,
    amount: u64,
    place: Option<(u64, Receiver<()>)>,
}

impl Request {
    fn new(ledger: &mut Ledger, share: Share, amount: u64) -> Self {
        Self { share, amount, place: ledger.request(&share, amount) }
    }

    fn is_granted(&self) -> bool {
        self.place.as_ref().is_none_or(|(_, signal)| !signal.is_empty())
    }

    fn end(self, ledger: &mut Ledger) {
        ledger.release(&self.share, self.amount, self.place.map(|(ticket, _)| ticket));
    }
}

/// Ends each request as it is granted, and returns the top workspaces in the order of service.
fn order_of_service(shares: impl IntoIterator<Item = Share>) -> Vec<i64> {
    let mut ledger = Ledger::new(Caps { server: 1, workspace: 1, token: 1 });
    let mut open: Vec<_> =
        shares.into_iter().map(|share| Request::new(&mut ledger, share, 1)).collect();
    let mut order = Vec::new();
    while let Some(position) = open.iter().position(Request::is_granted) {
        let served = open.remove(position);
        order.push(served.share.path()[0]);
        served.end(&mut ledger);
    }
    order
}

#[test]
fn a_team_gains_nothing_by_many_tokens_or_many_workspaces() {
    let quiet = [Share::new(&[3, ROOT], 99); 2];
    let tokens = (0..4).map(|token| Share::new(&[2, ROOT], token));
    let workspaces = (10..14).map(|id| Share::new(&[id, 2, ROOT], id as u128));
    assert_eq!(order_of_service(tokens.chain(quiet)), [2, 3, 2, 3, 2, 2]);
    assert_eq!(order_of_service(workspaces.chain(quiet)), [2, 3, 2, 3, 2, 2]);
}

#[test]
fn a_refusal_blames_the_narrowest_cap() {
    let mut ledger = Ledger::new(Caps { server: 3, workspace: 2, token: 1 });
    let share = |workspace, token| Share::new(&[workspace, ROOT], token);
    for holder in [share(2, 1), share(2, 2), share(3, 3)] {
        assert!(Request::new(&mut ledger, holder, 1).is_granted());
    }
    let below_the_team = Share::new(&[9, 2, ROOT], 6);
    let blamed = [share(4, 1), share(2, 4), below_the_team, share(3, 5)];
    let blamed = blamed.map(|share| ledger.refuse(&share, 1));
    assert_eq!(blamed, [Limit::Token, Limit::Workspace, Limit::Team, Limit::Server]);
}

#[test]
fn a_team_cannot_fill_a_quota_through_many_workspaces() {
    let mut ledger = Ledger::new(Caps { server: 8, workspace: 4, token: 4 });
    let loud = (10..30).map(|id| Share::new(&[id, 2, ROOT], id as u128));
    let loud: Vec<_> = loud.map(|share| Request::new(&mut ledger, share, 1)).collect();
    assert_eq!(loud.iter().filter(|request| request.is_granted()).count(), 6);
    assert!(Request::new(&mut ledger, Share::new(&[3, ROOT], 99), 2).is_granted());
}

#[test]
fn small_requests_do_not_starve_a_large_one() {
    let mut ledger = Ledger::new(Caps { server: 4, workspace: 4, token: 4 });
    let [busy, other] = [2, 3].map(|id| Share::new(&[id, ROOT], id as u128));
    let first = Request::new(&mut ledger, busy, 1);
    let large = Request::new(&mut ledger, other, 4);
    let second = Request::new(&mut ledger, busy, 1);
    first.end(&mut ledger);
    assert!(large.is_granted() && !second.is_granted());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn caps_hold_nothing_idles_and_nothing_leaks(
        steps in prop::collection::vec((2..5_i64, 0..5_u128, 1..=3_u64, any::<Option<u8>>()), 0..60)
    ) {
        let caps = Caps { server: 7, workspace: 5, token: 3 };
        let (mut ledger, mut open) = (Ledger::new(caps), Vec::new());
        for (workspace, token, amount, ended) in steps {
            open.push(Request::new(&mut ledger, Share::new(&[workspace, ROOT], token), amount));
            if let Some(position) = ended {
                open.remove(usize::from(position) % open.len()).end(&mut ledger);
            }
            let held = |is_counted: &dyn Fn(&Share) -> bool| -> u64 {
                let granted = open.iter().filter(|one| one.is_granted() && is_counted(&one.share));
                granted.map(|one| one.amount).sum()
            };
            prop_assert_eq!(held(&|_| true), ledger.used);
            prop_assert!(ledger.used <= caps.server);
            for Request { share, .. } in &open {
                prop_assert!(held(&|other| other.token == share.token) <= caps.token);
                prop_assert!(held(&|other| other.path() == share.path()) <= caps.workspace);
            }
            // With room for any request, only those wait whose token or workspace holds something.
            for waiter in open.iter().filter(|one| !one.is_granted()) {
                let share = waiter.share;
                let own = held(&|other| other.token == share.token || other.path() == share.path());
                prop_assert!(own > 0 || ledger.used + caps.token > caps.server);
            }
        }
        open.into_iter().for_each(|request| request.end(&mut ledger));
        prop_assert!(ledger.is_blank());
    }
}
