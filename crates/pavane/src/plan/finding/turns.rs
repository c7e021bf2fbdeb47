//! Whose turn it is. Every method has a share of the work, and a clock that runs at the work it
//! has done over its share. The turn goes to the one whose clock would be earliest afterwards, so a
//! method that is dear to set up, or works in long stretches, waits until it has saved up.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// The listing search, which is much the fastest at each node.
    Listing,
    Beliefs,
    Conflicts,
    Learning,
    Annealing,
    Proofs,
    /// Random probes, to see whether the end of the listing search is in reach.
    Outlook,
}

impl Method {
    pub const ALL: [Self; 7] = [
        Self::Listing,
        Self::Beliefs,
        Self::Conflicts,
        Self::Learning,
        Self::Annealing,
        Self::Proofs,
        Self::Outlook,
    ];

    /// Its usual share. Beliefs have most, since where they suit they tend to win.
    pub fn share(self) -> u64 {
        match self {
            Self::Beliefs => 32,
            Self::Listing => 12,
            Self::Learning => 12,
            Self::Conflicts => 8,
            Self::Annealing => 4,
            Self::Proofs => 3,
            Self::Outlook => 1,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Account {
    share: u64,
    clock: u64,
    spent: u64,
    /// The ticks of its next turn; `None` if it has no more.
    next: Option<u64>,
}

pub(super) struct Turns([Account; Method::ALL.len()]);

impl Turns {
    /// Nothing has a turn until it is booked.
    pub fn new() -> Self {
        Self(Method::ALL.map(|method| Account {
            share: method.share(),
            ..Account::default()
        }))
    }

    /// Sets the length of a method's turns from now on.
    pub fn book(&mut self, method: Method, ticks: Option<u64>) {
        self.0[method as usize].next = ticks;
    }

    pub fn set_share(&mut self, method: Method, share: u64) {
        self.0[method as usize].share = share;
    }

    /// The next method and its ticks. The listing search always has a turn booked.
    pub fn next(&self) -> (Method, u64) {
        let turn = |(method, account): (Method, &Account)| {
            let ticks = account.next?;
            Some((account.clock + ticks / account.share, method, ticks))
        };
        let turns = Method::ALL.into_iter().zip(&self.0).filter_map(turn);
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
