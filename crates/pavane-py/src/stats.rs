//! The record of which methods ran.

use pyo3::prelude::*;

/// Records how questions were answered, when it is given to them as `stats`.
#[pyclass(frozen, module = "pavane")]
#[derive(Default)]
pub struct Stats(pub pavane::Stats);

#[pymethods]
impl Stats {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// The name and the work of each method that ran, the busiest first. Work is in ticks, which
    /// are counted rather than timed.
    #[getter]
    fn methods(&self) -> Vec<(&'static str, u64)> {
        self.0.methods()
    }

    /// The method that settled the latest question, or `None` if that was stopped.
    #[getter]
    fn answered_by(&self) -> Option<&'static str> {
        self.0.answered_by()
    }

    /// How many options a trace tried at each level. It is filled in when the trace ends.
    #[getter]
    fn profile(&self) -> Vec<u64> {
        self.0.profile()
    }
}
