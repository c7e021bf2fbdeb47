//! How a question ends: found, proved impossible, or stopped.

use num_bigint::BigUint;

/// The answer to a question that needs a solution to exist.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome<T> {
    /// The answer.
    Found(T),
    /// There is no solution, and that is proved.
    Impossible,
    /// The search ended early, and says nothing about whether there is a solution.
    Stopped(Stop),
}

impl<T> Outcome<T> {
    /// The answer if there is one, which forgets whether the search was stopped.
    pub fn found(self) -> Option<T> {
        self.into_result().ok().flatten()
    }

    /// The same three cases, in a form that `?` can take.
    pub fn into_result(self) -> Result<Option<T>, Stop> {
        match self {
            Self::Found(answer) => Ok(Some(answer)),
            Self::Impossible => Ok(None),
            Self::Stopped(stop) => Err(stop),
        }
    }
}

impl<T> From<Result<Option<T>, Stop>> for Outcome<T> {
    fn from(result: Result<Option<T>, Stop>) -> Self {
        result.map_or_else(Self::Stopped, |answer| {
            answer.map_or(Self::Impossible, Self::Found)
        })
    }
}

/// Why a search ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The time limit passed.
    #[error("out of time")]
    TimeLimit,
    /// The [`Cancel`](crate::Cancel) handle was used.
    #[error("cancelled")]
    Cancelled,
}

/// A count or a listing that ended early.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason} after {tally} solutions")]
#[non_exhaustive]
pub struct Stopped {
    /// Why it ended.
    pub reason: Stop,
    /// How many solutions there were so far. The true number is at least this.
    pub tally: BigUint,
}

impl Stopped {
    /// A count that ended for `reason`, having reached `tally`.
    pub fn new(reason: Stop, tally: impl Into<BigUint>) -> Self {
        Self {
            reason,
            tally: tally.into(),
        }
    }
}
