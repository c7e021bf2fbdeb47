//! Whose turn it is. Every method has a share of the work, and a clock that runs at the work it
//! has done over its share. The turn goes to the one whose clock would be earliest afterwards, so a
//! method that is costly to set up, or works in long stretches, waits until it has saved up.

use std::collections::BTreeMap;

use super::Method;

/// The accounts of some methods, or of whatever else takes turns. A tie goes to the least.
pub(crate) struct Turns<K = Method>(BTreeMap<K, Account>);

#[derive(Default)]
struct Account {
    share: f64,
    clock: f64,
    spent: u64,
    /// The least ticks of its next turn; `None` while it can use none.
    next: Option<u64>,
}

impl Account {
    fn clock_after_next(&self) -> Option<f64> {
        Some(self.clock + self.next? as f64 / self.share)
    }
}

impl<K: Copy + Ord> Turns<K> {
    pub fn new() -> Self {
        Self(BTreeMap::new())
    }

    /// Gives a method its share, and books its first turn.
    pub fn enter(&mut self, method: K, share: f64, ticks: u64) {
        self.set_share(method, share);
        self.book(method, Some(ticks));
    }

    pub fn book(&mut self, method: K, ticks: Option<u64>) {
        self.account(method).next = ticks;
    }

    /// Sets a method's share of the work to come.
    pub fn set_share(&mut self, method: K, share: f64) {
        self.account(method).share = share;
    }

    /// Sets its share of all the work, so that it catches up or waits until it has had that.
    pub fn set_overall_share(&mut self, method: K, share: f64) {
        let account = self.account(method);
        (account.share, account.clock) = (share, account.spent as f64 / share);
    }

    /// The next method, and the ticks that it booked. Some method has a turn booked.
    pub fn next(&self) -> (K, u64) {
        let earliest = self.clocks().min_by(|a, b| a.1.total_cmp(&b.1));
        let (method, _) = earliest.expect("a turn is booked");
        (method, self.0[&method].next.unwrap_or(0))
    }

    /// The ticks that a method can spend before it is ahead of some other.
    pub fn credit(&self, method: K) -> u64 {
        let others = self.clocks().filter(|&(other, _)| other != method);
        let earliest = others.map(|(_, clock)| clock).fold(f64::INFINITY, f64::min);
        let account = &self.0[&method];
        ((earliest - account.clock) * account.share) as u64
    }

    pub fn charge(&mut self, method: K, ticks: u64) {
        let account = self.account(method);
        account.spent += ticks;
        // Even a turn that counted no work must let the others have one in the end.
        account.clock += ticks.max(1) as f64 / account.share;
    }

    pub fn share(&self, method: K) -> f64 {
        self.0.get(&method).map_or(0.0, |account| account.share)
    }

    pub fn spent(&self, method: K) -> u64 {
        self.0.get(&method).map_or(0, |account| account.spent)
    }

    pub fn total(&self) -> u64 {
        self.0.values().map(|account| account.spent).sum()
    }

    fn account(&mut self, method: K) -> &mut Account {
        let unbooked = || Account {
            share: 1.0,
            ..Account::default()
        };
        self.0.entry(method).or_insert_with(unbooked)
    }

    fn clocks(&self) -> impl Iterator<Item = (K, f64)> {
        let clock =
            |(&method, account): (&K, &Account)| Some((method, account.clock_after_next()?));
        self.0.iter().filter_map(clock)
    }
}
