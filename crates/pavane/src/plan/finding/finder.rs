//! One thread's part in finding a solution: a piece of the listing search, and its rivals.

use super::rivals::{Rivals, TURN};
use super::turns::{Method, Turns};
use super::{Found, Haul};
use crate::engine::Step;
use crate::plan::{Engine, Settings};
use crate::problem::Matrix;
use crate::reduce::Residual;
use crate::solve::{Control, Stop};
use crate::work::{Piece, Prober, Walk, Worker};

/// The listing search is in reach once it is expected to end within this many times the work so
/// far. It then has this share, which is about five sixths of the whole, until it has overrun the
/// estimate by this factor.
const REACH: f64 = 30.0;
const SHARE_IN_REACH: u64 = 300;
const OVERRUN: f64 = 3.0;

/// A tree with no more levels than this is too shallow for an early mistake to be fatal, and speed
/// at each node counts most. The listing search then has this share, well over half.
const SHALLOW: u64 = 32;
const SHARE_IF_SHALLOW: u64 = 100;

/// What the first probe is reckoned to take, for each entry. It has a size of subtree to find.
const FIRST_PROBE_AN_ENTRY: u64 = 100;

pub(crate) struct Finder<'a> {
    root: &'a Residual,
    settings: Settings,
    control: &'a Control,
    haul: Haul,
    turns: Turns,
    walk: Walk<'a>,
    rivals: Rivals<'a>,
    seed: u64,
    /// The share of the listing search while its end is out of reach.
    usual_share: u64,
    prober: Option<Prober<'a>>,
    /// The number of probes, and the sum of their estimates of the whole listing search.
    probes: f64,
    estimates: f64,
}

impl<'a> Finder<'a> {
    /// A search of a prepared residual, for as many solutions as are `wanted`.
    pub fn new(
        root: &'a Residual,
        settings: Settings,
        wanted: usize,
        control: &'a Control,
    ) -> Self {
        let mut finder = Self::hired(root, settings, Haul::new(wanted), 0, control);
        finder.start(Piece::default());
        finder
    }

    /// One of several, which has no piece yet.
    pub(super) fn hired(
        root: &'a Residual,
        settings: Settings,
        haul: Haul,
        seed: u64,
        control: &'a Control,
    ) -> Self {
        let (mut turns, rivals) = (Turns::new(), Rivals::new(&root.matrix, seed));
        let usual_share = match levels(&root.matrix) {
            ..=SHALLOW => SHARE_IF_SHALLOW,
            _ => Method::Listing.share(),
        };
        turns.set_share(Method::Listing, usual_share);
        turns.book(Method::Listing, Some(TURN));
        if settings.engine == Engine::Auto {
            rivals.enter(&mut turns);
            let first_probe = FIRST_PROBE_AN_ENTRY * root.matrix.entries().len() as u64;
            turns.book(Method::Outlook, Some(first_probe.max(TURN)));
        }
        Self {
            root,
            settings,
            control,
            haul,
            turns,
            walk: Walk::new(root, settings),
            rivals,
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
            self.control.check()?;
            if self.take_turn()? != Step::Paused {
                return Ok(Some(self.haul.take()));
            }
        }
        Ok(None)
    }

    /// What is left of its piece.
    pub(super) fn rest(&self) -> Option<Piece> {
        self.walk.rest()
    }

    /// The ticks that it has spent on all methods.
    pub(super) fn spent(&self) -> u64 {
        self.turns.total()
    }

    /// The ticks that it has spent on the listing search.
    pub(super) fn listed(&self) -> u64 {
        self.turns.spent(Method::Listing)
    }

    /// `Exhausted` is about its piece alone. `Broken` means that the haul is complete.
    fn take_turn(&mut self) -> Result<Step, Stop> {
        let (root, haul) = (self.root, &self.haul);
        match self.turns.next() {
            (Method::Listing, ticks) => {
                let mut left = ticks;
                let step = (self.walk).advance(&mut left, &mut |chosen| haul.add(chosen.to_vec()));
                self.turns.charge(Method::Listing, ticks - left + 1);
                Ok(step)
            }
            (Method::Outlook, _) => self.probe().map(|()| Step::Paused),
            turn => {
                let mut add = |chosen: &[u32]| {
                    let original = chosen.iter().map(|&option| root.options[option as usize]);
                    haul.add(original.chain(root.taken.iter().copied()).collect())
                };
                match (self.rivals).take_turn(turn, &mut self.turns, self.control, &mut add)? {
                    Step::Paused => Ok(Step::Paused),
                    Step::Broken | Step::Exhausted => Ok(Step::Broken),
                }
            }
        }
    }

    /// Improves the estimate of the listing search, and sets its share to match.
    fn probe(&mut self) -> Result<(), Stop> {
        let listed = self.listed() as f64;
        let prober = self.prober.get_or_insert_with(|| {
            let mut prober = Prober::new(self.root, self.settings);
            prober.reseed(self.seed, 0);
            prober
        });
        let before = prober.work();
        self.estimates += prober
            .probe(&Piece::default(), self.control)?
            .ticks
            .to_f64();
        self.probes += 1.0;
        let spent = prober.work() - before;
        self.turns.charge(Method::Outlook, spent);
        self.turns.book(Method::Outlook, Some(spent));

        let own_part = self.estimates / self.probes / self.control.threads() as f64;
        let in_reach = own_part < REACH * self.turns.total() as f64 && listed < OVERRUN * own_part;
        let share = if in_reach {
            SHARE_IN_REACH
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
