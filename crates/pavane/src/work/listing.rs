//! Lists solutions on every thread, into one sink for each, with reports and saves between rounds.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde::{Deserialize, Serialize};

use super::gauge::Gauge;
use super::walk::Mirrored;
use super::{Journal, Piece, Pool, Walk, Worker, whole_search};
use crate::engine::Step;
use crate::plan::{self, Settings};
use crate::reduce::Residual;
use crate::solve::{Control, Progress, Stop};

/// An idle thread waits for the end of another's slice, so a listing's slices are short.
const SLICE: u64 = crate::solve::SLICE / 8;

/// Looking for symmetry does not pay when no more solutions than this are wanted.
const FEW: u64 = 1000;

/// Where one thread puts its solutions.
pub(crate) trait Sink: Send {
    /// Takes a solution. `Break` asks for the slice to end, though a few more may still come.
    fn accept(&mut self, chosen: &[u32]) -> ControlFlow<()>;

    /// Passes on the first `kept` solutions of the slice; a limit cuts off any others. `Break`
    /// ends the listing.
    fn flush(&mut self, kept: u64) -> ControlFlow<()>;
}

/// The sink that keeps nothing, for when the number of solutions is enough.
impl Sink for () {
    fn accept(&mut self, _: &[u32]) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn flush(&mut self, _: u64) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

/// A listing between two rounds. Checkpoints store this, so its fields are fixed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Rest {
    /// What is still to be listed.
    pub pieces: Vec<Piece>,
    /// How many solutions have been listed, and the ticks that it took.
    pub solutions: u64,
    pub work: u64,
}

impl Rest {
    pub fn new(pieces: Vec<Piece>) -> Self {
        Self {
            pieces,
            ..Self::default()
        }
    }
}

pub(crate) struct Listing<'a> {
    pub settings: Settings,
    pub control: &'a Control,
    /// Says when to save.
    pub journal: &'a Journal,
    pub limit: u64,
}

impl Listing<'_> {
    /// Lists the `rest` of a query's root, keeping it up to date and showing it to `save` whenever a
    /// save is due. Ends early at the limit or if a sink breaks off. Returns the sinks.
    pub fn run<S: Sink>(
        &self,
        root: Option<Residual>,
        rest: &mut Rest,
        mut sink: impl FnMut() -> S,
        mut save: impl FnMut(&Rest),
    ) -> (Vec<S>, Result<(), Stop>) {
        let (control, earlier_work) = (self.control, rest.work);
        let (root, mirror) = &match self.prepare(root, rest) {
            Ok(Some(prepared)) => prepared,
            Ok(None) => {
                rest.pieces.clear();
                return (Vec::new(), Ok(()));
            }
            Err(stop) => return (Vec::new(), Err(stop)),
        };
        let allowance = AtomicU64::new(self.limit.saturating_sub(rest.solutions));
        let mut pool = Pool::new(std::mem::take(&mut rest.pieces), |_| Lister {
            walk: Walk::new(root, self.settings).mirrored(mirror),
            sink: sink(),
            allowance: &allowance,
            work: 0,
        });
        let mut gauge = Gauge::new(root, self.settings, rest).mirrored(mirror);
        let end = loop {
            let due = [control.next_report(), self.journal.next_save()];
            let step = pool.run(control, due.into_iter().flatten().min());
            let begun = pool.workers().filter_map(|lister| lister.walk.rest());
            *rest = Rest {
                pieces: begun.chain(pool.waiting().cloned()).collect(),
                solutions: self.limit - allowance.load(Relaxed),
                work: earlier_work + pool.workers().map(|lister| lister.work).sum::<u64>(),
            };
            if step != Ok(Step::Paused) {
                break step;
            }
            if self.journal.is_due() {
                save(rest);
            }
            control.report(|| gauge.read(rest, control, self.limit));
        };
        control.report_last(Progress {
            solutions: Some(rest.solutions.into()),
            work: Some(rest.work),
            ..Progress::default()
        });
        let sinks = pool.into_workers().map(|lister| lister.sink);
        (sinks.collect(), end.map(drop))
    }

    /// Simplifies the root, and changes to the pieces of a symmetry where that can be used. `None` if
    /// there is nothing to list.
    fn prepare(
        &self,
        root: Option<Residual>,
        rest: &mut Rest,
    ) -> Result<Option<(Residual, Mirrored)>, Stop> {
        let root = root.filter(|_| !rest.pieces.is_empty());
        let prepared = root.map(|root| plan::prepare(root, self.settings, self.control));
        let Some(root) = prepared.transpose()?.flatten() else {
            return Ok(None);
        };
        let mut mirror = None;
        if rest.pieces == [Piece::default()] && !self.journal.is_kept() && self.limit > FEW {
            (rest.pieces, mirror) = whole_search(&root, self.settings, self.control)?;
        }
        Ok(Some((root, mirror)))
    }
}

struct Lister<'a, S> {
    walk: Walk<'a>,
    sink: S,
    /// How many more solutions the limit lets through, from all threads together.
    allowance: &'a AtomicU64,
    work: u64,
}

impl<S: Sink> Worker for Lister<'_, S> {
    type Piece = Piece;

    fn start(&mut self, piece: Piece) {
        self.walk.start(piece);
    }

    fn advance(&mut self) -> Step {
        let allowed = self.allowance.load(Relaxed);
        if allowed == 0 {
            return Step::Broken;
        }
        let (mut budget, mut found, sink) = (SLICE, 0, &mut self.sink);
        let mut visit = |chosen: &[u32]| {
            if found == allowed {
                return ControlFlow::Break(());
            }
            found += 1;
            sink.accept(chosen)
        };
        let mut step = self.walk.advance(&mut budget, &mut visit);
        // An engine cannot say what is left until it has handed over the solutions in its hand.
        while step == Step::Broken {
            step = self.walk.advance(&mut 0, &mut visit);
        }
        self.work += SLICE - budget;

        let claim = |left: u64| (found > 0).then(|| left.saturating_sub(found));
        let (Ok(left) | Err(left)) = self.allowance.fetch_update(Relaxed, Relaxed, claim);
        if self.sink.flush(found.min(left)).is_break() || found >= left {
            Step::Broken
        } else {
            step
        }
    }

    fn split(&mut self) -> Option<Piece> {
        self.walk.split()
    }
}
