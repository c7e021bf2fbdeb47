//! Lists solutions on every thread, into one sink for each, with reports and saves between rounds.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde::{Deserialize, Serialize};

use super::{Gauge, Root, Walk};
use crate::matrix::Piece;
use crate::run::{Meter, Method, Pool, Progress, Step, Stop, Worker};
use crate::store::Journal;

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

/// Lists the `rest` of a root, keeping it up to date and showing it to `save` whenever the journal
/// is due. Ends early at the limit or if a sink breaks off. Returns the sinks.
pub(crate) fn list<S: Sink>(
    root: Root,
    rest: &mut Rest,
    limit: u64,
    journal: &Journal,
    mut sink: impl FnMut() -> S,
    mut save: impl FnMut(&Rest),
) -> (Vec<S>, Result<(), Stop>) {
    let (control, earlier_work) = (root.control, rest.work);
    let allowance = AtomicU64::new(limit.saturating_sub(rest.solutions));
    let mut pool = Pool::new(std::mem::take(&mut rest.pieces), |_| Lister {
        walk: Walk::new(root),
        sink: sink(),
        allowance: &allowance,
        meter: control.meter(Method::Listing),
    });
    let mut gauge = Gauge::new(root, rest);
    let end = loop {
        let due = [control.next_report(), journal.next_save()];
        let step = pool.run(control, due.into_iter().flatten().min());
        let begun = pool.workers().filter_map(|lister| lister.walk.rest());
        *rest = Rest {
            pieces: begun.chain(pool.waiting().cloned()).collect(),
            solutions: limit - allowance.load(Relaxed),
            work: earlier_work
                + pool
                    .workers()
                    .map(|lister| lister.meter.spent())
                    .sum::<u64>(),
        };
        if step != Ok(Step::Paused) {
            break step;
        }
        if journal.is_due() {
            save(rest);
        }
        control.report(|| gauge.read(rest, limit));
    };
    control.report_last(Progress {
        solutions: Some(rest.solutions.into()),
        work: Some(rest.work),
        ..Progress::default()
    });
    let sinks = pool.into_workers().map(|lister| lister.sink);
    (
        sinks.collect(),
        end.map(|_| control.answered_by(Method::Listing)),
    )
}

struct Lister<'a, S> {
    walk: Walk<'a>,
    sink: S,
    /// How many more solutions the limit lets through, from all threads together.
    allowance: &'a AtomicU64,
    meter: Meter<'a>,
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
        let slice = self.meter.control.tuning().listing_slice;
        let (mut budget, mut found, sink) = (slice, 0, &mut self.sink);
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
        // The pool makes its own check for a stop.
        let _ = self.meter.charge((slice - budget) as usize);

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
