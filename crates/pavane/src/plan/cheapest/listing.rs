//! The cheapest solutions by listing them all, for a caller who names a listing engine.

use std::ops::ControlFlow;

use super::{Answer, EarlyEnd, Request};
use crate::cheapest::Best;
use crate::list::Sink;
use crate::matrix::Residual;
use crate::plan::list::list_all;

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
