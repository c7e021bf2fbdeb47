//! Whose turn it is. Every method has a share of the work, and a clock that runs at the work it
//! has done over its share. The turn goes to the one whose clock would be earliest afterwards, so a
//! method that is dear to set up, or works in long stretches, waits until it has saved up.

use super::Method;

#[derive(Clone, Copy, Default)]
struct Account {
    share: u64,
    clock: u64,
    spent: u64,
    /// The ticks of its next turn; `None` if it has no more.
    next: Option<u64>,
}

#[derive(Default)]
pub(crate) struct Turns([Account; 16]);

impl Turns {
    pub fn enter(&mut self, method: Method, share: f64, ticks: u64) {
        self.set_share(method, share);
        self.book(method, Some(ticks));
    }

    /// Sets the length of a method's turns from now on.
    pub fn book(&mut self, method: Method, ticks: Option<u64>) {
        self.0[method as usize].next = ticks;
    }

    pub fn set_share(&mut self, method: Method, share: f64) {
        self.0[method as usize].share = (share as u64).max(1);
    }

    /// The next method and its ticks. The listing search always has a turn booked.
    pub fn next(&self) -> (Method, u64) {
        let turn = |(method, account): (Method, &Account)| {
            let ticks = account.next?;
            Some((account.clock + ticks / account.share, method, ticks))
        };
        let turns = [
            Method::Listing,
            Method::Beliefs,
            Method::Conflicts,
            Method::Learning,
            Method::Reinforcement,
            Method::Proofs,
            Method::Probing,
        ]
        .into_iter()
        .map(|m| (m, &self.0[m as usize]))
        .filter_map(turn);
        let (_, method, ticks) = turns.min_by_key(|turn| turn.0).expect("a turn is booked");
        (method, ticks)
    }

    pub fn charge(&mut self, method: Method, ticks: u64) {
        let account = &mut self.0[method as usize];
        account.spent += ticks;
        account.clock += ticks / account.share + 1;
    }

    pub fn spent(&self, method: Method) -> u64 {
        self.0[method as usize].spent
    }

    pub fn total(&self) -> u64 {
        self.0.iter().map(|account| account.spent).sum()
    }
}
