//! The cheapest solutions by listing them all: in turns with the other methods, or alone for a
//! caller who names a listing engine.

use std::ops::ControlFlow;

use super::{Answer, EarlyEnd, Request};
use crate::cheapest::{Best, Costed};
use crate::engine::{self, Search};
use crate::list::{Prober, Root, Sink};
use crate::matrix::{Piece, Residual};
use crate::plan::list::list_all;
use crate::run::{Control, Method, Step, Stop};

/// The work of keeping a solution among the cheapest, apart from its options.
const TICKS_PER_OFFER: u64 = 200;

/// The listing of one component, with probes that estimate its length.
pub(super) struct Listing {
    prober: Prober,
    search: Box<dyn Search>,
    pub is_finished: bool,
    /// The ticks of the listing.
    listed: u64,
    /// The number of probes, and the sum of their estimates of the whole listing.
    probes: u64,
    estimates: f64,
}

impl Listing {
    pub fn new(problem: &Costed, control: &Control) -> Self {
        let residual = Residual::whole(problem.matrix.clone());
        Self {
            search: engine::start(&residual, control),
            prober: Prober::new(&Root::new(residual, control)),
            is_finished: false,
            listed: 0,
            probes: 0,
            estimates: 0.0,
        }
    }

    /// A guess at the ticks still to come. One that is overrun is taken to be as far out again.
    pub fn work_left(&self) -> Option<f64> {
        let (whole, listed) = (self.estimates / self.probes as f64, self.listed as f64);
        (self.probes > 0).then(|| {
            (whole - listed)
                .max(listed * listed / whole.max(1.0))
                .max(1.0)
        })
    }

    /// Lists or probes for about `ticks`, and returns how many it took.
    pub fn advance(
        &mut self,
        problem: &Costed,
        best: &Best,
        ticks: u64,
        control: &Control,
    ) -> Result<u64, Stop> {
        let share = control.tuning().cheapest.share_of_probing_the_listing;
        let probed = self.prober.work();
        if probed as f64 <= share * self.listed as f64 {
            self.estimates += self.prober.probe(&Piece::default())?.ticks.to_f64();
            self.probes += 1;
            return Ok(self.prober.work() - probed);
        }
        let (mut cutoff, mut meter) = (best.cutoff(), control.meter(Method::Listing));
        let step = meter.run(ticks, |slice| {
            let mut work = 0;
            let step = self.search.advance(slice, &mut |chosen| {
                let cost = problem.cost(chosen);
                work += chosen.len() as u64;
                if cost <= cutoff {
                    cutoff = best.offer(cost, chosen.to_vec());
                    work += TICKS_PER_OFFER;
                }
                ControlFlow::Continue(())
            });
            *slice = slice.saturating_sub(work);
            step
        })?;
        self.is_finished = step == Step::Exhausted;
        self.listed += meter.spent();
        Ok(meter.spent())
    }
}

/// `floor` is a cost that no solution is below.
pub(super) fn by_listing(root: Residual, floor: i128, request: Request) -> Answer {
    let best = Best::new(request.wanted, request.costs);
    let sink = || BestSink {
        request,
        best: &best,
        cutoff: best.cutoff(),
        floor,
    };
    let (_, end) = list_all(Some(root), request.control, sink);
    Answer::whole(
        best.take(),
        end.err().map(|reason| EarlyEnd { reason, floor }),
    )
}

/// Passes on the solutions of one thread that may be among the cheapest.
struct BestSink<'a> {
    request: Request<'a>,
    best: &'a Best,
    /// As this thread last saw it.
    cutoff: i128,
    floor: i128,
}

impl Sink for BestSink<'_> {
    fn accept(&mut self, chosen: &[u32]) -> ControlFlow<()> {
        let cost = self.request.cost(chosen);
        if cost <= self.cutoff {
            self.cutoff = self.best.offer(cost, chosen.to_vec());
        }
        self.flush(0)
    }

    fn flush(&mut self, _: u64) -> ControlFlow<()> {
        if self.cutoff < self.floor {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}
