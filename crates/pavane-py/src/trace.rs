//! The steps of dancing links.

use std::sync::Mutex;

use pyo3::prelude::*;

use crate::task::lock;

/// Few enough that Ctrl-C is answered at once.
const STEPS_PER_BATCH: usize = 1024;

#[pyclass(frozen, module = "pavane._native")]
pub struct Trace(pub Mutex<pavane::Trace>);

#[pymethods]
impl Trace {
    /// The next steps as a JSON array, which is empty at the end.
    fn take(&self) -> String {
        let steps = Vec::from_iter(lock(&self.0).by_ref().take(STEPS_PER_BATCH));
        serde_json::to_string(&steps).expect("a step is plain data")
    }
}
