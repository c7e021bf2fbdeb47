//! One thread's work on finding a solution: a piece of the listing, in turns with the other
//! methods.

use super::collector::{Collector, Found};
use super::portfolio::Portfolio;
use crate::list::{Prober, Root, Walk};
use crate::matrix::{Matrix, Piece, Residual};
use crate::run::{Control, Method, Step, Stop, Turns, Worker};

/// What the first probe is reckoned to take, for each entry. It has a size of subtree to find.
const FIRST_PROBE_PER_ENTRY: u64 = 100;

pub(crate) struct Finder<'a> {
    root: Root<'a>,
    collector: Collector,
    turns: Turns,
    walk: Walk<'a>,
    portfolio: Portfolio<'a>,
    seed: u64,
    /// The share of the listing while its end is out of reach.
    usual_share: f64,
    prober: Option<Prober<'a>>,
    /// The number of probes, and the sum of their estimates of the whole listing.
    probes: f64,
    estimates: f64,
}

impl<'a> Finder<'a> {
    /// A search of a prepared residual, for as many solutions as are `wanted`.
    pub fn new(residual: &'a Residual, wanted: usize, control: &'a Control) -> Self {
        let mut finder = Self::idle(Root::new(residual, control), Collector::new(wanted), 0);
        finder.start(Piece::default());
        finder
    }

    /// One of several, which has no piece yet.
    pub(super) fn idle(root: Root<'a>, collector: Collector, seed: u64) -> Self {
        let (matrix, tuning) = (&root.residual.matrix, root.control.tuning());
        let (mut turns, portfolio) = (Turns::new(), Portfolio::new(matrix, seed, root.control));
        let usual_share = if levels(matrix) <= tuning.shallow_levels {
            tuning.share_when_shallow
        } else {
            tuning.share_of_listing
        };
        turns.enter(Method::Listing, usual_share, tuning.finding_turn);
        if root.control.settings.is_auto() {
            portfolio.enter(&mut turns);
            let first_probe = FIRST_PROBE_PER_ENTRY * matrix.entries().len() as u64;
            turns.enter(
                Method::Probing,
                tuning.share_of_probing,
                first_probe.max(tuning.finding_turn),
            );
        }
        Self {
            root,
            collector,
            turns,
            walk: Walk::new(root),
            portfolio,
            seed,
            usual_share,
            prober: None,
            probes: 0.0,
            estimates: 0.0,
        }
    }

    /// Works for about `ticks`. Returns `None` if there is more to do, and otherwise the solutions
    /// that were wanted, or all if there are fewer.
    pub fn advance(&mut self, ticks: u64) -> Result<Option<Found>, Stop> {
        let until = self.turns.total().saturating_add(ticks);
        while self.turns.total() < until {
            self.root.control.check()?;
            if self.take_turn()? != Step::Paused {
                return Ok(Some(self.collector.finish(self.root.control)));
            }
        }
        Ok(None)
    }

    /// What is left of its piece.
    pub(super) fn rest(&self) -> Option<Piece> {
        self.walk.rest()
    }

    /// The ticks that it has spent on the listing.
    pub(super) fn listed(&self) -> u64 {
        self.turns.spent(Method::Listing)
    }

    /// `Exhausted` is about its piece alone. `Broken` means that the question is settled.
    fn take_turn(&mut self) -> Result<Step, Stop> {
        let (residual, collector) = (self.root.residual, &self.collector);
        let (method, ticks) = self.turns.next();
        let step = match method {
            Method::Listing => {
                let mut left = ticks;
                let step = self
                    .walk
                    .advance(&mut left, &mut |chosen| collector.add(chosen.to_vec()));
                self.turns.charge(method, ticks - left);
                self.root.control.meter(method).add((ticks - left) as usize);
                step
            }
            Method::Probing => return self.probe().map(|()| Step::Paused),
            _ => {
                let mut add = |chosen: &[u32]| collector.add(residual.complete(chosen));
                match self
                    .portfolio
                    .take_turn(method, ticks, &mut self.turns, &mut add)?
                {
                    Step::Paused => Step::Paused,
                    Step::Broken | Step::Exhausted => Step::Broken,
                }
            }
        };
        if step == Step::Broken {
            collector.settle(method);
        }
        Ok(step)
    }

    /// Improves the estimate of the listing, and sets its share to match.
    fn probe(&mut self) -> Result<(), Stop> {
        let listed = self.listed() as f64;
        let prober = self.prober.get_or_insert_with(|| {
            let mut prober = Prober::new(self.root);
            prober.reseed(self.seed, 0);
            prober
        });
        let before = prober.work();
        self.estimates += prober.probe(&Piece::default())?.ticks.to_f64();
        self.probes += 1.0;
        let spent = prober.work() - before;
        self.turns.charge(Method::Probing, spent);
        self.turns.book(Method::Probing, Some(spent));

        let tuning = self.root.control.tuning();
        let own_part = self.estimates / self.probes / self.root.control.threads() as f64;
        let in_reach = own_part < tuning.reach * self.turns.total() as f64
            && listed < tuning.overrun * own_part;
        let share = if in_reach {
            tuning.share_when_in_reach
        } else {
            self.usual_share
        };
        self.turns.set_share(Method::Listing, share);
        Ok(())
    }
}

/// Roughly how many options a solution has: what the items need, over what an option gives.
fn levels(matrix: &Matrix) -> u64 {
    let need = |item: u32| u64::from(matrix.role(item).bounds().0);
    let needed: u64 = (0..matrix.item_count() as u32).map(need).sum();
    let given = matrix.entries().iter().filter(|entry| need(entry.item) > 0);
    needed.saturating_mul(matrix.option_count() as u64) / given.count().max(1) as u64
}

impl Worker for Finder<'_> {
    type Piece = Piece;

    fn start(&mut self, piece: Piece) {
        self.walk.start(piece);
    }

    /// A stop is left for the pool to notice.
    fn advance(&mut self) -> Step {
        self.take_turn().unwrap_or(Step::Paused)
    }

    fn split(&mut self) -> Option<Piece> {
        self.walk.split()
    }
}
