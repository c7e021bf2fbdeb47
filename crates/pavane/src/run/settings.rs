//! What a caller can say about how a question is to be answered.

use std::fmt;
use std::time::Duration;

use web_time::Instant;

use super::{Callback, Cancel, Progress, Shortcuts, Stats, Tuning};

/// Which search to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whatever suits the problem and the question, with every shortcut.
    #[default]
    Auto,
    /// Classic dancing links, with no shortcuts.
    Links,
    /// Bitsets and vector instructions, with no shortcuts.
    Tuned,
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Auto => "auto",
            Self::Links => "links",
            Self::Tuned => "tuned",
        })
    }
}

/// The most advanced vector instructions to use where the processor has them. Results, and their
/// order, are the same under each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Vectors {
    /// Only what every processor of the target has.
    Portable,
    /// AVX2 and BMI2.
    Avx2,
    /// The best there are.
    Best,
}

impl Default for Vectors {
    /// [`Vectors::Best`], unless the environment variable `PAVANE_VECTORS` says `portable` or
    /// `avx2`.
    fn default() -> Self {
        match std::env::var("PAVANE_VECTORS").as_deref() {
            Ok("portable") => Self::Portable,
            Ok("avx2") => Self::Avx2,
            _ => Self::Best,
        }
    }
}

/// The default has no limits, and one thread.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub engine: Engine,
    pub vectors: Vectors,
    pub tuning: Tuning,
    pub threads: usize,
    /// Varies which solutions come first.
    pub seed: Option<u64>,
    /// In bytes.
    pub memory: Option<u64>,
    /// For each question, from when it is asked.
    pub time_limit: Option<Duration>,
    /// For all questions together.
    pub deadline: Option<Instant>,
    /// For each question, in ticks.
    pub work_limit: Option<u64>,
    pub cancel: Cancel,
    pub progress: Option<Callback<Progress>>,
    pub stats: Option<Stats>,
}

impl Settings {
    /// Whether the planner may use every method, and not only the engine that was named.
    pub fn is_auto(&self) -> bool {
        self.engine == Engine::Auto
    }

    pub fn shortcuts(&self) -> Shortcuts {
        if self.is_auto() {
            self.tuning.shortcuts
        } else {
            Shortcuts::default()
        }
    }

    pub fn deadline_from_now(&self) -> Option<Instant> {
        let own = self
            .time_limit
            .and_then(|limit| Instant::now().checked_add(limit));
        own.into_iter().chain(self.deadline).min()
    }
}
