//! How large a search will be, from random probes of its tree.

use std::time::Duration;

use super::Query;
use crate::count::Counter;
use crate::list::{Magnitude, Surveyed, Totals};
use crate::plan::count::is_far_quicker;
use crate::plan::list::survey;
use crate::run::{Method, Stop};

/// The 97.5th percentile of the normal distribution, for a 95% interval.
const Z: f64 = 1.96;

/// If fewer probes than this carry the weight of the sum, its spread says little about its error.
const FEWEST_EFFECTIVE_PROBES: f64 = 40.0;

/// A sample that missed its heaviest probes looks both low and sure of itself. So the upper error
/// bar is stretched, to twice its length when this many probes carry the weight.
const DOUBT: f64 = 80.0;

/// By Markov's inequality, an estimate is this many times too high in at most 2.5% of runs.
const MARKOV: f64 = 40.0;

/// An estimate of the number of solutions, and of the time to list them.
#[derive(Clone, Debug)]
pub struct Estimate {
    solutions: Interval,
    seconds: Interval,
    probes: u64,
    exact: Option<u64>,
    stopped: Option<Stop>,
    symmetric: bool,
    quicker_to_count: bool,
}

/// An unbiased estimate, with a range that holds the truth in about 95% of runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    expected: Magnitude,
    low: Magnitude,
    high: Option<Magnitude>,
}

impl Estimate {
    /// The number of solutions.
    pub fn solutions(&self) -> Interval {
        self.solutions
    }

    /// The seconds that listing them would take on this machine, on the query's threads. The range
    /// allows for the luck of the probes, not for the machine's load.
    pub fn seconds(&self) -> Interval {
        self.seconds
    }

    /// Whether the seconds count on symmetry, which a listing in parts or with a checkpoint does
    /// without. An estimate under [`Engine::Tuned`](crate::Engine::Tuned) never does.
    pub fn counts_on_symmetry(&self) -> bool {
        self.symmetric
    }

    /// Whether [`Query::count`] may be far quicker than the listing, to judge by a short trial of it.
    /// `false` does not rule that out.
    pub fn count_may_be_far_quicker(&self) -> bool {
        self.quicker_to_count
    }

    /// How many probes were made.
    pub fn probes(&self) -> u64 {
        self.probes
    }

    /// The number of solutions, if the search was small enough to finish instead.
    pub fn exact(&self) -> Option<u64> {
        self.exact
    }

    /// Why it did less than was planned, if it did.
    pub fn stopped(&self) -> Option<Stop> {
        self.stopped
    }

    fn finished(solutions: u64, time: Duration) -> Self {
        Self {
            solutions: Interval::exactly(solutions as f64),
            seconds: Interval::exactly(time.as_secs_f64()),
            probes: 0,
            exact: Some(solutions),
            stopped: None,
            symmetric: false,
            quicker_to_count: false,
        }
    }
}

impl Interval {
    /// The mean of the probes.
    pub fn expected(self) -> Magnitude {
        self.expected
    }

    /// The low end of the range.
    pub fn low(self) -> Magnitude {
        self.low
    }

    /// The high end. There is none when a few probes outweigh all the others, since then rarer and
    /// heavier ones are likely to have been missed.
    pub fn high(self) -> Option<Magnitude> {
        self.high
    }

    fn exactly(value: f64) -> Self {
        let value = Magnitude::ONE.times(value);
        Self {
            expected: value,
            low: value,
            high: Some(value),
        }
    }

    /// The interval for a mean that allows for the skew of the sample (Willink, 2005).
    fn of(totals: &Totals, probes: u64) -> Self {
        let n = probes as f64;
        let [first, second, third] = totals.powers.map(|sum| sum.times(1.0 / n));
        // Moments about the mean, in units of the mean.
        let (square, cube) = (second.over(first.power(2)), third.over(first.power(3)));
        let effective = n / square;
        if first == Magnitude::ZERO || effective < FEWEST_EFFECTIVE_PROBES {
            return Self {
                expected: first,
                low: first.times(1.0 / MARKOV),
                high: None,
            };
        }
        let variance = (square - 1.0).max(0.0);
        let skew = (cube - 3.0 * square + 2.0) / variance.powf(1.5) / (6.0 * n.sqrt());
        let end = |z: f64, stretch: f64| {
            let bent = ((1.0 + 6.0 * skew * (z - skew)).cbrt() - 1.0) / (2.0 * skew);
            let z = if skew.is_normal() && skew.abs() < 1.0 {
                bent
            } else {
                z
            };
            first.times((1.0 - stretch * z * (variance / n).sqrt()).max(1.0 / MARKOV))
        };
        Self {
            expected: first,
            low: end(Z, 1.0),
            high: Some(end(-Z, 1.0 + DOUBT / effective)),
        }
    }

    fn times(self, factor: f64) -> Self {
        Self {
            expected: self.expected.times(factor),
            low: self.low.times(factor),
            high: self.high.map(|high| high.times(factor)),
        }
    }
}

impl Query<'_> {
    /// Estimates the size of the search from random probes: as many as `probes`, or by default
    /// a second or two's worth. The same seed gives the same count on any number of threads.
    ///
    /// If it is stopped, it answers from the probes so far, and fails only if there are none.
    pub fn estimate(&self, seed: u64, probes: Option<u64>) -> Result<Estimate, Stop> {
        let control = self.control();
        let Some(root) = self.prepared(&control)? else {
            return Ok(Estimate::finished(0, Duration::ZERO));
        };
        let survey = match survey(&root, &control, seed, probes)? {
            Surveyed::Finished { solutions, time } => {
                return Ok(Estimate::finished(solutions, time));
            }
            Surveyed::Probed(survey) => survey,
        };
        let seconds_per_tick = survey.seconds_per_tick() / control.threads() as f64;
        let ticks = Interval::of(&survey.ticks, survey.probes);
        let mut stopped = survey.stopped;
        let quicker_to_count = stopped.is_none() && control.settings.is_auto() && {
            let counter = &mut Counter::new(&control.repeatable());
            let trial = is_far_quicker(&root.matrix, ticks.expected.to_f64(), counter);
            stopped = trial.err();
            trial == Ok(true)
        };
        if stopped.is_none() {
            control.answered_by(Method::Probing);
        }
        Ok(Estimate {
            solutions: Interval::of(&survey.solutions, survey.probes),
            seconds: ticks.times(seconds_per_tick),
            probes: survey.probes,
            exact: None,
            stopped,
            symmetric: survey.symmetric,
            quicker_to_count,
        })
    }
}
