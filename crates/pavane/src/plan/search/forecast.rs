//! How long a walk will take, by random probes of its tree.

use crate::list::{PieceSampler, Prober, Root};
use crate::run::Stop;

/// What the first probe is reckoned to take, for each entry. It has a size of subtree to find.
const FIRST_PROBE_PER_ENTRY: u64 = 100;

/// A probe is given up after this many times the ticks that it was reckoned to take.
const MOST_OVERRUN: u64 = 4;

/// Fewer probes than this give hardly any forecast.
const FEW_PROBES: u32 = 3;

pub(super) struct Forecast {
    seed: u64,
    /// Made for the first probe, which most searches never reach.
    prober: Option<(Prober, PieceSampler)>,
    /// The number of probes, and the sum of their estimates.
    probes: u32,
    ticks: f64,
    /// What the next probe is reckoned to take.
    pub next_ticks: u64,
}

impl Forecast {
    pub fn new(root: &Root, seed: u64) -> Self {
        let first = FIRST_PROBE_PER_ENTRY * root.residual.matrix.entries().len() as u64;
        Self {
            seed,
            prober: None,
            probes: 0,
            ticks: 0.0,
            next_ticks: first.max(root.control.tuning().search.finding_turn),
        }
    }

    /// Makes one more probe, and returns its ticks.
    pub fn improve(&mut self, root: &Root) -> Result<u64, Stop> {
        let (prober, sampler) = match &mut self.prober {
            Some(made) => made,
            None => {
                let mut prober = Prober::new(root);
                prober.reseed(self.seed, 0);
                let sampler = PieceSampler::new(&root.pieces(), &mut prober)?;
                self.prober.insert((prober, sampler))
            }
        };
        let before = prober.work();
        if let Some(sample) = prober.probe_within(sampler, MOST_OVERRUN * self.next_ticks)? {
            self.ticks += sample.ticks.to_f64();
            self.probes += 1;
        }
        self.next_ticks = prober.work() - before;
        Ok(self.next_ticks)
    }

    /// The ticks of the whole walk on all threads, once there has been a probe.
    pub fn ticks(&self) -> Option<f64> {
        (self.probes > 0).then(|| self.ticks / f64::from(self.probes))
    }

    pub fn is_rough(&self) -> bool {
        self.probes < FEW_PROBES
    }
}
