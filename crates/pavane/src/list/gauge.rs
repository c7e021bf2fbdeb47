//! How much of a listing is done. The work so far is counted, and the work to come is estimated
//! by probing the pieces that are left, so a lopsided tree does not leave the figure stuck at 99%.

use std::time::Duration;

use web_time::Instant;

use super::piece_sampler::PieceSampler;
use super::{Prober, Rest, Root};
use crate::run::{Progress, Stop};

/// The share of the running time that goes on probes while there are few, and afterwards.
const EAGER: f64 = 0.06;
const STEADY: f64 = 0.01;
const FEW_PROBES: f64 = 500.0;

/// The search waits for a probe, so one is given up after about this many ticks.
const LONGEST_PROBE: u64 = 1 << 25;

/// Old probes count for less as the work that they measured is done: by a factor of e each time
/// this share of it goes.
const MEMORY: f64 = 0.3;

pub(crate) struct Gauge<'a> {
    root: &'a Root,
    /// Made at the first reading, which most searches never reach.
    prober: Option<Prober>,
    started: Instant,
    /// The work that had been done at the start.
    earlier: u64,
    /// The time that may still be spent on probes, in seconds, and when that was reckoned.
    credit: f64,
    last_read: Instant,
    /// The ticks to come once `work` had been done, by the mean of so many probes.
    to_come: f64,
    work: u64,
    probes: f64,
}

impl<'a> Gauge<'a> {
    pub fn new(root: &'a Root, rest: &Rest) -> Self {
        Self {
            root,
            prober: None,
            started: Instant::now(),
            earlier: rest.work,
            credit: 0.0,
            last_read: Instant::now(),
            to_come: 0.0,
            work: rest.work,
            probes: 0.0,
        }
    }

    pub fn read(&mut self, rest: &Rest, limit: u64) -> Progress {
        let done = (rest.work - std::mem::replace(&mut self.work, rest.work)) as f64;
        self.probes *= (-done / (MEMORY * self.to_come).max(1.0)).exp();
        self.to_come = (self.to_come - done).max(0.0);

        let allowed = if self.probes < FEW_PROBES {
            EAGER
        } else {
            STEADY
        };
        self.credit += allowed * self.last_read.elapsed().as_secs_f64();
        let probing = Instant::now();
        // A stop only cuts the probing short. The pool will notice it too.
        let _ = self.probe(rest, probing);
        self.credit -= probing.elapsed().as_secs_f64();
        self.last_read = Instant::now();

        // At the rate so far, the limit may come before the end of the tree.
        let work = rest.work as f64;
        let to_limit = work * (limit - rest.solutions) as f64 / rest.solutions as f64;
        let to_come = self.to_come.min(to_limit);
        let seconds_per_tick = self.started.elapsed().as_secs_f64() / (work - self.earlier as f64);
        let known = to_come > 0.0;
        Progress {
            solutions: Some(rest.solutions.into()),
            work: Some(rest.work),
            share: known.then(|| work / (work + to_come)),
            time_left: Duration::try_from_secs_f64(to_come * seconds_per_tick)
                .ok()
                .filter(|_| known),
            ..Progress::default()
        }
    }

    fn probe(&mut self, rest: &Rest, started: Instant) -> Result<(), Stop> {
        if self.credit <= 0.0 || rest.pieces.is_empty() {
            return Ok(());
        }
        let new_prober = || Prober::new(self.root);
        let prober = self.prober.get_or_insert_with(new_prober);
        let sampler = PieceSampler::new(&rest.pieces, prober)?;
        loop {
            if let Some(sample) = prober.probe_within(&sampler, LONGEST_PROBE)? {
                self.probes += 1.0;
                self.to_come += (sample.ticks.to_f64().min(f64::MAX) - self.to_come) / self.probes;
            }
            if started.elapsed().as_secs_f64() >= self.credit {
                return Ok(());
            }
        }
    }
}
